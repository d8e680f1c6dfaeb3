"""The server decides who may do what."""

from typing import get_args
from unittest.mock import ANY

import pytest

from gustlab.lab.recorder import MAX_ASKED
from gustlab_server.room.commands import Message
from tests.support.scenes import by_id, gas

EDIT = {"edits": [{"op": "remove_body", "id": "light"}]}
HOST_ONLY = {
    "rules": {"allow": {"edit": True}},
    "remove_person": {"person": 1},
    "readmit": {"person": 1},
    "clear_bodies": {},
    "make_host": {"person": 2},
    "set_role": {"person": 2, "role": "display"},
    "take_control": {},
    "call_back": {},
    "ask": {"text": "Why?"},
    "ask_lesson": {"index": 0},
    "reveal": {},
    "set_right_answer": {"question": 1, "value": 1},
    "past_questions": {},
    "show_question": {"question": 1},
    "dismiss": {},
    "read_answers": {},
    "show_answer": {"text": None},
    "start_experiment": {},
    "set_experiment": {"stage": "over"},
    "open_point": {"row": 1},
    "take_point": {},
    "export_answers": {},
    "pause": {"paused": True},
    "reset": {},
    "step": {"steps": 1},
    "seek": {"tick": 0},
    "speed": {"speed": 2},
    "set_start": {},
    "stop_at": {"time": 1},
    "open_scene": {"scene": {}},
    "open_lesson": {"name": "pendulum"},
}
BY_RIGHT = {
    "wind": {"wind": {"x": 0.01, "y": 0}},
    "spawn": {"spawn": {"shape": "disc"}, "clear": {}},
    "grab": {
        "grab": {"body": "heavy", "point": [20, 60]},
        "drag": {"point": [20, 60]},
        "pull": {"angle": None},
    },
    "edit": {
        "edit": EDIT,
        "undo": {},
        "redo": {},
        "set_table": {"spec": {"columns": [{"name": "t", "reading": "stopwatch"}]}},
        "take_row": {"readings": {"stopwatch": 1}},
        "add_rows": {"rows": [{}]},
        "update_row": {"row": 1},
        "remove_row": {"row": 1},
        "new_table": {},
        "show_table": {"table": 1},
        "remove_table": {"table": 2},
    },
    "copy": {"copy": {}},
}
OPEN = {"hello", "ack", "subscribe", "release", "answer", "readout", "series", "measure", "hits"}
OPEN |= {"watch", "instruments", "table", "export_table"}
OPEN |= {"next_value", "join_experiment", "send_point", "withdraw_point", "send_sketch"}
EVERYTHING = dict.fromkeys(BY_RIGHT, True)


def test_the_tables_here_cover_every_command():
    known = {get_args(model.model_fields["type"].annotation)[0] for model in get_args(Message)}
    by_right = {kind for commands in BY_RIGHT.values() for kind in commands}
    assert known == HOST_ONLY.keys() | by_right | OPEN


def test_every_host_only_command_is_refused_for_a_pupil_with_all_rights(server, room, host, pupil):
    host.do("rules", allow=EVERYTHING)
    before = server.scene(room["code"])
    impostor = server.join(room["code"], host_key="guess", claim="guess")
    for client in (pupil, impostor, server.join(room["code"], display=True)):
        for kind, fields in HOST_ONLY.items():
            assert client.refused(kind, **fields) == "forbidden", kind
    assert server.scene(room["code"]) == before | {"time": ANY}
    assert host.frame()["cut"] == host.wait("frame")["cut"]
    assert host.state["question"]["question"] is None


def test_by_default_pupils_blow_spawn_and_copy(pupil):
    allowed = {right for right, can in pupil.state["you"]["can"].items() if can}
    assert allowed == {"wind", "spawn", "copy"}


@pytest.mark.parametrize("right", BY_RIGHT)
def test_a_right_can_be_given_taken_and_frozen(host, pupil, right):
    for rules in ({"allow": {**EVERYTHING, right: False}}, {"allow": EVERYTHING, "frozen": True}):
        host.do("rules", **rules)
        for kind, fields in BY_RIGHT[right].items():
            assert pupil.refused(kind, **fields) == "forbidden"
    pupil.until(lambda: not any(pupil.state["you"]["can"].values()))
    host.do("rules", frozen=False)
    for kind, fields in BY_RIGHT[right].items():
        pupil.do(kind, **fields)


def test_freezing_ends_what_pupils_are_holding(host, pupil):
    host.do("rules", allow={"grab": True})
    pupil.do("grab", body="light", point=[20, 30])
    host.frame(lambda frame: frame["grabs"])
    pupil.do("wind", x=1, y=0)
    host.do("rules", frozen=True)
    host.frame()
    frame = host.frame()
    assert (frame["wind"], frame["grabs"]) == ([0, 0], [])
    pupil.do("wind", x=0, y=0)


def test_quota_counts_the_bodies_that_exist(server, room, host, pupil):
    host.do("rules", quota=2)
    own = host.do("spawn", shape="box")["id"]
    for clear in (lambda: pupil.do("clear"), lambda: host.do("clear_bodies", person=pupil.id)):
        pupil.do("spawn", shape="disc")
        pupil.do("spawn", shape="disc")
        assert pupil.refused("spawn", shape="disc") == "quota"
        clear()
    pupil.do("spawn", shape="disc")
    host.do("clear_bodies")
    assert by_id(server.scene(room["code"])).keys() == {"light", "heavy", own}


def test_what_a_pupil_builds_is_theirs_and_counts_also_after_a_reset(server, room, host, pupil):
    host.do("rules", quota=2, allow={"edit": True})
    add = {"op": "add_body", "fields": {"shape": "disc", "radius": 2, "position": [9, 9]}}
    copy = {"op": "duplicate", "ids": ["light"], "offset": [3, 0]}
    assert pupil.refused("edit", edits=[add, add, copy]) == "quota"
    first, _ = pupil.do("edit", edits=[add, copy])["bodies"]
    host.do("reset")
    host.until(lambda: host.bodies.get(first, {}).get("owner") == pupil.id)
    assert pupil.refused("spawn", shape="disc") == pupil.refused("edit", edits=[add]) == "quota"
    pupil.do("edit", edits=[{"op": "remove_body", "id": first}, add])
    host.do("clear_bodies")
    host.do("reset")
    assert by_id(server.scene(room["code"])).keys() == {"light", "heavy"}


def test_a_refusal_at_the_quota_says_what_the_pupil_can_do(host, pupil):
    for quota, advice in enumerate(("allows no bodies", "Clear it", "Clear them")):
        host.do("rules", quota=quota)
        if quota:
            pupil.do("spawn", shape="disc")
        assert advice in pupil.call("spawn", shape="disc")["message"]


def test_a_pupil_cannot_wreck_the_scene(server, room, host, pupil):
    wreckers = [
        {"radius": 30},
        {"radius": 0.005},
        {"shape": "box", "size": [0.5, 40]},
        {"mass": 1e6},
        {"mass": 0.001},
        {"velocity": [15, 15]},
        {"angular_velocity": -500},
        {"position": [-3, 5]},
        {"fixed": True},
        {"force": [1e4, 0]},
        {"drag_area": 0},
        {"rolling_resistance": 1},
        {"label": "rude"},
        {"id": "rude"},
    ]
    for fields in wreckers:
        error = pupil.call("spawn", **{"shape": "disc", **fields})
        assert error["message"].startswith(list(fields)[-1]), error
    assert len(server.scene(room["code"])["bodies"]) == 2
    host.do("spawn", shape="disc", radius=5, mass=1e6, fixed=True, label="Planet")


def test_pupils_cannot_discard_the_future_of_a_rewound_run(host, pupil):
    host.frame(lambda frame: frame["tick"] > 4)
    host.do("seek", tick=2)
    assert pupil.refused("spawn", shape="disc") == "forbidden"
    pupil.do("wind", x=1, y=0)
    assert host.frame(lambda frame: frame["winds"])["lab"]["rewound"]


def test_a_pupil_never_comes_to_own_a_body_of_the_hosts(server, room, host, pupil):
    host.do("open_scene", scene={"bodies": [{"shape": "disc", "radius": 1, "position": [5, 5]}]})
    [built] = by_id(server.scene(room["code"]))
    host.do("open_lesson", name="empty")
    assert pupil.do("spawn", shape="disc")["id"] == built  # generated ids come round again
    host.do("undo")
    pupil.do("clear")
    host.do("clear_bodies")
    assert built in by_id(server.scene(room["code"]))


def test_pupils_graphs_do_not_push_out_the_hosts_record(server):
    room = server.create_room(scene={**gas(400), "paused": True})
    host, pupil = server.host(room), server.join(room["code"])
    watched, *others = ({"body": body, "quantity": "x"} for body in host.bodies)
    host.do("series", channels=[watched])
    for _ in range(4):  # further than a replay reaches among so many bodies
        host.do("step", steps=60)
    pupil.do("series", channels=others[:MAX_ASKED])
    assert host.do("series", channels=[watched])["first_tick"] == 0
