"""Springs that act one way only, and springs that yield."""

import math

import pytest

from benchmarks.parts import G, box, disc, ground, joint
from gustlab import World
from tests.physics.helpers import build
from tests.physics.invariants import assert_reloads, drift


@pytest.mark.parametrize(
    ("mass", "stiffness", "squeeze"), [(1, 200, 0.3), (0.002, 900, 0.02), (500, 3e3, 0.9)]
)
def test_a_launcher_gives_all_of_its_energy(mass, stiffness, squeeze):
    spring = joint("spring", "ball", length=1, stiffness=stiffness, acts="push", yields_at=1)
    world = build(disc("ball", 1 - squeeze, mass=mass), spring, g=0)
    world.step(60)
    speed = squeeze * math.sqrt(stiffness / mass)
    assert world.body("ball").velocity == pytest.approx((speed, 0), rel=1e-5)
    assert (world.energy().spring, world.joint("spring").force) == (0, 0)
    assert world.joint("spring").lasting_stretch == 0


@pytest.mark.parametrize(("left", "right", "stiffness"), [(1, 3, 400), (0.05, 20, 1e5)])
def test_two_carts_are_pushed_apart(left, right, stiffness):
    world = build(
        ground(),
        box("left", -0.3 + 0.1j, 0.4, 0.2, mass=left),
        box("right", 0.3 + 0.1j, 0.4, 0.2, mass=right),
        joint("spring", "left", "right", length=0.65, stiffness=stiffness, acts="push"),
    )
    world.step(30)
    assert world.energy().kinetic == pytest.approx(stiffness * 0.05**2 / 2, rel=1e-5)
    assert world.momentum() == pytest.approx((0, 0), abs=1e-6)


@pytest.mark.parametrize(("mass", "stiffness", "length"), [(70, 60, 15), (0.2, 500, 0.5)])
def test_a_bungee_jump(mass, stiffness, length):
    cord = joint("spring", "jumper", length=length, stiffness=stiffness, acts="pull")
    sag = mass * G / stiffness
    depth = length + sag + math.sqrt(sag**2 + 2 * sag * length)
    world = build(disc("jumper", 0, mass=mass), cord, scale={"time": math.sqrt(sag) / 4})
    lowest = 0
    while world.body("jumper").velocity[1] <= 0:
        world.step()
        lowest = min(lowest, world.body("jumper").position[1])
    assert lowest == pytest.approx(-depth, rel=1e-4)
    assert drift(build(disc("jumper", length / 3, mass=mass), cord), 20) < 1e-4


@pytest.mark.parametrize(("mass", "stiffness", "speed"), [(0.058, 2e4, 30), (0.045, 2e6, 70)])
def test_a_soft_landing(mass, stiffness, speed):
    spring = joint("spring", "ball", length=0.1, stiffness=stiffness, acts="push")
    ball = disc("ball", 0.102, 0.02, mass=mass, velocity=-speed)
    world = build(ball, spring, g=0, scale={"time": 0.001})
    forces = []
    while world.body("ball").position[0] < 0.103:
        world.step()
        forces.append(world.joint("spring").force)
    in_flight = (0.002 + world.body("ball").position[0] - 0.1) / speed
    assert world.time - in_flight == pytest.approx(math.pi * math.sqrt(mass / stiffness), rel=1e-3)
    assert -min(forces) == pytest.approx(speed * math.sqrt(stiffness * mass), rel=2e-3)
    assert world.body("ball").speed == pytest.approx(speed, rel=1e-5)


@pytest.mark.parametrize("ratio", [0.1, 0.5])
def test_the_damper_of_a_buffer_never_pulls(ratio):
    """The ball leaves when the force is zero, which is before the spring is back at its length."""
    spring = joint("spring", "ball", length=1, stiffness=100, damping=20 * ratio, acts="push")
    world = build(disc("ball", 1.1, velocity=-3), spring, g=0)
    for _ in range(60):
        world.step()
        assert world.joint("spring").force <= 0
    rebound = math.exp(-2 * ratio * math.acos(ratio) / math.sqrt(1 - ratio**2))
    assert world.body("ball").velocity[0] == pytest.approx(3 * rebound, rel=1e-3)


@pytest.mark.parametrize(
    ("stiffness", "limit", "second", "damping"), [(50, 10, None, 20), (2e4, 900, 5e3, 600)]
)
def test_a_spring_past_its_limit_has_two_slopes_and_stays_longer(stiffness, limit, second, damping):
    fields = {"yields_at": limit, "yield_stiffness": second, "damping": damping}
    world = build(disc("end", 1), joint("spring", "end", stiffness=stiffness, **fields), g=0)
    spring, second = world.joint("spring"), second or stiffness / 10
    assert spring.yield_stiffness == second
    lasting = 0.5 * limit * (1 / second - 1 / stiffness)
    for load, kept in [(0.5, 0), (0.99, 0), (1.2, 0.4), (1.5, 1), (1.3, 1), (0, 1), (-2, 1)]:
        world.body("end").force = (load * limit, 0)
        world.step(3000)
        extension = load * limit / stiffness + kept * lasting
        assert spring.current_length - spring.length == pytest.approx(extension, rel=1e-3)
        assert spring.lasting_stretch == pytest.approx(kept * lasting, rel=1e-3)
        assert spring.energy == pytest.approx(
            (load * limit) ** 2 / stiffness / 2, rel=1e-3, abs=1e-6
        )


@pytest.mark.parametrize(("second", "speed"), [(0, 3), (30, 5), (300, 40)])
def test_a_jerk_stretches_a_spring_for_good(second, speed):
    spring = joint("spring", "end", length=9, stiffness=400, yields_at=20, yield_stiffness=second)
    world = build(disc("end", 9, velocity=speed), spring, g=0)
    world.step(2)
    assert_reloads(world)
    beyond = speed**2 / 2 - 20**2 / 800  # J, once the limit is reached
    peak = math.sqrt(20**2 + 2 * second * beyond)
    lasting = 2 * beyond / (20 + peak) - (peak - 20) / 400
    for each in (World.from_scene(world.to_scene()), world):
        each.step(120)
        assert each.joint("spring").lasting_stretch == pytest.approx(lasting, rel=1e-3)
        assert each.energy().total == pytest.approx(peak**2 / 800, rel=1e-3)


@pytest.mark.parametrize(("second", "speed"), [(0, 3), (30, 5), (300, 40)])
def test_a_crumple_zone_is_crushed_for_good(second, speed):
    fields = {"acts": "crush", "yields_at": 20, "yield_stiffness": second}
    spring = joint("spring", "end", length=9, stiffness=400, **fields)
    world = build(disc("end", 9.01, velocity=-speed), spring, g=0)
    world.step(2)
    assert_reloads(world)
    world.step(120)
    beyond = speed**2 / 2 - 20**2 / 800  # J, once the limit is reached
    peak = math.sqrt(20**2 + 2 * second * beyond)
    lasting = 2 * beyond / (20 + peak) - (peak - 20) / 400
    assert world.joint("spring").lasting_stretch == pytest.approx(lasting, rel=1e-3)
    assert world.body("end").velocity == pytest.approx((peak / 20, 0), rel=1e-3)
    assert world.energy().total + world.heat == pytest.approx(speed**2 / 2, rel=1e-3)
