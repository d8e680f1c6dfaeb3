"""Laws that hold on any track, tried on seeded random ones."""

import cmath
import math
import random

import numpy as np
import pytest
import shapely

from benchmarks.parts import box, disc, polygon
from gustlab import World
from tests.physics.helpers import build
from tests.physics.invariants import assert_gains_no_energy, assert_reloads, drift
from tests.physics.random_polygons import outline, scaled
from tests.physics.test_polygon_properties import figure
from tests.physics.test_tracks import track

seeds = pytest.mark.parametrize("seed", range(16))


def arena(seed, **material):
    """A closed track with kinks and bulges, an open one inside it, and bodies thrown about."""
    rng = random.Random(seed)
    count = rng.randint(6, 10)
    ring = [cmath.rect(rng.uniform(3.2, 4), math.tau * n / count) for n in range(count)]
    fence = track([*ring, ring[0]], [rng.choice([0, rng.uniform(-0.5, 0.9)]) for _ in ring])
    shelf = track([-1 - 1.3j, -1.1j, 1 - 1.4j], [rng.uniform(-1.5, 1.5) for _ in "ab"], id="shelf")
    bodies = []
    for n in range(6):
        at, size = complex(n % 3 - 1, n // 3), rng.uniform(0.08, 0.35)
        fields = {
            "velocity": cmath.rect(rng.uniform(0, 8), rng.uniform(0, 7)),
            "angle": rng.uniform(0, 7),
        }
        fields |= {"friction": rng.uniform(0, 0.8), "bounciness": rng.uniform(0, 0.8)} | material
        corners = [complex(*corner) for corner in outline(rng, size)]
        shapes = (
            disc(f"b{n}", at, size, **fields),
            box(f"b{n}", at, 2 * size, rng.uniform(0.03, 0.3), **fields),
        )
        bodies.append(rng.choice([*shapes, polygon(f"b{n}", at, corners, **fields)]))
    return build(fence, shelf, *bodies)


def line(body):
    """Its arcs as many chords, each from the circle through its ends."""
    ends, points = [complex(*point) for point in body.points], []
    for start, end, turn in zip(ends, ends[1:], body.arcs, strict=False):
        shares = np.linspace(0, 1, 100)
        bent = np.expm1(1j * turn * shares) / np.expm1(1j * turn) if turn else shares
        points += list(start + (end - start) * bent)
    return shapely.LineString([(point.real, point.imag) for point in points])


@seeds
def test_nothing_gets_into_or_through_a_track(seed):
    world = arena(seed)
    lines = shapely.union_all([line(body) for body in world.bodies()[:2]])
    inside = shapely.Polygon(line(world.body("track")))
    for _ in range(60):
        world.step(4)
        cores = shapely.buffer([figure(body) for body in world.bodies()[2:]], -1e-3)
        assert not shapely.intersects(cores, lines).any(), f"at step {world.tick}"
        assert shapely.within(cores, inside).all(), f"at step {world.tick}"


@seeds
def test_energy_never_grows(seed):
    world = arena(seed)
    assert_gains_no_energy(world, 240)
    assert_reloads(world)


@seeds
def test_smooth_elastic_riders_keep_their_energy(seed):
    assert drift(arena(seed, friction=0, bounciness=1), 4, every=10) < 1e-3


@pytest.mark.parametrize("seed", range(4))
def test_the_run_is_the_same_at_another_scale(seed):
    plain = arena(seed)
    larger = World.from_scene(scaled(plain.to_scene(), 4.0**9, 4.0**-3))
    for world in (plain, larger):
        world.step(90)
    assert larger.positions / 4**9 == pytest.approx(plain.positions, abs=1e-6)
