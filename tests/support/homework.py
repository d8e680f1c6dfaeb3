"""An assignment on a test's server, used as its pages do."""

import itertools
import secrets

# The pendulum's length is a slider, and gravity is for the pupil to find.
SWING = {
    "title": "Swing",
    "size": [8, 4.5],
    "paused": True,
    "gravity": [0, -7.654321],
    "parameters": [
        {"name": "length", "unit": "m", "value": 1, "min": 0.5, "max": 3, "step": 0.05},
        {
            "name": "pull",
            "value": 7.654321,
            "min": 2.000001,
            "max": 20.000001,
            "step": 0.01,
            "hidden": True,
        },
    ],
    "bindings": [
        {"joint": "rod", "field": "length", "value": "length"},
        {"field": "gravity.1", "value": "-pull"},
    ],
    "bodies": [{"id": "bob", "shape": "disc", "radius": 0.1, "position": [4.05, 3.0012507822]}],
    "joints": [{"id": "rod", "type": "rod", "a": "bob", "anchor_b": [4, 4], "length": 1}],
    "lesson": {
        "question": "How strong is gravity here?",
        "formula": "$T = 2\\pi\\sqrt{L/g}$",
        "things_to_try": ["Time a few swings."],
        "surprise": "This is no planet that you know.",
        "table": {
            "columns": [
                {"name": "L", "unit": "m", "parameter": "length"},
                {
                    "name": "T",
                    "unit": "s",
                    "measure": {"joint": "rod", "quantity": "angle", "take": "period"},
                    "theory": "2*pi*sqrt(L/g)",
                },
                {"name": "T2", "unit": "s²", "formula": "T^2"},
            ],
            "plot": {"x": "L", "y": "T2", "fit": "line", "theory": True},
            "results": [
                {"label": "g", "unit": "m/s²", "formula": "4*pi^2/gradient", "x": "L", "y": "T2"}
            ],
        },
        "assignment": {
            "vary": ["length", "pull"],
            "steps": [
                {
                    "kind": "prediction",
                    "text": "A longer rod swings…",
                    "choices": ["Faster", "Slower"],
                    "correct": 1,
                },
                {"kind": "table", "text": "Time three lengths.", "rows": 3},
                {"kind": "graph", "text": "Plot them."},
                {
                    "kind": "number",
                    "text": "What is g, by the {length:3} m rod?",
                    "unit": "m/s²",
                    "expected": "g",
                    "tolerance": 0.02,
                },
                {"kind": "conclusion", "text": "What did you find?"},
            ],
        },
    },
}


def set_homework(desk, scene=SWING, **terms):
    return desk.do("/assignments", scene=scene, terms=terms)["id"]


class Pupil:
    """One device. `heard` has the text of every answer that it got."""

    def __init__(self, server, assignment, name=None, **more):
        self.server = server
        self.path = f"/api/assignments/{assignment}"
        self.device = secrets.token_hex(16)
        self.id = self.code = ""
        self.heard = []
        self._turns = itertools.count(1)
        if name is not None:
            work = _answer(self.enter(name, **more))
            self.id, self.code = work["id"], work["code"]

    def request(self, method, path, **options):
        headers = {"Gustlab-Pupil": f"{self.id}.{self.device}"}
        response = self.server.http.request(method, self.path + path, headers=headers, **options)
        self.heard.append(response.text)
        return response

    def enter(self, name, **more):
        return self.request("POST", "/enter", json={"name": name, "device": self.device, **more})

    def work(self):
        return _answer(self.request("GET", "/work"))

    def send(self, **change):
        return self.request("POST", "/work", json=change)

    def writing(self, step, text, **more):
        own = {"seen": 0, "writer": self.device, "turn": next(self._turns)}
        return {"type": "write", "step": step, "text": text, **own, **more}

    def write(self, step, text, **more):
        return _answer(self.send(**self.writing(step, text, **more)))["steps"][step]

    def edit_table(self, kind, seen=0, **fields):
        edit = {"type": kind, **fields}
        return _answer(self.send(type="edit_table", edit=edit, seen=seen))["table"]

    def bench(self):
        return _answer(self.request("POST", "/bench"))


def _answer(response):
    assert response.is_success, response.text
    return response.json()
