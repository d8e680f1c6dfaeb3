"""A region: the bodies that are joined to, or touch, the one that an event is about."""

from gustlab._kernels.constants import CLING, HOP_SPEED, NONE, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import (
    carry_load,
    contact_of,
    is_pressed,
    least_gap,
    point_of,
    release,
    tally,
)
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.pairs import is_toy_pair, next_joint, next_pair
from gustlab._kernels.geometry.paths import parting_speed, place, reach
from gustlab._kernels.joints import renew_frame
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.exact import Touch
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import dot

_LARGEST_REGION = 400


@kernel
def gather(sim: Sim, seed: int, time: float) -> bool:
    """Bring the region to `time` and list its bodies, joints and touches. False if too large."""
    sim.visit += 1
    sim.region.count, sim.region_joints.count, sim.touches.count = 0, 0, 0
    _enter(sim, seed, time)
    for body in sim.region:
        if sim.region.count > _LARGEST_REGION or sim.effort > sim.allowance:
            return False
        end = sim.motions[body].first_joint
        while end != NONE:
            if sim.links[end >> 1].visit != sim.visit:
                sim.links[end >> 1].visit = sim.visit
                sim.region_joints[append(sim.region_joints)] = end >> 1
                joint = sim.joints[end >> 1]
                _enter(sim, joint.a if end & 1 else joint.b, time)
            end = next_joint(sim, end)
        row = sim.motions[body].first_pair
        while row != NONE:
            pair = sim.pairs[row]
            if pair.visit != sim.visit and not is_toy_pair(sim, pair):
                pair.visit = sim.visit
                _examine(sim, row, body, time)
            row = next_pair(pair, body)
    for number in sim.region_joints:
        renew_frame(sim, number)
    return True


@kernel
def _enter(sim: Sim, body: int, time: float) -> None:
    motion = sim.motions[body]
    if motion.visit == sim.visit or sim.bounds[body].fixed:
        return
    sim.region[append(sim.region)] = body
    sim.effort += 0.08
    motion.elapsed = time - motion.clock if motion.awake else 0.0
    place(motion.pose, motion, time)
    motion.drag_change += motion.drag * motion.elapsed
    motion.visit, motion.clock, motion.awake = sim.visit, time, True


@kernel
def _examine(sim: Sim, row: int, body: int, time: float) -> None:
    """If the pair touches, or did in the plan, its other body joins the region."""
    pair = sim.pairs[row]
    other = pair.a + pair.b - body
    sim.effort += 0.03
    if not pair.held and not _is_near(sim, pair, other, time):
        if pair.contact != NONE:
            release(sim.contacts[pair.contact], 0)
        return
    _enter(sim, other, time)
    a, b = sim.motions[pair.a].pose, sim.motions[pair.b].pose
    contact = contact_of(sim, pair)
    # The loads have acted for half of the plan that ends here, or all the while that both slept.
    acted = 0.5 * sim.motions[body].elapsed if pair.held else 0.0
    if _slept(sim, pair.a) and _slept(sim, pair.b):
        acted = time
    tally(
        contact,
        contact.first,
        contact.first.normal_force * acted,
        contact.first.friction_force * acted,
    )
    tally(
        contact,
        contact.second,
        contact.second.normal_force * acted,
        contact.second.friction_force * acted,
    )
    feature = contact.feature
    collide(sim, pair, a, b, contact)
    carry_load(contact, feature)
    touch = sim.touches[append(sim.touches)]
    clear(touch)
    touch.pair = row
    for number in range(contact.count):
        point = point_of(contact, number)
        if point.gap < (CLING if point.normal_force > 0.0 else TOUCH):
            touch.points |= 1 << number
            # Where the points are no longer the plan's, one that arrives at speed is an impact.
            if contact.feature == feature:
                touch.held |= pair.held & 1 << number
            elif pair.held and parting_at(sim, contact, number) > -HOP_SPEED:
                touch.held |= 1 << number
    release(contact, touch.points)
    pair.held = 0


@inline
def _slept(sim: Sim, body: int) -> bool:
    """Whether it has not moved in this step before now."""
    return sim.bounds[body].fixed or (sim.bodies[body].asleep and not sim.motions[body].planned)


@inline
def _is_near(sim: Sim, pair: Pair, other: int, time: float) -> bool:
    place(sim.probe_a, sim.motions[other], time)
    a = sim.probe_a if other == pair.a else sim.motions[pair.a].pose
    b = sim.probe_a if other == pair.b else sim.motions[pair.b].pose
    offset = b.position - a.position
    if dot(offset, offset) > (reach(a) + reach(b) + CLING) ** 2:
        return False
    probe = sim.probe
    collide(sim, pair, a, b, probe)
    gap = least_gap(probe)
    if probe.count == 0 or gap >= CLING:
        return False
    return gap < TOUCH or is_pressed(contact_of(sim, pair))


@inline
def contact_at(sim: Sim, touch: Touch) -> Contact:
    return sim.contacts[sim.pairs[touch.pair].contact]


@kernel
def parting_at(sim: Sim, contact: Contact, number: int) -> float:
    a, b = sim.motions[contact.a].pose, sim.motions[contact.b].pose
    return parting_speed(a, b, point_of(contact, number).position, contact.normal)
