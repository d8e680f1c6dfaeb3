"""Finds the new neighbours of a body that is knocked out of its bounds during a step."""

from gustlab._kernels.constants import FIRST_WALL, NONE
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.pairs import (
    FEW_NEIGHBOURS,
    add_pairs,
    is_crowded_out,
    most_pairs,
    walls_reached,
)
from gustlab._kernels.geometry.paths import margin
from gustlab._kernels.geometry.strips import first_in_reach, key_of, levels_of, ready_strips
from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Bounds
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import sort
from gustlab._kernels.vectors import lowest, overlap


@inline
def encloses(bounds: Bounds, low: Vec, high: Vec) -> bool:
    room = lowest(low - bounds.low, bounds.high - high)
    return room.x >= 0.0 and room.y >= 0.0


@inline
def keep_paired(sim: Sim, body: int, low: Vec, high: Vec) -> None:
    """See that the body has its pairs for all of this box."""
    if not encloses(sim.bounds[body], low, high):
        pair_anew(sim, body, low, high)
        poll(sim.control, sim.strips.found.count)


@kernel
def pair_anew(sim: Sim, body: int, low: Vec, high: Vec) -> None:
    """Bound the body around a new sweep, and add the pairs that this makes."""
    motion = sim.motions[body]
    relist(sim, body, low - margin(motion.pose), high + margin(motion.pose))
    if sim.environment.walls:
        walls = walls_reached(sim.bounds[body], sim.environment.size)
        for side in range(4):
            if walls >> side & 1:
                add_pairs(sim, FIRST_WALL + side, body, True)
    sort(sim.strips.found)  # The strips' own order depends on all the other bodies.
    for other in sim.strips.found:
        if sim.bounds[other].fixed or not _is_left_out(sim, body, other):
            add_pairs(sim, min(body, other), max(body, other), True)


@inline
def _is_left_out(sim: Sim, body: int, other: int) -> bool:
    crowded = sim.strips.found.count > FEW_NEIGHBOURS and is_crowded_out(sim, body, other)
    return crowded or sim.pairs.count > most_pairs(sim)


@kernel
def relist(sim: Sim, body: int, low: Vec, high: Vec) -> None:
    """List a body under new bounds, and put those that it overlaps (some twice) in `found`."""
    ready_strips(sim)
    strips, bounds = sim.strips, sim.bounds[body]
    bounds.low, bounds.high, strips.found.count = low, high, 0
    left, right = key_of(strips, low.x), key_of(strips, high.x)
    bottom, top = levels_of(strips, bounds)
    for level in range(bottom, top + 1):
        strip = level & strips.mask
        for row in range(first_in_reach(strips, strip, left), strips.starts[strip + 1]):
            other = strips.entries[row]
            if other.left > right:
                break
            if overlap(low, high, other.low, other.high) and other.body != body:
                strips.found[append(strips.found)] = other.body
        detour, listed = strips.first_detour[strip], False
        while detour != NONE:
            moved = strips.detours[detour]
            if overlap(low, high, sim.bounds[moved].low, sim.bounds[moved].high) and moved != body:
                strips.found[append(strips.found)] = moved
            listed |= moved == body
            detour = strips.detours[detour + 1]
        if listed:
            continue
        detour = strips.detours.count
        resize(strips.detours, detour + 2)
        strips.detours[detour], strips.detours[detour + 1] = body, strips.first_detour[strip]
        strips.first_detour[strip] = detour
