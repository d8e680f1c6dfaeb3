"""Heat makes up for the energy that is lost, and the channels that go with it."""

import json
import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, ground, heading, joint
from gustlab import World
from gustlab._probes import Probes, Source
from gustlab.lab import Lab
from gustlab.lesson import Channel
from tests.physics.helpers import build

BRICKS = [
    box(f"{row} {n}", 0.3 * (n + row / 2 + 1j * row) + 0.15j, 0.3, 0.3, friction=0.5)
    for row in range(10)
    for n in range(10 - row)
]
SLOPE = heading(-30)
LOSING = {
    "sliding": lambda: build(
        ground(30), box("a", 0.1j * SLOPE, 0.4, 0.2, angle=-math.pi / 6, friction=0.3)
    ),
    "sliding into another": lambda: build(
        ground(),
        box("a", 0.1j, 0.4, 0.2, velocity=5, friction=0.6),
        box("b", 1.3 + 0.1j, 0.4, 0.2, friction=0.2),
    ),
    "bouncing": lambda: build(ground(), disc("a", 1j, bounciness=0.6, friction=0.4, velocity=2)),
    "tumbling": lambda: build(
        ground(), box("a", 1j, 0.6, 0.2, angle=1, bounciness=0.3, friction=0.5)
    ),
    "carpet": lambda: build(
        ground(), disc("a", 0.1j, velocity=2, friction=0.5, rolling_resistance=0.05)
    ),
    "damper": lambda: build(disc("a", 2), joint("spring", "a", stiffness=30, damping=1, length=1)),
    "stiff damper": lambda: build(
        disc("a", 2), joint("spring", "a", stiffness=30, damping=900, length=1)
    ),
    "brake": lambda: build(box("a", 1, 2, 0.1), joint("hinge", "a", anchor_a=-1, motor_torque=2)),
    "yielding": lambda: build(
        disc("a", -1j, mass=2), joint("spring", "a", stiffness=100, damping=1, yields_at=15)
    ),
    "breaking": lambda: build(
        disc("a", -1j, mass=2), joint("spring", "a", stiffness=100, breaks_at=30)
    ),
    "bungee": lambda: build(
        disc("a", -1j), joint("spring", "a", stiffness=60, damping=3, length=4, acts="pull")
    ),
    "putty": lambda: build(box("a", 0, 0.1, 2), disc("b", -1 + 0.7j, velocity=4, sticky=True), g=0),
    "an elastic hit on what rests on rough ground": lambda: build(
        ground(),
        box("a", 0.5j, 1, 1, friction=0.5),
        disc("b", -0.55 + 1.3j, velocity=-4j, bounciness=1),
    ),
    "jerk": lambda: build(disc("a", 1), joint("rope", "a", length=2)),
    "air": lambda: build(disc("a", 0, mass=0.01, velocity=20), air={"density": 1.2}),
    "drag": lambda: build(
        disc("a", 0, velocity=9), forces=[{"type": "drag", "body": "a", "coefficient": 400}]
    ),
    "water": lambda: build(
        box("a", 2j, 1, 0.4, mass=4, angle=1), forces=[{"type": "liquid", "level": 0, "damping": 2}]
    ),
    "pile": lambda: build(ground(), *BRICKS, disc("a", -1 + 0.8j, 0.4, mass=30, velocity=12)),
    "wrecking ball": lambda: build(
        ground(),
        *BRICKS,
        disc("a", -2 + 4j, 0.4, mass=30),
        joint("spring", "a", anchor_b=1 + 4j, stiffness=2e3),
    ),
}


@pytest.mark.parametrize("name", LOSING)
def test_energy_and_heat_stay_level(name):
    world = LOSING[name]()
    start, levels = world.energy().total, []
    for _ in range(240):
        world.step()
        levels.append(world.energy().total + world.heat)
    assert world.heat > 0.1
    assert np.abs(np.subtract(levels, start)).max() < 1e-3 * world.heat


def test_what_loses_nothing_makes_no_heat():
    parts = (
        disc("bob", 2 + 5j),
        joint("rod", "bob", anchor_b=5j),
        disc("ball", 5 + 2j, bounciness=1),
    )
    world = build(ground(), *parts)
    world.step(300)
    assert world.heat == 0


def test_work_that_is_put_in_is_no_heat():
    wheel = (
        disc("wheel", 3j, 0.5),
        joint("hinge", "wheel", anchor_b=3j, motor_speed=5, motor_torque=1),
    )
    crate = box("crate", 0.1j, 0.4, 0.2, friction=0.5, force=8)
    world = build(ground(), *wheel, crate)
    world.step(120)
    assert world.heat == pytest.approx(0.5 * G * world.body("crate").distance_travelled)


def test_heat_and_paths_outlast_an_edit_a_snapshot_another_scale_and_a_file():
    world = LOSING["sliding"]()
    world.step(60)
    before = pytest.approx((world.heat, world.body("a").distance_travelled))
    world.body("a").friction = 0.1
    world = world.copy()
    world.scale = {"length": 4, "time": 0.25}
    assert (world.heat, world.body("a").distance_travelled) == before
    scene = world.to_scene()
    world = World.from_scene(json.dumps(scene))
    assert (world.heat, world.body("a").distance_travelled) == before
    assert World.from_scene(scene | {"bodies": []}).heat == world.heat
    assert Lab(scene, max_bodies=10).world.to_scene()["totals"] is None


def read(world, quantity, **subject):
    return Probes([Source.of(Channel(quantity=quantity, **subject))]).read(world._parts)[0]


@pytest.mark.parametrize("height", [0.05, 2])
def test_distance_travelled_follows_bounces(height):
    world = build(ground(), disc("a", 1j * (height + 0.1), bounciness=0.8))
    world.step(600)
    assert read(world, "distance_travelled", body="a") == pytest.approx(
        height * 1.64 / 0.36, rel=1e-3
    )


def test_quantities_relative_to_another_body():
    world = build(
        disc("a", 4 + 5j, mass=2, velocity=1 + 3j, angular_velocity=10),
        disc("b", 1 + 1j, velocity=1),
    )
    found = [
        read(world, q, body="a", relative_to="b")
        for q in ("distance", "vx", "speed", "ay", "angular_momentum")
    ]
    assert found == pytest.approx([5, 0, 3, 0, 2 * 9 + 0.1])
    assert read(world, "angular_momentum", body="a") == pytest.approx(2 * 7 + 0.1)
    assert read(world, "py", body="b", relative_to="system:center") == pytest.approx(-2)
    assert read(world, "vy") == pytest.approx(2)
    assert math.isnan(read(world, "distance", body="a", relative_to="gone"))
    with pytest.raises(ValueError, match="`relative_to` is for"):
        Channel(body="a", quantity="weight", relative_to="b")


def test_the_load_on_a_wall_and_on_a_fixed_body():
    hanging = (
        disc("bob", 8 + 5j, mass=3),
        box("beam", 8 + 7j, 2, 0.2, fixed=True),
        joint("rope", "bob", "beam"),
    )
    world = build(
        box("crate", 2 + 0.5j, 1, 1, mass=4, friction=0.75, velocity=9), *hanging, walls=True
    )
    for steps in (0, 10):
        world.step(steps)
        assert read(world, "load", body="wall:bottom") == pytest.approx(5 * G)
        assert read(world, "normal_force", body="wall:bottom") == pytest.approx(4 * G)
        assert read(world, "load", body="beam") == pytest.approx(3 * G)


def test_torque_is_the_rate_of_angular_momentum():
    world = build(box("bar", 1, 2, 0.01, mass=3), joint("hinge", "bar", anchor_a=-1))
    assert read(world, "torque", body="bar") == pytest.approx(-3 * G / 4, rel=1e-3)


@pytest.mark.parametrize("piston", [None, 6])
def test_the_pressure_of_a_gas(piston):
    width, random = piston or 10, np.random.default_rng(3)
    places = [
        complex((x + 0.5) * width / 15, (y + 0.5) * 0.8) for x in range(15) for y in range(10)
    ]
    gas = [
        disc(
            str(n),
            place,
            0.005,
            mass=0.01,
            bounciness=1,
            velocity=40 * heading(random.uniform(0, 360)),
        )
        for n, place in enumerate(places)
    ]
    lid = [box("piston", width + 0.5 + 4j, 1, 8, fixed=True)] if piston else []
    lab = Lab(build(*gas, *lid, g=0, walls=True, size=(10, 8)).to_scene(), max_bodies=200)
    pushed = Channel(body="piston" if piston else "wall:right", quantity="load")
    channels = [Channel(quantity="pressure"), Channel(quantity="mean_kinetic_energy"), pushed]
    lab.record(channels)
    lab.advance(2400)
    pressure, energy, force = (v.mean() for v in lab.record(channels).read(range(600, 2401)))
    assert energy == pytest.approx(8)
    assert pressure * width * 8 == pytest.approx(150 * energy, rel=0.03)
    assert force * width == pytest.approx(150 * energy, rel=0.03)
