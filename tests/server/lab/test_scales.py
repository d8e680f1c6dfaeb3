"""Scenes of other sizes and paces, and the kinds of part that join more than two bodies."""

import math

import pytest
from pytest import approx  # noqa: PT013

from gustlab.lesson import ClassQuestion
from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, configure, disc, remove, update, update_joint

SCALES = [(1, 1), (1e8, 86400), (1e-9, 1e-12)]
AS_A_ROD = {"stiffness": None, "damping": None, "length": None}


def oscillator(length, time):
    """Its period is the scene's unit of time."""
    spring = {"id": "spring", "type": "spring", "a": "bob", "anchor_b": [2 * length, 4 * length]}
    return Bench(
        {
            "scale": {"length": length, "time": time},
            "gravity": [0, 0],
            "bodies": [disc("bob", 6 * length, 4 * length, radius=length / 4, mass=1)],
            "joints": [spring | {"length": 3 * length, "stiffness": (math.tau / time) ** 2}],
        }
    )


@pytest.mark.parametrize(("length", "time"), SCALES)
def test_records_are_in_true_seconds(length, time):
    lab = oscillator(length, time)
    lab.advance(180)
    measure = {"body": "bob", "quantity": "x", "take": "period"}
    period = lab.measured_answer(ClassQuestion(text="?", measure=measure)).value
    assert period / time == approx(1, rel=1e-3)
    last = lab.table(channels=[{"body": "bob", "quantity": "x"}])[-1]
    assert (float(last[0]) / time, float(last[1]) / length) == approx((3, 6), rel=1e-3)


@pytest.mark.parametrize(("length", "time"), SCALES)
def test_edits_have_the_ranges_of_the_scale(length, time):
    lab = oscillator(length, time)
    lab.change(update("bob", velocity=[900 * length / time, 0]))
    with pytest.raises(Refusal) as refused:
        lab.change(update("bob", velocity=[900 * length / time] * 2))
    assert refused.value.values["high"] * time / length == approx(1000)

    lab.change(update("bob", velocity=[0, 0]), update_joint("spring", type="rod", **AS_A_ROD))
    lab.advance(1)
    lab.change(update_joint("spring", length=2 * length))
    lab.send("reset")
    assert lab.body("bob").position[0] / length == approx(4)


def test_forces_are_edited_with_the_settings():
    lab = Bench({"gravity": [0, 0], "bodies": [disc("a", 4, 4, mass=2), disc("b", 8, 4, mass=3)]})
    lab.change(configure(forces=[{"type": "gravitation", "constant": 2}]))
    [_, energy] = lab.table(channels=[{"body": "a", "quantity": "potential_energy"}])[1]
    assert float(energy) == approx(lab.body("a").potential_energy)
    assert float(energy) < 0
    lab.play(0.1)
    lab.send("reset")
    assert [force.constant for force in lab.world.forces()] == [2]
    for bad in (None, [{"type": "magic"}], [3]):
        with pytest.raises(Refusal):
            lab.change(configure(forces=bad))
    assert len(lab.world.forces()) == 1
    lab.send("undo")
    assert lab.world.forces() == []


@pytest.fixture
def pulley():
    via = [{"wheel": "wheel", "turn": "clockwise"}, {"point": [5, 4]}]
    bodies = [disc("left", 3, 2), disc("wheel", 4, 6, radius=1, fixed=True), disc("right", 5, 2)]
    rope = {"id": "rope", "type": "rope", "a": "left", "b": "right", "via": via}
    return Bench({"bodies": bodies, "joints": [rope]})


def test_a_rope_goes_with_its_wheel_and_comes_back_with_it(pulley):
    rope = pulley.world.joint("rope").to_dict()
    pulley.change(remove("wheel"))
    pulley.send("reset")
    assert pulley.world.joints() == []
    pulley.send("undo")
    assert pulley.world.joint("rope").to_dict() == rope


def test_a_rope_is_measured_along_its_path_and_follows_its_wheel(pulley):
    assert pulley.series("length", joint="rope") == approx([8 + math.pi])
    pulley.change(update("wheel", position=[4, 7]))
    assert pulley.world.joint("rope").length == approx(10 + math.pi)


def test_a_rope_is_copied_only_with_all_that_it_passes(pulley):
    pulley.change({"op": "duplicate", "ids": ["left", "right"], "offset": [4, 0]})
    assert len(pulley.world.joints()) == 1
    pulley.change({"op": "duplicate", "ids": ["left", "wheel", "right"], "offset": [8, 0]})
    copy = pulley.world.joints()[1]
    assert pulley.body(copy.via[0].wheel).position == (12, 6)
    assert copy.via[1].point == (13, 4)
