"""Corrections in a pile that move bodies and leave their velocities alone."""

from gustlab._kernels.constants import BOX, FIRST_BODY, NONE
from gustlab._kernels.geometry.broadphase import relist
from gustlab._kernels.geometry.pairs import next_pair
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.lang.access import clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.packing import CRUSHED
from gustlab._kernels.scratch import Pose, Sim
from gustlab._kernels.state import Contact
from gustlab._kernels.vectors import dot, highest, lowest, norm, perp, unrotate

_LONGEST_MOVE = 0.4  # of the thinner body, for each contact in a step
_SWEEPS = 3
_OVERSHOOT = 1.5  # A crowd spreads faster if each body makes a little more room than it must.
_SCATTER = 0.5  # rad. Bodies made at one point would otherwise only ever form a line.


@kernel
def remove_excess(sim: Sim) -> None:
    """Move overlapping bodies apart. What that presses them into becomes the next step's excess."""
    moves = sim.pile.moves
    for row in sim.pile.members:
        clear(moves[row])
    for _ in range(_SWEEPS):
        for number in sim.pile.overlapping:
            _separate(sim, sim.contacts[number])
    for row in sim.pile.members:
        sim.motions[row].pose.position += moves[row].linear


@inline
def _separate(sim: Sim, contact: Contact) -> None:
    motion_a, motion_b = sim.motions[contact.a], sim.motions[contact.b]
    a, b = sim.bodies[contact.a], sim.bodies[contact.b]
    move_a, move_b = sim.pile.moves[contact.a], sim.pile.moves[contact.b]
    size, direction = min(thickness(motion_a.pose), thickness(motion_b.pose)), contact.normal
    wanted = min(_OVERSHOOT * contact.excess, _LONGEST_MOVE * size)
    wanted -= dot(move_b.linear - move_a.linear, direction)
    if contact.excess > size and not (a.fixed or b.fixed):
        direction += perp(direction) * (_SCATTER * ((contact.a + 3 * contact.b) % 7 - 3) / 3.0)
    move = direction * (max(wanted, 0.0) / (a.inverse_mass + b.inverse_mass))
    move_a.linear -= move * a.inverse_mass
    move_b.linear += move * b.inverse_mass
    motion_a.shifted, motion_b.shifted = True, True


@kernel
def stop_at_fixed(sim: Sim) -> None:
    """A body's centre may not enter a fixed body, even if it was struck or crushed in this step."""
    for row in sim.pile.members:
        motion = sim.motions[row]
        travel = motion.pose.position - sim.bodies[row].position
        if motion.crushed or dot(travel, travel) > (CRUSHED * thickness(motion.pose)) ** 2:
            _keep_out(sim, row)


@kernel
def _keep_out(sim: Sim, row: int) -> None:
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
    while number != NONE:
        pair = sim.pairs[number]
        other = pair.a + pair.b - row
        if other >= FIRST_BODY and sim.bounds[other].fixed:
            _stop_at(start, pose, sim.motions[other].pose)
        number = next_pair(pair, row)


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
