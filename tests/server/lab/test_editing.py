"""Edits, what reset keeps of them, and undo."""

import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from gustlab_server.errors import Refusal
from gustlab_server.lab.editor import MAX_UNDO_STEPS
from tests.server.lab.bench import (
    Bench,
    add,
    bits,
    configure,
    disc,
    join,
    remove,
    update,
    update_joint,
)


def by_id(scene):
    """A scene with the order of its parts taken out."""
    return scene | {part: {p["id"]: p for p in scene[part]} for part in ("bodies", "joints")}


def double_pendulum():
    return Bench(
        {
            "bodies": [disc("upper", 8, 6), disc("lower", 9, 6)],
            "joints": [
                {"id": "top", "type": "rod", "a": "upper", "anchor_b": [8, 8]},
                {"id": "link", "type": "rod", "a": "upper", "b": "lower"},
            ],
        }
    )


@pytest.mark.parametrize(
    ("bad", "code", "cause"),
    [
        (update("bob", mass=-1), "invalid", r"edits\[2\].*mass"),
        (update("bob", masss=1), "invalid", "masss"),
        (update("bob", id="other"), "invalid", "renamed"),
        (update("bob", self=1), "invalid", "self"),
        (update("bob", velocity=[2000, 0]), "invalid", "velocity"),
        (update("bob", position=[math.nan, 0]), "invalid", "position"),
        (update("bob", position=[4, 4]), "invalid", "rod.*length"),
        (update("ghost", mass=1), "not_found", "ghost"),
        (add(disc("bob", 1, 1)), "invalid", "bob"),
        (join(type="spring", a="bob", b="beam"), "invalid", "stiffness"),
        (configure(wind={"drives": "air"}), "invalid", "vacuum"),
        (configure(bodies=[]), "invalid", "bodies"),
        ({"op": "duplicate", "ids": ["bob", "beam"], "offset": [1, 0]}, "full", "at most 4"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(bad, code, cause):
    lab = Bench("pendulum", max_bodies=4)
    before = lab.checkpoint(), bits(lab.world), lab.status()
    with pytest.raises(Refusal, match=cause) as refused:
        lab.edit(add(disc("extra", 1, 1)), configure(gravity=[0, 0]), bad)
    assert refused.value.code == code
    assert (lab.checkpoint(), bits(lab.world), lab.status()) == before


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
            lab.edit(edit)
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
    lab = Bench("collisions")
    for gesture, y in [("first", 1), ("first", 2), ("second", 3), ("second", 4)]:
        lab.edit(update("light", position=[1, y]), gesture=gesture)
    lab.send("undo")
    assert lab.body("light").position == (1, 2)
    lab.send("undo")
    assert lab.body("light").position == (2, 2.5)
    assert not lab.status()["can_undo"]


def test_undo_during_a_run_takes_back_only_what_was_edited():
    lab = Bench("projectile")
    lab.run(0.2)
    lab.edit(update("ball", mass=9))
    lab.run(0.2)
    position = lab.body("ball").position
    lab.send("undo")
    assert (lab.body("ball").mass, lab.body("ball").position) == (1, position)


def test_the_undo_stack_is_bounded_and_a_new_edit_ends_redo():
    lab = Bench("projectile")
    for mass in range(1, MAX_UNDO_STEPS + 21):
        lab.edit(update("ball", mass=mass))
    for _ in range(MAX_UNDO_STEPS + 20):
        lab.send("undo")
    assert lab.body("ball").mass == 20
    lab.edit(update("ball", mass=0.5))
    assert not lab.status()["can_redo"]


def test_reset_keeps_later_properties_and_building_but_not_motion_or_toys():
    lab = Bench("projectile")
    lab.spawn(disc("placed", 3, 8), as_edit=True)
    lab.spawn(disc("pupils", 5, 8))
    lab.run(0.5)
    lab.spawn(disc("dropped", 7, 8), as_edit=True)
    lab.edit(
        update("ball", mass=4, position=[9, 5], velocity=[0, 0]),
        update("tray-left", position=[10, 1]),
        update("dropped", mass=3),
        remove("tray-right"),
        add(disc("peg", 12, 6, fixed=True)),
        configure(gravity=[0, -1.62]),
    )
    lab.send("reset")
    ball = lab.body("ball")
    assert set(lab.world.ids) == {"ball", "tray-left", "placed", "peg"}
    assert (ball.mass, ball.position, ball.velocity) == (4, (1, 0.25), (8, 8))
    assert lab.body("tray-left").position == (10, 1)
    assert lab.world.gravity == (0, -1.62)


def test_a_pendulum_built_during_a_run_survives_reset():
    lab = Bench("empty")
    lab.run(1)
    bob = lab.spawn({"shape": "disc", "radius": 0.2, "position": [3, 3]}, as_edit=True)
    lab.run(1)
    lab.edit(update(bob, position=[11, 4], velocity=[0, 0]))
    [rod] = lab.edit(join(type="rod", a=bob, anchor_b=[8, 8]))["joints"]
    lab.run(1)
    lab.send("reset")
    assert (lab.body(bob).position, lab.world.joint(rod).length) == ((11, 4), 5)


def test_a_length_typed_in_mid_swing_resets_to_the_first_angle():
    lab = Bench("pendulum")
    lab.run(1)
    lab.edit(update_joint("rod", length=1.5))
    assert lab.world.joint("rod").current_length == approx(1.5)
    lab.send("reset")
    [rod] = lab.send("readout", joints=["rod"])["joints"]
    assert (rod["values"]["length"], rod["values"]["angle"]) == approx((1.5, math.radians(8)))


def test_a_longer_rod_carries_along_what_hangs_on_it():
    lab = double_pendulum()
    lab.edit(update_joint("top", length=3))
    assert lab.body("lower").position == approx((9, 5))
    lab.edit(update_joint("link", length=2))
    assert (*lab.body("upper").position, *lab.body("lower").position) == approx((8, 5, 10, 5))


@pytest.mark.parametrize("kind", ["rod", "rope", "hinge"])
def test_nothing_jumps_after_a_joined_body_is_moved(kind):
    lab = Bench({"gravity": [0, 0], "bodies": [disc("bob", 8, 6)]})
    lab.edit(join(type=kind, a="bob", anchor_b=[8, 6 if kind == "hinge" else 7]))
    lab.edit(update("bob", position=[3, 2]))
    lab.run(0.5)
    assert lab.body("bob").position == approx((3, 2))


def test_a_duplicate_has_the_joints_of_its_originals():
    lab = double_pendulum()
    reply = lab.edit({"op": "duplicate", "ids": ["upper", "lower"], "offset": [4, 0]})
    lab.run(1)
    assert len(reply["joints"]) == 2
    for original, copy in zip(["upper", "lower"], reply["bodies"], strict=True):
        x, y = lab.body(original).position
        assert lab.body(copy).position == approx((x + 4, y), abs=1e-6)


def test_going_on_from_before_an_edit_moves_it_to_redo():
    lab = Bench("projectile")
    lab.run(0.5)
    lab.edit(update("ball", mass=4))
    lab.send("seek", tick=10)
    lab.advance(1)
    assert lab.body("ball").mass == by_id(lab.start_scene())["bodies"]["ball"]["mass"] == 1
    lab.send("redo")
    assert lab.body("ball").mass == by_id(lab.start_scene())["bodies"]["ball"]["mass"] == 4


def test_opening_a_scene_can_be_undone_and_a_bad_one_changes_nothing():
    lab = Bench("pendulum", max_bodies=100)
    lab.edit(update("bob", mass=7))
    before = lab.checkpoint()
    with pytest.raises(Refusal, match="gravitty"):
        lab.send("open_scene", scene={"gravitty": [0, 0]})
    with pytest.raises(Refusal, match="at most 100 bodies"):
        lab.send("open_lesson", name="gas")
    assert lab.checkpoint() == before
    lab.send("open_lesson", name="playground")
    assert not lab.paused
    lab.send("undo")
    assert lab.checkpoint() == before
    lab.send("undo")
    assert lab.body("bob").mass == 1


def test_the_present_can_become_the_start():
    lab = Bench("projectile")
    lab.run(0.5)
    position = lab.body("ball").position
    lab.send("set_start")
    lab.run(0.5)
    lab.send("reset")
    assert (lab.body("ball").position, lab.world.tick) == (position, 0)


def test_cleared_bodies_do_not_return_with_reset():
    lab = Bench("empty", max_bodies=1)
    lab.spawn(disc("mine", 1, 1), as_edit=True)
    with pytest.raises(Refusal, match="at most 1 bodies"):
        lab.spawn(disc("more", 2, 2))
    lab.remove(["mine", "unknown"])
    lab.send("reset")
    assert len(lab.world) == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [("2 kg", "0.5 kg"), ("2 kg, red", "0.5 kg, red"), ("3 kg", "3 kg"), (None, None)],
)
def test_a_label_that_states_the_mass_follows_it(old, new):
    lab = Bench({"bodies": [disc("ball", 1, 1, mass=2, label=old)]})
    lab.edit(update("ball", mass=0.5))
    assert lab.body("ball").label == new
    lab.send("undo")
    assert lab.body("ball").label == old


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*EDITS, "undo", "redo", "back", "step"] + ["step"] * 3), max_size=25)
)
def test_reset_works_after_any_mix_of_edits_undo_and_rewind(script):
    lab = double_pendulum()
    for move in script:
        with suppress(Refusal):
            if move == "back":
                lab.send("seek", tick=lab.world.tick // 2)
            elif isinstance(move, str):
                lab.send(move)
            else:
                lab.edit(move)
    lab.send("reset")
    assert by_id(lab.world.to_scene()) == by_id(lab.start_scene())
