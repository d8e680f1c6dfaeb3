"""Fixed bodies that move: lifts, turntables, shakers and bats."""

import cmath
import json
import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, joint
from gustlab import SceneError, World
from tests.physics.helpers import bits, build
from tests.physics.test_tracks import during, loop, place, track


def moving(velocity=0j, spin=0.0, **schedule):
    motion = {"velocity": [velocity.real, velocity.imag], "angular_velocity": spin}
    return {"fixed": True, "motion": motion | {"schedule": schedule or None}}


def floor(*motion, **schedule):
    return box("floor", -0.25j, 20, 0.5, **moving(*motion, **schedule))


def trip(start, ramp, cruise):
    times = np.cumsum([start, ramp, cruise, ramp]).tolist()
    return [[time, factor] for time, factor in zip(times, (0, 1, 1, 0), strict=True)]


@pytest.mark.parametrize(
    ("mass", "speed", "ramp"), [(70, 3, 1.507), (0.02, -2, 0.41), (900, 0.004, 1)]
)
@pytest.mark.parametrize("start", [0, 1.003])  # by when the rider has fallen asleep
def test_a_scale_in_a_lift(mass, speed, ramp, start):
    world = build(
        floor(1j * speed, points=trip(start, ramp, 1)), box("rider", 0.5j, 0.5, 1, mass=mass)
    )
    rider, lift = world.body("rider"), world.body("floor")
    for time in during(world, start + 2 * ramp + 2):
        since = time - start - 1e-9
        rise = speed / ramp * ((0 < since < ramp) - (ramp + 1 < since < 2 * ramp + 1))
        assert rider.forces.normal[1] == pytest.approx(mass * (G + rise), rel=1e-5)
        assert lift.acceleration[1] == pytest.approx(rise)
        assert rider.velocity == pytest.approx(lift.velocity, abs=1e-6)
    assert rider.position[1] == pytest.approx(0.5 + speed * (ramp + 1), abs=1e-6)
    assert rider.asleep


@pytest.mark.parametrize("hanger", [{"type": "rope"}, {"type": "rod"}])
def test_a_load_hangs_from_a_lifts_ceiling(hanger):
    ceiling = box("lift", 0, 1, 0.1, **moving(2j, points=trip(0.8, 1, 1)))
    world = build(
        ceiling, disc("load", -1j, mass=3), joint(hanger["type"], "load", "lift", id="line")
    )
    world.step(80)
    assert world.joint("line").force == pytest.approx(3 * (G + 2), rel=1e-5)


@pytest.mark.parametrize("speed", [1, 6])
def test_a_lift_that_stops_dead_throws_its_rider(speed):
    lift = floor(1j * speed, points=[[0.505, 1], [0.505, 0]])
    world = build(lift, disc("ball", 0.1j, velocity=1j * speed))
    world.step(35)
    since = world.time - 0.505
    assert world.body("ball").position[1] == pytest.approx(
        0.1 + speed * world.time - G * since**2 / 2, abs=1e-6
    )


@pytest.mark.parametrize(("speed", "bounciness"), [(0.5, 1), (40, 0.6), (900, 0)])
def test_a_bat_hits_a_sleeping_ball(speed, bounciness):
    bat = box("bat", -1 + 0.2j, 0.05, 0.3, **moving(speed + 0j, points=[[1.004, 0], [1.004, 1]]))
    world = build(
        bat, box("ground", -1j, 1000, 2, fixed=True), disc("ball", 0.1j, bounciness=bounciness)
    )
    world.step(60)
    assert world.body("ball").asleep
    world.step(math.ceil(60 / speed) + 1)
    assert world.body("ball").velocity[0] == pytest.approx((1 + bounciness) * speed)


@pytest.mark.parametrize(("spin", "radius"), [(2, 1), (40, 0.1), (-0.5, 3)])
def test_a_turntable_whirls_what_is_tied_to_it(spin, radius):
    table = disc("table", 0, radius / 4, **moving(spin=spin))
    bob = disc("bob", radius, radius / 10, mass=2, velocity=1j * spin * radius)
    world = build(table, bob, joint("rod", "bob", "table", anchor_b=radius / 5), g=0)
    for time in during(world, 3):
        assert place(world.body("bob")) == pytest.approx(
            cmath.rect(radius, spin * time), abs=1e-3 * radius
        )
        assert world.joint("rod").force == pytest.approx(2 * spin**2 * radius, rel=1e-3)
    assert world.angular_momentum() == pytest.approx(2 * spin * radius**2, rel=1e-3)


@pytest.mark.parametrize(("share", "holds"), [(1.02, True), (0.95, False)])
def test_a_rotor_holds_its_rider_up_to_the_top(share, holds):
    """In a drum, a very rough box stays on the wall if ω²·R is more than g."""
    path = math.sqrt(4 - 0.1**2) - 0.01
    spin = share * math.sqrt(G / path)
    drum = track([-2, 2, -2], [math.pi, math.pi], **moving(spin=spin))
    rider = box(
        "rider", -1j * path, 0.2, 0.02, friction=50, velocity=spin * path, angular_velocity=spin
    )
    world = build(drum, rider)
    strays = [
        abs(place(world.body("rider")) + 1j * cmath.rect(path, spin * t)) for t in during(world, 6)
    ]
    assert (max(strays) < 2e-3) == holds


def test_a_roller_drives_a_plank():
    rollers = [disc(f"roller {x}", x - 0.2j, 0.2, **moving(spin=-5)) for x in (-1, 1)]
    world = build(*rollers, box("plank", 0.05j, 5, 0.1, friction=0.2))
    for time in during(world, 0.9):
        assert world.body("plank").velocity[0] == pytest.approx(min(0.2 * G * time, 1), abs=1e-4)
    assert world.heat == pytest.approx(0.5, rel=1e-3)  # as much as the plank gained


@pytest.mark.parametrize("frequency", [0.7, 5, 50])
@pytest.mark.parametrize(("share", "stays"), [(0.98, True), (1.3, False)])
def test_a_shaker_throws_what_it_shakes_harder_than_gravity(frequency, share, stays):
    pace = math.tau * frequency
    speed = share * G / pace
    world = build(floor(1j * speed, frequency=frequency), box("it", 0.1j, 0.2, 0.2, mass=2))
    errors = []
    for time in during(world, 2):
        assert world.body("floor").position[1] + 0.25 == pytest.approx(
            speed / pace * (1 - math.cos(pace * time)), abs=1e-9
        )
        assert world.body("it").position[1] - world.body("floor").position[1] > 0.35 - 2e-5
        errors.append(
            world.body("it").forces.normal[1] / (2 * G) - 1 - share * math.cos(pace * time)
        )
    assert (np.abs(errors).max() < 1e-3) == stays


@pytest.mark.parametrize("ratio", [0.5, 1, 2])
def test_a_shaken_spring_follows_the_resonance_curve(ratio):
    pace = 10 * ratio
    anchor = box(
        "anchor",
        0,
        0.1,
        0.1,
        **moving(0.01 * pace + 0j, frequency=pace / math.tau, phase=math.pi / 2),
    )
    spring = joint("spring", "mass", "anchor", stiffness=100, damping=4)
    world = build(anchor, disc("mass", 1), spring, g=0)
    world.step(420)
    response = 0.01 * (100 + 4j * pace) / (100 - pace**2 + 4j * pace)
    for time in during(world, 1):
        expected = (response * cmath.rect(1, pace * time)).imag
        assert world.body("mass").position[0] - 1 == pytest.approx(
            expected, abs=2e-3 * abs(response)
        )


@pytest.mark.parametrize("velocity", [3 + 0j, -20 + 7j])
def test_a_ride_is_the_same_on_a_track_that_cruises(velocity):
    still = build(loop(1), disc("ball", -2 + 0.1j, velocity=7.5))
    cruising = build(loop(1) | moving(velocity), disc("ball", -2 + 0.1j, velocity=7.5 + velocity))
    for world in (still, cruising):
        world.step(120)
    assert place(cruising.body("ball")) - 2 * velocity == pytest.approx(
        place(still.body("ball")), abs=2e-3
    )


def test_a_lift_carries_a_pile():
    bricks = [
        box(f"{row} {n}", complex(0.31 * n + 0.155 * row, 0.15 + 0.3 * row), 0.3, 0.3, friction=0.6)
        for row in range(10)
        for n in range(10 - row)
    ]
    world = build(floor(3j, points=trip(1, 1.5, 0.5)), *bricks)
    start = world.positions.copy()
    world.step(120)
    assert -world.body("floor").forces.normal[1] == pytest.approx(55 * (G + 2), rel=0.01)
    world.step(240)
    assert world.positions - start == pytest.approx(np.tile([0, 6], (56, 1)), abs=3e-3)
    assert abs(world.heat) < 1e-3 * 55 * G * 6


def test_it_goes_on_after_a_save_a_snapshot_or_another_scale():
    world = build(floor(0.5 + 1j, 0.05, frequency=0.8, phase=1), disc("ball", 0.1j, friction=0.5))
    assert world.body("floor").velocity == pytest.approx((0.5 * math.sin(1), math.sin(1)))
    world.step(50)
    loaded, copied, finer = (
        World.from_scene(json.dumps(world.to_scene())),
        world.copy(),
        world.copy(),
    )
    assert loaded.body("floor").velocity == pytest.approx(world.body("floor").velocity)
    finer.scale = {"length": 0.25, "time": 0.25}
    for each in (world, loaded, copied, finer):
        each.step(round(70 / each.scale.time))
    assert bits(copied) == bits(world)
    for other in (loaded, finer):
        assert other.positions == pytest.approx(world.positions, abs=1e-3)
    assert (world.body("floor").momentum, world.body("floor").kinetic_energy) == ((0, 0), 0)
    world.body("floor").motion = None
    assert world.body("floor").velocity == (0, 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"fixed": False}, "only a `fixed` body has a `motion`"),
        ({"motion": {"velocity": [0, 1e4]}}, r"motion.velocity\[1\]"),
        ({"motion": {"velocty": [0, 1]}}, "did you mean `velocity`"),
        ({"motion": {"schedule": {}}}, "either `points` or a `frequency`"),
    ],
)
def test_a_bad_motion_is_refused_with_its_cause(fields, cause):
    world = build(floor(1j))
    before = world.to_scene()
    with pytest.raises(SceneError, match=cause):
        world.body("floor").update(**fields)
    assert world.to_scene() == before
