"""Guests on a calm crowd. They see its bodies as immovable, for as long as that is true."""

from gustlab._kernels.constants import CALM_SPEED, NONE, STEP
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import is_on_crowd, point_of, start_contact
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.pairs import next_pair
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.lcp.direct import solve_roughly
from gustlab._kernels.precise.assembly import assemble, load_impact
from gustlab._kernels.scratch.precise import Region, Touch
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import cross, dot, largest, linear, norm, perp, trio

_GIVE = 0.005  # of the speed of a hit. A support that recoils by less changes the rebound by 1%.
_NEAR_NEIGHBOURS = 25  # five layers of bricks
_MOST_NEIGHBOURS = 125  # A direct solve of so many takes about as long as a step of 10,000.


@inline
def _on_support(sim: Sim, contact: Contact, push: Vec, moment: float) -> tuple[int, Trio]:
    """The crowd's body, and what it gets of an impulse on b with a moment about the first point."""
    support, sign = (contact.b, 1.0) if sim.motions[contact.b].piled else (contact.a, -1.0)
    moment += cross(contact.first.position - sim.motions[support].pose.position, push)
    return support, trio(push, moment) * sign


@kernel
def _hand_over(sim: Sim, contact: Contact, push: Vec, moment: float) -> None:
    handover = sim.precise.handovers[append(sim.precise.handovers)]
    handover.support, handover.impulse = _on_support(sim, contact, push, moment)
    handover.guest = contact.a + contact.b - handover.support


@kernel
def hand_over_loads(sim: Sim, contact: Contact) -> None:
    """Note what a guest's contact gave the crowd over the substep that has just ended."""
    elapsed = sim.precise.plans[contact.a if sim.motions[contact.b].piled else contact.b].elapsed
    push, moment = Vec(0.0, 0.0), contact.rolling_torque
    for number in range(contact.count):
        point = point_of(contact, number)
        force = contact.normal * point.normal_force + perp(contact.normal) * point.friction_force
        push, moment = push + force, moment + cross(point.position - contact.first.position, force)
    _hand_over(sim, contact, push * elapsed, moment * elapsed)


@inline
def hand_over_readings(sim: Sim, region: Region) -> None:
    """After an edit, the crowd's trial step gets the forces that have just been read."""
    for touch in region.touches:
        contact = sim.contacts[touch.contact]
        if is_on_crowd(sim, contact):
            second = contact.second
            push = contact.normal * second.normal_impulse
            push += perp(contact.normal) * second.friction_impulse
            moment = cross(second.position - contact.first.position, push)
            _hand_over(sim, contact, contact.normal_impulse + contact.friction_impulse, moment)


@kernel
def bear_impacts(sim: Sim, region: Region) -> bool:
    """Whether the crowd stays still under the region's impacts. If not, list what would move.

    A hard hit would only rattle the pile solver's springs. So it is tried on the struck bodies and
    their neighbours as rigid ones, and if they pass it on to the ground, that is the end of it.
    """
    impulse, speed, downward = 0.0, 0.0, True
    for touch in region.touches:
        speed = max(speed, touch.speed)
    for touch in region.touches:
        contact = sim.contacts[touch.contact]
        if _is_struck(sim, touch) and speed < CALM_SPEED:
            _hand_over(sim, contact, touch.push, touch.moment)
        elif _is_struck(sim, touch):
            support, push = _on_support(sim, contact, touch.push, touch.moment)
            weight = sim.motions[support].drive
            impulse += norm(touch.push)
            downward &= dot(linear(push), weight) > abs(cross(linear(push), weight))
    # A crowd that gives way mostly does so close to the hit, which is quick to see.
    most, nearby = 1, sim.precise.spare.bodies
    while impulse > 0.0:
        if not _holds(sim, region, impulse, speed, most):
            return False
        outweighed = _mass_of(sim.bodies, nearby) * speed > impulse
        # Further down, the crowd bears a blow from above as it bears its own weight.
        if nearby.count < most or (downward and outweighed and most >= _NEAR_NEIGHBOURS):
            return True
        if most >= _MOST_NEIGHBOURS:
            return outweighed
        most *= 5
    return True


@inline
def _mass_of(bodies: Table[Body], rows: Table[int]) -> float:
    mass = 0.0
    for row in rows:
        mass += bodies[row].mass
    return mass


@kernel
def _holds(sim: Sim, region: Region, impulse: float, speed: float, most: int) -> bool:
    """Try the impacts on the `most` nearest bodies, or on so many that they would hardly move."""
    nearby, contacts = sim.precise.spare, sim.contacts.count
    sim.precise.visit += 1
    nearby.bodies.count, nearby.joints.count, nearby.touches.count = 0, 0, 0
    nearby.has_forces = False
    for touch in region.touches:
        if _is_struck(sim, touch):
            _add_neighbour(sim, nearby, sim.contacts[touch.contact].a)
            _add_neighbour(sim, nearby, sim.contacts[touch.contact].b)
    _find_neighbours(sim, nearby, impulse / (_GIVE * speed), most)
    assemble(sim, nearby)
    load_impact(sim.precise, nearby, sim.precise.start)
    sim.contacts.count = contacts
    return _try_impacts(sim, region, nearby, _GIVE * speed)


@inline
def _is_struck(sim: Sim, touch: Touch) -> bool:
    pushed = touch.push.x != 0.0 or touch.push.y != 0.0
    return pushed and is_on_crowd(sim, sim.contacts[touch.contact])


@inline
def _add_neighbour(sim: Sim, nearby: Region, row: int) -> None:
    if sim.motions[row].piled and sim.motions[row].visit != sim.precise.visit:
        sim.motions[row].visit = sim.precise.visit
        nearby.bodies[append(nearby.bodies)] = row


@kernel
def _find_neighbours(sim: Sim, nearby: Region, enough: float, most: int) -> None:
    """Take the nearest bodies, until they are the `most` or weigh `enough` kg."""
    mass, counted = 0.0, 0
    for body in nearby.bodies:
        row = sim.motions[body].first_pair
        while row != NONE:
            for number in range(counted, nearby.bodies.count):
                mass, counted = mass + sim.bodies[nearby.bodies[number]].mass, number + 1
            pair, other = sim.pairs[row], sim.pairs[row].a + sim.pairs[row].b - body
            still = sim.motions[other].piled or sim.bounds[other].fixed
            touching = still and pair.visit != sim.precise.visit and _add_touch(sim, nearby, row)
            if touching and mass < enough and counted < most:
                _add_neighbour(sim, nearby, other)
            pair.visit, row = sim.precise.visit, next_pair(pair, body)


@inline
def _add_touch(sim: Sim, nearby: Region, row: int) -> bool:
    pair, number = sim.pairs[row], append(sim.contacts)
    contact, acting = sim.contacts[number], 0
    start_contact(contact, pair)
    collide(sim, pair, sim.motions[pair.a].pose, sim.motions[pair.b].pose, contact)
    for point in range(contact.count):
        acting |= (point_of(contact, point).gap < CALM_SPEED * STEP) << point
    if acting:
        touch = nearby.touches[append(nearby.touches)]
        clear(touch)
        touch.pair, touch.contact, touch.acting = row, number, acting
    return acting != 0


@inline
def _try_impacts(sim: Sim, region: Region, nearby: Region, slowest: float) -> bool:
    precise, system = sim.precise, sim.precise.system
    for touch in region.touches:
        if _is_struck(sim, touch):
            support, impulse = _on_support(
                sim, sim.contacts[touch.contact], touch.push, touch.moment
            )
            body = system.bodies[precise.strides[support].slot]
            body.free = body.velocity = body.free + impulse * body.inverse_mass
    solve_roughly(system, sim.control, 0.2 * slowest)
    holds, loose, stirred = True, sim.may_stir, sim.stirred.count
    for row in nearby.bodies:
        stride = precise.strides[row]
        if largest(system.bodies[stride.slot].velocity * Trio(1.0, 1.0, stride.reach)) > slowest:
            sim.stirred[append(sim.stirred)] = row
            holds, loose = False, loose and sim.islands[row].lossy_contacts <= 1
    if not loose:  # They do not just lie on the crowd, but are part of it.
        sim.stirred.count = stirred
    return holds
