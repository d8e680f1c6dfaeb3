"""Which friction and bounciness a pair uses, and the toy collision rule."""

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, ground
from benchmarks.scenes import gas
from gustlab import World, limits
from tests.physics.helpers import build
from tests.physics.invariants import run_soundly


@pytest.mark.parametrize(
    ("ball", "floor", "used"), [(0.2, 0.7, 0.7), (0.7, 0.2, 0.7), (0.2, None, 0.2), (0, None, 0)]
)
def test_a_pair_uses_the_larger_bounciness(ball, floor, used):
    world = build(ground(bounciness=floor), disc("ball", 0.2j, velocity=-1j, bounciness=ball), g=0)
    world.step(20)
    assert world.body("ball").velocity == pytest.approx((0, used), abs=1e-6)


@pytest.mark.parametrize(
    ("crate", "floor", "used"), [(0.2, 0.7, 0.2), (0.7, 0.2, 0.2), (0.9, None, 0.9)]
)
def test_a_pair_uses_the_smaller_friction(crate, floor, used):
    world = build(ground(friction=floor), box("crate", 0.05j, 1, 0.1, velocity=20, friction=crate))
    world.step(60)
    assert world.body("crate").velocity[0] == pytest.approx(20 - used * G, rel=1e-4)


@pytest.mark.parametrize(
    ("floor", "moves"),
    [
        ({}, False),
        ({"friction": 0.2, "static_friction": 0.9}, False),
        ({"friction": 0.2, "static_friction": 0.4}, True),
        ({"friction": 0.4}, True),
    ],
)
def test_a_pair_uses_the_smaller_static_friction(floor, moves):
    crate = box("crate", 0.05j, 1, 0.1, friction=0.2, static_friction=0.6, force=0.5 * G)
    world = build(ground(**floor), crate)
    world.step(60)
    assert (world.body("crate").position[0] > 1e-3) == moves


def test_toy_discs_each_give_half_their_momentum_to_the_pair():
    world = build(
        disc("a", 0, velocity=2), disc("b", 0.15, mass=4, velocity=-0.25), g=0, collisions="toy"
    )
    world.step()
    assert world.body("a").velocity[0] == pytest.approx(2 - (2 + 1) / 2)
    assert world.momentum() == pytest.approx((1, 0))


def test_a_toy_gas_makes_energy_up_to_its_speed_cap():
    world = World.from_scene(gas(50) | {"collisions": "toy"})
    start = world.energy().total
    run_soundly(world, 600)
    assert world.energy().total > 2 * start
    assert np.hypot(*world.velocities.T).max() <= limits.TOY_SPEED_CAP * (1 + 1e-9)


def test_walls_and_boxes_collide_as_usual_in_toy_mode():
    ball = disc("ball", 1 + 1j, velocity=-2, bounciness=1)
    world = build(
        ball, box("crate", 2 + 1j, 0.2, 0.2, bounciness=1), g=0, walls=True, collisions="toy"
    )
    world.step(120)
    assert world.velocities == pytest.approx(np.array([[0, 0], [2, 0]]), abs=1e-6)
