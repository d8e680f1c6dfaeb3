"""A pupil in a class experiment, doing by script what their page does."""

import math


class Experimenter:
    def __init__(self, server, code, **hello):
        self.server = server
        self.client = server.join(code, "phone", **hello)
        self.bench = self.copy = None

    @property
    def experiment(self):
        return self.client.until(lambda: self.client.state["room"]["experiment"])

    def run(self, value=None, *, pull=None):
        """To the end, with this value or else the one that is dealt."""
        client, experiment = self.client, self.experiment
        if value is None:
            if client.state["you"]["dealt"] is None:
                client.do("next_value")
            [value] = client.until(lambda: {client.state["you"]["dealt"]} - {None})
        if self.bench is None:
            self.copy = client.do("join_experiment")
            self.bench = self.server.host(self.copy, "phone")
        name = experiment["vary"]["parameter"]
        self.bench.do("edit", edits=[{"op": "set_parameter", "name": name, "value": value}])
        if pull is not None:
            self.bench.do("pull", angle=pull)
        watched = (experiment["seconds"] or 1) / self.bench.state["scene"]["scale"]["time"]
        for _ in range(math.ceil(round(watched * 60) / 60)):
            self.bench.do("step", steps=60)
        return self

    def send(self, **reading):
        receipt = self.bench.do("take_point", **reading)["receipt"]
        self.client.do("send_point", receipt=receipt)
        return receipt

    def rows(self):
        return [row for row in self.client.do("table")["rows"] if row["point"]["mine"]]
