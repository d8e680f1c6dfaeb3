"""The first half of a substep of RATTLE, the form of velocity Verlet that keeps constraints.

A plan is the forces with which every joint and contact still holds after the substep, and so each
body's parabola.
"""

import math

from gustlab._kernels.constants import HOP_SPEED, SPRING
from gustlab._kernels.contacts import release
from gustlab._kernels.exact.direct import solve
from gustlab._kernels.exact.joint_rows import add_joint_rows, is_slack
from gustlab._kernels.exact.midpoint import add_braces, expect_steady_motion, is_jolted
from gustlab._kernels.exact.pace import choose_substep
from gustlab._kernels.exact.readout import store_loads
from gustlab._kernels.exact.region import contact_at, parting_at
from gustlab._kernels.exact.rows import (
    AXIAL,
    FRICTION,
    PIN,
    STRAIGHT,
    add_point_rows,
    set_slip,
    start_problem,
)
from gustlab._kernels.forces import mean_drag
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.exact import Row
from gustlab._kernels.scratch.sim import Sim

_MOST_TRIES = 4
_RETRY_SHARE = 0.25  # of a substep in which even the midpoint rule finds no forces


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
    substep = _settle_substep(sim, time)
    if substep == 0.0:
        return False

    half = 0.5 * substep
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
def _settle_substep(sim: Sim, time: float) -> float:
    """Find the forces, and return the substep that they are for, or 0 if there are none."""
    substep, jointed = choose_substep(sim, time), sim.region_joints.count > 0
    for _ in range(_MOST_TRIES if jointed else 1):
        found = _find_forces(sim, time, substep)
        if found and (sim.strain.high or not jointed or not is_jolted(sim)):
            return substep
        substep *= _RETRY_SHARE if sim.strain.high else 1.0
        sim.strain.high = True
    return 0.0


@kernel
def _find_forces(sim: Sim, time: float, substep: float) -> bool:
    start_problem(sim)
    _add_joints(sim, substep)
    _add_held_points(sim, 0.5 * substep)
    for body in sim.region:
        _fly_free(sim, body, time, substep)
    if sim.strain.high:
        expect_steady_motion(sim, substep)
    _kick_slots(sim, 0.5 * substep)
    return solve(sim, substep)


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
        link = sim.links[number]
        link.strained, link.pull, link.twist = sim.strain.high, Vec(0.0, 0.0), Vec(0.0, 0.0)
        if sim.strain.high:
            add_braces(sim, number)
    for row in sim.rows:
        if row.role == AXIAL or row.role == PIN:
            bend = sim.links[row.source].bend
            row.target = (bend.y if row.part else bend.x) * (0.5 * substep)
            if sim.strain.high:
                row.target, row.face = 0.0, STRAIGHT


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
    if is_slack(sim, number):
        row.base_target = -stretch / substep
    elif joint.type == SPRING:
        # The force is Hooke's for the mean stretch, k·(stretch + ½·h·rate) + c·rate. That keeps
        # the energy of a linear spring exactly, however stiff it is.
        sim.links[number].stretch = stretch
        row.soft, row.guess = True, -0.5 * substep * joint.stiffness * stretch
        row.stiffness = 0.5 * substep * (0.5 * substep * joint.stiffness + joint.damping)
