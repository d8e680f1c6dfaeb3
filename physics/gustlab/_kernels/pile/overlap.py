"""Corrections in a pile that move bodies and leave their velocities alone."""

from gustlab._kernels.constants import BOX, FIRST_BODY
from gustlab._kernels.contacts import point_of
from gustlab._kernels.geometry.broadphase import relist
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.lang.access import clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch import Pose, Sim
from gustlab._kernels.state import Contact
from gustlab._kernels.vectors import dot, highest, lowest, norm, unrotate

_PASSES = 2
_LONGEST_MOVE = 0.3  # of the thinner body, for each contact in a step
_NEGLIGIBLE = 1e-4  # m of excess overlap, which is left to the contact's spring


@inline
def _deepest(contact: Contact) -> float:
    return min(contact.first.gap, point_of(contact, contact.count - 1).gap)


@kernel
def remove_excess(sim: Sim) -> None:
    """Move overlapping bodies apart. Where that presses them into others, the excess passes on."""
    moves = sim.pile.moves
    for row in sim.pile.members:
        clear(moves[row])
    for sweep in range(_PASSES + 1):
        for packing in sim.pile.packings:
            contact = sim.contacts[packing.contact]
            move_a, move_b = moves[contact.a], moves[contact.b]
            opened = dot(move_b.linear - move_a.linear, contact.normal)
            if contact.excess == 0.0 and opened >= 0.0:
                continue
            excess = contact.excess - opened - max(_deepest(contact), 0.0)
            if sweep == _PASSES:
                contact.excess = excess if excess > _NEGLIGIBLE else 0.0
            elif excess > 0.0:
                a, b = sim.bodies[contact.a], sim.bodies[contact.b]
                size = min(thickness(sim.motions[contact.a].pose), thickness(sim.motions[contact.b].pose))
                step = min(excess, _LONGEST_MOVE * size - opened) / (a.inverse_mass + b.inverse_mass)
                move_a.linear -= contact.normal * (max(step, 0.0) * a.inverse_mass)
                move_b.linear += contact.normal * (max(step, 0.0) * b.inverse_mass)
    for row in sim.pile.members:
        sim.motions[row].pose.position += moves[row].linear


@kernel
def stop_at_fixed(sim: Sim, row: int) -> None:
    """A body's centre may not enter a fixed body, even if it was struck or crushed in this step."""
    start, pose, bounds = sim.bodies[row].position, sim.motions[row].pose, sim.bounds[row]
    low, high = lowest(start, pose.position), highest(start, pose.position)
    room = lowest(low - bounds.low, bounds.high - high)
    if min(room.x, room.y) < 0.0:
        bounds.low, bounds.high = low, high
        relist(sim, row)
        for other in sim.strips.found:
            if sim.bounds[other].fixed:
                _stop_at(start, pose, sim.motions[other].pose)
    number = sim.motions[row].first_pair
    while number >= 0:
        pair = sim.pairs[number]
        other = pair.a + pair.b - row
        if other >= FIRST_BODY and sim.bounds[other].fixed:
            _stop_at(start, pose, sim.motions[other].pose)
        number = pair.next_a if pair.a == row else pair.next_b


@kernel
def _stop_at(start: Vec, pose: Pose, fixed: Pose) -> None:
    """Cut the centre's path where it enters the fixed box, or the square inside a fixed disc."""
    half = fixed.half if fixed.shape == BOX else fixed.half * 0.7
    origin = unrotate(start - fixed.position, fixed.axis)
    path = unrotate(pose.position - start, fixed.axis) + 1e-300
    one, other = (-half - origin) / path, (half - origin) / path
    enters, leaves = lowest(one, other), highest(one, other)
    entry = max(enters.x, enters.y)
    if 0.0 <= entry <= min(leaves.x, leaves.y, 1.0):
        back = 0.01 * thickness(pose) / norm(path)
        pose.position = start + (pose.position - start) * max(entry - back, 0.0)
