"""Corrections in a pile that move bodies and leave their velocities alone."""

from gustlab._kernels.constants import FIRST_BODY, LONGEST_MOVE, NONE
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.geometry.detours import encloses, relist
from gustlab._kernels.geometry.pairs import next_pair
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.lang.access import clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.bodies import is_unhindered
from gustlab._kernels.pile.renewal import CRUSHED
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import BOX, Pose
from gustlab._kernels.vectors import dot, highest, lowest, norm, perp, unrotate

_SWEEPS = 3
# A floating crowd spreads faster if each body makes more room than it must. Under a load that room
# would close again, while the overlap that it made with the next neighbours stayed and grew.
_OVERSHOOT = 1.5
_INNER_SQUARE = 0.7  # of a disc's radius: half the side of a square inside it
_STOP_SHORT = 0.01  # of a body's thickness
_NONZERO = 1e-300  # m, so that a path along an axis gives infinities and no NaN
_SCATTER = 0.5  # rad. Bodies made at one point would otherwise only ever form a line.


@kernel
def find_room(sim: Sim) -> None:
    """Put in `moves` what parts overlapping bodies. What that presses is the next step's excess."""
    if sim.pile.overlapping.count == 0:
        return
    moves = sim.pile.moves
    for row in sim.pile.members:
        clear(moves[row])
    for _ in range(_SWEEPS):
        for number in sim.pile.overlapping:
            _separate(sim, sim.contacts[number])


@inline
def _separate(sim: Sim, contact: Contact) -> None:
    motion_a, motion_b = sim.motions[contact.a], sim.motions[contact.b]
    a, b = sim.bodies[contact.a], sim.bodies[contact.b]
    move_a, move_b = sim.pile.moves[contact.a], sim.pile.moves[contact.b]
    size, direction = min(thickness(motion_a.pose), thickness(motion_b.pose)), contact.normal
    afloat = is_unhindered(sim, contact.a) and is_unhindered(sim, contact.b)
    wanted = min((_OVERSHOOT if afloat else 1.0) * contact.excess, LONGEST_MOVE * size)
    wanted -= dot(move_b.linear - move_a.linear, direction)
    if contact.excess > size and not (a.fixed or b.fixed):
        direction += perp(direction) * (_SCATTER * ((contact.a + 3 * contact.b) % 7 - 3) / 3.0)
    move = direction * (max(wanted, 0.0) / (a.inverse_mass + b.inverse_mass))
    move_a.linear -= move * a.inverse_mass
    move_b.linear += move * b.inverse_mass
    motion_a.shifted, motion_b.shifted = True, True


@inline
def stop_at_fixed(sim: Sim, row: int) -> None:
    """A body's centre may not enter a fixed body, even if it was struck or crushed in this step."""
    motion = sim.motions[row]
    travel = motion.pose.position - sim.bodies[row].position
    if motion.crushed or dot(travel, travel) > (CRUSHED * thickness(motion.pose)) ** 2:
        _keep_out(sim, row)


@kernel
def _keep_out(sim: Sim, row: int) -> None:
    start, pose = sim.bodies[row].position, sim.motions[row].pose
    low, high = lowest(start, pose.position), highest(start, pose.position)
    if not encloses(sim.bounds[row], low, high):
        relist(sim, row, low, high)
        for other in sim.strips.found:
            if sim.bounds[other].fixed:
                _stop_at(start, pose, sim.motions[other].pose)
    number = sim.motions[row].first_pair
    while number != NONE:
        pair = sim.pairs[number]
        other = pair.a + pair.b - row
        if other >= FIRST_BODY and sim.bounds[other].fixed:
            _stop_at(start, pose, sim.motions[other].pose)
        number = next_pair(pair, row)


@kernel
def _stop_at(start: Vec, pose: Pose, fixed: Pose) -> None:
    """Cut the centre's path where it enters the fixed box, or the square inside a fixed disc."""
    half = fixed.shape.half if fixed.shape.type == BOX else fixed.shape.half * _INNER_SQUARE
    origin = unrotate(start - fixed.position, fixed.axis)
    path = unrotate(pose.position - start, fixed.axis) + _NONZERO
    one, other = (-half - origin) / path, (half - origin) / path
    enters, leaves = lowest(one, other), highest(one, other)
    entry = max(enters.x, enters.y)
    if 0.0 <= entry <= min(leaves.x, leaves.y, 1.0):
        back = _STOP_SHORT * thickness(pose) / norm(path)
        pose.position = start + (pose.position - start) * max(entry - back, 0.0)
