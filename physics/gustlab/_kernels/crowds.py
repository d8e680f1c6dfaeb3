"""Which bodies go to the pile solver, and what passes between the two solvers.

A crowd is an island whose load-bearing contacts form many loops, or a swarm of bodies that begin
to pile up. The pile solver finds the forces inside it, and nothing else. What flies past it, has a
joint, or moves on it while it is calm, is a guest: it stays with the precise solver, which sees the
crowd as immovable and hands its forces on. Bodies that a guest's hit would move are stirred, and
the step starts over with them as guests too. Where the crowd gives way or runs into them, the
guests join it.
"""

from gustlab._kernels.constants import CALM_SPEED, FIRST_BODY, NEGLIGIBLE, NONE, STEP, STILL_SPEED
from gustlab._kernels.contacts import is_pressed, least_gap
from gustlab._kernels.control import poll
from gustlab._kernels.crowd_loads import load_crowds
from gustlab._kernels.geometry.detours import pair_anew
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.pairs import next_pair
from gustlab._kernels.geometry.paths import start_pose, sweep, thickness
from gustlab._kernels.geometry.strips import first_in_reach, key_of, levels_of, ready_strips
from gustlab._kernels.islands import island_of
from gustlab._kernels.joints.state import start_end
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.moving import Island
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.vectors import axis_of, dot, overlap

MOST_LOOPS = 24
"""With more, a direct solve costs many times the sweeps. A pyramid of 36 has 21, a stack none."""
_MOST_MOVERS = 16  # of a crowd that still counts as calm, with the guests that bear on it
CROWD_STEPS = 30
"""For which a body stays in a crowd after its last lossy contact: longer than a toss in it."""
_AT_REST = 10.0 * STILL_SPEED  # m/s: clear of the direct solver's rounding
_SWARM = 24  # moving bodies: more than an experiment has close together...
_SWARM_WIDTH = 16.0  # within so many reaches


@kernel
def find_crowds(sim: Sim) -> None:
    """Mark the crowds' bodies as `piled`, hold the calm ones still, and list the rest as moving."""
    sim.any_crowd, sim.guests.count, moving = False, 0, sim.precise.moving
    for row in sim.stirred:
        sim.motions[row].stirred = True
    for row in sim.yielded:
        island_of(sim, row).movers += _MOST_MOVERS + 1
        sim.islands[row].crowd_steps = CROWD_STEPS
    for row in range(FIRST_BODY, sim.bodies.count):
        island = island_of(sim, row)
        # A crowd at rest has loops. One that is tossed or forming has few, but recent members.
        if island.loops > MOST_LOOPS or island.recent_members > 1:
            sim.any_crowd, sim.motions[row].awake = True, island.awake
            _sort_body(sim, row, island)
        if sim.motions[row].awake and not sim.motions[row].piled:
            moving[append(moving)] = row
    for row in sim.guests:
        if island_of(sim, row).movers <= _MOST_MOVERS:
            _invite_load(sim, row)
    for row in sim.guests:
        agitated = island_of(sim, row).movers > _MOST_MOVERS
        sim.motions[row].piled = agitated and sim.motions[row].first_joint == NONE
        sim.motions[row].calm = False
    if sim.mutual and sim.any_crowd:
        _draw_in(sim)


@kernel
def _draw_in(sim: Sim) -> None:
    """What flies amid a moving crowd that attracts it joins that, so that their pulls are equal."""
    for row in range(FIRST_BODY, sim.bodies.count):
        motion = sim.motions[row]
        loose = motion.awake and not motion.piled and motion.first_joint == NONE
        if loose and island_of(sim, row).movers > _MOST_MOVERS:
            motion.piled = is_in_swarm(sim, row, NONE)


@inline
def _sort_body(sim: Sim, row: int, island: Island) -> None:
    """A body of a crowd's island becomes one of three things.

    A guest, if it has a joint, was stirred, or moves without having been in the crowd lately.
    Else a moving member, or a calm one, which guests may use as a support.
    """
    body, motion, own = sim.bodies[row], sim.motions[row], sim.islands[row]
    square = dot(motion.pose.velocity, motion.pose.velocity) + (body.spin * body.reach) ** 2
    # What the precise solver has had stays with it until it has quite come to rest.
    moving = square > (CALM_SPEED if body.piled else _AT_REST) ** 2
    if (moving and not own.crowd_steps) or motion.stirred or motion.first_joint != NONE:
        if own.bearing:
            sim.guests[append(sim.guests)] = row
            island.movers += 1
        return
    # What is left of a crowd supports no guest, and dissolves as its `crowd_steps` run out.
    large = island.loops > MOST_LOOPS or island.recent_members > MOST_LOOPS
    motion.piled, motion.calm = True, large and not moving
    island.movers += moving
    riding = moving and own.bearing and own.lossy_contacts == 1  # and so will be a guest again
    if large and own.lossy_contacts and not riding:
        own.crowd_steps = CROWD_STEPS
    if not moving:
        motion.pose.velocity, motion.pose.spin = Vec(0.0, 0.0), 0.0
        motion.acceleration, motion.spin_acceleration = Vec(0.0, 0.0), 0.0


@kernel
def _invite_load(sim: Sim, guest: int) -> None:
    """What lies on a guest must move with it, and so is a guest too."""
    row = sim.motions[guest].first_pair
    while row != NONE:
        pair = sim.pairs[row]
        other, cached = pair.a + pair.b - guest, pair.cached
        if sim.motions[other].piled and cached != NONE and is_pressed(sim.cache[cached]):
            lift = -dot(sim.cache[cached].normal, sim.motions[other].drive)
            if (lift if other == pair.b else -lift) > 0.0:
                sim.motions[other].piled = False
                _restore_motion(sim, other)
                sim.guests[append(sim.guests)] = other
                if sim.motions[other].awake:
                    sim.precise.moving[append(sim.precise.moving)] = other
                island_of(sim, guest).movers += 1
        row = next_pair(pair, guest)


@inline
def is_calm(sim: Sim, row: int) -> bool:
    """Whether a body of a crowd can serve as a support."""
    return sim.motions[row].calm and island_of(sim, row).movers <= _MOST_MOVERS


@kernel
def is_in_swarm(sim: Sim, row: int, visit: int) -> bool:
    """Whether many inelastic bodies move near this one, besides those of its region's `visit`."""
    ready_strips(sim)
    strips, window, centre = sim.strips, sim.window, sim.bodies[row].position
    width, found = _SWARM_WIDTH * sim.bodies[row].reach, 0
    window.low, window.high = centre - width, centre + width
    left, right = key_of(strips, window.low.x), key_of(strips, window.high.x)
    bottom, top = levels_of(strips, window)
    for level in range(bottom, top + 1):
        strip = level & strips.mask
        for number in range(first_in_reach(strips, strip, left), strips.starts[strip + 1]):
            entry = strips.entries[number]
            if entry.left > right or found > _SWARM:
                break
            first = max(entry.bottom, bottom) & strips.mask == strip
            if first and overlap(window.low, window.high, entry.low, entry.high):
                body = sim.bodies[entry.body]
                moving = dot(body.velocity, body.velocity) > CALM_SPEED**2
                lossy = body.bounciness < 1.0 or body.friction > 0.0
                found += moving and lossy and sim.motions[entry.body].visit != visit
    return found > _SWARM


@kernel
def join_crowd(sim: Sim, seed: int) -> None:
    """Give the pile solver this body, and every other that it may have affected in this step."""
    sim.joining.count, sim.any_crowd = 0, True
    _take(sim, seed)
    for body in sim.joining:
        row = sim.motions[body].first_pair
        while row != NONE:
            _take(sim, sim.pairs[row].a + sim.pairs[row].b - body)
            sim.pairs[row].held = 0
            row = next_pair(sim.pairs[row], body)
        end = sim.motions[body].first_joint
        while end != NONE:
            joint = sim.joints[sim.ends[end].joint]
            for other in range(joint.first, joint.last + 1):
                start_end(sim.ends[other], sim.attachments[other])
                _take(sim, sim.ends[other].body)
            end = sim.ends[end].next


@inline
def _take(sim: Sim, row: int) -> None:
    motion = sim.motions[row]
    if not (motion.piled or sim.bounds[row].fixed):
        motion.piled, motion.awake = True, True
        sim.joining[append(sim.joining)] = row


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
    if members.count:
        load_crowds(sim, False)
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
    _restore_motion(sim, row)
    motion.clock, motion.awake, motion.bound = 0.0, True, False
    if not bounded:
        _bound_whole_step(sim, row)


@inline
def _restore_motion(sim: Sim, row: int) -> None:
    motion = sim.motions[row]
    motion.pose.velocity, motion.pose.spin = motion.start_velocity, motion.start_spin
    motion.acceleration, motion.spin_acceleration = motion.drive, motion.spin_drive


@kernel
def _bound_whole_step(sim: Sim, row: int) -> None:
    low, high = sweep(sim.motions[row], STEP)
    pair_anew(sim, row, low, high)
    poll(sim.control, sim.strips.found.count)


@kernel
def check_supports(sim: Sim) -> None:
    """Once the pile solver has run, list the guests that the crowd gave way under, or ran into."""
    for handover in sim.precise.handovers:
        if _has_moved(sim, handover.support) and not sim.motions[handover.guest].piled:
            sim.yielded[append(sim.yielded)] = handover.guest
    if sim.any_crowd and sim.may_stir:
        for row in sim.precise.moving:
            loose = not sim.motions[row].piled and sim.motions[row].first_joint == NONE
            # Amid a crowd that tumbles, it is pushed clear as the members themselves are.
            if loose and island_of(sim, row).movers <= _MOST_MOVERS and _is_run_into(sim, row):
                sim.yielded[append(sim.yielded)] = row


@inline
def _has_moved(sim: Sim, row: int) -> bool:
    pose, reach = sim.motions[row].pose, sim.bodies[row].reach
    return dot(pose.velocity, pose.velocity) + (pose.spin * reach) ** 2 > CALM_SPEED**2


@inline
def _is_run_into(sim: Sim, guest: int) -> bool:
    """By a member that was knocked off the path on which the precise solver saw it."""
    row = sim.motions[guest].first_pair
    while row != NONE:
        pair = sim.pairs[row]
        other = pair.a + pair.b - guest
        if sim.motions[other].piled and _has_moved(sim, other):
            a, b, pose = sim.motions[pair.a].pose, sim.motions[pair.b].pose, sim.motions[other].pose
            pose.axis = pose.axis if is_round(pose) else axis_of(pose.angle)
            collide(sim, pair, a, b, sim.probe)
            size = min(thickness(a), thickness(b))
            if sim.probe.count and -least_gap(sim.probe) > NEGLIGIBLE * size:
                return True
        row = next_pair(pair, guest)
    return False
