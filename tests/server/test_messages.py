"""What the server sends has the shape that the pages' types are generated from."""

import json
from typing import get_args

import pytest
from pydantic import TypeAdapter

from gustlab_server import messages
from gustlab_server.api import answers
from tests.support.client import Client
from tests.support.desk import Desk
from tests.support.experiment import Experimenter


def check(model, *samples):
    adapter = TypeAdapter(model)
    for data in samples:
        adapter.validate_json(json.dumps(data), extra="forbid")


def test_every_kind_of_message_is_as_declared(server, monkeypatch):
    received, take = [], Client._take

    def note(client, text):
        received.append(json.loads(text))
        take(client, text)

    monkeypatch.setattr(Client, "_take", note)
    room = server.create_room(preset="pendulum")
    host, phone = server.host(room), server.join(room["code"], "phone")
    host.do("subscribe", contacts=True, collisions=True)
    host.do("watch", id=1, request={"type": "hits"})
    host.wait("watched")
    host.do("rules", teams=True)
    host.do("ask", text="How far?")
    phone.do("answer", question=1, value=2)
    host.do("reveal")
    phone.do("spawn", shape="box", position=[2, 0.3], velocity=[0, -5])
    server.join(room["code"], "phone").do("copy")
    host.do("edit", edits=[{"op": "update_body", "id": "bob", "fields": {"mass": 2}}])
    host.do("pause", paused=False)
    host.until(lambda: any(message["type"] == "collisions" for message in received))
    host.do("readout", bodies=["bob"], joints=["rod"], system=True, settings=True, histogram=True)
    host.do("series", channels=[{"quantity": "x"}])
    host.do("measure", measures=[{"quantity": "x"}])
    host.do("hits")
    host.do("instruments")
    host.do("seek", tick=1)
    host.do("export_answers")
    host.do("export_answers", format="xlsx")
    host.do("past_questions")
    spec = host.do("table")["spec"]
    rows = [{"values": {"L": n, "T": n}} for n in (1, 2, 3)]
    host.do("add_rows", rows=rows, spec=spec | {"plot": spec["plot"] | {"theory": True}})
    host.do("table")
    host.do("read_answers")
    host.do("start_experiment", sketch=True)
    pupil = Experimenter(server, room["code"])
    pupil.client.do("send_sketch", heights=[0.5] * 21)
    host.do("set_experiment", stage="measure")
    pupil.run().send()
    pupil.rows()
    host.call("speed", speed=9)
    host.do("make_host", person=phone.id)
    phone.until(lambda: any(message["type"] == "host_key" for message in received))

    assert len({message["type"] for message in received}) == len(get_args(messages.ServerMessage))
    check(messages.ServerMessage, *received)


def test_the_answers_over_http_are_as_declared(server):
    room = server.create_room()
    check(answers.NewRoom, room)
    check(answers.SavedScene, server.http.post("/api/scenes", json={"scene": {}}).json())
    desk = Desk(server)
    check(answers.DeskKey, desk.do("/keys"))
    check(answers.Unpacked, desk.do("/things", kind="scene", scene={}))
    check(answers.DeskList, desk.get(""))
    for model, path in [
        (answers.ServerFacts, "/api/server"),
        (list[answers.Preset], "/api/presets"),
        (dict[str, list[answers.Quantity]], "/api/quantities"),
        (answers.RoomLinks, f"/api/rooms/{room['code']}/links"),
        (messages.Failure, "/api/nowhere"),
    ]:
        check(model, server.http.get(path).json())


@pytest.mark.parametrize(
    ("fields", "reason", "field", "values"),
    [
        ({"size": [0, 1]}, "out_of_range", ["size", 0], {"low": 0.005, "high": 1000, "unit": "m"}),
        ({"label": "x" * 201}, "too_long", ["label"], {"most": 200}),
        ({"velocity": [900, 900]}, "too_fast", ["velocity"], {"high": 1000, "unit": "m/s"}),
        ({"mas": 1}, "misspelt_field", ["mas"], {"meant": "mass"}),
    ],
)
def test_a_refusal_brings_its_reason_field_and_values(server, fields, reason, field, values):
    crate = {"id": "crate", "shape": "box", "size": [1, 1], "position": [2, 2]}
    host = server.host(server.create_room(scene={"bodies": [crate]}))
    refusal = host.call("edit", edits=[{"op": "update_body", "id": "crate", "fields": fields}])
    assert (refusal["code"], refusal["reason"], refusal["field"]) == ("invalid", reason, field)
    assert values.items() <= refusal["values"].items()
