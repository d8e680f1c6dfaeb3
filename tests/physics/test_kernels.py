"""Arithmetic that the kernels do for themselves, against a plainer way to the same result."""

import math
import random
from functools import reduce
from operator import getitem

import numba
import numpy as np
import pytest

from gustlab._kernels.geometry.features import closest_features
from gustlab._kernels.geometry.quartets import UNSURE, meet_boxes, meet_discs
from gustlab._kernels.lang.access import pointer_to
from gustlab._kernels.lang.linking import WholeCompiler
from gustlab._kernels.lang.simd import WIDTH
from gustlab._kernels.lang.transpose import across
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import BOX, DISC
from gustlab._kernels.vectors import axis_of
from gustlab._memory import Memory

sim_at = pointer_to(Sim)


@numba.njit(pipeline_class=WholeCompiler)
def cosine_and_sine(angle):
    axis = axis_of(angle)
    return axis.x, axis.y


@pytest.mark.parametrize("largest", [1e-9, 1, 10, 1e4, 1e7, 1e15])
def test_the_axis_of_an_angle_is_its_cosine_and_sine(largest):
    rng = random.Random(1)
    angles = [rng.uniform(-largest, largest) for _ in range(2000)]
    for angle in [*angles, *(eighth * math.pi / 4 for eighth in range(-16, 17))]:
        exact = (math.cos(angle), math.sin(angle))
        assert cosine_and_sine(angle) == pytest.approx(exact, rel=0, abs=4e-16)


@numba.njit(pipeline_class=WholeCompiler, error_model="numpy")
def meet_both_ways(address, boxes):
    sim = sim_at(address)
    for row in range(sim.contacts.count):
        a, b = sim.motions[2 * row].pose, sim.motions[2 * row + 1].pose
        closest_features(sim.outlines.edges, (a, a.shape), (b, b.shape), sim.contacts[row])
    for found in sim.pile.quartets:
        one, other = across(sim.motions, found.a).pose, across(sim.motions, found.b).pose
        radii = across(sim.pile.traits, found.a).radius, across(sim.pile.traits, found.b).radius
        if boxes:
            meet_boxes(found, one, other)
        else:
            meet_discs(found, one, other, radii[0], radii[1])


@pytest.mark.parametrize("kinds", [(DISC, DISC), (DISC, BOX), (BOX, DISC), (BOX, BOX)])
def test_four_pairs_at_once_meet_as_each_does_alone(kinds):
    rng, memory, count = np.random.default_rng(1), Memory(), 2000
    sizes = {"motions": 2 * count, "pile.traits": 2 * count, "contacts": count}
    for name, size in (sizes | {"pile.quartets": count // WIDTH}).items():
        memory.resize(name, size)
    poses, quartets = memory.rows("motions")["pose"], memory.rows("pile.quartets")
    shapes, angles = poses["shape"], rng.uniform(0, math.tau, 2 * count)
    angles[: count // 2] = 0  # parallel faces, of which a's is the reference
    poses["position"] = rng.uniform(-1, 1, (2 * count, 2))
    poses["axis"] = np.column_stack([np.cos(angles), np.sin(angles)])
    shapes["type"], shapes["half"] = kinds * count, rng.uniform(0.05, 0.6, (2 * count, 2))
    discs = shapes["type"] == DISC
    shapes["half"][discs] = shapes["half"][discs, :1]
    memory.rows("pile.traits")["radius"] = discs * shapes["half"][:, 0]
    quartets["a"] = np.arange(0, 2 * count, 2).reshape(-1, WIDTH)
    quartets["b"] = quartets["a"] + 1

    meet_both_ways(memory._address, DISC not in kinds)

    sure = quartets["count"].ravel() != UNSURE
    alone = memory.rows("contacts")[sure]
    assert len(alone) > 0.8 * count
    fields = [("count",), ("feature",), ("normal",), ("first", "position"), ("first", "gap")]
    if DISC not in kinds:
        fields += [("face",), ("second", "position"), ("second", "gap")]
    for field in fields:
        expected, found = reduce(getitem, field, alone), reduce(getitem, field, quartets)
        found = np.moveaxis(found, -1, 1).reshape(count, *expected.shape[1:])
        assert found[sure] == pytest.approx(expected, abs=1e-12), field
