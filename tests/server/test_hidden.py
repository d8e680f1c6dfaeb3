"""A hidden value reaches the teacher alone: by no message, route, copy or link a pupil."""

import json

import pytest

from gustlab.lesson import CENTER_OF_MASS

MASS, STIFFNESS, PULL = 3.71717, 47.3737, 6.52525
SCENE = {
    "paused": True,
    "gravity": [0, -PULL],
    "lesson": {
        "text": "{m:6} and {2*size:2}",
        "class_questions": [{"text": "{m:6}, {size:2}?"}],
        "instruments": {"masses": {"body": "load", "hanger": MASS}},
    },
    "parameters": [
        {"name": "m", "value": MASS, "min": 1, "max": 9, "hidden": True},
        {"name": "k", "value": STIFFNESS, "min": 1, "max": 99, "hidden": True},
        {"name": "g", "value": PULL, "min": 1, "max": 20, "hidden": True},
        {"name": "size", "value": 1, "min": -1, "max": 2},
    ],
    "bindings": [
        {"body": "load", "field": "mass", "value": "m*size"},
        {"joint": "spring", "field": "stiffness", "value": f"k + 0*{STIFFNESS}"},
        {"field": "gravity", "value": [0, "-g"]},
    ],
    "bodies": [
        {"id": "load", "shape": "disc", "radius": 0.2, "position": [8, 4], "velocity": [1, 0]}
        | {"mass": MASS, "label": f"{MASS} kg"},
        {"id": "ball", "shape": "disc", "radius": 0.2, "position": [2, 0.3], "mass": 1},
    ],
    "joints": [
        {"id": "spring", "type": "spring", "a": "load", "anchor_b": [8, 7], "length": 2}
        | {"stiffness": STIFFNESS}
    ],
}
EVERYTHING = {"bodies": ["load", "ball"], "joints": ["spring"], "system": True, "settings": True}
WEIGHT = {"body": "load", "quantity": "weight"}
FROM_CENTRE = {"body": "ball", "quantity": "x", "relative_to": CENTER_OF_MASS}


def leaks(*things):
    """The values, and what shows them at a glance. Most readings here equal one of them."""
    text = json.dumps(things, default=str)
    numbers = (MASS, STIFFNESS, PULL, MASS * PULL, MASS / 2)
    return [number for number in numbers if f"{number:.6f}"[:5] in text]


def edit(op, **fields):
    return {"edits": [{"op": op, **fields}]}


def get(server, room, query="", key=None):
    headers = {} if key is None else {"Gustlab-Host-Key": key}
    return server.http.get(f"/api/rooms/{room['code']}/scene{query}", headers=headers)


def assert_kept_from(server, room, client, key=None):
    client.until(lambda: "scene" in client.state and "joints" in client.state)
    readout = client.do("readout", **EVERYTHING)
    series = client.do("series", channels=[WEIGHT, {"body": "load", "quantity": "y"}])
    measured = client.do("measure", measures=[WEIGHT, {"quantity": "vx"}, FROM_CENTRE])
    masked = get(server, room, "?masked=1", key).json()
    assert leaks(vars(client), readout, series, masked) == []
    assert (readout["bodies"][1]["fields"]["mass"], series["values"][1][0]) == (1, 4)
    assert readout["joints"][0]["tensions"] == []
    assert measured["results"] == [{"value": None, "note": "hidden"}] * 3
    for query in ("", "?at=start"):
        assert get(server, room, query, key).json()["reason"] == "hidden_values"
    headers = {"Gustlab-Host-Key": key} if key else {}
    path = f"/api/rooms/{room['code']}/csv"
    assert server.http.post(path, json={"channels": [WEIGHT]}, headers=headers).status_code == 403

    for attempt in [
        edit("set_parameter", name="m", value=2),
        edit("set_parameter", name="size", value=-1),
        edit("update_world", fields={"parameters": []}),
        edit("update_world", fields={"bindings": []}),
        edit("update_world", fields={"sealed": False}),
        edit("update_world", fields={"gravity": [1, 0]}),
        edit("update_body", id="load", fields={"mass": 1}),
        edit("remove_body", id="load"),
        edit("remove_joint", id="spring"),
        edit("cut_joint", id="spring"),
        edit("duplicate", ids=["load"], offset=[1, 0]),
    ]:
        refusal = client.call("edit", **attempt)
        assert (refusal["type"], leaks(refusal)) == ("error", [])
    client.do("edit", **edit("update_body", id="ball", fields={"mass": 2}))
    client.do("edit", **edit("update_body", id="ball", fields={"mass": 1}))
    client.do("edit", **edit("set_parameter", name="size", value=1))


@pytest.fixture
def room(server):
    return server.create_room(scene=SCENE)


def test_in_a_class(server, room, host):
    host.do("rules", allow={"edit": True})
    host.do("ask_lesson", index=0)
    pupil, phone = server.join(room["code"]), server.join(room["code"], view="phone")
    assert_kept_from(server, room, pupil)
    assert pupil.state["scene"]["figures"] == {"m": None, "2*size": 2}
    assert pupil.state["question"]["question"]["text"] == "?, 1.0?"
    assert pupil.call("undo")["code"] == "forbidden"
    phone.until(lambda: "joints" in phone.state)
    assert leaks(vars(phone)) == []
    assert len(leaks(host.do("readout", **EVERYTHING))) == 5
    scene = get(server, room, key=room["host_key"]).json()

    shown = [parameter | {"hidden": False} for parameter in scene["parameters"]]
    host.do("edit", **edit("update_world", fields={"parameters": shown}))
    pupil.until(lambda: len(leaks(vars(pupil))) >= 3)
    assert get(server, room).json()["bodies"][0]["mass"] == MASS


def test_in_a_pupils_own_copy(server, room):
    copy = server.join(room["code"]).do("copy")
    owner = server.join(copy["code"], host_key=copy["host_key"])
    owner.do("open_lesson", name="planet-x")
    assert get(server, copy, key=copy["host_key"]).status_code == 403
    for command in ("undo", "set_start", "reset"):
        owner.do(command)
    assert_kept_from(server, copy, owner, copy["host_key"])


def test_in_a_duplicate_and_in_the_past_of_what_was_deleted(server, room, host):
    pupil = server.join(room["code"])
    host.do("edit", **edit("duplicate", ids=["load"], offset=[1, 0]))
    masked = get(server, room, "?masked=1").json()
    assert (len(masked["joints"]), leaks(masked)) == (2, [])
    host.do("step", steps=5)
    host.do("edit", **edit("remove_body", id="load"))
    host.do("seek", tick=2)
    assert leaks(pupil.do("readout", **EVERYTHING), get(server, room, "?masked=1").json()) == []


def test_in_a_copy_of_a_run_that_has_lost_the_hidden_part(server, room, host):
    sized = {"body": "ball", "field": "radius", "value": "size/5"}
    host.do("edit", **edit("update_world", fields={"bindings": [*SCENE["bindings"], sized]}))
    host.do("step")
    host.do("edit", **edit("cut_joint", id="spring"))
    copy = server.join(room["code"]).do("copy")
    owner = server.join(copy["code"], host_key=copy["host_key"])
    owner.do("edit", **edit("update_body", id="ball", fields={"radius": 0.1}))
    owner.do("reset")
    assert leaks(owner.do("readout", **EVERYTHING)) == []


def test_behind_a_link(server):
    link = server.http.post("/api/scenes", json={"scene": SCENE}).json()
    assert server.http.get(f"/api/scenes/{link['id']}").status_code == 403
    room = server.create_room(saved=link["id"])
    owner = server.join(room["code"], host_key=room["host_key"])
    assert_kept_from(server, room, owner, room["host_key"])
    teachers = server.create_room(saved=link["with_questions"]["id"])
    assert get(server, teachers, key=teachers["host_key"]).json()["gravity"] == [0, -PULL]


def test_a_ready_lesson_hides_other_values_in_each_room(server, host):
    def pull(room):
        scene = server.scene(room["code"], room["host_key"])
        [hidden] = [parameter for parameter in scene["parameters"] if parameter["hidden"]]
        assert scene["gravity"][1] == -hidden["value"]
        return hidden["value"]

    def reopened():
        host.do("open_lesson", name="planet-x")
        return host.do("readout", settings=True)["settings"]["gravity"][1]

    assert len({pull(server.create_room(preset="planet-x")) for _ in range(4)}) > 1
    assert len({reopened() for _ in range(4)}) > 1


def test_a_driven_speed_a_phase_and_a_lasting_stretch_are_hidden_too(server):
    lift = {"id": "lift", "shape": "box", "size": [1, 1], "position": [2, 4], "fixed": True}
    shaking = {"force": [1, 0], "schedule": {"frequency": 1, "phase": PULL}}
    scene = SCENE | {
        "gravity": [0, -10],
        "lesson": None,
        "bodies": [lift | {"motion": {"velocity": [0, MASS]}}, SCENE["bodies"][1]],
        "joints": [
            SCENE["joints"][0]
            | {"a": "ball", "stiffness": 1, "yields_at": 9, "lasting_stretch": STIFFNESS}
        ],
        "forces": [{"id": "shaker", "type": "push", "body": "ball", **shaking}],
        "bindings": [
            {"body": "lift", "field": "motion.velocity.1", "value": "m"},
            {"joint": "spring", "field": "lasting_stretch", "value": "k"},
            {"force": "shaker", "field": "schedule.phase", "value": "g"},
        ],
    }
    room, wish = server.create_room(scene=scene), EVERYTHING | {"bodies": ["lift"]}
    assert len(leaks(get(server, room, key=room["host_key"]).json())) == 3
    pupil = server.join(room["code"])
    assert (
        leaks(pupil.do("readout", **wish), vars(pupil), get(server, room, "?masked=1").json()) == []
    )


def test_readouts_are_the_teachers_to_choose(server):
    room = server.create_room(scene={"bodies": SCENE["bodies"], "lesson": {"readouts": ["x"]}})
    copy = server.join(room["code"]).do("copy")
    owner = server.join(copy["code"], host_key=copy["host_key"])
    owner.do("edit", **edit("update_world", fields={"lesson": None}))
    [body] = owner.do("readout", bodies=["load"])["bodies"]
    assert [name for name, value in body["values"].items() if value is not None] == ["x"]
    assert (body["vectors"], body["named_forces"]) == ({}, [])
    assert get(server, copy, key=copy["host_key"]).json()["sealed"] is False
