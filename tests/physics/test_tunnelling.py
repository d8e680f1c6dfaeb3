"""What a shot knocks out of a heap goes through nothing."""

import random

import pytest

from benchmarks.parts import box, disc, scene
from gustlab import World

COLUMNS, ROWS, HEIGHT = 8, 7, 2.5


def heap_before_a_board(rng, holder):
    """The board closes a corridor from floor to ceiling, and cannot turn."""
    fields = {"mass": 0.1, "friction": 0.3, "bounciness": rng.choice([0, 0.5, 0.9])}
    grains = [
        disc(f"{x}/{y}", complex(1 + 0.21 * x + rng.uniform(0, 0.005), 0.1 + 0.21 * y), **fields)
        for x in range(COLUMNS)
        for y in range(ROWS)
    ]
    middle = complex(1.1 + 0.21 * COLUMNS + rng.choice([0, 0.5, 3]), HEIGHT / 2)
    board = box("board", middle, rng.choice([0.02, 0.1]), HEIGHT - 1e-3, mass=200, inertia=1e6)
    world = World.from_scene(scene(board, *grains, walls=True, size=(100, HEIGHT)))
    if holder == "slider":
        world.add_joint(type="slider", a="board", anchor_b=(middle.real, middle.imag), axis=(1, 0))
    return world


@pytest.mark.parametrize("holder", ["none", "slider"])
@pytest.mark.parametrize("speed", [200, 900])
@pytest.mark.parametrize("seed", range(6))
def test_no_grain_gets_behind_a_board(seed, speed, holder):
    rng = random.Random(seed)
    world = heap_before_a_board(rng, holder)
    world.step(rng.choice([8, 20, 120]))
    height = rng.uniform(0.3, 0.7)
    world.add_body(shape="disc", radius=0.2, position=(0.25, height), velocity=(speed, 0), mass=5)
    energy = world.energy().total
    for _ in range(6):
        world.step()
        board, *others = world.positions[:, 0]
        assert max(others) < board
    assert world.energy().total < energy


@pytest.mark.parametrize("seed", range(4))
def test_a_ball_behind_the_board_falls_as_without_the_shot(seed):
    """The first attempt at the step sends grains through the board, and into the ball."""
    rng = random.Random(seed)
    world = heap_before_a_board(rng, "none")
    behind = world.body("board").position[0] + 1.5
    world.add_body(id="ball", shape="disc", radius=0.3, position=(behind, 2), bounciness=1)
    world.step(20)
    quiet = world.copy()
    world.add_body(shape="disc", radius=0.2, position=(0.25, 0.5), velocity=(400, 0), mass=5)
    for each in (world, quiet):
        each.step(2)
    assert world.body("ball").position == pytest.approx(quiet.body("ball").position, rel=1e-12)
