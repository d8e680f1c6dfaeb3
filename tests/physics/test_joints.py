"""Joints through the Python API."""

import math

import pytest

from benchmarks.parts import box, disc, joint
from gustlab import JointSpec, SceneError, UnknownIdError, World
from tests.physics.helpers import build


def test_anchors_are_in_each_bodys_own_frame_and_set_the_default_length():
    world = build(box("bar", 0, 2, 0.1, angle=math.pi / 2), disc("ball", 4 + 4j))
    rod = world.add_joint(type="rod", a="bar", b="ball", anchor_a=(1, 0))
    assert [complex(*end) for end in rod.ends] == pytest.approx([1j, 4 + 4j])
    assert rod.length == pytest.approx(5)
    assert rod.current_length == pytest.approx(5)


def test_a_hinge_without_a_second_anchor_pins_the_body_where_it_is():
    world = build(box("bar", 3 + 3j, 2, 0.1))
    world.add_joint(JointSpec(type="hinge", a="bar", anchor_a=(-1, 0)))
    world.step(30)
    assert world.body("bar").world_point((-1, 0)) == pytest.approx((2, 3), abs=1e-4)
    assert world.body("bar").angle < -0.5


def test_a_stretched_spring_is_saved_with_its_rest_length():
    world = build(disc("bob", -1j), joint("spring", "bob", stiffness=20))
    world.step(30)
    again = World.from_scene(world.to_scene()).joint("spring")
    assert again.length == pytest.approx(1)
    assert again.current_length > 1.5
    assert again.to_dict() == world.joint("spring").to_dict()


@pytest.mark.parametrize("link", ["rod", "rope"])
def test_shortening_a_joint_moves_the_body_without_launching_it(link):
    world = build(disc("bob", 3), joint(link, "bob"), g=0)
    world.joint(link).length = 1
    world.step(120)
    assert world.body("bob").position == pytest.approx((1, 0), abs=0.005)
    assert world.body("bob").speed < 0.05


def test_a_motor_can_be_reversed_while_it_runs():
    world = build(disc("wheel", 0), joint("hinge", "wheel", motor_speed=4, motor_torque=10))
    world.step(30)
    world.joint("hinge").motor_speed = -2
    world.step(30)
    assert world.body("wheel").angular_velocity == pytest.approx(-2)


def test_a_joint_to_a_fixed_body_holds():
    world = build(
        box("beam", 0, 2, 0.1, fixed=True),
        disc("bob", 1 - 2j),
        joint("rope", "beam", "bob", anchor_a=1),
    )
    world.step(60)
    assert world.body("bob").position == pytest.approx((1, -2), abs=1e-4)


def test_joints_keep_their_bodies_when_others_are_removed():
    links = joint("rod", "first", id="gone"), joint("rod", "bob", "peg")
    world = build(disc("first", 9), disc("peg", 0, fixed=True), disc("bob", -1j), *links)
    rod = world.joint("rod")
    world.step(5)
    world.remove_body("first")
    world.step(60)
    assert [link.id for link in world.joints()] == ["rod"]
    assert rod.force == pytest.approx(9.81, rel=1e-3)


def test_hinged_bodies_collide_again_once_the_hinge_is_removed():
    world = build(disc("a", 0), disc("b", 0.05), joint("hinge", "a", "b", anchor_a=0.05), g=0)
    world.step(5)
    world.remove_joint("hinge")
    world.step(120)
    assert math.dist(*world.positions) > 0.195
    with pytest.raises(UnknownIdError, match="hinge"):
        world.joint("hinge")


REFUSALS = {
    "ghost": lambda world: world.add_joint(type="rod", a="bob", b="ghost"),
    "stiffness": lambda world: world.add_joint(type="spring", a="bob", anchor_b=(0, 0)),
    "anchor_b": lambda world: world.add_joint(type="rope", a="bob"),
    "'rod'": lambda world: world.add_joint(joint("rod", "bob")),
    "length": lambda world: setattr(world.joint("rod"), "length", -1),
    "motor_speed": lambda world: world.joint("rod").update(length=2, motor_speed=1),
    "nobody": lambda world: world.joint("rod").update(b="nobody"),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refused_call_names_the_cause_and_changes_nothing(cause):
    world = build(disc("bob", 1), joint("rod", "bob"))
    before = world.to_scene()
    with pytest.raises(SceneError, match=cause):
        REFUSALS[cause](world)
    assert world.to_scene() == before


def test_a_motor_that_names_no_torque_follows_its_bodys_mass():
    world = build(disc("wheel", 0, 1, mass=0.001), joint("hinge", "wheel", motor_speed=2))
    world.body("wheel").mass = 100
    world.step()
    assert world.body("wheel").angular_velocity == pytest.approx(2)
