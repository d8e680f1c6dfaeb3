"""Orbits."""

import math

import numpy as np
import pytest

from benchmarks.attraction import cluster
from benchmarks.parts import disc
from gustlab import SceneError, UnknownIdError, World
from tests.physics.helpers import bits, build
from tests.physics.invariants import assert_reloads, drift

NEWTON = 6.6743e-11


def space(*bodies, constant=1.0, **settings):
    return build(*bodies, g=0, forces=[{"type": "gravitation", "constant": constant}], **settings)


def time_of_one_turn(world, a, b):
    angles, times = [], []
    while len(angles) < 2 or abs(np.unwrap(angles)[-1]) < math.tau:
        x, y = np.subtract(world.body(a).position, world.body(b).position)
        angles, times = [*angles, math.atan2(y, x)], [*times, world.time]
        world.step()
    return np.interp(math.tau, np.unwrap(angles), times)


def test_the_moon_goes_round_in_27_days():
    earth, moon, distance = 5.972e24, 7.342e22, 3.844e8
    speed = math.sqrt(NEWTON * (earth + moon) / distance)
    world = build(
        disc("Earth", 0, 6.4e6, mass=earth, velocity=-1j * speed * moon / (earth + moon)),
        disc("Moon", distance, 1.7e6, mass=moon, velocity=1j * speed * earth / (earth + moon)),
        g=0,
        scale={"length": 1e8, "time": 864_000},
        forces=[{"type": "gravitation"}],
    )
    pull = NEWTON * earth * moon / distance**2
    assert world.energy().potential == pytest.approx(-pull * distance)
    assert world.body("Moon").forces.applied == pytest.approx((-pull, 0))
    assert world.body("Earth").acceleration == pytest.approx((pull / earth, 0))
    month = time_of_one_turn(world, "Moon", "Earth")
    assert month == pytest.approx(math.tau * distance / speed, rel=1e-3)
    assert round(month / 86400, 1) == 27.3


@pytest.mark.parametrize("eccentricity", [0, 0.5, 0.9])
@pytest.mark.parametrize("axis", [2, 5])
def test_keplers_laws(axis, eccentricity):
    sun, far = 100, axis * (1 + eccentricity)
    speed = math.sqrt(sun * (1 - eccentricity) / far)
    world = space(
        disc("sun", 0, 0.01, mass=sun, fixed=True), disc("p", far, 0.01, velocity=speed * 1j)
    )
    year = math.tau * math.sqrt(axis**3 / sun)
    assert time_of_one_turn(world.copy(), "p", "sun") == pytest.approx(year, rel=1e-3)
    for _ in range(round(60 * year)):
        world.step()
        place = complex(*world.body("p").position)
        foci = abs(place) + abs(place - 2 * axis * eccentricity)
        assert foci == pytest.approx(2 * axis, rel=1e-3)
        assert world.angular_momentum() == pytest.approx(far * speed, rel=1e-6)
    assert drift(world, 100 * year, every=37) < 1e-4


@pytest.mark.parametrize("share", [0.99, 1.01])
def test_escape_speed(share):
    rocket = disc("rocket", 1.1, velocity=share * math.sqrt(2 * 5000 / 1.1))
    world = space(disc("planet", 0, 1, mass=5000, fixed=True), rocket)
    world.step(600)
    assert (world.body("rocket").velocity[0] > 0) == (share > 1)


def test_a_light_satellite_is_as_accurate_as_the_stars_beside_it():
    stars = [disc(str(x), 50 * x, mass=1e4, velocity=x * math.sqrt(50) * 1j) for x in (-1, 1)]
    probe = disc("probe", 50.5, 0.01, mass=1e-9, velocity=(math.sqrt(50) + math.sqrt(2e4)) * 1j)
    world = space(*stars, probe)
    world.step(6)
    offset = complex(*np.subtract(world.body("probe").position, world.body("1").position))
    assert offset == pytest.approx(0.5 * np.exp(0.1j * math.sqrt(8e4)), abs=0.005)
    assert world.momentum() == pytest.approx((0, 0), abs=1e-6)


def test_bodies_that_fall_together_bounce_and_keep_their_energy():
    places = 0, 2 + 0.3j, -1 + 2j, 0.5 - 1.7j
    world = space(*(disc(str(i), p, 0.4, mass=3 + i, bounciness=1) for i, p in enumerate(places)))
    assert drift(world, 20) < 1e-4
    assert world.angular_momentum() == pytest.approx(0, abs=1e-4)
    shares = sum(body.potential_energy for body in world.bodies())
    assert shares == pytest.approx(world.energy().potential)


def test_every_pair_of_a_swarm_counts_once():
    random = np.random.default_rng(1)
    places, masses = random.normal(0, 3, (23, 2)) @ (1, 1j), random.uniform(0.1, 2, 23)
    bodies = [
        disc(str(n), places[n], 0.02, mass=masses[n], fixed=n % 7 == 0, bounciness=1, friction=0)
        for n in range(23)
    ]
    world, between = space(*bodies), places - places[:, None] + np.diag([np.inf] * 23)
    fields = (np.exp(1j * np.angle(between)) * masses / abs(between) ** 2).sum(axis=1)
    assert world.accelerations @ (1, 1j) == pytest.approx(fields * ~world.fixed)
    world = space(*(body | {"fixed": False} for body in bodies))
    assert drift(world, 5, every=10) < 1e-5
    assert world.momentum() == pytest.approx((0, 0), abs=1e-9)


def test_a_cluster_that_becomes_a_pile_keeps_its_energy_and_heat_and_holds_its_moon():
    scene = cluster(0.5)
    scene["bodies"].insert(0, disc("moon", 50, mass=1e-3))
    world, errors, kinetic = World.from_scene(scene), [], 0
    start, momentum = world.energy().total, world.momentum()
    for _ in range(130):
        speed = world.body("moon").speed
        world.step()
        assert world.body("moon").speed - speed == pytest.approx(20 / 50**2 / 60, rel=0.01)
        errors.append(abs(world.energy().total + world.heat - start))
        kinetic = max(kinetic, world.energy().kinetic)
    assert world._parts.bodies["piled"].sum() > 100
    assert max(errors) < 3e-3 * kinetic
    assert world.momentum() == pytest.approx(momentum, abs=2e-3 * math.sqrt(2 * 20 * kinetic))


def test_a_stone_on_a_planet_has_its_weight():
    world = space(disc("planet", 0, 5, mass=250, fixed=True), disc("stone", 5.2j, mass=2))
    world.step(120)
    assert world.body("stone").forces.normal == pytest.approx((0, 500 / 5.1**2))
    assert world.body("stone").asleep


def test_forces_are_added_changed_saved_and_removed_like_joints():
    world = build(disc("a", 0), disc("b", 2, mass=8), g=0)
    force = world.add_force(type="gravitation", label="Pull")
    assert (world.forces(), force.constant) == ([world.force("gravitation-1")], NEWTON)
    force.constant = 1
    [pull] = world.body("a").named_forces
    assert (pull.name, pull.vector, pull.point) == ("Pull", (2, 0), (0, 0))
    assert_reloads(world)
    twin, snapshot = World.from_scene(world.to_scene()), world.snapshot()
    with pytest.raises(SceneError, match="constant"):
        force.constant = -1
    world.remove_force(force)
    assert (world.body("a").acceleration, repr(force)) == (
        (0, 0),
        "<Force 'gravitation-1': removed>",
    )
    with pytest.raises(UnknownIdError, match="gravitation-1"):
        world.force(force.id)
    world.restore(snapshot)
    for each in (world, twin):
        each.step(20)
    assert bits(world) == bits(twin)
    assert world.body("a").velocity[0] > 0.6
