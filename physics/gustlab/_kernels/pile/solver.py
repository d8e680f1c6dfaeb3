"""A step of all the piles: warm-started substeps, then bounces, then overlap."""

import math

from gustlab._kernels.begin import start_load, start_pose
from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.forces import mean_drag
from gustlab._kernels.islands import island_of
from gustlab._kernels.lang.access import append, clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.bounce import bounce
from gustlab._kernels.pile.joints import PUSH, RELAX, WARM_START, solve_joints
from gustlab._kernels.pile.overlap import remove_excess, stop_at_fixed
from gustlab._kernels.pile.packing import pack_contacts, unpack_contacts
from gustlab._kernels.pile.sweeps import push, relax, warm_start
from gustlab._kernels.scratch import Sim
from gustlab._kernels.vectors import clamp, dot

_FEWEST_SUBSTEPS, _MOST_SUBSTEPS = 4, 16
_BODY_SUBSTEPS = 1000  # that a small pile may take in a step
# In a large pile some disc would roll to and fro for ever, and keep all the others awake.
_MANY = 64
_CREEP = 0.05  # m/s at the rim, below which a body loses...
_ROLLING_LOSS = 0.1  # of its spin in a step


@kernel
def advance_piles(sim: Sim) -> None:
    pile = sim.pile
    if not _enlist(sim):
        return
    substeps = _count_substeps(sim)
    pile.substep = STEP / substeps
    pack_contacts(sim)
    _start_velocities(sim)
    warm_start(pile)
    for substep in range(substeps):
        if substep:
            _repeat_last_change(sim)
        solve_joints(sim, WARM_START)
        solve_joints(sim, PUSH)
        push(pile)
        _move(sim)
        solve_joints(sim, RELAX)
        relax(pile)
    unpack_contacts(sim)
    bounce(sim)
    _adopt(sim)
    if pile.overlapping.count:
        remove_excess(sim)
    if sim.fixed_bodies:
        for row in pile.members:
            stop_at_fixed(sim, row)


@inline
def _count_substeps(sim: Sim) -> int:
    """Twice as many make the contacts four times as stiff, which heavy loads need."""
    lightest, heaviest = math.inf, 0.0
    for row in sim.pile.members:
        lightest, heaviest = (
            min(lightest, sim.bodies[row].mass),
            max(heaviest, sim.bodies[row].mass),
        )
    # A contact sinks in proportion to the ratio of masses, so its root is what is needed.
    extra = clamp(0.15 * math.sqrt(heaviest / lightest), 1.0, 4.0)
    allowed, most = extra * _BODY_SUBSTEPS, extra * _MOST_SUBSTEPS
    substeps = _FEWEST_SUBSTEPS
    while 2 * substeps <= most and 2 * substeps * sim.pile.members.count <= allowed:
        substeps *= 2
    return substeps


@kernel
def _enlist(sim: Sim) -> bool:
    """List the piles' bodies and joints, undoing whatever the exact solver began on them."""
    pile = sim.pile
    pile.members.count, pile.joints.count = 0, 0
    for row in range(FIRST_BODY, sim.bodies.count):
        island, motion = island_of(sim, row), sim.motions[row]
        if island.piled and island.awake:
            pile.members[append(pile.members)] = row
            if motion.visit or motion.planned:
                start_pose(motion.pose, sim.bodies[row])
                motion.pose.velocity = motion.start_velocity
            motion.piled, motion.awake = True, True
    if pile.members.count == 0:
        return False
    for number in range(sim.joints.count):
        if sim.motions[sim.joints[number].a].piled or sim.motions[sim.joints[number].b].piled:
            pile.joints[append(pile.joints)] = number
            start_load(sim, number)
    collisions, kept = sim.fresh_collisions, sim.toy_collisions
    for row in range(kept, collisions.count):
        if not (sim.motions[collisions[row].a].piled or sim.motions[collisions[row].b].piled):
            collisions[kept] = collisions[row]
            kept += 1
    collisions.count = kept
    return True


@kernel
def _start_velocities(sim: Sim) -> None:
    pile = sim.pile
    for twists in (pile.velocities, pile.previous, pile.moves, pile.shifts):
        resize(twists, sim.bodies.count)
        for twist in twists:
            clear(twist)
    for row in pile.members:
        body, motion = sim.bodies[row], sim.motions[row]
        velocity = motion.pose.velocity
        if sim.environment.air_density * body.drag_area > 0.0:
            motion.drag = mean_drag(
                sim, body, velocity, body.acceleration - body.drag / body.mass, STEP
            )
        motion.drag_change = motion.drag * STEP
        pile.previous[row].linear, pile.previous[row].angular = velocity, body.spin
        pile.velocities[row].linear = velocity + (motion.drive + motion.drag) * pile.substep
        pile.velocities[row].angular = body.spin + body.torque * body.inverse_inertia * pile.substep


@inline
def _repeat_last_change(sim: Sim) -> None:
    """Gravity plus the last substep's impulses is the last change: a warm start without a sweep."""
    pile = sim.pile
    for row in pile.members:
        now, before = pile.velocities[row], pile.previous[row]
        linear, angular = now.linear, now.angular
        now.linear, now.angular = (
            linear + (linear - before.linear),
            angular + (angular - before.angular),
        )
        before.linear, before.angular = linear, angular


@inline
def _move(sim: Sim) -> None:
    pile = sim.pile
    for row in pile.members:
        velocity, move, shift = pile.velocities[row], pile.moves[row], pile.shifts[row]
        move.linear, move.angular = velocity.linear * pile.substep, velocity.angular * pile.substep
        shift.linear += move.linear
        shift.angular += move.angular
    for number in pile.joints:
        _follow_shift(sim, sim.joints[number].a)
        _follow_shift(sim, sim.joints[number].b)


@inline
def _follow_shift(sim: Sim, row: int) -> None:
    pose, body, shift = sim.motions[row].pose, sim.bodies[row], sim.pile.shifts[row]
    pose.position, pose.angle = body.position + shift.linear, body.angle + shift.angular


@kernel
def _adopt(sim: Sim) -> None:
    pile = sim.pile
    for row in pile.members:
        motion, velocity = sim.motions[row], pile.velocities[row]
        _follow_shift(sim, row)
        acceleration = motion.drive + motion.drag
        pushed: Vec = velocity.linear - motion.start_velocity - acceleration * STEP
        if dot(pushed, pushed) < 1e-20:
            # Moving at each substep's final velocity overshoots the parabola of free flight.
            motion.pose.position -= acceleration * (0.5 * STEP * pile.substep)
        elif abs(velocity.angular) * sim.bodies[row].reach < _CREEP and pile.members.count > _MANY:
            velocity.angular *= 1.0 - _ROLLING_LOSS
        motion.pose.velocity, motion.pose.spin = velocity.linear, velocity.angular
