"""Large piles settle, stay put and weigh what they should."""

import numpy as np
import pytest

from benchmarks.parts import G
from benchmarks.scenes import pile
from gustlab import World


@pytest.fixture(scope="module", params=[(200, 0.5), (1000, 0), (1000, 0.3)], ids=str)
def settled(request):
    world = World.from_scene(pile(*request.param))
    world.step(900)
    return world


def test_a_pile_does_not_jitter_or_creep(settled):
    world = settled.copy()
    start = world.positions.copy()
    for steps, allowed in ((1, 1e-4), (120, 1e-3)):
        world.step(steps)
        # The odd disc may still be rolling in a hollow.
        assert np.percentile(np.hypot(*(world.positions - start).T), 95) < allowed
    assert [hit for hit in world.events() if hit.impulse > 0.1] == []


def test_a_pile_hardly_overlaps(settled):
    assert max(contact.depth for contact in settled.contacts()) < 0.03


def test_the_walls_carry_a_piles_weight(settled):
    lift = sum(body.forces.normal[1] + body.forces.friction[1] for body in settled.bodies())
    assert lift == pytest.approx(settled.masses.sum() * G, rel=1e-3)


def test_a_pile_falls_asleep(settled):
    world = settled.copy()
    world.configure(sleep=True)
    world.step(900)
    assert world.asleep.mean() > 0.9
