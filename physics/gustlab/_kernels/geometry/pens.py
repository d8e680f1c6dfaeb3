"""While most bodies are slow, one search serves many steps: a Verlet list.

Each body gets a pen, a box somewhat larger than its bounds, and the pens that overlap are listed.
As long as all bounds stay in their pens, those that overlap are on that list. Sifting it gives
exactly what a search would, so pens change no result, and a snapshot need not hold them.
"""

from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.geometry.detours import encloses
from gustlab._kernels.geometry.pairs import FEW_NEIGHBOURS, lie_deep, most_pairs
from gustlab._kernels.geometry.paths import reach, thickness, top_spin
from gustlab._kernels.lang.access import resize
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import LOW_HALF
from gustlab._kernels.vectors import overlap

_ROOM = 1.0 / 3.0  # of a body's thickness. From 0.4 on, a brick's pen meets four more in a wall.
_FEWEST_STEPS = 3  # that pens must last to repay their making
_STEPS_AHEAD = 2 * _FEWEST_STEPS  # of its present motion, that a body's pen has room for
_PAUSE = 4 * _FEWEST_STEPS  # after pens that did not repay, so that trying costs a step under 10%


@kernel
def check_pens(sim: Sim) -> None:
    """Only the rows' boxes count, so this holds after any edit, too."""
    strips = sim.strips
    strips.penned &= strips.pens.count == sim.bounds.count
    strips.pens_age += 1
    for row in range(FIRST_BODY, sim.bounds.count if strips.penned else 0):
        pen, bounds = strips.pens[row], sim.bounds[row]
        if pen.fixed != bounds.fixed or not encloses(pen, bounds.low, bounds.high):
            strips.penned = False
            if strips.pens_age < _FEWEST_STEPS:
                strips.pens_age = -_PAUSE
            break


@kernel
def make_pens(sim: Sim) -> bool:
    """False if they would be so large that their list costs more than a search."""
    pens, area = sim.strips.pens, 0.0
    resize(pens, sim.bounds.count)
    for row in range(FIRST_BODY, pens.count):
        motion, pen, bounds = sim.motions[row], pens[row], sim.bounds[row]
        pose, size = motion.pose, thickness(motion.pose)
        speed = max(abs(pose.velocity.x), abs(pose.velocity.y))
        speed += top_spin(motion, pose.spin, STEP) * reach(pose)
        room = max(_ROOM * size, speed * (_STEPS_AHEAD * STEP))
        area += (room / size) ** 2 if room else 0.0  # The pens that one meets grow with this.
        if area > pens.count - FIRST_BODY:
            sim.strips.pens_age = -_FEWEST_STEPS
            return False
        pen.low, pen.high, pen.fixed = bounds.low - room, bounds.high + room, bounds.fixed
    return True


@kernel
def keep_near(sim: Sim) -> None:
    """The meetings of the pens, unless the limits of `pairs.py` may have left some out."""
    strips, complete = sim.strips, sim.strips.meetings.count <= most_pairs(sim)
    for crowding in strips.crowding:
        complete &= crowding == 0
    resize(strips.near, strips.meetings.count if complete else 0)
    for row in range(strips.near.count):
        strips.near[row] = strips.meetings[row]
    strips.penned, strips.pens_age = complete, 0 if complete else -_PAUSE


@kernel
def sift_near(sim: Sim) -> bool:
    """Add those whose bounds overlap to the meetings. False if the limits might apply to them."""
    strips, meetings, neighbours = sim.strips, sim.strips.meetings, sim.strips.neighbours
    first, kept, most = meetings.count, meetings.count, 0
    resize(meetings, first + strips.near.count)
    for meeting in strips.near:
        a, b = meeting >> 32, meeting & LOW_HALF
        one, other = sim.bounds[a], sim.bounds[b]
        meet = overlap(one.low, one.high, other.low, other.high)
        meetings[kept] = meeting
        kept += meet
        free = meet & (not (one.fixed | other.fixed))
        neighbours[a] += free
        neighbours[b] += free
        most = max(most, neighbours[a], neighbours[b])
    meetings.count = kept
    for row in range(first, kept if most > FEW_NEIGHBOURS else 0):
        a, b = meetings[row] >> 32, meetings[row] & LOW_HALF
        busy = max(neighbours[a], neighbours[b]) > FEW_NEIGHBOURS
        if busy and lie_deep(sim.motions[a].pose, sim.motions[b].pose):
            return False
    return kept <= most_pairs(sim)
