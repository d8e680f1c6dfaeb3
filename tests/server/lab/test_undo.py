"""Undo and redo, wherever the run is."""

from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from gustlab.lab.undo import MAX_STEPS as MAX_UNDO_STEPS
from gustlab_server.errors import Refusal
from tests.server.lab.bench import (
    Bench,
    add,
    by_id,
    configure,
    double_pendulum,
    join,
    remove,
    update,
    update_joint,
)
from tests.support.scenes import gas

EDITS = [
    add({"shape": "box", "size": [1, 1], "position": [3, 3]}),
    update("upper", mass=5, color="#AA0000"),
    update("upper", position=[7, 5]),
    update("lower", fixed=True),
    update("lower", radius=0.5, friction=0.1),
    update("lower", shape="box", size=[1, 1], radius=None),
    update_joint("top", length=1),
    update_joint("link", type="spring", stiffness=30),
    join(type="hinge", a="lower"),
    remove("upper"),
    {"op": "remove_joint", "id": "link"},
    {"op": "duplicate", "ids": ["upper", "lower"], "offset": [2, 0]},
    configure(air={"density": 1.2}, walls=False),
]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.sampled_from(EDITS), st.sampled_from([0, 0, 9])), min_size=1, max_size=8),
    st.booleans(),
)
def test_undo_and_redo_walk_through_the_same_starts(script, reset):
    lab = double_pendulum()
    starts = [by_id(lab.start_scene())]
    for edit, steps in script:
        lab.advance(steps)
        try:
            lab.change(edit)
        except Refusal:
            continue
        starts.append(by_id(lab.start_scene()))
    if reset:
        lab.send("reset")
    for command, end in [("undo", starts[0]), ("redo", starts[-1])]:
        while lab.status()[f"can_{command}"]:
            lab.send(command)
            assert by_id(lab.start_scene()) in starts
            if lab.world.tick == 0:
                assert by_id(lab.world.to_scene()) == by_id(lab.start_scene())
        assert by_id(lab.start_scene()) == end


def test_a_drag_is_one_undo_step():
    lab = Bench("plain-pucks")
    for gesture, y in [("first", 1), ("first", 2), ("second", 3), ("second", 4)]:
        lab.change(update("light", position=[1, y]), gesture=gesture)
    lab.send("undo")
    assert lab.body("light").position == (1, 2)
    lab.send("undo")
    assert lab.body("light").position == (2, 2.5)
    assert not lab.status()["can_undo"]


def test_undo_during_a_run_takes_back_only_what_was_edited():
    lab = Bench("plain-throw")
    lab.play(0.2)
    lab.change(update("ball", mass=9))
    lab.play(0.2)
    position = lab.body("ball").position
    lab.send("undo")
    assert (lab.body("ball").mass, lab.body("ball").position) == (1, position)


def test_the_undo_stack_is_bounded_and_a_new_edit_ends_redo():
    lab = Bench("plain-throw")
    for mass in range(1, MAX_UNDO_STEPS + 21):
        lab.change(update("ball", mass=mass))
    for _ in range(MAX_UNDO_STEPS + 20):
        lab.send("undo")
    assert lab.body("ball").mass == 20
    lab.change(update("ball", mass=0.5))
    assert not lab.status()["can_redo"]


def test_undoing_a_polygons_new_outline_brings_its_joints_back():
    outline = {"id": "p", "shape": "polygon", "vertices": [[0, 0], [1, 0], [0, 1]]}
    rod = {"type": "rod", "a": "p", "anchor_b": [8, 8]}
    lab = Bench({"bodies": [outline | {"position": [5, 5]}], "joints": [rod]})
    before = lab.start_scene()
    lab.change(update("p", vertices=[[0, 0], [3, 0], [0, 2]]))
    assert lab.start_scene()["joints"] == lab.world.to_scene()["joints"] != before["joints"]
    lab.send("undo")
    assert lab.world.joints()[0].anchor_a == approx(before["joints"][0]["anchor_a"])
    assert lab.start_scene() == before


@pytest.mark.parametrize("second", ["upper", "lower"])
def test_two_people_who_drag_at_once_make_no_more_than_a_step_each(second):
    lab = double_pendulum()
    lab.change(configure(title="Earlier"))
    earlier = lab.start_scene()
    for move in range(60):
        lab.change(update("upper", mass=1 + move), gesture="hers")
        lab.change(update(second, mass=100 + move), gesture="his")
    for _ in range(1 if second == "upper" else 2):
        lab.send("undo")
    assert lab.start_scene() == earlier


def test_large_edits_can_all_be_undone():
    lab = Bench(gas(600))
    before = lab.start_scene()
    for mass in range(1, 41):
        lab.change(*(update(key, mass=mass) for key in lab.world.ids[:: 1 if mass < 4 else 50]))
    lab.change(*map(remove, lab.world.ids[::2]))
    lab = lab.restarted()
    for _ in range(41):
        lab.send("undo")
    assert lab.start_scene() == before


TIME = ["play", "step", "back", "zero", "reset", "restart"]


def pass_time(lab, move):
    if move == "restart":
        return lab.restarted()
    if move == "play":
        lab.advance(7)
    elif move in {"back", "zero"}:
        lab.send("seek", tick=lab.world.tick // 2 if move == "back" else 0)
    else:
        lab.send(move)
    return lab


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(EDITS + 3 * TIME), min_size=8, max_size=30), st.data())
def test_time_never_changes_the_set_up_and_undo_reverses_every_edit(script, data):
    lab = double_pendulum()
    setups = [lab.start_scene()]
    for move in script:
        if isinstance(move, str):
            lab = pass_time(lab, move)
            assert lab.start_scene() == setups[-1]
            continue
        with suppress(Refusal):
            lab.change(move)
        if lab.start_scene() != setups[-1]:
            setups.append(lab.start_scene())

    for command, walk in [("undo", setups[::-1]), ("redo", setups)]:
        for present, following in pairwise(walk):
            lab = pass_time(lab, data.draw(st.sampled_from(TIME)))
            while lab.start_scene() == present and lab.status()[f"can_{command}"]:
                lab.send(command)
            assert lab.start_scene() == following
    lab.send("step")
    masses = {body["id"]: body["mass"] for body in setups[-1]["bodies"]}
    assert {body.id: body.mass for body in lab.world.bodies()} == masses
