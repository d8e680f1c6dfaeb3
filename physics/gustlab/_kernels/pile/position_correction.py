"""Corrections in a pile that move bodies and leave their velocities alone."""

from gustlab._kernels.constants import FIRST_BODY, LONGEST_MOVE, NEGLIGIBLE, NONE
from gustlab._kernels.contacts import least_gap
from gustlab._kernels.geometry.detours import encloses, relist
from gustlab._kernels.geometry.features import placed
from gustlab._kernels.geometry.pairs import next_pair
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.geometry.tracks import stop_at_track
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Lanes, Vec, where_positive
from gustlab._kernels.movers import taken_along
from gustlab._kernels.pile.bodies import is_unhindered
from gustlab._kernels.scratch.pile import Overlap
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.state import COMPOUND, TRACK
from gustlab._kernels.vectors import dot, highest, lowest, perp, unrotate

_SWEEPS = 3  # Each passes a shift on by a body or so. The next step takes up what is left.
_CRUSHED = 0.3  # of a body's thickness. With less overlap and less travel, its centre stays out.
# A floating crowd spreads faster if each body makes more room than it must. Under a load that room
# would close again, while the overlap that it made with the next neighbours stayed and grew.
_OVERSHOOT = 1.5
_SCATTER = 0.5  # rad. Bodies made at one point would otherwise only ever form a line.
_STOP_SHORT = 0.01  # of a body's thickness
_MOST_JUMPS = 8


@inline
def excess_overlap(gap: Lanes, size: Lanes, pressed: Lanes) -> Lanes:
    """Only where this is positive can `note_overlap` find anything."""
    return -gap - size * where_positive(pressed, _CRUSHED, NEGLIGIBLE)


@inline
def note_overlap(sim: Sim, row: int, size: float, pressed: bool) -> None:
    """Moving cannot lift what lies above, so a pressed contact leaves all but the worst."""
    contact = sim.contacts[row]
    depth = -least_gap(contact)
    if depth > _CRUSHED * size:
        for motion in (sim.motions[contact.a], sim.motions[contact.b]):
            motion.crushed, motion.buried = True, motion.buried or sim.pile.clock == 0.0
    depth -= _CRUSHED * size * pressed
    if depth > NEGLIGIBLE * size:
        overlap = sim.pile.overlaps[append(sim.pile.overlaps)]
        overlap.contact, overlap.depth = row, depth


@kernel
def find_room(sim: Sim) -> None:
    """Put in `shifts` what parts the bodies that overlap without a load."""
    if sim.pile.overlaps.count:
        for row in sim.pile.members:
            clear(sim.pile.shifts[row])
        for _ in range(_SWEEPS):
            for overlap in sim.pile.overlaps:
                _separate(sim, overlap)


@inline
def _separate(sim: Sim, overlap: Overlap) -> None:
    pile, contact = sim.pile, sim.contacts[overlap.contact]
    motion_a, motion_b = sim.motions[contact.a], sim.motions[contact.b]
    a, b = sim.bodies[contact.a], sim.bodies[contact.b]
    shift_a, shift_b = pile.shifts[contact.a], pile.shifts[contact.b]
    size, direction = min(thickness(motion_a.pose), thickness(motion_b.pose)), contact.normal
    afloat = a.fixed or is_unhindered(pile, contact.a)
    afloat &= b.fixed or is_unhindered(pile, contact.b)
    wanted = min((_OVERSHOOT if afloat else 1.0) * overlap.depth, LONGEST_MOVE * size)
    wanted -= dot(shift_b.linear - shift_a.linear, direction)
    if overlap.depth > size and not (a.fixed or b.fixed):
        any_share = ((contact.a + 3 * contact.b) % 7 - 3) / 3.0  # -1 to 1, and the same in a replay
        direction += perp(direction) * (_SCATTER * any_share)
    shift = direction * (max(wanted, 0.0) / (a.inverse_mass + b.inverse_mass))
    shift_a.linear -= shift * a.inverse_mass
    shift_b.linear += shift * b.inverse_mass


@inline
def stop_at_fixed(sim: Sim, row: int) -> None:
    """A body's centre may not enter a fixed body, even if it was struck or crushed in this step."""
    motion = sim.motions[row]
    travel = motion.pose.position - sim.bodies[row].position
    far = motion.crushed or dot(travel, travel) > (_CRUSHED * thickness(motion.pose)) ** 2
    if far and motion.pose.shape.type != COMPOUND:  # whose centre may lie in its hollow
        _keep_out(sim, row)


@kernel
def _keep_out(sim: Sim, row: int) -> None:
    start, pose = sim.bodies[row].position, sim.motions[row].pose
    low, high = lowest(start, pose.position), highest(start, pose.position)
    if not encloses(sim.bounds[row], low, high):
        relist(sim, row, low, high)
        for other in sim.strips.found:
            if sim.bounds[other].fixed:
                _stop_at(sim, row, other, start)
    number, last = sim.motions[row].first_pair, NONE
    while number != NONE:
        pair = sim.pairs[number]
        other = pair.a + pair.b - row
        if other >= FIRST_BODY and sim.bounds[other].fixed and other != last:
            _stop_at(sim, row, other, start)
        number, last = next_pair(pair, row), other


@kernel
def _stop_at(sim: Sim, row: int, other: int, start: Vec) -> None:
    """Cut the centre's path short of the fixed body: a ray cast by Newton's method on distance."""
    outlines, pose, fixed = sim.outlines, sim.motions[row].pose, sim.motions[other].pose
    start = taken_along(sim, other, start)
    if fixed.shape.type == TRACK:
        stop_at_track(sim, row, other, start)
        return
    origin, short = unrotate(start - fixed.position, fixed.axis), _STOP_SHORT * thickness(pose)
    for number in range(fixed.shape.count if fixed.shape.type == COMPOUND else 1):
        part, path = placed(outlines, fixed, number)[1], unrotate(pose.position - start, fixed.axis)
        share = 0.0
        for _jump in range(_MOST_JUMPS):
            distance, outward, _ = convex.nearest(outlines.edges, part, origin + path * share)
            closing = -dot(path, outward)
            if distance < 0.0 or distance - short >= closing * (1.0 - share) or closing <= 0.0:
                break  # It began inside, or stays outside.
            if distance < 2.0 * short:
                pose.position = start + (pose.position - start) * share
                break
            share += (distance - short) / closing
