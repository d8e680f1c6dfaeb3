"""Chains that whip, with inelastic links and heavy loads."""

import cmath

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, heading, joint, pair
from tests.physics.helpers import build
from tests.physics.invariants import run_soundly

LINK = 0.3  # m


def chain(kind, count, load, degrees=0, *, pinned=True, **settings):
    """Links of 0.1 kg in a straight line from the origin, of which the last weighs `load`."""
    along, parts = LINK * heading(degrees), []
    for i in range(count):
        name, before, mass = str(i), str(i - 1) if i else None, load if i == count - 1 else 0.1
        if kind == "hinge":
            place = along * (i + 0.5)
            parts.append(box(name, place, LINK, 0.02, angle=cmath.phase(along), mass=mass))
            anchors = {"anchor_a": -LINK / 2, "anchor_b": LINK / 2 if i else 0}
        else:
            parts.append(disc(name, along * (i + 1), 0.02, mass=mass))
            anchors = {}
        if pinned or i:
            parts.append(joint(kind, name, before, id=f"link {i}", **anchors))
    return build(*parts, **settings)


def reach(world):
    """m from the origin through every centre."""
    return np.hypot(*np.diff(world.positions, axis=0, prepend=0).T).sum()


@pytest.mark.parametrize("kind", ["rod", "rope", "hinge"])
@pytest.mark.parametrize(
    ("count", "load", "degrees"),
    [(2, 100, 80), (3, 10, 60), (5, 1000, 0), (8, 1, 60), (10, 1, 0), (10, 100, 0), (16, 0.1, 0)],
)
def test_a_whipping_chain_keeps_its_length_and_gains_no_energy(kind, count, load, degrees):
    world = chain(kind, count, load, degrees)
    start, fall = world.energy().total, G * world.masses @ np.hypot(*world.positions.T)
    length = reach(world)
    for _ in range(600):
        run_soundly(world, 1)
        assert world.energy().total < start + 2e-3 * fall, f"at step {world.tick}"
        assert reach(world) < 1.01 * length, f"at step {world.tick}"


@pytest.mark.parametrize("kind", ["rod", "rope", "hinge"])
def test_a_heavy_load_on_a_light_chain_swings_back_up(kind):
    world = chain(kind, 10, 100)
    world.step(60)
    heights = []
    for _ in range(120):
        world.step()
        heights.append(world.positions[-1, 1])
    assert max(heights) > -0.01 * 10 * LINK


@pytest.mark.parametrize("kind", ["rod", "hinge"])
def test_a_free_chain_that_whips_keeps_both_momenta(kind):
    world = chain(kind, 10, 100, pinned=False, g=0)
    world.body("0").velocity = (0, 10)
    momentum, turning = world.momentum(), world.angular_momentum()
    run_soundly(world, 300)
    assert world.momentum() == pytest.approx(momentum, abs=1e-6)
    assert world.angular_momentum() == pytest.approx(turning, rel=1e-3)


@pytest.mark.parametrize("kind", ["rod", "rope", "hinge"])
@pytest.mark.parametrize("held", ["4", "9"])
def test_a_chain_that_is_shaken_by_hand_stays_whole(kind, held):
    world = chain(kind, 10, 10, -90)
    world.grab("hand", held, world.body(held).position)
    length = reach(world)
    for step in range(300):
        world.move_grab("hand", pair(4 * heading(12 * step)))
        run_soundly(world, 1)
        assert reach(world) < 1.01 * length, f"at step {world.tick}"
