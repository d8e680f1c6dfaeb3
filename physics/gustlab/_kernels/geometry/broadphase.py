"""Finds the pairs whose bounds overlap as a step begins, by a sweep along each strip.

The strips' layout depends on every body. So the pairs are put in the order of their rows, and
then an island's result does not depend on what else is in the world.
"""

from gustlab._kernels.constants import FIRST_BODY, FIRST_WALL
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.pairs import (
    FEW_NEIGHBOURS,
    add_pairs,
    is_buried,
    is_crowded_out,
    most_pairs,
    walls_reached,
)
from gustlab._kernels.geometry.pens import check_pens, keep_near, make_pens, sift_near
from gustlab._kernels.geometry.strips import lay_strips, ready_strips
from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.search import Strips
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import LOW_HALF, bits_for, fill, sort_by_digit
from gustlab._kernels.vectors import overlap

_BATCH = 256  # meetings


@kernel
def find_pairs(sim: Sim) -> None:
    strips, meetings = sim.strips, sim.strips.meetings
    strips.laid, sim.pairs.count = False, 0
    check_pens(sim)
    if not strips.penned and strips.pens_age >= 0 and make_pens(sim):
        _start_meetings(sim, False)
        lay_strips(strips, strips.pens)
        _sweep_strips(sim)
        keep_near(sim)
    _start_meetings(sim, sim.environment.walls)
    if strips.penned and not sift_near(sim):
        strips.penned = False
        _start_meetings(sim, sim.environment.walls)
    if not strips.penned:
        ready_strips(sim)
        _sweep_strips(sim)
    for meeting in meetings:
        add_pairs(sim, meeting >> 32, meeting & LOW_HALF, False)


@kernel
def _start_meetings(sim: Sim, with_walls: bool) -> None:
    """The walls have the lowest rows, so their meetings come first."""
    strips, met = sim.strips, sim.strips.spare
    fill(strips.neighbours, sim.bodies.count, 0)
    fill(strips.crowding, sim.bodies.count, 0)
    met.count = 0
    for body in range(FIRST_BODY, sim.bodies.count if with_walls else 0):
        walls = walls_reached(sim.bounds[body], sim.environment.size)
        if walls:
            for side in range(4):
                if walls >> side & 1:
                    met[append(met)] = FIRST_WALL + side << 32 | body
    resize(strips.meetings, met.count)
    sort_by_digit(met, strips.meetings, strips.bins, 32, bits_for(FIRST_BODY))


@kernel
def _sweep_strips(sim: Sim) -> None:
    strips = sim.strips
    resize(strips.batch, _BATCH)
    met = 0
    for strip in range(strips.mask + 1):
        end = strips.starts[strip + 1]
        for row in range(strips.starts[strip], end):
            one = strips.entries[row]
            buried = is_buried(strips, one.body)
            for later in range(row + 1, end):
                other = strips.entries[later]
                if other.left > one.right or (buried and not sim.fixed_bodies):
                    break
                if buried and not sim.bounds[other.body].fixed:
                    continue
                # Of the strips that they share, the lowest counts. A branch would be mispredicted.
                first = max(one.bottom, other.bottom) & strips.mask == strip
                strips.batch[met] = one.body << 32 | other.body
                met += first & overlap(one.low, one.high, other.low, other.high)
                if met == _BATCH:
                    _keep_meetings(sim, met)
                    met = 0
                    buried = is_buried(strips, one.body)
    _keep_meetings(sim, met)
    _sort_meetings(strips, sim.bodies.count)


@kernel
def _keep_meetings(sim: Sim, count: int) -> None:
    """Of the batch, those with a free body that are within the limits of `pairs.py`."""
    poll(sim.control, count)
    meetings, neighbours = sim.strips.meetings, sim.strips.neighbours
    for row in range(count):
        one, other = sim.strips.batch[row] >> 32, sim.strips.batch[row] & LOW_HALF
        a, b = min(one, other), max(one, other)
        if sim.fixed_bodies and (sim.bounds[a].fixed or sim.bounds[b].fixed):
            if sim.bounds[a].fixed and sim.bounds[b].fixed:
                continue
        else:
            neighbours[a] += 1
            neighbours[b] += 1
            busy = max(neighbours[a], neighbours[b]) > FEW_NEIGHBOURS
            if busy and (is_crowded_out(sim, a, b) or meetings.count > most_pairs(sim)):
                continue
        meetings[append(meetings)] = a << 32 | b


@inline
def _sort_meetings(strips: Strips, bodies: int) -> None:
    bits = bits_for(bodies)
    resize(strips.spare, strips.meetings.count)
    sort_by_digit(strips.meetings, strips.spare, strips.bins, 0, bits)
    sort_by_digit(strips.spare, strips.meetings, strips.bins, 32, bits)
