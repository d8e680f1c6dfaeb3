"""The piles' bodies between the sweeps: their velocities and displacements, in dense rows."""

from gustlab._kernels.constants import STEP
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.pile import Pile
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.vectors import dot

_STEADY = 0.05  # of an acceleration: its change from step to step
# In a large pile some body would roll or rock for ever, and keep all the others awake.
_MANY = 64
_ROCKING = 0.25  # m/s at the rim, below which a body loses...
_ROCKING_LOSS = 0.2  # of its spin in a step
# That would make a lone disc creep down a gentle slope for minutes. It either stops or rolls off.
_ROLLING = 0.1  # m/s at its rim, below which it loses...
_ROLLING_LOSS = 0.0025  # m/s there in a step, which holds it on a slope of 0.4°


@kernel
def start_velocities(sim: Sim) -> None:
    pile = sim.pile
    resize(pile.places, sim.bodies.count)
    for twists in (pile.velocities, pile.previous, pile.moves):
        resize(twists, sim.bodies.count)
        for twist in twists:
            clear(twist)
    for row in pile.members:
        motion = sim.motions[row]
        pose, velocity = motion.pose, pile.velocities[row]
        pile.places[row].linear, pile.places[row].angular = pose.position, pose.angle
        pile.previous[row].linear, pile.previous[row].angular = pose.velocity, pose.spin
        velocity.linear = pose.velocity + motion.drive * pile.substep
        velocity.angular = pose.spin + motion.spin_acceleration * pile.substep


@inline
def repeat_last_change(pile: Pile) -> None:
    """Gravity plus the last substep's impulses is the last change: a warm start without a sweep."""
    for row in pile.members:
        now, before = pile.velocities[row], pile.previous[row]
        linear, angular = now.linear, now.angular
        now.linear += linear - before.linear
        now.angular += angular - before.angular
        before.linear, before.angular = linear, angular


@inline
def move(sim: Sim) -> None:
    pile = sim.pile
    for row in pile.members:
        velocity, moved, place = pile.velocities[row], pile.moves[row], pile.places[row]
        moved.linear, moved.angular = (
            velocity.linear * pile.substep,
            velocity.angular * pile.substep,
        )
        place.linear += moved.linear
        place.angular += moved.angular


@inline
def _follow(sim: Sim, row: int) -> None:
    motion, place = sim.motions[row], sim.pile.places[row]
    if motion.piled:
        motion.pose.position, motion.pose.angle = place.linear, place.angular


@inline
def adopt_motion(sim: Sim, row: int) -> None:
    pose, velocity = sim.motions[row].pose, sim.pile.velocities[row]
    _follow(sim, row)
    pose.velocity, pose.spin = velocity.linear, velocity.angular


@inline
def is_unhindered(sim: Sim, row: int) -> bool:
    """Whether no contact or joint has acted on the body in this step."""
    motion = sim.motions[row]
    change = sim.pile.velocities[row].linear - motion.start_velocity
    pushed = change / STEP - motion.drive
    return dot(pushed, pushed) < 1e-16


@inline
def straighten(sim: Sim, row: int) -> None:
    """Moving at each substep's final velocity overshoots the parabola of a steady force."""
    pile, body, motion = sim.pile, sim.bodies[row], sim.motions[row]
    acceleration = (motion.pose.velocity - motion.start_velocity) / STEP
    free, jerk = is_unhindered(sim, row), acceleration - body.trend
    if free or dot(jerk, jerk) < _STEADY**2 * dot(acceleration, acceleration):
        motion.pose.position -= acceleration * (0.5 * STEP * pile.substep)
    if not free and pile.members.count > _MANY:
        _calm(sim, row)


@inline
def _calm(sim: Sim, row: int) -> None:
    body, pose, colours = sim.bodies[row], sim.motions[row].pose, sim.pile.colours[row]
    rim, several_contacts = abs(pose.spin) * body.reach, colours & (colours - 1) != 0
    if (not is_round(pose)) | several_contacts:
        pose.spin *= 1.0 - _ROCKING_LOSS * (rim < _ROCKING)
    elif 0.0 < rim < _ROLLING:
        pose.spin *= max(1.0 - _ROLLING_LOSS / rim, 0.0)
