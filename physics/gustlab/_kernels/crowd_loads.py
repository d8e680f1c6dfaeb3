"""What acts on the crowds from outside: the scene's forces, and their guests.

A force is taken once a step, as its mean over a stride. The pile solver gets that of a step of
even motion, which makes this the leapfrog rule. The heat is then reckoned from that of the true
move, whose work is exactly what the potential has fallen by.
"""

from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.forcing import sum_forces
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.mass_flow import inverse_inertia_at, mass_at
from gustlab._kernels.schedule import set_clock
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import run_time
from gustlab._kernels.strides import start_stride
from gustlab._kernels.vectors import linear, trio

_NEAREST = 0.5  # of a pair's distance. An even motion may run on through a body that it will hit.


@kernel
def load_crowds(sim: Sim, moved: bool) -> None:
    """Add to the members' drives: for the pile solver, or once they have `moved` for the heat."""
    if sim.forces.count:
        _start_strides(sim, moved)
        sim.attraction.nearest = 0.0 if moved else _NEAREST
        sum_forces(sim, sim.pile.members, False)
        sim.attraction.nearest = 0.0
        for row in sim.pile.members:
            _add_force(sim, row, moved)
    for handover in sim.precise.handovers:
        if not sim.motions[handover.guest].piled:
            body, motion = sim.bodies[handover.support], sim.motions[handover.support]
            motion.drive += linear(handover.impulse) * (body.inverse_mass / STEP)
            motion.spin_acceleration += handover.impulse.z * body.inverse_inertia / STEP
    if moved:
        for row in sim.pile.members:
            sim.pile.bodies[row].spin_drive = sim.motions[row].spin_acceleration


@inline
def _start_strides(sim: Sim, moved: bool) -> None:
    set_clock(sim.clock, run_time(sim.environment, 0.0), False)
    sim.clock.duration, sim.pile.members.count = STEP, 0
    for row in range(FIRST_BODY, sim.bodies.count):
        body, motion, stride = sim.bodies[row], sim.motions[row], sim.precise.strides[row]
        start_stride(stride, body, motion.pose, int(motion.piled))
        shift = motion.pose.position - body.position
        if motion.piled:
            sim.pile.members[append(sim.pile.members)] = row
            if moved:
                stride.velocity = trio(shift, motion.pose.angle - body.angle) / STEP
            stride.angle, shift = body.angle, linear(stride.velocity) * STEP
        stride.position, stride.shift = body.position, shift


@inline
def _add_force(sim: Sim, row: int, moved: bool) -> None:
    """Drag may bring a body to its terminal speed, and a stiff force to its place, but not past."""
    body, motion, stride = sim.bodies[row], sim.motions[row], sim.precise.strides[row]
    mass, environment = body.mass, sim.environment
    if sim.any_flow and motion.forced:
        mass = mass_at(sim, row, sim.clock.start + 0.5 * STEP)
    stiff = max(1.0, STEP * max(stride.resistance, STEP * stride.stiffness) / mass)
    sluggish = 1.0 if moved else stiff
    force = environment.wind + body.force + body.push + linear(stride.force)
    motion.drive = (environment.gravity + force / mass) / sluggish
    torque = body.torque + stride.force.z / sluggish
    motion.spin_acceleration = torque * inverse_inertia_at(body, mass)
