"""The quantities that people graph, read after each step with no return to Python."""

import math

from gustlab._kernels import probe_state as q
from gustlab._kernels.constants import FIRST_BODY, GROUND, NONE, STEP
from gustlab._kernels.forces.state import AIR, Force
from gustlab._kernels.gas import is_gas, pressure
from gustlab._kernels.joints.state import HAND, Attachment
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body
from gustlab._kernels.survey import measure
from gustlab._kernels.vectors import axis_of, cross, dot, linear, norm, rotate


@kernel
def sample(sim: Sim) -> None:
    """Add a value for each probe. If that is broken off it adds none, and can be done again."""
    recording, needs_readings = sim.recording, False
    for probe in recording.probes:
        needs_readings |= probe.quantity >= q.DRAG and probe.subject != q.SPAN
    if needs_readings and sim.joints.count + sim.forces.count > 0:
        measure(sim)
    place = recording.samples.count
    resize(recording.samples, place + recording.probes.count)
    for probe in recording.probes:
        value = math.nan
        if probe.subject == q.BODY:
            origin = _centre_of_mass(sim) if probe.origin == NONE else sim.bodies[probe.origin]
            value = _of_body(sim, probe.row, probe.quantity, origin)
        elif probe.subject == q.JOINT:
            value = _of_joint(sim, probe.row, probe.quantity)
        elif probe.subject == q.SPAN:
            value = _tension(sim, probe.row, probe.quantity)
        elif probe.subject == q.SYSTEM:
            value = _of_system(sim, probe.quantity)
        if probe.zero.x != 0.0 or probe.zero.y != 0.0:
            value += _free_mass(sim, probe) * dot(sim.environment.gravity, probe.zero)
        recording.samples[place], place = value, place + 1
    recording.due, recording.collisions_seen = False, sim.collisions.count


@inline
def _free_mass(sim: Sim, probe: q.Probe) -> float:
    mass = 0.0
    for row in range(probe.row, probe.row + 1 if probe.subject == q.BODY else sim.bodies.count):
        mass += 0.0 if sim.bodies[row].fixed else sim.bodies[row].mass
    return mass


@kernel
def _centre_of_mass(sim: Sim) -> Body:
    centre = sim.recording.centre
    clear(centre)
    for row in range(FIRST_BODY, sim.bodies.count):
        body = sim.bodies[row]
        if not body.fixed:
            centre.mass += body.mass
            share = body.mass / centre.mass
            centre.position += (body.position - centre.position) * share
            centre.velocity += (body.velocity - centre.velocity) * share
            centre.acceleration += (body.acceleration - centre.acceleration) * share
    return centre


@kernel
def _of_body(sim: Sim, row: int, quantity: int, origin: Body) -> float:
    body = sim.bodies[row]
    mass = 0.0 if body.fixed else body.mass
    if quantity <= q.TORQUE:
        return _of_motion(body, origin, quantity)
    if quantity == q.ANGULAR_MOMENTUM and not body.fixed:
        orbital = cross(body.position - origin.position, body.velocity - origin.velocity)
        return mass * orbital + body.spin / body.inverse_inertia
    if quantity == q.LOAD:
        touching = _force(sim, row, q.NORMAL) + _force(sim, row, q.FRICTION)
        return norm(touching + _force(sim, row, q.TENSION))
    if quantity <= q.MOMENTUM:
        return mass * _part(body.velocity - origin.velocity, quantity - q.PX)
    if quantity == q.NET_FORCE:
        return mass * norm(body.acceleration)
    if quantity == q.HITS:
        return _hits(sim, body.serial)
    if q.WEIGHT <= quantity <= q.APPLIED:
        return norm(_force(sim, row, quantity))
    return 0.0 if body.fixed else _energy(sim, row, quantity)


@inline
def _of_motion(body: Body, origin: Body, quantity: int) -> float:
    offset, velocity = body.position - origin.position, body.velocity - origin.velocity
    if quantity <= q.ANGLE:
        return body.angle if quantity == q.ANGLE else _part(offset, quantity - q.X)
    if quantity <= q.SPIN:
        return body.spin if quantity == q.SPIN else _part(velocity, quantity - q.VX)
    if quantity <= q.ACCELERATION:
        return _part(body.acceleration - origin.acceleration, quantity - q.AX)
    if quantity <= q.TRAVELLED:
        return norm(offset) if quantity == q.DISTANCE else body.travelled
    return 0.0 if body.fixed else body.spin_acceleration / body.inverse_inertia


@inline
def _part(vector: Vec, number: int) -> float:
    """x, y or the size."""
    return vector.x if number == 0 else vector.y if number == 1 else norm(vector)


@kernel
def _energy(sim: Sim, row: int, quantity: int) -> float:
    """Of a free body."""
    body, value = sim.bodies[row], 0.0
    spin_momentum = body.spin / body.inverse_inertia
    if quantity != q.POTENTIAL:
        value += 0.5 * (body.mass * dot(body.velocity, body.velocity) + spin_momentum * body.spin)
    if quantity != q.KINETIC:
        value -= body.mass * dot(sim.environment.gravity, body.position)
        for force in sim.forces:
            if force.body == GROUND:
                value += sim.force_readings[force.reading + row].potential
    return value


@inline
def _hits(sim: Sim, serial: int) -> float:
    count = 0.0
    for row in range(sim.recording.collisions_seen, sim.collisions.count):
        count += sim.collisions[row].a == serial or sim.collisions[row].b == serial
    return count


@kernel
def _force(sim: Sim, row: int, kind: int) -> Vec:
    """The sum of a body's forces of one kind, as in its free-body diagram."""
    body, total = sim.bodies[row], Vec(0.0, 0.0)
    if kind == q.WEIGHT or kind == q.WIND:
        pull = sim.environment.gravity * body.mass if kind == q.WEIGHT else sim.environment.wind
        return total if body.fixed else pull
    if kind <= q.FRICTION:
        for contact in sim.cache:
            impulse = contact.normal_impulse if kind == q.NORMAL else contact.friction_impulse
            total += impulse * (((contact.b == row) * 1.0 - (contact.a == row) * 1.0) / STEP)
        return total
    for joint in sim.joints:
        for end in range(joint.first, joint.last + 1):
            own = q.APPLIED if joint.type == HAND else q.TENSION
            if sim.attachments[end].body == row and kind == own:
                total += sim.attachments[end].force
    for force in sim.forces:
        if kind == (q.DRAG if force.type == AIR else q.APPLIED) and _acts_on(force, row):
            total += linear(sim.force_readings[force.reading + row - force.body].force)
    return total + body.applied if kind == q.APPLIED and not body.fixed else total


@inline
def _acts_on(force: Force, row: int) -> bool:
    return force.body in (row, GROUND)


@inline
def _of_joint(sim: Sim, row: int, quantity: int) -> float:
    joint = sim.joints[row]
    start = sim.attachments[joint.first]
    span = _place(sim, start) - _place(sim, sim.attachments[joint.last])
    if quantity == q.ANGLE:
        return math.atan2(span.x, -span.y)
    if quantity == q.SPRING:
        return sim.joint_readings[row].energy
    if quantity <= q.FORCE_SIZE:
        pushes = quantity == q.FORCE and dot(span, start.force) > 0.0
        return -norm(start.force) if pushes else norm(start.force)
    reading, is_straight = sim.joint_readings[row], joint.last == joint.first + 1
    length = norm(span) if is_straight and start.radius == 0.0 else reading.length - reading.error
    return length if quantity == q.LENGTH else length - reading.length


@inline
def _tension(sim: Sim, row: int, span: int) -> float:
    """A span pulls with the sum of the forces on the stops before it."""
    pull, first = Vec(0.0, 0.0), sim.joints[row].first
    for stop in range(first, first + span):
        pull += sim.attachments[stop].force
    return norm(pull)


@kernel
def _place(sim: Sim, end: Attachment) -> Vec:
    body = sim.bodies[end.body]
    return body.position + rotate(end.anchor, axis_of(body.angle))


@inline
def _of_system(sim: Sim, quantity: int) -> float:
    """Of the free bodies: x, y, vx and vy are their centre of mass's, and a speed their mean."""
    if quantity == q.HEAT or quantity == q.PRESSURE:
        return sim.environment.heat if quantity == q.HEAT else pressure(sim)
    total, weights, momentum = 0.0, 0.0, Vec(0.0, 0.0)
    for row in range(FIRST_BODY, sim.bodies.count):
        body = sim.bodies[row]
        if quantity == q.MEAN_KINETIC:
            if is_gas(body):
                total, weights = total + _energy(sim, row, q.KINETIC), weights + 1.0
        elif not body.fixed and quantity != q.SPRING:
            weight = body.mass if quantity <= q.VY else 1.0
            total += weight * _of_body(sim, row, quantity, sim.bodies[GROUND])
            weights += weight
            momentum += body.velocity * body.mass
    if quantity >= q.TOTAL:
        for row in range(sim.joints.count):
            total += sim.joint_readings[row].energy
    if quantity == q.MOMENTUM:
        return norm(momentum)
    return total / weights if quantity <= q.SPEED or quantity == q.MEAN_KINETIC else total
