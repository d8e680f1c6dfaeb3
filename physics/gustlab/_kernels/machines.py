"""Machines in a pile: bodies with joints, of a crowd that gives way under them.

The pile solver knows no joints. In each of its substeps it says what its contacts do to a
machine's bodies, and the precise solver's integrator moves the machine under those forces.
"""

from gustlab._kernels.constants import NONE
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.precise.correction import correct_positions
from gustlab._kernels.precise.impacts import resolve_impacts
from gustlab._kernels.precise.region import gather, give_up
from gustlab._kernels.precise.substeps import plan_substep
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import linear, trio


@kernel
def start_machines(sim: Sim) -> None:
    """List one body of each machine among the pile's members."""
    sim.machines.count, region = 0, sim.precise.region
    if sim.joints.count:
        for row in sim.pile.members:
            sim.motions[row].visit = 0
        for row in sim.pile.members:
            if sim.motions[row].first_joint != NONE and not sim.motions[row].visit:
                sim.machines[append(sim.machines)] = row
                gather(sim, region, row, 0.0)
                correct_positions(sim, region)


@kernel
def move_machine(sim: Sim, seed: int, substep: float, first: bool) -> None:
    """Take a substep of the pile solver, which has just found its velocities."""
    pile, region, time = sim.pile, sim.precise.region, sim.motions[seed].clock
    end = time + substep
    gather(sim, region, seed, time)
    for row in region.bodies:
        pose, plan, twist = sim.motions[row].pose, sim.precise.plans[row], pile.velocities[row]
        if not first:  # The pile has repeated the last substep's change, the joints' part included.
            twist.linear -= linear(plan.joint_change)
            twist.angular -= plan.joint_change.z
        plan.drive = trio(twist.linear - pose.velocity, twist.angular - pose.spin) / substep
    while time < end:
        if not plan_substep(sim, region, time, end):
            give_up(sim.precise.plans[seed])
        time = sim.motions[seed].until
        gather(sim, region, seed, time)
    for row in region.bodies:
        pose, plan, twist = sim.motions[row].pose, sim.precise.plans[row], pile.velocities[row]
        plan.joint_change = trio(pose.velocity - twist.linear, pose.spin - twist.angular)
        twist.linear, twist.angular = pose.velocity, pose.spin
        pile.places[row].linear, pile.places[row].angular = pose.position, pose.angle


@kernel
def settle_machines(sim: Sim) -> None:
    """Make the joints fit again, after the pile solver has bounced and moved single bodies."""
    region = sim.precise.region
    for seed in sim.machines:
        time = sim.motions[seed].clock
        gather(sim, region, seed, time)
        correct_positions(sim, region)
        resolve_impacts(sim, region, time, True)
