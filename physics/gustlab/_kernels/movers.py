"""Movers: fixed bodies that follow a `motion`. Nothing pushes them back.

Where one is follows from the time alone. Regions and piles each go through the step at their own
pace, so whoever needs a mover's pose first carries it to the time in question.
"""

import math

from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.islands import island_of
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.schedule import (
    factor,
    factor_at,
    integral_to,
    mean_factor,
    next_corner,
    rate_at,
    set_clock,
)
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.state import Body, run_time
from gustlab._kernels.strides import complete, stretch
from gustlab._kernels.vectors import axis_of, dot, linear, norm, perp, rotate, unrotate

_PHASE = 0.03  # rad, in which a sine leaves its parabola by 5 parts in a million of its amplitude


@inline
def is_mover(body: Body) -> bool:
    return body.peak_factor > 0.0


@kernel
def start_mover(sim: Sim, row: int) -> None:
    """List it, and widen its bounds to all that it may reach in this step."""
    body, motion, bounds = sim.bodies[row], sim.motions[row], sim.bounds[row]
    sim.movers[append(sim.movers)] = row
    _place(sim, row, 0.0)
    turn = 0.0 if is_round(motion.pose) else abs(body.drift.z) * body.peak_factor * STEP
    motion.sway = norm(linear(body.drift)) * body.peak_factor * STEP + min(turn, 2.0) * body.reach
    bounds.low, bounds.high = bounds.low - motion.sway, bounds.high + motion.sway


@inline
def carry(sim: Sim, row: int, time: float) -> None:
    """If it is a mover, put it on the parabola that it follows at this time within the step."""
    if sim.movers.count and is_mover(sim.bodies[row]) and sim.motions[row].clock != time:
        _place(sim, row, time)


@inline
def carry_all(sim: Sim, time: float) -> None:
    for row in sim.movers:
        if sim.motions[row].clock != time:
            _place(sim, row, time)


@kernel
def _place(sim: Sim, row: int, time: float) -> None:
    body, motion, clock = sim.bodies[row], sim.motions[row], sim.clock
    pose, schedule, now = motion.pose, body.schedule, run_time(sim.environment, time)
    set_clock(clock, now, time >= STEP or clock.reading)
    before = integral_to(clock, schedule, run_time(sim.environment, 0.0))
    move = body.drift * (integral_to(clock, schedule, now) - before)
    velocity = body.drift * factor_at(clock, schedule, now)
    acceleration = body.drift * rate_at(clock, schedule, now)
    pose.position, pose.angle = body.position + linear(move), body.angle + move.z
    pose.axis = pose.axis if is_round(pose) else axis_of(pose.angle)
    pose.velocity, pose.spin, motion.clock = linear(velocity), velocity.z, time
    motion.acceleration, motion.spin_acceleration = linear(acceleration), acceleration.z


@kernel
def keeps_parabola(sim: Sim, row: int) -> float:
    """s for which a body that has been carried stays on its parabola."""
    body, now = sim.bodies[row], run_time(sim.environment, sim.motions[row].clock)
    if not is_mover(body):
        return math.inf
    set_clock(sim.clock, now, False)
    return min(next_corner(sim.clock, body.schedule, now) - now, _PHASE / body.schedule.pace)


@kernel
def stretch_movers(sim: Sim) -> None:
    """Give them their strides for the clock's duration, turning by the true angle."""
    duration = sim.clock.duration
    for row in sim.movers:
        body, stride = sim.bodies[row], sim.precise.strides[row]
        mean = body.drift * mean_factor(sim.clock, body.schedule)
        if stride.levered and mean.z != 0.0:
            half = axis_of(0.5 * duration * mean.z)
            mean = Trio(mean.x, mean.y, 2.0 * half.y / (half.x * duration))
        stretch(stride, mean, duration)


@inline
def complete_movers(sim: Sim) -> None:
    """Once the clock has been set to the end of their strides."""
    for row in sim.movers:
        body, stride = sim.bodies[row], sim.precise.strides[row]
        complete(stride)
        stride.velocity = body.drift * factor(sim.clock, body.schedule)


@inline
def drive_pile(sim: Sim, time: float) -> None:
    """Give the pile solver their mean velocities for its substep from this time."""
    pile = sim.pile
    for row in sim.movers:
        set_clock(sim.clock, run_time(sim.environment, time), False)
        sim.clock.duration = pile.substep
        mean = sim.bodies[row].drift * mean_factor(sim.clock, sim.bodies[row].schedule)
        pile.previous[row] = pile.velocities[row]
        pile.velocities[row].linear, pile.velocities[row].angular = linear(mean), mean.z


@inline
def taken_along(sim: Sim, row: int, point: Vec) -> Vec:
    """Where a point is now that has gone with this fixed body since the step began."""
    body, pose = sim.bodies[row], sim.motions[row].pose
    if not is_mover(body):
        return point
    turn = Vec(1.0, 0.0) if is_round(pose) else unrotate(pose.axis, axis_of(body.angle))
    return pose.position + rotate(point - body.position, turn)


@kernel
def keep_riders_awake(sim: Sim) -> None:
    """Nothing sleeps that a mover may touch or pull while it moves."""
    if sim.movers.count == 0:
        return
    set_clock(sim.clock, run_time(sim.environment, 0.0), False)
    for pair in sim.pairs:
        _rouse(sim, pair.a, pair.b)
        _rouse(sim, pair.b, pair.a)
    for end in sim.ends:
        joint = sim.joints[end.joint]
        for other in range(joint.first, joint.last + 1):
            _rouse(sim, end.body, sim.ends[other].body)
    if sim.mutual:
        for mover in sim.movers:
            for row in range(FIRST_BODY, sim.bodies.count):
                _rouse(sim, mover, row)


@kernel
def _rouse(sim: Sim, mover: int, row: int) -> None:
    if not is_mover(sim.bodies[mover]) or sim.bounds[row].fixed:
        return
    clock, schedule, motion = sim.clock, sim.bodies[mover].schedule, sim.motions[row]
    still = factor(clock, schedule) == 0.0 and rate_at(clock, schedule, clock.start) == 0.0
    if still and next_corner(clock, schedule, clock.start) > clock.start + STEP:
        return
    if not motion.awake:
        motion.awake, motion.acceleration = True, motion.drive
    island_of(sim, row).awake, island_of(sim, row).restless = True, True


@kernel
def _work_on_piles(sim: Sim) -> float:
    """A pile's heat is what its energy falls short by, and so must count what movers put in."""
    work = 0.0
    for contact in sim.cache:  # which by now holds this step's
        for mover, other, sign in ((contact.a, contact.b, 1.0), (contact.b, contact.a, -1.0)):
            if is_mover(sim.bodies[mover]) and sim.motions[other].piled:
                for point in (contact.first, contact.second):
                    push = rotate(Vec(point.normal_impulse, point.friction_impulse), contact.normal)
                    work += sign * dot(push, _way_of(sim, mover, point.position)) / STEP
    for end in sim.ends:
        joint = sim.joints[end.joint]
        piled = sim.motions[sim.ends[joint.first].body].piled
        if is_mover(sim.bodies[end.body]) and (
            piled or sim.motions[sim.ends[joint.last].body].piled
        ):
            body = sim.bodies[end.body]
            hold = body.position + rotate(end.anchor, axis_of(body.angle))
            work -= dot(end.force, _way_of(sim, end.body, hold))
    return work


@inline
def _way_of(sim: Sim, mover: int, point: Vec) -> Vec:
    """How far its material at this point has gone in the step."""
    body, pose = sim.bodies[mover], sim.motions[mover].pose
    arm = point - (body.position + pose.position) * 0.5
    return pose.position - body.position + perp(arm) * (pose.angle - body.angle)


@inline
def write_back_movers(sim: Sim) -> None:
    if sim.movers.count and sim.any_crowd:
        sim.environment.heat += _work_on_piles(sim)
    for row in sim.movers:
        body, pose = sim.bodies[row], sim.motions[row].pose
        body.position, body.angle = pose.position, pose.angle
        body.velocity, body.spin = pose.velocity, pose.spin
        body.acceleration = sim.motions[row].acceleration
