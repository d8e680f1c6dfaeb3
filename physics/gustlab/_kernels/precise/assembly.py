"""From a region to the direct solver's problem, and from its impulses back to the region."""

import math

from gustlab._kernels.constants import FIRST_BODY, NONE, STEP, STILL_SPEED, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import tally
from gustlab._kernels.joints.kinds import add_joint_rows
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.lcp.state import Row, System, rate_of
from gustlab._kernels.mass_flow import inverse_inertia_at, mass_at
from gustlab._kernels.movers import carry_all, stretch_movers
from gustlab._kernels.precise.contact_rows import (
    GAP,
    ROLL,
    SLIP,
    add_point_rows,
    point_at,
    rim_of,
    role_of,
    touch_of,
)
from gustlab._kernels.rows import FRICTION, ONE_SIDED, RIGID, Constraint, Constraints
from gustlab._kernels.schedule import set_clock
from gustlab._kernels.scratch.precise import Precise, Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.state import run_time
from gustlab._kernels.strides import lever, start_stride, stretch
from gustlab._kernels.vectors import inner, linear, trio

INSTANT = 1e-8
"""s: over so short a stride, the change of a Jacobian gives its rate of change."""
UNREACHABLE = 1e30
"""m/s: as a target, it keeps a row's impulse at its limit."""


@kernel
def assemble(sim: Sim, region: Region) -> None:
    """Give the region solver bodies at its present velocities, and write its rows into `start`."""
    precise, time = sim.precise, sim.motions[region.bodies[0]].clock
    carry_all(sim, time)
    set_clock(sim.clock, run_time(sim.environment, time), time >= STEP or sim.clock.reading)
    _start_strides(sim, region)
    precise.start.actual = True
    write_rows(sim, region, precise.start)
    for row in precise.start.rows:
        row.rate = rate_of(precise.system, precise.start.terms, row.first, row.end) + row.carried


@inline
def _start_strides(sim: Sim, region: Region) -> None:
    strides, system = sim.precise.strides, sim.precise.system
    if sim.mutual:
        for row in range(FIRST_BODY, sim.bodies.count):
            _start_immovable(sim, row)
            motion = sim.motions[row]
            if motion.piled and not sim.clock.reading:  # It pulls from halfway along its move.
                strides[row].position += motion.pose.velocity * (0.5 * (STEP - motion.clock))
    for number in region.joints:
        for end in range(sim.joints[number].first, sim.joints[number].last + 1):
            _start_immovable(sim, sim.ends[end].body)
    for touch in region.touches:
        _start_immovable(sim, sim.contacts[touch.contact].a)
        _start_immovable(sim, sim.contacts[touch.contact].b)
    resize(system.bodies, region.bodies.count + 1)
    clear(system.bodies[0])
    for number in range(region.bodies.count):
        row, slot = region.bodies[number], region.bodies.count - number
        body, solver_body = sim.bodies[row], system.bodies[slot]
        start_stride(strides[row], body, sim.motions[row].pose, slot)
        solver_body.mass = Trio(body.mass, body.mass, 1.0 / body.inverse_inertia)
        solver_body.inverse_mass = Trio(body.inverse_mass, body.inverse_mass, body.inverse_inertia)
        solver_body.free = solver_body.velocity = strides[row].velocity
    if region.has_forces:
        weigh(sim, region)
    _find_levers(sim, region)


@kernel
def weigh(sim: Sim, region: Region) -> None:
    """Give each body that loses mass what it has halfway through the clock's strides."""
    precise, time = sim.precise, sim.clock.start + 0.5 * sim.clock.duration
    for number in range(region.bodies.count if sim.any_flow else 0):
        row = region.bodies[number]
        if sim.motions[row].forced:
            body, stride, mass = sim.bodies[row], precise.strides[row], mass_at(sim, row, time)
            solver_body, turning = (
                precise.system.bodies[stride.slot],
                inverse_inertia_at(body, mass),
            )
            solver_body.mass, stride.mass = Trio(mass, mass, 1.0 / turning), mass
            solver_body.inverse_mass = Trio(1.0 / mass, 1.0 / mass, turning)
            steady = sim.environment.wind + body.force + body.push
            precise.plans[row].drive = trio(
                sim.environment.gravity + steady / mass, body.torque * turning
            )


@inline
def _start_immovable(sim: Sim, row: int) -> None:
    if sim.bounds[row].fixed or sim.motions[row].piled:
        start_stride(sim.precise.strides[row], sim.bodies[row], sim.motions[row].pose, 0)


@inline
def _find_levers(sim: Sim, region: Region) -> None:
    strides = sim.precise.strides
    for number in region.joints:
        for row in range(sim.joints[number].first, sim.joints[number].last + 1):
            end = sim.ends[row]
            if end.anchor.x != 0.0 or end.anchor.y != 0.0 or sim.joints[number].levers:
                lever(strides[end.body], sim.motions[end.body].pose)
    for touch in region.touches:
        if touch.acting:
            for row in (sim.contacts[touch.contact].a, sim.contacts[touch.contact].b):
                strides[row].levered |= not is_round(sim.motions[row].pose)


@kernel
def write_rows(sim: Sim, region: Region, out: Constraints) -> None:
    """The rows of the region's joints, and then of its acting points, for the present strides."""
    out.rows.count, out.terms.count = 0, 0
    for number in region.joints:
        joint, first = sim.joints[number], out.rows.count
        add_joint_rows(out, sim.precise.strides, joint, sim.ends, sim.clock)
        for row in range(first, out.rows.count if sim.ends[joint.first].stalled else 0):
            _stall(out.rows[row])
    region.joint_rows = out.rows.count
    for number in range(region.touches.count):
        touch = region.touches[number]
        for point in range(2):
            if touch.acting >> point & 1:
                add_point_rows(sim, out, sim.contacts[touch.contact], number, point)


@inline
def _stall(row: Constraint) -> None:
    """It stays as it is. So does a rope that is being wound in: it would take up any slack."""
    if row.law == ONE_SIDED and row.error <= TOUCH and row.carried < 0.0:
        row.law, row.least = RIGID, -math.inf
    if row.law <= ONE_SIDED:
        row.carried = 0.0


@kernel
def stretch_strides(precise: Precise, region: Region, duration: float) -> None:
    for row in region.bodies:
        stride = precise.strides[row]
        stretch(stride, precise.system.bodies[stride.slot].velocity, duration)


@inline
def write_mean_rows(sim: Sim, region: Region, duration: float) -> None:
    """Write the rows into `mean`, for strides at the solver bodies' velocities."""
    sim.clock.duration = duration
    stretch_strides(sim.precise, region, duration)
    if sim.movers.count:
        stretch_movers(sim)
    write_rows(sim, region, sim.precise.mean)


@inline
def mean_rate_of(precise: Precise, number: int) -> float:
    """Of a row, over the strides for which `mean` was written."""
    row = precise.mean.rows[number]
    return rate_of(precise.system, precise.mean.terms, row.first, row.end) + row.carried


@kernel
def load_terms(system: System, constraints: Constraints) -> None:
    resize(system.rows, constraints.rows.count)
    resize(system.terms, constraints.terms.count)
    for number in range(constraints.terms.count):
        system.terms[number] = constraints.terms[number]


@kernel
def load_row(system: System, constraint: Constraint, number: int) -> Row:
    """The solver's row for a constraint. It is idle until it is given limits."""
    row, inverse_mass = system.rows[number], 0.0
    clear(row)
    row.first, row.end, row.normal = constraint.first, constraint.end, NONE
    for place in range(row.first, row.end):
        term = system.terms[place]
        inverse_mass += inner(term.jacobian * system.bodies[term.slot].inverse_mass, term.jacobian)
    row.mass = 1.0 / inverse_mass if inverse_mass > 0.0 else 1.0
    return row


@inline
def is_open(region: Region, constraint: Constraint, number: int) -> bool:
    """Whether it is a joint's one-sided row with room to move, such as a slack rope."""
    return constraint.law == ONE_SIDED and constraint.error > TOUCH and number < region.joint_rows


@inline
def make_rigid(row: Row, constraint: Constraint) -> None:
    row.low, row.high = constraint.least, constraint.most


@inline
def make_friction(row: Row, constraint: Constraint) -> None:
    sliding = abs(constraint.rate) > STILL_SPEED
    row.normal, row.kinetic, row.static = constraint.normal, constraint.kinetic, constraint.static
    row.slip = math.copysign(1.0, constraint.rate) if sliding else 0.0
    row.coefficient = row.kinetic if sliding else row.static


@kernel
def load_impact(precise: Precise, region: Region, terms: Constraints) -> None:
    """Only rigid rows and sliding friction act in an instant: other forces are finite."""
    start, system = precise.start, precise.system
    load_terms(system, terms)
    for number in range(start.rows.count):
        constraint = start.rows[number]
        row = load_row(system, constraint, number)
        row.target = -constraint.carried
        if constraint.law == FRICTION and role_of(constraint.source) != ROLL:
            make_friction(row, constraint)
            row.slip = 0.0  # An impact has no before and after in which a slip could reverse.
        elif constraint.law <= ONE_SIDED and not is_open(region, constraint, number):
            make_rigid(row, constraint)


@inline
def contact_at(sim: Sim, region: Region, source: int) -> Contact:
    return sim.contacts[region.touches[touch_of(source)].contact]


@kernel
def latest_force(sim: Sim, region: Region, number: int) -> float:
    """What this row bore in the last substep, which is the first guess of the next."""
    source = sim.precise.start.rows[number].source
    if number < region.joint_rows:
        return sim.precise.loads[source]
    contact = contact_at(sim, region, source)
    if role_of(source) == GAP:
        return point_at(contact, source).normal_force
    if role_of(source) == SLIP:
        return point_at(contact, source).friction_force
    return contact.rolling_torque / rim_of(sim, contact)


@kernel
def keep_forces(sim: Sim, region: Region, duration: float) -> None:
    """Keep the solver's impulses as the forces that act for `duration`."""
    precise = sim.precise
    for number in range(precise.system.rows.count):
        source = precise.start.rows[number].source
        force = precise.system.rows[number].impulse / duration
        if number < region.joint_rows:
            precise.loads[source] = force
            continue
        contact = contact_at(sim, region, source)
        if role_of(source) == GAP:
            point_at(contact, source).normal_force = force
        elif role_of(source) == SLIP:
            point_at(contact, source).friction_force = force
        else:
            contact.rolling_torque = force * rim_of(sim, contact)


@kernel
def tally_impulses(sim: Sim, region: Region, times: float) -> None:
    """Add the solver's impulses, spread over a step, to the readings of joints and contacts."""
    system = sim.precise.system
    for number in range(system.rows.count):
        row, source = system.rows[number], sim.precise.start.rows[number].source
        impulse = row.impulse * times
        if number < region.joint_rows:
            for place in range(row.first, row.end):
                term = system.terms[place]
                sim.ends[term.attachment].force += linear(term.jacobian) * (impulse / STEP)
        elif role_of(source) <= SLIP:
            contact = contact_at(sim, region, source)
            normal = impulse if role_of(source) == GAP else 0.0
            tally(contact, point_at(contact, source), normal, impulse - normal)
