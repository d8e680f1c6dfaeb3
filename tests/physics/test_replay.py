"""A snapshot or a copy holds everything, the solver's memory included."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.parts import box, disc, ground
from benchmarks.scenes import gas, pile, pyramid
from gustlab import World
from tests.physics.helpers import bits, build
from tests.physics.random_scenes import spaced, wild

SCENES = {
    "pile": pile(150, 0.3) | {"sleep": True},
    "pyramid about to sleep": pyramid(6) | {"sleep": True},
    **{f"joints {seed}": spaced(seed, joints=True) for seed in range(4)},
    **{f"wild {seed}": wild(seed) for seed in (1, 2, 4, 5)},
}
every_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


def lesson(world):
    """Every kind of command, and what could be seen after each."""
    seen = []

    def watch():
        world.step(12)
        seen.append((bits(world), world.events(), world.contacts(), world.to_scene()))

    watch()
    world.blow((0.5, 0.2))
    watch()
    middle = tuple(side / 2 for side in world.settings.size)
    added = world.add_body(shape="disc", radius=0.05, position=middle)
    world.grab("hand", added.id, middle)
    world.move_grab("hand", (0, 0))
    watch()
    world.remove_body(world.ids[0])
    world.gravity = (1, -3)
    watch()
    return seen


def under_way(scene):
    world = World.from_scene(scene)
    world.step(25)
    return world


@every_scene
def test_a_restored_world_replays_to_the_same_bits_again_and_again(scene):
    world = under_way(scene)
    snapshot = world.snapshot()
    first = lesson(world)
    for _ in range(2):
        world.restore(snapshot)
        assert lesson(world) == first


@every_scene
def test_a_copy_has_the_same_future_and_a_life_of_its_own(scene):
    world = under_way(scene)
    twin = world.copy()
    assert lesson(twin) == lesson(world)


@every_scene
def test_many_steps_at_once_equal_single_steps(scene):
    together, singly = World.from_scene(scene), World.from_scene(scene)
    together.step(70)
    for _ in range(70):
        singly.step()
    assert bits(together) == bits(singly)


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))],
    ids=["copy", "deepcopy", "pickle"],
)
def test_the_standard_ways_of_copying_give_a_separate_world(duplicate):
    world = under_way(SCENES["pile"])
    twin = duplicate(world)
    assert lesson(twin) == lesson(world)


def test_a_snapshot_keeps_wind_grabs_and_a_waiting_force():
    world = build(disc("a", 0), disc("b", 3), g=0)
    world.blow((0.1, 0))
    world.grab("hand", "b", (3, 0))
    world.move_grab("hand", (5, 5))
    world.body("a").apply_force((0, 60))
    snapshot = world.snapshot()
    world.step(20)
    expected = bits(world)
    world.release("hand")
    world.blow((0, 0))
    world.restore(snapshot)
    world.step(20)
    assert bits(world) == expected


def test_restoring_brings_back_time_readouts_and_removed_bodies():
    world = build(ground(), box("crate", 0.1j, 0.4, 0.2))
    world.step(10)
    crate, snapshot, contacts = world.body("crate"), world.snapshot(), world.contacts()
    forces = crate.forces
    world.remove_body("crate")
    world.step(10)
    revision = world.revision
    world.restore(snapshot)
    assert world.tick == snapshot.tick == 10
    assert world.contacts() == contacts
    assert world.body("crate").forces == forces
    assert world.revision > revision


def test_a_snapshot_knows_roughly_its_size():
    small, large = (under_way(pile(count)).snapshot().nbytes for count in (50, 500))
    assert 500 * 6 * 8 < large < 20 * small


def test_pairs_that_are_kept_between_steps_are_those_that_a_search_finds():
    scene = pile(80)
    scene["size"] = (scene["size"][0], 200)
    kept, searched = World.from_scene(scene), World.from_scene(scene)
    for number in range(20):  # While many bodies are fast, each step searches anew.
        searched.add_body(
            shape="disc", radius=0.1, position=(2, 190 + number / 4), velocity=(0, -3)
        )
    for world in (kept, searched):
        world.step(240)
        world.body("3").update(fixed=True)
        world.body("4").update(fixed=True)
        world.step(10)
        world.body("3").update(fixed=False)
        world.step(10)
        world.remove_body("20")
        world.step(20)
    assert len(kept._parts.memory.rows("strips.near")) > 80
    assert len(searched._parts.memory.rows("strips.near")) == 0
    for name in kept.ids:
        assert kept.body(name).position == searched.body(name).position


def test_bodies_made_at_one_point_part_alike_in_a_copy_that_has_kept_nothing():
    world = build(*(disc(str(number), 0) for number in range(40)), g=0)
    for _ in range(40):
        twin = world.copy()
        world.step()
        twin.step()
        assert bits(twin) == bits(world)


@pytest.mark.parametrize("threads", [1, 3])
def test_large_worlds_that_share_their_working_memory_run_as_they_do_alone(threads):
    attracting = pile(70, 1) | {"forces": [{"type": "gravitation", "constant": 1}]}
    scenes = [pile(100, 0.3), pyramid(12), gas(150), attracting]
    alone, together = ([World.from_scene(scene) for scene in scenes] for _ in range(2))
    for world in alone:
        world.step(40)
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(40):
            list(pool.map(World.step, together))
    for one, other in zip(alone, together, strict=True):
        assert (bits(one), one.contacts()) == (bits(other), other.contacts())
