"""Edits of forces, and of ropes that pass other bodies."""

import math

import pytest
from pytest import approx  # noqa: PT013

from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, configure, disc, remove, update


def test_forces_are_edited_with_the_settings():
    lab = Bench({"gravity": [0, 0], "bodies": [disc("a", 4, 4, mass=2), disc("b", 8, 4, mass=3)]})
    lab.edit(configure(forces=[{"type": "gravitation", "constant": 2}]))
    [_, energy] = lab.table(channels=[{"body": "a", "quantity": "potential_energy"}])[1]
    assert float(energy) == approx(lab.body("a").potential_energy)
    assert float(energy) < 0
    lab.run(0.1)
    lab.send("reset")
    assert [force.constant for force in lab.world.forces()] == [2]
    for bad in (None, [{"type": "magic"}], [3]):
        with pytest.raises(Refusal):
            lab.edit(configure(forces=bad))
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
    pulley.edit(remove("wheel"))
    pulley.send("reset")
    assert pulley.world.joints() == []
    pulley.send("undo")
    assert pulley.world.joint("rope").to_dict() == rope


def test_a_rope_is_measured_along_its_path_and_follows_its_wheel(pulley):
    assert pulley.series("length", joint="rope") == approx([8 + math.pi])
    pulley.edit(update("wheel", position=[4, 7]))
    assert pulley.world.joint("rope").length == approx(10 + math.pi)


def test_a_rope_is_copied_only_with_all_that_it_passes(pulley):
    pulley.edit({"op": "duplicate", "ids": ["left", "right"], "offset": [4, 0]})
    assert len(pulley.world.joints()) == 1
    pulley.edit({"op": "duplicate", "ids": ["left", "wheel", "right"], "offset": [8, 0]})
    copy = pulley.world.joints()[1]
    assert pulley.body(copy.via[0].wheel).position == (12, 6)
    assert copy.via[1].point == (13, 4)
