"""The second half of a substep (RATTLE): ends a plan, on time or early.

The forces of its first half stand, and those of the second are chosen so that the velocities fit
the constraints too. Friction is solved in both halves, so a slide that stops within a substep is
second order as well.
"""

from gustlab._kernels.constants import SPRING
from gustlab._kernels.exact.direct import solve
from gustlab._kernels.exact.joint_rows import add_joint_rows, is_slack
from gustlab._kernels.exact.readout import tally_impulses
from gustlab._kernels.exact.rows import (
    FRICTION,
    MOTOR,
    add_point_rows,
    adopt_velocities,
    set_slip,
    start_problem,
)
from gustlab._kernels.islands import free_one
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import cross

_RESOLVED = 0.25  # (rad in a substep)²: making up for a faster spring would be unstable


@kernel
def conclude(sim: Sim) -> bool:
    """End the plans of the region, whose bodies `gather` has moved along their parabolas."""
    bound = False
    for body in sim.region:
        motion = sim.motions[body]
        if motion.bound and motion.elapsed > 0.0:
            bound, half = True, 0.5 * motion.elapsed
            motion.pose.velocity -= motion.acceleration * half
            motion.pose.spin -= motion.spin_acceleration * half
    if not bound:
        return True

    start_problem(sim)
    for number in sim.region_joints:
        _conclude_joint(sim, number)
    for source in range(sim.touches.count):
        _conclude_touch(sim, source)
    for body in sim.region:
        motion = sim.motions[body]
        if motion.bound:
            half = 0.5 * motion.elapsed
            motion.pose.velocity += (motion.drive + motion.drag) * half
            motion.pose.spin += sim.bodies[body].torque * sim.bodies[body].inverse_inertia * half
    for number in sim.region_joints:
        _pull_again(sim, number)
    for number in range(1, sim.slots.count):
        pose = sim.motions[sim.slots[number].body].pose
        sim.slots[number].velocity, sim.slots[number].spin = pose.velocity, pose.spin
    if not solve(sim, 0.0):
        return False
    adopt_velocities(sim)
    tally_impulses(sim)
    return True


@inline
def _plan_of(sim: Sim, a: int, b: int) -> tuple[float, float]:
    """How long the plan of two tied bodies ran, and how long it was meant to."""
    motion = sim.motions[free_one(sim, a, b)]
    return motion.elapsed if motion.bound else 0.0, motion.substep


@inline
def _conclude_joint(sim: Sim, number: int) -> None:
    joint, link = sim.joints[number], sim.links[number]
    elapsed, _ = _plan_of(sim, joint.a, joint.b)
    if elapsed == 0.0:
        return
    link.load.impulse += link.pull * (0.5 * elapsed)
    link.load.tension -= link.load.force.x * (0.5 * elapsed)
    first = sim.rows.count
    if joint.type != SPRING and not is_slack(sim, number):
        add_joint_rows(sim, number, 0.5 * elapsed)
    if not link.strained:
        return
    for added in range(first, sim.rows.count):
        row = sim.rows[added]
        if row.role != MOTOR:  # The row only corrects what `_pull_again` gives.
            given = (link.load.force.y if row.part else link.load.force.x) * (0.5 * elapsed)
            row.low, row.high, row.guess = row.low - given, row.high - given, row.guess - given


@inline
def _conclude_touch(sim: Sim, source: int) -> None:
    touch = sim.touches[source]
    pair = sim.pairs[touch.pair]
    elapsed, _ = _plan_of(sim, pair.a, pair.b)
    for number in range(2):
        if touch.held >> number & 1:
            add_point_rows(sim, source, number, 0.5 * elapsed, True)
            row = sim.rows[sim.rows.count - 1]
            if row.role == FRICTION and not pair.slipping >> number & 1:
                set_slip(row, 0.0)


@kernel
def _pull_again(sim: Sim, number: int) -> None:
    """The second half of a spring, along its new direction, or of any strained joint, unturned."""
    joint, link = sim.joints[number], sim.links[number]
    elapsed, substep = _plan_of(sim, joint.a, joint.b)
    if elapsed == 0.0 or not (link.strained or joint.type == SPRING):
        return
    frame, half = link.frame, 0.5 * elapsed
    along = _shortfall(sim, number, elapsed, substep) if joint.type == SPRING else 0.0
    link.load.tension -= link.load.force.x * half + along
    if not link.strained:
        along += link.load.force.x * half
    impulse = frame.direction * along
    twist = Vec(cross(frame.arm_a, frame.direction), cross(frame.arm_b, frame.direction)) * along
    if link.strained:
        impulse, twist = impulse + link.pull * half, twist + link.twist * half

    a, b = sim.bodies[joint.a], sim.bodies[joint.b]
    pose_a, pose_b = sim.motions[joint.a].pose, sim.motions[joint.b].pose
    pose_a.velocity -= impulse * a.inverse_mass
    pose_a.spin -= twist.x * a.inverse_inertia
    pose_b.velocity += impulse * b.inverse_mass
    pose_b.spin += twist.y * b.inverse_inertia
    link.load.impulse += impulse


@inline
def _shortfall(sim: Sim, number: int, elapsed: float, substep: float) -> float:
    """N·s that a spring owes if its plan, whose force was a whole substep's mean, was cut short."""
    joint, link = sim.joints[number], sim.links[number]
    give = sim.bodies[joint.a].inverse_mass + sim.bodies[joint.b].inverse_mass
    if (joint.stiffness * substep + joint.damping) * substep * give >= _RESOLVED:
        return 0.0
    change = link.frame.distance - joint.length - link.stretch
    mean = joint.stiffness * (link.stretch + 0.5 * change)
    return -(mean + link.load.force.x) * elapsed - joint.damping * change
