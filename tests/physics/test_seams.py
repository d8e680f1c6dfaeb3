"""Flush parts act as one solid, and what fits exactly passes."""

import math

import pytest

from benchmarks.parts import G, box, disc, ground, heading, polygon
from tests.physics.helpers import build

SLAB = [box("slab", 8 + 0.75j, 16, 0.5, fixed=True)]
FLOORS = {
    "two slabs": [box(str(x), x + 0.75j, 8, 0.5, fixed=True) for x in (4, 12)],
    "tiles": [
        box(f"{x}/{y}", complex(8.05 + x / 10, y), 0.1, 0.25, fixed=True)
        for x in range(-40, 60)
        for y in (0.625, 0.875)
    ],
    "overlapping slabs": [
        box(str(x), x + 0.75j, w, 0.5, fixed=True) for x, w in ((6, 12), (12, 8))
    ],
    "triangles": [
        polygon(str(i), 8 + 1j, corners, fixed=True)
        for i, corners in enumerate([[0, -8, -8 - 2j], [0, -8 - 2j, 8 - 2j], [0, 8 - 2j, 8]])
    ],
}
floors = pytest.mark.parametrize("floor", FLOORS.values(), ids=FLOORS)
DIAMOND = math.sqrt(0.02)  # from its centre to a corner


def ball(place, **fields):
    """`place` is that of its lowest point."""
    return disc("it", place + 0.1j, **fields)


def crate(place, **fields):
    return box("it", place + 0.1j, 0.2, 0.2, **fields)


def diamond(place, **fields):
    return box("it", place + DIAMOND * 1j, 0.2, 0.2, angle=math.pi / 4, **fields)


bodies = pytest.mark.parametrize("body", [ball, crate, diamond])


def state(world):
    """In m and m/s, of its centre and its rim."""
    it = world.body("it")
    return [*it.position, 0.1 * it.angle, *it.velocity, 0.1 * it.angular_velocity]


def assert_as_on_one_slab(floor, body, steps, **settings):
    worlds = [build(*parts, body, **settings) for parts in (floor, SLAB)]
    for world in worlds:
        world.step(steps)
    assert state(worlds[0]) == pytest.approx(state(worlds[1]), abs=1e-3)


@floors
@bodies
@pytest.mark.parametrize("short", [0.1019, 0.1, 0.0019, 1e-5, 0, -0.001])
@pytest.mark.parametrize("velocity", [5 - 0.5j, -1 - 3j])
def test_a_bounce_at_a_seam(floor, body, short, velocity):
    start = body(8 - short + 1j - 0.1 * velocity, velocity=velocity, bounciness=1)
    assert_as_on_one_slab(floor, start, 12, g=0)


@floors
@pytest.mark.parametrize("body", [ball, crate])
@pytest.mark.parametrize("place", [8.01 + 0.89j, 8 + 0.97j, 7.95 + 0.8j])
def test_a_body_sunk_in_a_seam_rises(floor, body, place):
    assert_as_on_one_slab(floor, body(place), 60)


@floors
@bodies
@pytest.mark.parametrize("speed", [3, -0.7])
def test_sliding_over_a_seam(floor, body, speed):
    assert_as_on_one_slab(floor, body(8 - speed / 5 + 1j, velocity=speed), 24)


def test_a_leaning_plank_slides_over_a_seam():
    along = heading(5)
    plank = box("it", 7.7 + 1j + (1 + 0.05j) * along, 2, 0.1, angle=math.radians(5), velocity=9)
    assert_as_on_one_slab(FLOORS["two slabs"], plank, 5)


@pytest.mark.parametrize("body", [ball, crate])
def test_a_bounce_at_the_seam_of_two_loose_blocks(body):
    blocks = [box(str(x), x + 0.75j, 8, 0.5, mass=1e12) for x in (4, 12)]
    assert_as_on_one_slab(blocks, body(7.4981 + 1.05j, velocity=5 - 0.5j, bounciness=1), 12, g=0)


@pytest.mark.parametrize("slope", [10, 35])
def test_a_block_slides_up_a_wedge_and_is_not_stopped_by_its_tip(slope):
    wedge = polygon("wedge", 0, [0, 4 * heading(slope), 4 * heading(slope).real], fixed=True)
    world = build(ground(), wedge, crate(-0.3, velocity=4))
    world.step(12)
    assert world.body("it").velocity[0] > 1
    assert world.body("it").position[0] > 0.15


def test_a_block_slides_up_a_free_wedge():
    wedge = polygon("wedge", 0, [0, 4 * heading(20), 4 * heading(20).real], mass=10)
    world = build(ground(), wedge, crate(-0.3, velocity=4))
    world.step(20)
    assert world.body("it").position[1] > 0.3
    assert world.momentum()[0] == pytest.approx(4)


def test_a_ladder_stands_against_a_block_and_both_stay_on_the_table():
    along = heading(60)
    world = build(
        ground(),
        box("table", 0.1j, 6, 0.2, mass=50, friction=1),
        box("wall", 2 * along.real + 0.5 + 1.5j, 1, 2, fixed=True),
        polygon("ladder", 0.2j, [0, 2 * along, 1.9 * along + 0.05j * along]),
        box("block", -0.2 + 0.4j, 0.4, 0.4, mass=20, friction=1),
        sleep=False,
    )
    start = world.positions.copy()
    world.step(120)
    assert world.positions == pytest.approx(start, abs=1e-4)


@bodies
@pytest.mark.parametrize("speed", [0.3, 3, 40])
@pytest.mark.parametrize("roof", ["box", "peg"])
@pytest.mark.parametrize("g", [0, G])
def test_an_exact_fit_slides_under_a_roof(body, speed, roof, g):
    moving = body(-0.3 - speed / 7, velocity=speed, bounciness=0.5)
    top = 2j * moving["position"][1]
    above = box("roof", top + 0.5j, 0.2, 1) if roof == "box" else disc("roof", top + 0.3j, 0.3)
    world = build(ground(), above | {"fixed": True}, moving, g=g)
    world.step(math.ceil(60 * (0.6 / speed + 0.2)))
    assert world.body("it").velocity == pytest.approx((speed, 0), abs=1e-3 * speed)


@bodies
@pytest.mark.parametrize("friction", [0, 0.5])
def test_an_exact_fit_drops_through_a_slot(body, friction):
    falling = body(0.7j, friction=friction)
    half = falling["position"][1] - 0.7
    sides = [box(str(x), x * (half + 0.5) - 0.5j, 1, 1, fixed=True) for x in (-1, 1)]
    world = build(*sides, falling)
    world.step(45)
    assert world.body("it").velocity == pytest.approx((0, -0.75 * G), abs=1e-3)


@bodies
def test_what_is_a_millimetre_too_large_does_not_pass(body):
    moving = body(-0.5, velocity=3)
    roof = box("roof", 1 + (2 * moving["position"][1] + 0.499) * 1j, 2, 1, fixed=True)
    world = build(ground(), roof, moving)
    world.step(30)
    assert (
        world.body("it").position[0] < 0.1
        or abs(world.body("it").angle - moving.get("angle", 0)) > 0.01
    )
