"""Edits, what reset keeps of them, and undo."""

import math
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from gustlab import World
from gustlab.lab import TooManyError
from gustlab.lab.undo import MAX_STEPS as MAX_UNDO_STEPS
from gustlab_server import presets
from gustlab_server.errors import Refusal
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
from tests.support.scenes import gas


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
        lab.change(add(disc("extra", 1, 1)), configure(gravity=[0, 0]), bad)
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
                assert by_id(lab.world.to_scene()) == by_id(lab.start_scene()) | {"time": 0}
        assert by_id(lab.start_scene()) == end


def test_a_drag_is_one_undo_step():
    lab = Bench("collisions")
    for gesture, y in [("first", 1), ("first", 2), ("second", 3), ("second", 4)]:
        lab.change(update("light", position=[1, y]), gesture=gesture)
    lab.send("undo")
    assert lab.body("light").position == (1, 2)
    lab.send("undo")
    assert lab.body("light").position == (2, 2.5)
    assert not lab.status()["can_undo"]


def test_undo_during_a_run_takes_back_only_what_was_edited():
    lab = Bench("projectile")
    lab.play(0.2)
    lab.change(update("ball", mass=9))
    lab.play(0.2)
    position = lab.body("ball").position
    lab.send("undo")
    assert (lab.body("ball").mass, lab.body("ball").position) == (1, position)


def test_the_undo_stack_is_bounded_and_a_new_edit_ends_redo():
    lab = Bench("projectile")
    for mass in range(1, MAX_UNDO_STEPS + 21):
        lab.change(update("ball", mass=mass))
    for _ in range(MAX_UNDO_STEPS + 20):
        lab.send("undo")
    assert lab.body("ball").mass == 20
    lab.change(update("ball", mass=0.5))
    assert not lab.status()["can_redo"]


def test_reset_keeps_later_properties_and_building_but_not_motion_or_toys():
    lab = Bench("projectile")
    lab.spawn(disc("placed", 3, 8), as_edit=True)
    lab.spawn(disc("pupils", 5, 8))
    lab.play(0.5)
    lab.spawn(disc("dropped", 7, 8), as_edit=True)
    lab.change(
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
    lab.play(1)
    bob = lab.spawn({"shape": "disc", "radius": 0.2, "position": [3, 3]}, as_edit=True)
    lab.play(1)
    lab.change(update(bob, position=[11, 4], velocity=[0, 0]))
    assert lab.status()["left_out"] == 1
    [rod] = lab.change(join(type="rod", a=bob, anchor_b=[8, 8]))["joints"]
    assert lab.status()["left_out"] == 0
    lab.play(1)
    lab.send("reset")
    assert (lab.body(bob).position, lab.world.joint(rod).length) == ((11, 4), 5)


@pytest.mark.parametrize(
    "edit",
    [
        update_joint("top", anchor_b=[8, 9]),
        join(id="new", type="rod", a="lower", anchor_b=[12, 8]),
        join(id="new", type="hinge", a="lower"),
        join(id="new", type="spring", a="lower", anchor_b=[12, 8], stiffness=5),
    ],
)
def test_a_joint_made_in_mid_swing_is_fitted_to_the_set_up(edit):
    lab = double_pendulum()
    lab.play(0.7)
    lab.change(edit)
    lab.send("reset")
    assert (lab.body("upper").position, lab.body("lower").position) == ((8, 6), (9, 6))
    assert len(lab.world.joints()) == 2 + (edit["op"] == "add_joint")
    for joint in lab.world.joints():
        assert joint.current_length == approx(joint.length or 0, abs=1e-9)


def test_a_length_typed_in_mid_swing_resets_to_the_first_angle():
    lab = Bench("pendulum")
    lab.play(1)
    lab.change(update_joint("rod", length=1.5))
    lab.play(1)
    assert lab.world.joint("rod").current_length == approx(1.5)
    lab.send("reset")
    [rod] = lab.send("readout", joints=["rod"])["joints"]
    assert (rod["values"]["length"], rod["values"]["angle"]) == approx((1.5, math.radians(8)))


@pytest.mark.parametrize("steps", [0, 30])
def test_a_script_and_the_page_set_a_length_alike(steps):
    lab, world = Bench("pendulum"), World.from_scene(presets.load("pendulum"))
    lab.advance(steps)
    world.step(steps)
    lab.change(update_joint("rod", length=1))
    world.joint("rod").length = 1
    assert world.joint("rod").current_length == approx(3 if steps else 1)
    lab.play(2)
    world.step(120)
    assert bits(world) == bits(lab.world)


def test_a_state_typed_during_a_run_can_be_made_the_start():
    lab = Bench("projectile")
    lab.play(0.5)
    present = bits(lab.world)
    lab.change(update("ball", velocity=[3, 4], mass=2), start=True)
    assert (bits(lab.world), lab.body("ball").mass) == (present, 2)
    lab.send("reset")
    assert (lab.body("ball").velocity, lab.body("ball").position) == ((3, 4), (1, 0.25))


def test_a_change_of_scale_starts_the_run_anew():
    lab = Bench("projectile")
    lab.play(0.5)
    lab.change(configure(scale={"time": 0.5}))
    assert (lab.world.tick, lab.world.scale.time, lab.body("ball").position) == (0, 0.5, (1, 0.25))
    lab.send("undo")
    assert lab.start_scene() == Bench("projectile").start_scene()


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


def test_a_duplicate_hangs_from_the_same_fixed_support():
    beam = {"id": "beam", "shape": "box", "size": [9, 0.2], "position": [8, 8], "angle": 0.1}
    rod = {"type": "rod", "a": "bob", "b": "beam"}
    lab = Bench({"bodies": [beam | {"fixed": True}, disc("bob", 8, 5)], "joints": [rod]})
    [key] = lab.change({"op": "duplicate", "ids": ["bob"], "offset": [1, 0]})["joints"]
    copy = lab.world.joint(key)
    assert (copy.b, copy.length, *copy.ends[1]) == ("beam", 3, approx(9), approx(8))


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


def test_a_longer_rod_carries_along_what_hangs_on_it():
    lab = double_pendulum()
    lab.change(update_joint("top", length=3))
    assert lab.body("lower").position == approx((9, 5))
    lab.change(update_joint("link", length=2))
    assert (*lab.body("upper").position, *lab.body("lower").position) == approx((8, 5, 10, 5))


@pytest.mark.parametrize("kind", ["rod", "rope", "hinge"])
def test_nothing_jumps_after_a_joined_body_is_moved(kind):
    lab = Bench({"gravity": [0, 0], "bodies": [disc("bob", 8, 6)]})
    lab.change(join(type=kind, a="bob", anchor_b=[8, 6 if kind == "hinge" else 7]))
    lab.change(update("bob", position=[3, 2]))
    lab.play(0.5)
    assert lab.body("bob").position == approx((3, 2))


def test_a_duplicate_has_the_joints_of_its_originals():
    lab = double_pendulum()
    reply = lab.change({"op": "duplicate", "ids": ["upper", "lower"], "offset": [4, 0]})
    lab.play(1)
    assert len(reply["joints"]) == 2
    for original, copy in zip(["upper", "lower"], reply["bodies"], strict=True):
        x, y = lab.body(original).position
        assert lab.body(copy).position == approx((x + 4, y), abs=1e-6)


@pytest.mark.parametrize("back_to", [0, 10, 29])
def test_what_was_built_stays_built_after_going_back_in_time(back_to):
    lab = Bench("projectile")
    lab.play(0.5)
    lab.change(add(disc("wall", 12, 6, fixed=True)), update("ball", mass=4))
    lab.change(configure(lesson={"text": "Mine"}))
    built = lab.start_scene()

    lab.send("seek", tick=back_to)
    assert lab.lesson.text == "Mine"
    lab.send("step")

    assert (lab.body("ball").mass, "wall" in lab.world, lab.start_scene()) == (4, True, built)
    assert lab.body("ball").position[0] == approx(1 + 8 * (back_to + 1) / 60)


def test_time_zero_shows_the_set_up_and_the_run_is_there_until_the_first_edit():
    lab = Bench("projectile")
    lab.play(0.5)
    lab.change(add(disc("wall", 12, 6, fixed=True)))
    end = bits(lab.world)
    lab.send("seek", tick=0)
    lab.change(configure(title="Only a name"))
    lab = lab.restarted()
    assert lab.world.to_scene() == lab.start_scene() | {"time": 0}
    lab.send("seek", tick=30)
    assert (bits(lab.world), lab.world.settings.title) == (end, "Only a name")

    lab.send("seek", tick=0)
    lab.change(update("ball", position=[2, 3], velocity=[1, 1]))
    assert lab.status()["history"] == (0, 0)
    lab.play(0.5)
    lab.send("reset")
    assert (lab.body("ball").position, lab.body("ball").velocity) == ((2, 3), (1, 1))


def test_opening_a_scene_can_be_undone_and_a_bad_one_changes_nothing():
    lab = Bench("pendulum", max_bodies=100)
    lab.change(update("bob", mass=7))
    before = lab.checkpoint()
    with pytest.raises(Refusal, match="gravitty"):
        lab.send("open_scene", scene={"gravitty": [0, 0]})
    with pytest.raises(Refusal, match="at most 100 bodies"):
        lab.send("open_lesson", name="gas")
    assert lab.checkpoint() == before
    lab.send("open_lesson", name="playground")
    assert not lab.paused
    lab = lab.restarted()
    lab.send("undo")
    assert lab.start_scene() == before["start"]
    lab.send("undo")
    assert lab.body("bob").mass == 1


def test_the_present_can_become_the_start():
    lab = Bench("projectile")
    lab.play(0.5)
    position = lab.body("ball").position
    lab.send("set_start")
    lab.play(0.5)
    lab.send("reset")
    assert (lab.body("ball").position, lab.world.tick) == (position, 0)


def test_cleared_bodies_do_not_return_with_reset():
    lab = Bench("empty", max_bodies=1)
    lab.spawn(disc("mine", 1, 1), as_edit=True)
    with pytest.raises(TooManyError, match="at most 1 bodies"):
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
    lab.change(update("ball", mass=0.5))
    assert lab.body("ball").label == new
    lab.send("undo")
    assert lab.body("ball").label == old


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
