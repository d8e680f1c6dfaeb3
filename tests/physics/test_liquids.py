"""Floating and sinking."""

import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, joint, polygon, wall
from tests.physics.helpers import build
from tests.physics.invariants import assert_reloads, drift

ELL = [0, 2, 2 + 0.5j, 0.5 + 0.5j, 0.5 + 1.5j, 1.5j]


def water(**fields):
    return [{"type": "liquid", "level": 0, **fields}]


def buoyancy(body):
    return next((f for f in body.named_forces if f.name == "liquid"), None)


@pytest.mark.parametrize("density", [700, 1000, 13_600])
@pytest.mark.parametrize("share", [0.05, 0.5, 0.917])
def test_the_share_under_water_is_the_ratio_of_the_densities(share, density):
    raft = box("raft", 0.6j, 2, 0.4, mass=share * density * 0.3, volume=0.3)
    world = build(raft, forces=water(density=density, damping=3 / share))
    world.step(1200)
    assert (0.2 - world.body("raft").position[1]) / 0.4 == pytest.approx(share, rel=1e-3)
    assert world.body("raft").forces.applied[1] == pytest.approx(G * raft["mass"], rel=1e-3)
    assert_reloads(world)


@pytest.mark.parametrize(("height", "share"), [(0.5, 0.5), (0.04, 0.3), (2, 0.8)])
def test_the_period_of_bobbing(height, share):
    draught, width = share * height, 4 * height
    raft = box("raft", 1j * (0.6 * height - draught), width, height, mass=20 * width * draught)
    world, pace = build(raft, forces=water()), math.sqrt(G / draught)
    for _ in range(round(60 * 3 * math.tau / pace)):
        world.step()
        right = 0.5 * height - draught + 0.1 * height * math.cos(pace * world.time)
        assert world.body("raft").position[1] == pytest.approx(right, abs=0.1 * height * 6e-3)


@pytest.mark.parametrize(
    "shape", [disc("a", -2j, 0.3), box("a", -2j, 1, 0.2), polygon("a", -3j, ELL)]
)
@pytest.mark.parametrize(("mass", "volume"), [(2.7, 0.001), (500, 0.3)])
def test_apparent_weight_on_a_rope(shape, mass, volume):
    world = build(shape | {"mass": mass, "volume": volume}, forces=water())
    body = world.body("a")
    assert body.acceleration[1] == pytest.approx(-G * (1 - 1000 * volume / mass))
    rope = world.add_joint(type="rope", a=body, anchor_b=(body.position[0], 3))
    world.step(60)
    assert rope.force == pytest.approx(G * (mass - 1000 * volume))


@pytest.mark.parametrize("side", [0.2, 1])
def test_a_square_log_of_half_the_density_floats_corner_up(side):
    world = build(box("log", 0, side, side, mass=10 * side**2, angle=0.02), forces=water(damping=4))
    world.step(1800)
    assert world.body("log").angle % (math.pi / 2) == pytest.approx(math.pi / 4, rel=1e-3)


@pytest.mark.parametrize(
    "shape", [disc("a", 0, 0.8), box("a", 0, 1.5, 0.7), polygon("a", -0.7 - 0.5j, ELL)]
)
@pytest.mark.parametrize("span", [None, (-0.3, 5), (0.1, 0.45)])
@pytest.mark.parametrize(("level", "tilt"), [(-0.2, 0), (0.3, 0), (4, 0), (0.1, -0.7)])
def test_buoyancy_acts_at_the_centroid_of_the_part_under_water(shape, span, level, tilt):
    liquid = water(level=level, span=span)
    world = build(shape | {"volume": 1}, forces=liquid, gravity=(tilt * G, -G))
    body = world.body("a")
    body.angle = 0.4
    grid = np.arange(-1.6, 1.6, 0.002) + 0.001
    points = (grid[:, None] + 1j * grid).ravel()
    local = (points - complex(*body.position)) * np.exp(-0.4j)
    if body.radius:
        inside = abs(local) < body.radius
    elif body.size:
        inside = (abs(local.real) < 0.75) & (abs(local.imag) < 0.35)
    else:
        local -= complex(*body.vertices[0])
        x, y = local.real, local.imag
        inside = (x > 0) & (y > 0) & (((x < 2) & (y < 0.5)) | ((x < 0.5) & (y < 1.5)))
    left, right = span or (-9, 9)
    fringe = 0.1 * float(world._parts.bodies["shape"]["thickness"][0])
    depth = (points - complex(sum(span or [0]) / 2, level)).real * tilt + level - points.imag
    beyond = np.maximum(left - points.real, points.real - right) - 1e-4
    wet = inside * (depth > 0) * np.clip(1 - beyond / fringe, 0, 1)
    lift = 1000 * G * wet.sum() / inside.sum()
    assert buoyancy(body).vector[1] == pytest.approx(lift, rel=2e-3)
    assert span or buoyancy(body).vector[0] == pytest.approx(-tilt * lift, rel=2e-3)
    assert complex(*buoyancy(body).point) == pytest.approx(points @ wet / wet.sum(), abs=1e-3)
    own = body.potential_energy - G * (body.position[1] - tilt * body.position[0])
    assert own == pytest.approx(lift * (depth @ wet) / wet.sum(), rel=2e-3)


@pytest.mark.parametrize(
    "shape",
    [
        disc("a", 3j, 0.3, mass=2),
        disc("a", -1j, 0.02, mass=0.0027),
        box("a", 2j, 1, 0.3, mass=3, angle=0.5, angular_velocity=4),
        polygon("a", 1j, ELL, mass=20),
    ],
)
def test_what_falls_in_and_leaps_out_keeps_its_energy(shape):
    world = build(shape, forces=water())
    assert drift(world, 20) < 1e-4
    assert world.heat == 0


@pytest.mark.parametrize(
    "shape",
    [
        disc("a", 0, 0.3, mass=2),
        box("a", 0, 0.6, 0.4, mass=2),
        box("a", 0, 1, 0.3, mass=3, angle=0.5, angular_velocity=4),
        polygon("a", -1, ELL, mass=20),
    ],
)
@pytest.mark.parametrize(
    ("gravity", "span"),
    [((0, -G), (2, 5)), ((3, -G), None), ((-4, -G), (2, 5)), ((G, 0), (2, 9))],
    ids=["edges", "tilted", "both", "sideways"],
)
def test_energy_and_heat_balance_at_an_edge_and_under_sideways_gravity(shape, gravity, span):
    liquid = water(level=0.5, span=span, damping=0.5)
    world = build(shape | {"velocity": (9, 0)}, forces=liquid, gravity=gravity)
    start = world.energy()
    for _ in range(120):
        world.step()
        balance = world.energy().total + world.heat
        assert balance == pytest.approx(start.total, abs=1e-3 * start.kinetic)
    assert world.heat > 0.01 * start.kinetic


def test_a_wall_of_water_pushes_with_its_pressure():
    world = build(box("a", 1 - 3j, 0.6, 0.4, volume=0.24), forces=water(span=(-5, 1)))
    assert buoyancy(world.body("a")).vector[0] == pytest.approx(1000 * G * 3 * 0.4)


def test_what_touches_the_wall_of_a_tank_is_not_sucked_onto_it():
    cork = box("cork", 0.1 - 2j, 0.2, 0.2, mass=0.4, friction=1, force=-0.1)
    world = build(wall(), cork, forces=water(span=(0, 3), damping=3))
    world.step(600)
    assert world.body("cork").position[1] == pytest.approx(0, abs=0.1)


def test_a_raft_floats_square_to_gravity():
    raft = box("raft", 2, 2, 0.2, mass=4)
    world = build(raft, forces=water(damping=8), gravity=(2, -G))
    world.step(600)
    x, y = world.body("raft").position
    assert (world.body("raft").angle, y) == pytest.approx((math.atan(2 / G), 2 / G * x), rel=1e-3)


def test_a_pulley_lifts_a_floating_polygon():
    hull = polygon("hull", -1, [-1 + 0.2j, -0.6 - 0.3j, 0.6 - 0.3j, 1 + 0.2j], mass=10)
    wheel = disc("wheel", 5j, 1, fixed=True)
    rope = joint(
        "rope", "hull", "weight", anchor_a=0.2j, via=[{"wheel": "wheel", "turn": "clockwise"}]
    )
    world = build(hull, wheel, disc("weight", 1 + 3j, mass=4), rope, forces=water(damping=6))
    world.step(1200)
    assert buoyancy(world.body("hull")).vector[1] == pytest.approx(6 * G, rel=1e-3)
    assert world.joint("rope").force == pytest.approx(4 * G, rel=1e-3)


def test_a_crowd_floats_as_deep_as_its_weight_asks():
    logs = [
        disc(
            f"{x} {y}",
            0.12 + 0.22 * x + 0.05 * (y % 2) + 1j * (2 + 0.22 * y),
            mass=0.3,
            friction=0.3,
        )
        for x in range(12)
        for y in range(12)
    ]
    world = build(*logs, forces=water(level=3, damping=3), walls=True, size=(2.8, 9))
    start = world.energy().total
    world.step(600)
    lift = sum(body.forces.applied[1] for body in world.bodies())
    rubbing = sum(body.forces.friction[1] + body.forces.normal[1] for body in world.bodies())
    assert lift + rubbing == pytest.approx(144 * 0.3 * G, rel=0.01)
    assert np.abs(world.velocities).max() < 0.1
    assert world.heat == pytest.approx(start - world.energy().total, rel=0.01)
