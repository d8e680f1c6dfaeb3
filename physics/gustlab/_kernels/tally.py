"""What a step adds to the running totals: the world's heat, and each body's path."""

from gustlab._kernels.constants import NONE, STEP
from gustlab._kernels.geometry.paths import path_length
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import dot, norm


@inline
def tally_body(sim: Sim, row: int) -> None:
    """Before its new state is written back."""
    body, motion, plan = sim.bodies[row], sim.motions[row], sim.precise.plans[row]
    pose = motion.pose
    if motion.piled:
        body.travelled += norm(pose.position - body.position)
        sim.environment.heat += _lost_in_pile(sim, row)
        if motion.first_joint != NONE:
            sim.environment.heat += plan.heat
    elif motion.visit:
        body.travelled += plan.travelled
        body.travelled += path_length(pose.velocity, motion.acceleration, STEP - plan.arrived)
        sim.environment.heat += plan.heat
    else:
        body.travelled += path_length(pose.velocity, motion.acceleration, STEP)


@inline
def _lost_in_pile(sim: Sim, row: int) -> float:
    """The work of all that acts on it from outside, less its gain in kinetic energy."""
    body, motion = sim.bodies[row], sim.motions[row]
    pose, start = motion.pose, motion.start_velocity
    moving = dot(motion.drive, pose.position - body.position)
    moving -= 0.5 * dot(pose.velocity - start, pose.velocity + start)
    turning = sim.pile.bodies[row].spin_drive * (pose.angle - body.angle)
    turning -= 0.5 * (pose.spin - body.spin) * (pose.spin + body.spin)
    drag = sim.precise.strides[row].warming * STEP if sim.forces.count else 0.0
    return moving * body.mass + turning / body.inverse_inertia + drag
