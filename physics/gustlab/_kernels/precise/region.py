"""A region: the bodies that are joined to, or touch, the one that an event is about."""

from gustlab._kernels.beams import watch
from gustlab._kernels.constants import CALM_SPEED, CLING, FIRST_BODY, NONE, STEP, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import (
    carry_load,
    contact_of,
    is_on_crowd,
    is_pressed,
    least_gap,
    point_of,
    release,
)
from gustlab._kernels.control import give_up, poll
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.pairs import is_toy_pair, next_pair
from gustlab._kernels.geometry.paths import path_length, place, reach
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.movers import carry_all
from gustlab._kernels.precise.accuracy import PHASE
from gustlab._kernels.precise.assembly import assemble
from gustlab._kernels.precise.heat import book_heat
from gustlab._kernels.precise.midpoint import integrate
from gustlab._kernels.precise.substeps import adopt_substep
from gustlab._kernels.precise.supports import hand_over_loads
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import dot, linear, trio
from gustlab.limits import MAX_SUBSTEPS

_BRIEF = 1e-4  # of a substep: so near to either of its ends, the parabola is as good as the rule


@kernel
def gather(sim: Sim, region: Region, seed: int, time: float) -> None:
    """List the region's bodies, joints and touches, and bring them to `time`."""
    carry_all(sim, time)
    _walk(sim, region, seed, time)
    for row in region.bodies:
        _arrive(sim, row, time)
    carry_all(sim, time)  # A substep that was cut short took them back to its start.
    for touch in region.touches:
        pair = sim.pairs[touch.pair]
        contact = contact_of(sim, pair)
        if pair.held and is_on_crowd(sim, contact):
            hand_over_loads(sim, contact)
        feature = contact.feature
        collide(sim, pair, sim.motions[pair.a].pose, sim.motions[pair.b].pose, contact)
        carry_load(contact, feature)
        touch.contact, touch.acting, pair.held = pair.contact, 0, 0
        for number in range(contact.count):
            point = point_of(contact, number)
            touching = point.gap < (_clinging(sim, contact) if point.normal_force > 0.0 else TOUCH)
            touch.points |= touching << number
        release(contact, touch.points)


@inline
def _clinging(sim: Sim, contact: Contact) -> float:
    """The gap up to which a loaded point touches. A calm crowd may sink by this in a step."""
    return CALM_SPEED * STEP if is_on_crowd(sim, contact) else CLING


@kernel
def _walk(sim: Sim, region: Region, seed: int, time: float) -> None:
    """Follow joints, held contacts, and the pairs that touch at `time` unless that is negative."""
    sim.precise.visit += 1
    visit = sim.precise.visit
    region.bodies.count, region.joints.count, region.touches.count = 0, 0, 0
    region.in_pile, region.freed = sim.motions[seed].piled, False
    region.has_forces = sim.all_forced and not region.in_pile
    _add_body(sim, region, seed)
    if sim.mutual and not region.in_pile:
        for row in range(FIRST_BODY, sim.bodies.count):
            _add_body(sim, region, row)
    for body in region.bodies:
        _add_joints(sim, region, body)
        row, pairs = NONE if region.in_pile else sim.motions[body].first_pair, 1
        while row != NONE:
            pair = sim.pairs[row]
            if pair.visit != visit and (pair.held or (time >= 0.0 and _is_near(sim, pair, time))):
                touch = region.touches[append(region.touches)]
                clear(touch)
                touch.pair, touch.contact, touch.acting = row, pair.contact, pair.held
                _add_body(sim, region, pair.a + pair.b - body)
            pair.visit, row, pairs = visit, next_pair(pair, body), pairs + 1
        poll(sim.control, pairs)


@inline
def _add_joints(sim: Sim, region: Region, body: int) -> None:
    end = sim.motions[body].first_joint
    while end != NONE:
        joint = sim.joints[sim.ends[end].joint]
        if sim.ends[joint.first].visit != sim.precise.visit:
            sim.ends[joint.first].visit = sim.precise.visit
            region.joints[append(region.joints)] = sim.ends[end].joint
            for other in range(joint.first, joint.last + 1):
                _add_body(sim, region, sim.ends[other].body)
        end = sim.ends[end].next


@kernel
def _add_body(sim: Sim, region: Region, row: int) -> None:
    motion = sim.motions[row]
    if motion.visit == sim.precise.visit or motion.piled != region.in_pile or sim.bounds[row].fixed:
        return
    if motion.visit == 0:
        body, plan = sim.bodies[row], sim.precise.plans[row]
        clear(plan)
        plan.drive, plan.pace = trio(motion.drive, body.torque * body.inverse_inertia), body.pace
    region.bodies[append(region.bodies)] = row
    region.has_forces |= motion.forced and not region.in_pile
    motion.visit = sim.precise.visit


@kernel
def _is_near(sim: Sim, pair: Pair, time: float) -> bool:
    a, b, probe = sim.probe_a, sim.probe_b, sim.probe
    place(a, sim.motions[pair.a], time)
    place(b, sim.motions[pair.b], time)
    offset, widest = b.position - a.position, CALM_SPEED * STEP
    near = dot(offset, offset) < (reach(a) + reach(b) + widest) ** 2 and not is_toy_pair(sim, pair)
    if near:
        collide(sim, pair, a, b, probe)
        near = probe.count > 0 and least_gap(probe) < widest
    if near and least_gap(probe) >= TOUCH:
        contact = contact_of(sim, pair)
        near = is_pressed(contact) and least_gap(probe) < _clinging(sim, contact)
    if not near and pair.contact != NONE:
        release(sim.contacts[pair.contact], 0)
    return near


@kernel
def _arrive(sim: Sim, row: int, time: float) -> None:
    """End the body's substep at `time`. If that is early, it is integrated again up to there."""
    motion, plan = sim.motions[row], sim.precise.plans[row]
    plan.elapsed, brief = time - motion.clock, _BRIEF * plan.substep
    if plan.curved and plan.elapsed > brief and motion.until - time > brief:
        _shorten(sim, row, time)
    watch(sim, row, time)
    place(motion.pose, motion, time)
    plan.travelled += path_length(motion.pose.velocity, motion.acceleration, time - plan.arrived)
    plan.arrived = time
    book_heat(plan)
    if plan.curved and plan.elapsed > brief:
        early = motion.until - time
        motion.pose.velocity = linear(plan.end_velocity) - motion.acceleration * early
        motion.pose.spin = plan.end_velocity.z - motion.spin_acceleration * early
    if not motion.awake:
        sim.precise.moving[append(sim.precise.moving)] = row
    motion.clock, motion.awake, plan.curved = time, True, False
    plan.phase += plan.elapsed * plan.pace
    if plan.phase > MAX_SUBSTEPS * PHASE:
        give_up(plan.misfit or plan.elusive)


@kernel
def _shorten(sim: Sim, seed: int, time: float) -> None:
    region, substep = sim.precise.spare, time - sim.motions[seed].clock
    _walk(sim, region, seed, -1.0)
    assemble(sim, region)
    if integrate(sim, region, substep, False):
        sim.precise.phase = PHASE
        adopt_substep(sim, region, substep, time)
    else:
        for row in region.bodies:
            sim.precise.plans[row].curved = False
