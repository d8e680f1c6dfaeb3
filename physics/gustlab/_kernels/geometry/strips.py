"""Sorts the bodies' bounds into horizontal strips, each ordered from left to right.

A wide body meets only what lies within its width, and a tall one is listed in several strips,
so mixed sizes do not make a search quadratic.
"""

import math

from gustlab._kernels.constants import FIRST_BODY, NONE
from gustlab._kernels.lang.access import prefetch, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Bounds, Strips
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import LOW_HALF, fill, sort_by_digit
from gustlab._kernels.vectors import highest, lowest

_SCANNED = 4  # entries, rather than bisected
_MOST_KEY_BITS = 11  # for each of the two passes of the radix sort
_SAMPLES = 64
_AHEAD = 8  # bodies


@inline
def levels_of(strips: Strips, bounds: Bounds) -> tuple[int, int]:
    """The lowest and the highest level that it reaches. A level's strip is `level & mask`."""
    levels = (Vec(bounds.low.y, bounds.high.y) - strips.origin.y) * strips.levels_per_metre
    levels = lowest(highest(Vec(0.0, 0.0), levels), Vec(1e15, 1e15))
    return int(levels.x), min(int(levels.y), int(levels.x) + strips.mask)


@inline
def key_of(strips: Strips, x: float) -> int:
    return int(min(strips.last_key, max(0.0, (x - strips.origin.x) * strips.keys_per_metre)))


@inline
def ready_strips(sim: Sim) -> None:
    """Before any search or change of bounds. A step whose pairs come from pens may need none."""
    if not sim.strips.laid:
        lay_strips(sim.strips, sim.bounds)
        sim.strips.laid = True


@kernel
def lay_strips(strips: Strips, boxes: Table[Bounds]) -> None:
    bits = _size_strips(strips, boxes)
    _count_entries(strips, boxes)
    sort_by_digit(strips.order, strips.spare, strips.bins, 32, bits)
    sort_by_digit(strips.spare, strips.order, strips.bins, 32 + bits, bits)
    _fill_strips(strips, boxes)
    fill(strips.first_detour, strips.mask + 1, NONE)
    strips.detours.count = 0


@kernel
def _size_strips(strips: Strips, boxes: Table[Bounds]) -> int:
    """Choose the strips' height and number, and return the bits in half a sort key."""
    count = boxes.count - FIRST_BODY
    low, high, total = Vec(math.inf, math.inf), Vec(-math.inf, -math.inf), 0.0
    for body in range(FIRST_BODY, boxes.count):
        bounds = boxes[body]
        low, high = lowest(low, bounds.low), highest(high, bounds.high)
        total += bounds.high.y - bounds.low.y
    logs, samples = 0.0, 0
    for body in range(FIRST_BODY, boxes.count, 1 + count // _SAMPLES):
        logs += math.log(boxes[body].high.y - boxes[body].low.y)
        samples += 1
    # Twice the typical height, unless the tall bodies would then fill too many strips.
    strips.levels_per_metre = 1.0 / max(2.0 * math.exp(logs / samples), 0.25 * total / count)
    strips.origin = low
    wanted = min(float(count), (high.y - low.y) * strips.levels_per_metre)
    strips.mask = 0
    while strips.mask < wanted:
        strips.mask = 2 * strips.mask + 1
    bits = 3
    while bits < _MOST_KEY_BITS and 1 << bits < count:
        bits += 1
    strips.last_key = float((1 << 2 * bits) - 1)
    strips.keys_per_metre = strips.last_key / (high.x - low.x)
    return bits


# Half of the bodies reach into a second strip, which no processor can predict. So the next two
# functions treat every body as if it did, and let that count for nothing where it does not.


@kernel
def _count_entries(strips: Strips, boxes: Table[Bounds]) -> None:
    """Also list the bodies with their sort keys. Each strip's start is left one place on."""
    starts = strips.starts
    fill(starts, strips.mask + 3, 0)
    resize(strips.order, boxes.count - FIRST_BODY)
    resize(strips.spare, strips.order.count)
    for body in range(FIRST_BODY, boxes.count):
        strips.order[body - FIRST_BODY] = key_of(strips, boxes[body].low.x) << 32 | body
        bottom, top = levels_of(strips, boxes[body])
        starts[(bottom & strips.mask) + 2] += 1
        starts[(top & strips.mask) + 2] += top > bottom
        for level in range(bottom + 1, top):
            starts[(level & strips.mask) + 2] += 1
    for strip in range(2, starts.count):
        starts[strip] += starts[strip - 1]
    resize(strips.entries, starts[starts.count - 1])


@kernel
def _fill_strips(strips: Strips, boxes: Table[Bounds]) -> None:
    """Filling advances each strip's start to its end, which is the next strip's start."""
    starts = strips.starts
    fill(strips.widest, strips.mask + 1, 0)
    for number in range(strips.order.count):
        item, later = (
            strips.order[number],
            strips.order[min(number + _AHEAD, strips.order.count - 1)],
        )
        prefetch(boxes, later & LOW_HALF)
        bounds = boxes[item & LOW_HALF]
        bottom, top = levels_of(strips, bounds)
        cursor = (bottom & strips.mask) + 1
        starts[cursor] += 1
        _write(strips, cursor, item, bounds, bottom)
        cursor = (top & strips.mask) + 1
        starts[cursor] += top > bottom
        _write(strips, cursor, item, bounds, bottom)
        for level in range(bottom + 1, top):
            cursor = (level & strips.mask) + 1
            starts[cursor] += 1
            _write(strips, cursor, item, bounds, bottom)


@inline
def _write(strips: Strips, cursor: int, item: int, bounds: Bounds, bottom: int) -> None:
    """Fill in the last entry so far of the strip whose end is at `cursor`."""
    entry = strips.entries[strips.starts[cursor] - 1]
    prefetch(strips.entries, strips.starts[cursor] + 1)
    entry.low, entry.high, entry.bottom = bounds.low, bounds.high, bottom
    entry.left, entry.right, entry.body = (
        item >> 32,
        key_of(strips, bounds.high.x),
        item & LOW_HALF,
    )
    strips.widest[cursor - 1] = max(strips.widest[cursor - 1], entry.right - entry.left)


@inline
def first_in_reach(strips: Strips, strip: int, left: int) -> int:
    """The strip's first entry that may reach this key, by bisection."""
    row, count = strips.starts[strip], strips.starts[strip + 1] - strips.starts[strip]
    while count > _SCANNED:
        half = count >> 1
        row += half * (strips.entries[row + half].left < left - strips.widest[strip])
        count -= half
    return row
