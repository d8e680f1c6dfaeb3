"""Laws that hold in every scene, tried on seeded random ones."""

import numpy as np
import pytest

from gustlab import World
from tests.physics.helpers import bits
from tests.physics.invariants import assert_gains_no_energy, assert_reloads, drift, run_or_stop
from tests.physics.random_scenes import linkage, mirrored, moved, spaced, wild

HARD_SEEDS = [44, 64, 126, 131, 135, 141, 173, 346, 356, 425, 647, 799]  # jams and fast spins
WHIPPING_SEEDS = [158, 237, 341, 369, 390, 598]  # light bodies between heavy ones, with joints
SEEDS = [*range(20), *HARD_SEEDS, *WHIPPING_SEEDS]


@pytest.mark.parametrize("seed", [*range(60), 222])
def test_any_scene_stays_finite_and_inside_and_loads_again(seed):
    world = World.from_scene(wild(seed))
    run_or_stop(world, 60)
    assert_reloads(world)


@pytest.mark.parametrize("seed", SEEDS)
def test_energy_never_grows(seed):
    assert_gains_no_energy(World.from_scene(spaced(seed)), 180)


@pytest.mark.parametrize("seed", SEEDS)
def test_energy_never_grows_with_joints(seed):
    assert_gains_no_energy(World.from_scene(spaced(seed, joints=True)), 180, within=5e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_smooth_elastic_bodies_keep_their_energy(seed):
    world = World.from_scene(spaced(seed, g=0, bounciness=1, friction=0, static_friction=0))
    start = world.energy().total
    world.step(180)
    assert world.energy().total == pytest.approx(start, rel=1e-3)


@pytest.mark.parametrize("joints", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_momentum_and_angular_momentum_are_kept_in_free_space(seed, joints):
    world = World.from_scene(spaced(seed, walls=False, g=0, joints=joints))
    momentum, turning = world.momentum(), world.angular_momentum()
    scale = world.masses @ np.hypot(*world.velocities.T)
    world.step(90)
    assert world.momentum() == pytest.approx(momentum, abs=1e-9 * scale)
    lever = world.settings.size[0]
    assert world.angular_momentum() == pytest.approx(turning, abs=1e-3 * scale * lever)


@pytest.mark.parametrize("seed", SEEDS)
def test_bodies_that_start_apart_never_sink_deep_into_each_other(seed):
    world = World.from_scene(spaced(seed))
    allowed = max(0.005, 0.01 * world.settings.size[0] / np.sqrt(len(world)))
    for _ in range(60):
        world.step(3)
        deepest = max(world.contacts(), key=lambda contact: contact.depth, default=None)
        assert deepest is None or deepest.depth <= allowed, f"{deepest} at step {world.tick}"


@pytest.mark.parametrize("nudge", range(1, 7))
def test_a_heap_of_very_unequal_masses_is_solved_exactly_however_it_falls(nudge):
    """Many of its contacts bear next to nothing, which leaves their friction next to no range."""
    world = World.from_scene(spaced(799))
    world.body("0").apply_impulse((1e-6 * nudge, 0))
    for _ in range(60):
        world.step(3)
        assert max((contact.depth for contact in world.contacts()), default=0) < 5e-4


@pytest.mark.parametrize("seed", range(8))
def test_reading_a_world_does_not_change_its_future(seed):
    watched, alone = (World.from_scene(spaced(seed, joints=True)) for _ in range(2))
    for _ in range(60):
        watched.step()
        watched.contacts(), watched.contact_points(), watched.events(), watched.to_scene()
        watched.energy(), watched.snapshot(), watched.body_at((1, 1)), watched.body("0").forces
    alone.step(60)
    assert bits(watched) == bits(alone)


@pytest.mark.parametrize("seed", range(24))
def test_any_linkage_keeps_its_energy(seed):
    world = World.from_scene(linkage(seed, pinned=True))
    assert drift(world, 3) < 1e-3
    for link in world.joints():
        if link.type not in {"spring", "slider"}:
            assert link.current_length == pytest.approx(link.length or 0, abs=1e-4)


@pytest.mark.parametrize("seed", range(24))
def test_any_free_linkage_keeps_its_momenta(seed):
    world = World.from_scene(linkage(seed, pinned=False))
    momentum, turning = world.momentum(), world.angular_momentum()
    scale = world.masses @ np.hypot(*world.velocities.T)
    assert drift(world, 3) < 1e-3
    assert world.momentum() == pytest.approx(momentum, abs=1e-8 * scale)
    assert world.angular_momentum() == pytest.approx(turning, abs=1e-4 * scale)


@pytest.mark.parametrize("seed", range(12))
def test_a_linkage_runs_the_same_when_mirrored_or_moved(seed):
    scene = linkage(seed, pinned=True)
    worlds = [World.from_scene(each) for each in (scene, mirrored(scene), moved(scene, 64 + 32j))]
    for world in worlds:
        world.step(20)
    assert worlds[1].positions * (-1, 1) == pytest.approx(worlds[0].positions, abs=1e-4)
    assert worlds[2].positions - (64, 32) == pytest.approx(worlds[0].positions, abs=1e-4)
