"""Laws that hold for any polygons, convex or not, tried on seeded random ones."""

import numpy as np
import pytest
import shapely

from benchmarks.scenes import pile
from gustlab import World
from tests.physics.invariants import assert_gains_no_energy, assert_reloads, drift
from tests.physics.random_polygons import polygons, scaled, with_polygons
from tests.physics.random_scenes import mirrored, moved

seeds = pytest.mark.parametrize("seed", range(16))
SMOOTH = {"bounciness": 1, "friction": 0, "static_friction": 0}


def figure(body):
    """Its outline, for a library that knows nothing of the engine's parts."""
    if body.shape == "disc":
        return shapely.Point(body.position).buffer(body.radius)
    x, y = np.divide(body.size or (0, 0), 2)
    corners = body.vertices or [(-x, -y), (x, -y), (x, y), (-x, y)]
    return shapely.Polygon([body.world_point(corner) for corner in corners])


def assert_apart(world, depth):
    """No two overlap by more than that, nor does one reach that far into a wall."""
    cores = shapely.buffer([figure(body) for body in world.bodies()], -depth / 2)
    first, second = shapely.STRtree(cores).query(cores, "intersects")
    assert (first == second).all(), f"at step {world.tick}"
    room = shapely.box(0, 0, *world.settings.size).buffer(depth / 2)
    assert room.covers(shapely.union_all(cores)), f"at step {world.tick}"


@seeds
def test_energy_never_grows(seed):
    world = World.from_scene(polygons(seed))
    assert_gains_no_energy(world, 120)
    assert_reloads(world)


@seeds
def test_smooth_elastic_polygons_keep_their_energy(seed):
    assert drift(World.from_scene(polygons(seed, **SMOOTH)), 2, every=10) < 1e-3


@seeds
def test_momenta_are_kept_in_free_space(seed):
    world = World.from_scene(polygons(seed, walls=False, g=0))
    momentum, turning = world.momentum(), world.angular_momentum()
    scale = world.masses @ np.hypot(*world.velocities.T)
    world.step(90)
    assert world.momentum() == pytest.approx(momentum, abs=1e-9 * scale)
    lever = world.settings.size[0]
    assert world.angular_momentum() == pytest.approx(turning, abs=1e-4 * scale * lever)


@seeds
def test_polygons_that_start_apart_stay_apart(seed):
    world = World.from_scene(polygons(seed))
    for _ in range(20):
        world.step(6)
        assert_apart(world, 0.002 * world.settings.size[0])


@seeds
def test_the_run_is_the_same_when_scaled_mirrored_or_moved(seed):
    """For a time so short that the hits have not yet multiplied the rounding."""
    scene = World.from_scene(polygons(seed, walls=False, g=0)).to_scene()
    image = mirrored(scene)
    for body in image["bodies"]:
        body["vertices"] = body["vertices"] and [(-x, y) for x, y in body["vertices"]]
    scenes = scene, scaled(scene, 7e5, 0.03), image, moved(scene, 300 - 70j)
    plain, larger, flipped, shifted = worlds = [World.from_scene(each) for each in scenes]
    for world in worlds:
        world.step(30)
    expected = pytest.approx(plain.positions, abs=1e-4 * plain.settings.size[0])
    assert larger.positions / 7e5 == expected
    assert flipped.positions * (-1, 1) == expected
    assert shifted.positions - (300, -70) == expected


@pytest.mark.parametrize("seed", range(2))
def test_a_pile_of_polygons_settles_with_none_inside_another(seed):
    world = World.from_scene(with_polygons(pile(150, 0.3), seed, share=1))
    assert_gains_no_energy(world, 300)
    assert_apart(world, 0.01)
    assert world.energy().kinetic < 1e-4 * world.energy().potential
