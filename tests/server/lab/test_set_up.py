"""What the set-up keeps of edits that are made at any time."""

import math

import pytest
from pytest import approx  # noqa: PT013

from gustlab.lab import TooManyError
from gustlab_server.errors import Refusal
from tests.server.lab.bench import (
    Bench,
    add,
    bits,
    configure,
    disc,
    double_pendulum,
    join,
    remove,
    update,
    update_joint,
)


def test_reset_keeps_later_properties_and_building_but_not_motion_or_toys():
    lab = Bench("plain-throw")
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
    lab = Bench("plain-pendulum")
    lab.play(1)
    lab.change(update_joint("rod", length=1.5))
    lab.play(1)
    assert lab.world.joint("rod").current_length == approx(1.5)
    lab.send("reset")
    [rod] = lab.send("readout", joints=["rod"])["joints"]
    assert (rod["values"]["length"], rod["values"]["angle"]) == approx((1.5, math.radians(8)))


def test_a_state_typed_during_a_run_can_be_made_the_start():
    lab = Bench("plain-throw")
    lab.play(0.5)
    present = bits(lab.world)
    lab.change(update("ball", velocity=[3, 4], mass=2), start=True)
    assert (bits(lab.world), lab.body("ball").mass) == (present, 2)
    lab.send("reset")
    assert (lab.body("ball").velocity, lab.body("ball").position) == ((3, 4), (1, 0.25))


def test_a_change_of_scale_starts_the_run_anew():
    lab = Bench("plain-throw")
    lab.play(0.5)
    lab.change(configure(scale={"time": 0.5}))
    assert (lab.world.tick, lab.world.scale.time, lab.body("ball").position) == (0, 0.5, (1, 0.25))
    lab.send("undo")
    assert lab.start_scene() == Bench("plain-throw").start_scene()


@pytest.mark.parametrize("back_to", [0, 10, 29])
def test_what_was_built_stays_built_after_going_back_in_time(back_to):
    lab = Bench("plain-throw")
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
    lab = Bench("plain-throw")
    lab.play(0.5)
    lab.change(add(disc("wall", 12, 6, fixed=True)))
    end = bits(lab.world)
    lab.send("seek", tick=0)
    lab.change(configure(title="Only a name"))
    lab = lab.restarted()
    assert lab.world.to_scene() == lab.start_scene()
    lab.send("seek", tick=30)
    assert (bits(lab.world), lab.world.settings.title) == (end, "Only a name")

    lab.send("seek", tick=0)
    lab.change(update("ball", position=[2, 3], velocity=[1, 1]))
    assert lab.status()["history"] == (0, 0)
    lab.play(0.5)
    lab.send("reset")
    assert (lab.body("ball").position, lab.body("ball").velocity) == ((2, 3), (1, 1))


def test_opening_a_scene_can_be_undone_and_a_bad_one_changes_nothing():
    lab = Bench("plain-pendulum", max_bodies=100)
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
    lab = Bench("plain-throw")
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
