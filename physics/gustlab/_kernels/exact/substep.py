"""RATTLE, the form of velocity Verlet that keeps constraints, in its two halves.

`plan` finds the forces with which every joint and contact still holds after a substep, and so
each body's parabola. `conclude` ends a plan, on time or early: the forces of its first half stand,
and those of the second are chosen so that the velocities fit the constraints too. Friction is
solved in both, so a slide that stops within a substep is second order as well.
"""

import math

from gustlab._kernels.constants import CLING, HAND, HINGE, HOP_SPEED, ROPE, SPRING
from gustlab._kernels.contacts import release
from gustlab._kernels.exact.direct import solve
from gustlab._kernels.exact.joint_rows import add_braces, add_joint_rows, is_slack
from gustlab._kernels.exact.pace import choose_substep
from gustlab._kernels.exact.readout import store_loads, tally_impulses
from gustlab._kernels.exact.region import contact_at, parting_at
from gustlab._kernels.exact.rows import (
    AXIAL,
    FRICTION,
    PIN,
    add_point_rows,
    adopt_velocities,
    set_slip,
    start_problem,
)
from gustlab._kernels.forces import mean_drag
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.exact import Row
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import cross


@kernel
def plan(sim: Sim, time: float) -> bool:
    """Give every body of the region its next path. False if the forces cannot be found."""
    for touch in sim.touches:
        contact, held = contact_at(sim, touch), 0
        for number in range(contact.count):
            if touch.points >> number & 1 and parting_at(sim, contact, number) < HOP_SPEED:
                held |= 1 << number
        sim.pairs[touch.pair].held, touch.held = held, held
        release(contact, held)
    substep = choose_substep(sim, time)
    half = 0.5 * substep

    start_problem(sim)
    _add_joints(sim, substep)
    _add_held_points(sim, half)
    for body in sim.region:
        _fly_free(sim, body, time, substep)
    _kick_slots(sim, half)
    if not solve(sim, substep):
        return False

    store_loads(sim, half)
    for number in range(1, sim.slots.count):
        slot = sim.slots[number]
        motion = sim.motions[slot.body]
        motion.acceleration = (slot.velocity - motion.pose.velocity) / half
        motion.spin_acceleration = (slot.spin - motion.pose.spin) / half
        motion.bound, motion.until = True, time + substep
    for touch in sim.touches:
        sim.pairs[touch.pair].slipping = 0
    for row in sim.rows:
        if row.role == FRICTION:
            set_slip(row, row.rate - row.target)
            sim.pairs[sim.touches[row.source].pair].slipping |= int(row.slip != 0.0) << row.part
    return True


@inline
def _fly_free(sim: Sim, row: int, time: float, substep: float) -> None:
    body, motion = sim.bodies[row], sim.motions[row]
    motion.until = math.inf
    if sim.environment.air_density * body.drag_area > 0.0:
        # What holds the body will go on doing so: a box on the floor feels no air from below.
        others = motion.drive
        if motion.slot and motion.bound:
            others = motion.acceleration - motion.drag
        elif motion.slot:
            others = body.acceleration - body.drag / body.mass
        motion.drag = mean_drag(sim, body, motion.pose.velocity, others, substep)
        motion.until = time + substep
    motion.acceleration = motion.drive + motion.drag
    motion.spin_acceleration = body.torque * body.inverse_inertia
    motion.planned, motion.bound, motion.substep = True, False, substep


@kernel
def _kick_slots(sim: Sim, duration: float) -> None:
    for number in range(1, sim.slots.count):
        slot = sim.slots[number]
        slot.velocity += (sim.motions[slot.body].drive + sim.motions[slot.body].drag) * duration
        slot.spin += sim.bodies[slot.body].torque / slot.inertia * duration


@inline
def _add_joints(sim: Sim, substep: float) -> None:
    for number in sim.region_joints:
        add_joint_rows(sim, number, 0.5 * substep)
        _allow_stretch(sim, sim.rows[sim.rows.count - 1], number, substep)
        add_braces(sim, number, substep)
        sim.links[number].brace = Vec(0.0, 0.0)
    for row in sim.rows:
        if row.role == AXIAL or row.role == PIN:
            bend = sim.links[row.source].bend
            row.target = (bend.y if row.part else bend.x) * (0.5 * substep)


@kernel
def _add_held_points(sim: Sim, duration: float) -> None:
    for source in range(sim.touches.count):
        for number in range(2):
            if sim.touches[source].held >> number & 1:
                add_point_rows(sim, source, number, duration, True)


@inline
def _allow_stretch(sim: Sim, row: Row, number: int, substep: float) -> None:
    """Let a slack rope pay out, and make a spring's row yield as the spring does."""
    joint = sim.joints[number]
    stretch = sim.links[number].frame.distance - joint.length
    if joint.type == ROPE and stretch < -CLING:
        row.base_target = -stretch / substep
    elif joint.type == SPRING:
        # The force is Hooke's for the mean stretch, k·(stretch + ½·h·rate) + c·rate. That keeps
        # the energy of a linear spring exactly, however stiff it is.
        sim.links[number].stretch = stretch
        row.soft, row.guess = True, -0.5 * substep * joint.stiffness * stretch
        row.stiffness = 0.5 * substep * (0.5 * substep * joint.stiffness + joint.damping)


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
        _pull_spring(sim, number)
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
    motion = sim.motions[b if sim.bounds[a].fixed else a]
    return motion.elapsed if motion.bound else 0.0, motion.substep


@inline
def _conclude_joint(sim: Sim, number: int) -> None:
    joint, link = sim.joints[number], sim.links[number]
    elapsed, substep = _plan_of(sim, joint.a, joint.b)
    if elapsed == 0.0:
        return
    axial = joint.type != HINGE and joint.type != HAND
    force = link.direction * link.load.force.x if axial else link.load.force
    link.load.impulse += (force + link.brace) * (0.5 * elapsed)
    link.load.tension -= link.load.force.x * (0.5 * elapsed)
    if joint.type != SPRING and not is_slack(sim, number):
        add_joint_rows(sim, number, 0.5 * elapsed)
    add_braces(sim, number, substep)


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
def _pull_spring(sim: Sim, number: int) -> None:
    """A spring's second half repeats the force of its first, along its new direction."""
    joint, link = sim.joints[number], sim.links[number]
    elapsed, substep = _plan_of(sim, joint.a, joint.b)
    if joint.type != SPRING or elapsed == 0.0:
        return
    a, b, frame = sim.bodies[joint.a], sim.bodies[joint.b], link.frame
    force = link.load.force.x
    if joint.stiffness * (a.inverse_mass + b.inverse_mass) * substep * substep < 0.25:
        # If the plan was cut short, this makes up for the mean stretch that it assumed.
        change = frame.distance - joint.length - link.stretch
        mean = joint.stiffness * (link.stretch + 0.5 * change)
        force = -2.0 * mean - force if joint.damping == 0.0 else force
    impulse = frame.direction * (0.5 * elapsed * force)
    pose_a, pose_b = sim.motions[joint.a].pose, sim.motions[joint.b].pose
    pose_a.velocity -= impulse * a.inverse_mass
    pose_a.spin -= cross(frame.arm_a, impulse) * a.inverse_inertia
    pose_b.velocity += impulse * b.inverse_mass
    pose_b.spin += cross(frame.arm_b, impulse) * b.inverse_inertia
    link.load.impulse += impulse
    link.load.tension -= 0.5 * elapsed * force
