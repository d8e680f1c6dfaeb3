"""Finds the pairs whose bounds overlap as a step begins, by a sweep along each strip."""

from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.geometry.pairs import add_pair, add_wall_pairs
from gustlab._kernels.geometry.strips import lay_strips
from gustlab._kernels.lang.access import prefetch, resize
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import fill
from gustlab._kernels.vectors import overlap

_BATCH = 256  # meetings
_AHEAD = 6


@kernel
def find_pairs(sim: Sim) -> None:
    strips = sim.strips
    lay_strips(sim)
    sim.pairs.count = 0
    fill(strips.crowding, sim.bodies.count, 0)
    if sim.environment.walls:
        for body in range(FIRST_BODY, sim.bodies.count):
            add_wall_pairs(sim, body)
    resize(strips.meetings, _BATCH + sim.bodies.count)
    met = 0
    for strip in range(strips.mask + 1):
        end = strips.starts[strip + 1]
        for row in range(strips.starts[strip], end):
            one = strips.entries[row]
            for later in range(row + 1, end):
                other = strips.entries[later]
                if other.left > one.right:
                    break
                # Of the strips that they share, the lowest counts. A branch would be mispredicted.
                first = max(one.bottom, other.bottom) & strips.mask == strip
                strips.meetings[met] = one.body << 32 | other.body
                met += first & overlap(one.low, one.high, other.low, other.high)
            if met >= _BATCH:
                _add_meetings(sim, met)
                met = 0
    _add_meetings(sim, met)


@kernel
def _add_meetings(sim: Sim, count: int) -> None:
    for row in range(count):
        later = sim.strips.meetings[min(row + _AHEAD, count - 1)]
        prefetch(sim.motions, later >> 32)
        prefetch(sim.motions, later & 0xFFFFFFFF)
        one, other = sim.strips.meetings[row] >> 32, sim.strips.meetings[row] & 0xFFFFFFFF
        if not (sim.bounds[one].fixed and sim.bounds[other].fixed):
            add_pair(sim, one, other)
