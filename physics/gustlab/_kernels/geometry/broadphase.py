"""Finds the pairs whose bounds overlap: sort and sweep, within horizontal strips.

A wide body meets only what lies within its width, and a tall one is listed in several strips,
so mixed sizes do not make the search quadratic.
"""

import math

from gustlab._kernels.constants import FIRST_BODY, NONE
from gustlab._kernels.geometry.pairs import add_pair, add_wall_pairs
from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch import Bounds, Sim, Strips
from gustlab._kernels.vectors import clamp, highest, lowest

_MOST_KEY_BITS = 11  # for each of the two passes of the radix sort
_SAMPLES = 64


@kernel
def find_pairs(sim: Sim) -> None:
    strips = sim.strips
    bits = _size_strips(sim)
    _sort_left_to_right(sim, bits)
    _fill_strips(sim)
    sim.pairs.count = 0
    fill(strips.crowding, sim.bodies.count, 0)
    if sim.environment.walls:
        for body in range(FIRST_BODY, sim.bodies.count):
            add_wall_pairs(sim, body)
    for strip in range(strips.mask + 1):
        end = strips.starts[strip + 1]
        for row in range(strips.starts[strip], end):
            one = strips.entries[row]
            for later in range(row + 1, end):
                other = strips.entries[later]
                if other.left > one.right:
                    break
                if _meet_in(strips, strip, one, other) and not (one.fixed and other.fixed):
                    add_pair(sim, one.body, other.body)


@kernel
def fill(table: Table[int], count: int, value: int) -> None:
    resize(table, count)
    for row in range(count):
        table[row] = value


@inline
def _level(strips: Strips, y: float) -> int:
    return int(clamp((y - strips.origin.y) / strips.height, 0.0, 1e15))


@inline
def _levels(strips: Strips, bounds: Bounds) -> tuple[int, int]:
    bottom = _level(strips, bounds.low.y)
    return bottom, min(_level(strips, bounds.high.y), bottom + strips.mask) + 1


@inline
def _key(strips: Strips, x: float) -> int:
    return int(clamp((x - strips.origin.x) * strips.keys_per_metre, 0.0, strips.last_key))


@inline
def _overlap(one: Bounds, other: Bounds) -> bool:
    room = lowest(one.high, other.high) - highest(one.low, other.low)
    return (room.x >= 0.0) & (room.y >= 0.0)


@inline
def _meet_in(strips: Strips, strip: int, one: Bounds, other: Bounds) -> bool:
    """Whether they overlap. Of the strips that they share, only the lowest says so."""
    if not _overlap(one, other):
        return False
    return _level(strips, highest(one.low, other.low).y) & strips.mask == strip


@kernel
def _size_strips(sim: Sim) -> int:
    """Choose the strips' height and number, and return the bits in half a sort key."""
    strips = sim.strips
    count = sim.bodies.count - FIRST_BODY
    low, high, total = Vec(math.inf, math.inf), Vec(-math.inf, -math.inf), 0.0
    for body in range(FIRST_BODY, sim.bodies.count):
        bounds = sim.bounds[body]
        low, high = lowest(low, bounds.low), highest(high, bounds.high)
        total += bounds.high.y - bounds.low.y
    logs, samples = 0.0, 0
    for body in range(FIRST_BODY, sim.bodies.count, 1 + count // _SAMPLES):
        logs += math.log(sim.bounds[body].high.y - sim.bounds[body].low.y)
        samples += 1
    # Twice the typical height, unless the tall bodies would then fill too many strips.
    strips.height = max(2.0 * math.exp(logs / samples), 0.25 * total / count)
    strips.origin = low
    wanted = min(float(count), (high.y - low.y) / strips.height)
    strips.mask = 0
    while strips.mask < wanted:
        strips.mask = 2 * strips.mask + 1
    bits = 3
    while bits < _MOST_KEY_BITS and 1 << bits < count:
        bits += 1
    strips.last_key = float((1 << 2 * bits) - 1)
    strips.keys_per_metre = strips.last_key / (high.x - low.x)
    return bits


@kernel
def _sort_left_to_right(sim: Sim, bits: int) -> None:
    strips = sim.strips
    count = sim.bodies.count - FIRST_BODY
    resize(strips.order, count)
    resize(strips.spare, count)
    for row in range(count):
        bounds = sim.bounds[FIRST_BODY + row]
        bounds.left, bounds.right = _key(strips, bounds.low.x), _key(strips, bounds.high.x)
        strips.order[row] = bounds.left << 32 | bounds.body
    _sort_by_digit(strips.order, strips.spare, strips.bins, 32, bits)
    _sort_by_digit(strips.spare, strips.order, strips.bins, 32 + bits, bits)


@kernel
def _sort_by_digit(
    source: Table[int], target: Table[int], bins: Table[int], shift: int, bits: int
) -> None:
    mask = (1 << bits) - 1
    fill(bins, mask + 2, 0)
    for item in source:
        bins[(item >> shift & mask) + 1] += 1
    for digit in range(mask):
        bins[digit + 1] += bins[digit]
    for item in source:
        digit = item >> shift & mask
        target[bins[digit]] = item
        bins[digit] += 1


@kernel
def _fill_strips(sim: Sim) -> None:
    strips = sim.strips
    starts = strips.starts
    fill(starts, strips.mask + 3, 0)
    for body in range(FIRST_BODY, sim.bodies.count):
        bottom, top = _levels(strips, sim.bounds[body])
        for level in range(bottom, top):
            starts[(level & strips.mask) + 2] += 1
    for strip in range(2, starts.count):
        starts[strip] += starts[strip - 1]
    resize(strips.entries, starts[starts.count - 1])
    # Filling advances each strip's start, which is kept one place on, to its end.
    for item in strips.order:
        bounds = sim.bounds[item & 0xFFFFFFFF]
        bottom, top = _levels(strips, bounds)
        for level in range(bottom, top):
            cursor = (level & strips.mask) + 1
            strips.entries[starts[cursor]] = bounds
            starts[cursor] += 1
    fill(strips.first_detour, strips.mask + 1, NONE)
    strips.detours.count = 0


@kernel
def relist(sim: Sim, body: int) -> None:
    """List a body under its new bounds, and put those it overlaps (some twice) in `found`."""
    strips, bounds = sim.strips, sim.bounds[body]
    strips.found.count = 0
    right = _key(strips, bounds.high.x)
    bottom, top = _levels(strips, bounds)
    for level in range(bottom, top):
        strip = level & strips.mask
        for row in range(strips.starts[strip], strips.starts[strip + 1]):
            other = strips.entries[row]
            if other.left > right:
                break
            if other.high.x >= bounds.low.x and _overlap(bounds, other) and other.body != body:
                strips.found[append(strips.found)] = other.body
        detour, listed = strips.first_detour[strip], False
        while detour != NONE:
            moved = strips.detours[detour]
            if _overlap(bounds, sim.bounds[moved]) and moved != body:
                strips.found[append(strips.found)] = moved
            listed |= moved == body
            detour = strips.detours[detour + 1]
        if listed:
            continue
        detour = strips.detours.count
        resize(strips.detours, detour + 2)
        strips.detours[detour], strips.detours[detour + 1] = body, strips.first_detour[strip]
        strips.first_detour[strip] = detour
