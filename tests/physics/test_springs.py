"""Springs whose substeps are cut short by impacts, or that are stretched by removing an overlap."""

import pytest

from benchmarks.parts import disc, ground, heading, joint, wall
from tests.physics.helpers import build
from tests.physics.invariants import drift


def jelly(side, stiffness):
    """A tilted square of elastic discs, with a spring to each of their neighbours."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    discs = [
        disc(str(cell), 1j + 0.3 * complex(*cell) * heading(20), 0.05, mass=0.1, bounciness=1)
        for cell in cells
    ]
    springs = [
        joint("spring", str(a), str(b), id=f"{a} to {b}", stiffness=stiffness)
        for a in cells
        for b in cells
        if a < b and abs(complex(*a) - complex(*b)) < 1.5
    ]
    return discs + springs


@pytest.mark.parametrize(("side", "stiffness"), [(3, 100), (3, 500), (5, 100), (6, 500)])
def test_a_bouncing_jelly_keeps_its_energy(side, stiffness):
    world = build(ground(), *jelly(side, stiffness))
    assert drift(world, 20, every=5) < 2e-3


@pytest.mark.parametrize("damping", [0, 1e-9])
@pytest.mark.parametrize("stiffness", [1e3, 1e5])
def test_an_oscillator_that_hits_a_wall_keeps_its_energy(stiffness, damping):
    spring = joint("spring", "ball", anchor_b=2, length=1.895, stiffness=stiffness, damping=damping)
    world = build(wall(), disc("ball", 0.12, bounciness=1), spring, g=0)
    start = world.energy().total
    world.step(600)
    assert world.energy().total == pytest.approx(start, rel=5e-3)


@pytest.mark.parametrize(("stiffness", "overlap"), [(5000, 0.02), (500, 0.05), (200, 0.08)])
def test_lifting_a_sprung_body_out_of_the_floor_does_not_brake_it(stiffness, overlap):
    world = build(
        ground(),
        disc("foot", (0.1 - overlap) * 1j, velocity=0.5),
        disc("head", (1.1 - overlap) * 1j, velocity=0.5),
        joint("spring", "foot", "head", stiffness=stiffness),
    )
    world.step(30)
    assert world.momentum()[0] == pytest.approx(1)
