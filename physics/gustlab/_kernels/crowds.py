"""Which bodies go to the pile solver, and what passes between the two solvers.

A crowd is an island whose load-bearing contacts form many loops, or that has lately been one. The
pile solver finds the forces inside it, and nothing else. What flies past it, has a joint, or moves
on it while it is calm, is a guest: it stays with the precise solver, which sees the crowd as
immovable and hands its forces on. Bodies that a guest would move are stirred, and the step starts
over with them as guests too. If that makes too many, the guests join the crowd for this step.
"""

from gustlab._kernels.constants import CALM_SPEED, FIRST_BODY, NONE, STEP, STILL_SPEED
from gustlab._kernels.contact_cache import cached_row
from gustlab._kernels.contacts import is_pressed
from gustlab._kernels.control import poll
from gustlab._kernels.forces.kinds import sum_forces
from gustlab._kernels.geometry.detours import pair_anew
from gustlab._kernels.geometry.pairs import next_pair
from gustlab._kernels.geometry.paths import start_pose, sweep
from gustlab._kernels.islands import island_of
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.precise.strides import start_stride
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import dot, linear

MOST_LOOPS = 24
"""With more, a direct solve costs many times the sweeps. A pyramid of 36 has 21, and a stack none."""
_MOST_GUESTS = 16  # that bear on a crowd which still counts as calm


@kernel
def find_crowds(sim: Sim) -> None:
    """Mark the crowds' bodies as `piled`, and hold them still while the precise solver runs."""
    sim.any_crowd, sim.guests.count = False, 0
    for row in sim.stirred:
        sim.motions[row].stirred = True
    for row in range(FIRST_BODY, sim.bodies.count):
        island = island_of(sim, row)
        if max(island.loops, island.crowded) <= MOST_LOOPS:
            continue
        motion, own = sim.motions[row], sim.islands[row]
        sim.any_crowd, island.has_crowd, motion.awake = True, True, island.awake
        if not _is_guest(motion, sim.bodies[row]):
            motion.piled, motion.calm = True, True
        elif own.bearing or own.memory:
            sim.guests[append(sim.guests)] = row
            island.guests += 1
    for row in sim.guests:
        if island_of(sim, row).guests <= _MOST_GUESTS:
            _invite_load(sim, row)
    for row in sim.guests:
        agitated = island_of(sim, row).guests > _MOST_GUESTS
        sim.motions[row].piled = agitated and sim.motions[row].first_joint == NONE
        sim.motions[row].calm = False
    if sim.any_crowd:
        for motion in sim.motions:
            if motion.piled and (motion.calm or not motion.awake):
                motion.pose.velocity, motion.pose.spin = Vec(0.0, 0.0), 0.0
                motion.acceleration, motion.spin_acceleration = Vec(0.0, 0.0), 0.0


@inline
def _is_guest(motion: Motion, body: Body) -> bool:
    """A body that the precise solver has had stays with it until it has come to rest."""
    square = dot(motion.pose.velocity, motion.pose.velocity) + (body.spin * body.reach) ** 2
    moving = square > (CALM_SPEED if body.piled else 10.0 * STILL_SPEED) ** 2
    return moving or motion.stirred or motion.first_joint != NONE


@kernel
def _invite_load(sim: Sim, guest: int) -> None:
    """What lies on a guest must move with it, and so is a guest too."""
    row = sim.motions[guest].first_pair
    while row != NONE:
        pair = sim.pairs[row]
        other, cached = pair.a + pair.b - guest, cached_row(sim, pair)
        if sim.motions[other].piled and cached != NONE and is_pressed(sim.cache[cached]):
            lift = -dot(sim.cache[cached].normal, sim.motions[other].drive)
            if (lift if other == pair.b else -lift) > 0.0:
                sim.motions[other].piled = False
                sim.guests[append(sim.guests)] = other
                island_of(sim, guest).guests += 1
        row = next_pair(pair, guest)


@inline
def is_calm(sim: Sim, row: int) -> bool:
    """Whether a body of a crowd can serve as a support."""
    return sim.motions[row].calm and island_of(sim, row).guests <= _MOST_GUESTS


@kernel
def join_crowd(sim: Sim, seed: int) -> None:
    """Give the pile solver this body, and every other that it may have affected in this step."""
    found = sim.guests
    found.count, sim.any_crowd, island_of(sim, seed).has_crowd = 0, True, True
    _take(sim, seed)
    for body in found:
        row = sim.motions[body].first_pair
        while row != NONE:
            _take(sim, sim.pairs[row].a + sim.pairs[row].b - body)
            sim.pairs[row].held = 0
            row = next_pair(sim.pairs[row], body)
        end = sim.motions[body].first_joint
        while end != NONE:
            joint = sim.joints[sim.ends[end].joint]
            for other in range(joint.first, joint.last + 1):
                sim.ends[other].force = Vec(0.0, 0.0)
                _take(sim, sim.ends[other].body)
            end = sim.ends[end].next


@inline
def _take(sim: Sim, row: int) -> None:
    motion = sim.motions[row]
    if not (motion.piled or sim.bounds[row].fixed):
        motion.piled, motion.awake = True, True
        sim.guests[append(sim.guests)] = row


@kernel
def enlist_crowds(sim: Sim) -> bool:
    """List the pile solver's bodies as the step began, with all that acts on them from outside."""
    members = sim.pile.members
    members.count = 0
    for row in range(FIRST_BODY, sim.bodies.count):
        motion = sim.motions[row]
        motion.piled = motion.piled and (motion.awake or island_of(sim, row).awake)
        if motion.piled:
            members[append(members)] = row
            _start_over(sim, row)
    if sim.forces.count and members.count:
        _add_forces(sim)
    for handover in sim.precise.handovers:
        if not sim.motions[handover.guest].piled:
            body, motion = sim.bodies[handover.support], sim.motions[handover.support]
            motion.drive += linear(handover.impulse) * (body.inverse_mass / STEP)
            motion.spin_acceleration += handover.impulse.z * body.inverse_inertia / STEP
    collisions, kept = sim.fresh_collisions, sim.toy_collisions
    for row in range(kept, collisions.count):
        if _is_precise(sim, collisions[row].a) or _is_precise(sim, collisions[row].b):
            collisions[kept] = collisions[row]
            kept += 1
    collisions.count = kept
    return members.count > 0


@inline
def _is_precise(sim: Sim, row: int) -> bool:
    return not (sim.motions[row].piled or sim.bounds[row].fixed)


@inline
def _start_over(sim: Sim, row: int) -> None:
    body, motion = sim.bodies[row], sim.motions[row]
    bounded = motion.covered >= STEP and motion.clock == 0.0
    if motion.visit or motion.clock:
        start_pose(motion.pose, body)
    motion.pose.velocity, motion.pose.spin = motion.start_velocity, body.spin
    motion.acceleration, motion.spin_acceleration = motion.drive, body.torque * body.inverse_inertia
    motion.clock, motion.awake, motion.bound = 0.0, True, False
    if not bounded:
        _bound_whole_step(sim, row)


@kernel
def _bound_whole_step(sim: Sim, row: int) -> None:
    low, high = sweep(sim.motions[row], STEP)
    pair_anew(sim, row, low, high)
    poll(sim.control, sim.strips.found.count)


@kernel
def _add_forces(sim: Sim) -> None:
    """They are taken as the step begins. Drag may bring a body to its terminal speed, not past it."""
    strides = sim.precise.strides
    for row in range(FIRST_BODY, sim.bodies.count):
        start_stride(strides[row], sim.bodies[row], sim.motions[row].pose, sim.motions[row].piled)
        strides[row].position = sim.bodies[row].position
    sum_forces(sim.forces, strides, sim.pile.members, sim.control)
    for row in sim.pile.members:
        motion, stride = sim.motions[row], strides[row]
        motion.drive += linear(stride.force) / stride.mass
        motion.drive /= max(1.0, STEP * stride.resistance / stride.mass)


@kernel
def stir_supports(sim: Sim) -> None:
    """Once the pile solver has run, list the supports that have given way under a guest."""
    for handover in sim.precise.handovers:
        pose, reach = sim.motions[handover.support].pose, sim.bodies[handover.support].reach
        moving = dot(pose.velocity, pose.velocity) + (pose.spin * reach) ** 2 > CALM_SPEED**2
        if moving and not sim.motions[handover.guest].piled:
            sim.stirred[append(sim.stirred)] = handover.support
