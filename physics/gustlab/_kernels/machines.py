"""Machines in a pile: bodies with joints, of a crowd that gives way under them.

The pile solver knows no joints. In each of its substeps it says what its contacts do to a
machine's bodies, and the precise solver's integrator moves the machine under those forces. In a
blow, the direct solver meets the joints after each of the pile's sweeps.
"""

from gustlab._kernels.constants import NONE
from gustlab._kernels.contacts import is_pressed
from gustlab._kernels.control import CrushedError, give_up
from gustlab._kernels.joints.state import start_end
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.movers import is_mover
from gustlab._kernels.precise.assembly import tally_impulses
from gustlab._kernels.precise.breaking import any_fragile, break_overloaded
from gustlab._kernels.precise.correction import correct_positions
from gustlab._kernels.precise.impacts import resolve_impacts, solve_round
from gustlab._kernels.precise.region import gather
from gustlab._kernels.precise.stalls import may_be_driven
from gustlab._kernels.precise.substeps import plan_substep
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import inner, linear, trio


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
                sim.precise.plans[row].misfit |= may_be_driven(sim, region)


@kernel
def give_up_pile(sim: Sim) -> None:
    """No contacts would be stiff enough. Say so if a joint or a mover is what presses them."""
    for seed in sim.machines:
        if sim.precise.plans[seed].misfit:
            give_up(True)
    for row in sim.pile.pairs:
        pair = sim.pairs[row]
        driven = is_mover(sim.bodies[pair.a]) or is_mover(sim.bodies[pair.b])
        if driven and pair.contact != NONE and is_pressed(sim.contacts[pair.contact]):
            raise CrushedError
    give_up(False)


@inline
def rewind_machines(sim: Sim) -> None:
    """For another try at the step. The pile solver puts their bodies back."""
    region = sim.precise.region
    for seed in sim.machines:
        gather(sim, region, seed, sim.motions[seed].clock)
        for row in region.bodies:
            motion, plan = sim.motions[row], sim.precise.plans[row]
            misfit, motion.clock, motion.bound = plan.misfit, 0.0, False
            clear(plan)
            plan.misfit, plan.pace = misfit, sim.bodies[row].pace
        for number in region.joints:
            for end in range(sim.joints[number].first, sim.joints[number].last + 1):
                start_end(sim.ends[end], sim.attachments[end])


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
            give_up(sim.precise.plans[seed].misfit)
        time = sim.motions[seed].until
        gather(sim, region, seed, time)
    for row in region.bodies:
        pose, plan, twist = sim.motions[row].pose, sim.precise.plans[row], pile.velocities[row]
        plan.joint_change = trio(pose.velocity - twist.linear, pose.spin - twist.angular)
        twist.linear, twist.angular = pose.velocity, pose.spin
        pile.places[row].linear, pile.places[row].angular = pose.position, pose.angle


@inline
def launch_machines(sim: Sim) -> None:
    """Before a blow, each takes the slice by itself. The pile then adds what the blow changes."""
    pile = sim.pile
    for seed in sim.machines:
        move_machine(sim, seed, pile.substep, True)
        for row in sim.precise.region.bodies:
            plan, place, twist = sim.precise.plans[row], pile.places[row], pile.velocities[row]
            plan.drive, plan.joint_change = plan.joint_change / pile.substep, Trio(0.0, 0.0, 0.0)
            place.linear -= twist.linear * pile.substep
            place.angular -= twist.angular * pile.substep


@kernel
def brace_machine(sim: Sim, seed: int) -> None:
    """Find its joints' jerks anew, for what the contacts give its bodies now."""
    pile, precise, region = sim.pile, sim.precise, sim.precise.region
    gather(sim, region, seed, sim.motions[seed].clock)
    for row in region.bodies:
        pose, twist = sim.motions[row].pose, pile.velocities[row]
        free = trio(twist.linear, twist.angular) - precise.plans[row].joint_change
        pose.velocity, pose.spin = linear(free), free.z
    solve_round(sim, region, False)
    for row in region.bodies:
        body, twist = precise.system.bodies[precise.strides[row].slot], pile.velocities[row]
        precise.plans[row].joint_change = body.velocity - body.free
        twist.linear, twist.angular = linear(body.velocity), body.velocity.z


@inline
def break_machines(sim: Sim) -> bool:
    """Whether the jerks are too much for a joint."""
    broken, region = False, sim.precise.region
    for seed in sim.machines:
        brace_machine(sim, seed)
        broken |= any_fragile(sim, region) and break_overloaded(sim, region)
    return broken


@inline
def land_machines(sim: Sim) -> None:
    """After a blow, note its jerks, and the work of the joints' pull on the move that it added."""
    precise, region = sim.precise, sim.precise.region
    for seed in sim.machines:
        brace_machine(sim, seed)
        tally_impulses(sim, region, 1.0)
        for row in region.bodies:
            pose, place, plan = sim.motions[row].pose, sim.pile.places[row], precise.plans[row]
            moved = trio(place.linear - pose.position, place.angular - pose.angle)
            plan.heat += inner(
                plan.drive * precise.system.bodies[precise.strides[row].slot].mass, moved
            )


@kernel
def settle_machines(sim: Sim) -> None:
    """Make the joints fit again, after the pile solver has bounced and moved single bodies."""
    region = sim.precise.region
    for seed in sim.machines:
        time = sim.motions[seed].clock
        gather(sim, region, seed, time)
        correct_positions(sim, region)
        resolve_impacts(sim, region, time, True)
