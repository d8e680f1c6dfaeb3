"""The velocities with which a substep ends.

The midpoint rule meets the rows in the mean, and leaves a small speed along them that changes
sides in every substep. Projecting it out keeps the momenta, but takes its energy, which belongs
to the true motion. So that is given back, by scaling the motion (Hairer, Lubich and Wanner 2006,
IV.4): all of it, or in a free region only that of the bodies against each other.
"""

import math

from gustlab._kernels.constants import STILL_SPEED
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.lcp.direct import solve
from gustlab._kernels.lcp.state import ACTIVE
from gustlab._kernels.movers import complete_movers
from gustlab._kernels.precise.assembly import load_row, load_terms, write_rows
from gustlab._kernels.precise.heat import book_impulses
from gustlab._kernels.rows import ONE_SIDED, RIGID, Stride
from gustlab._kernels.schedule import set_clock
from gustlab._kernels.scratch.precise import Precise, Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.strides import complete
from gustlab._kernels.vectors import cross, dot, inner, linear, perp, trio


@kernel
def project_velocities(sim: Sim, region: Region) -> bool:
    """Turn the solver bodies' mean velocities into final ones. True if that took impulses."""
    precise, system = sim.precise, sim.precise.system
    for number in region.bodies:
        stride = precise.strides[number]
        body, inverse = system.bodies[stride.slot], 1.0 / stride.mass
        body.free = body.velocity = body.velocity * 2.0 - stride.start_velocity
        body.mass = Trio(stride.mass, stride.mass, body.mass.z)
        body.inverse_mass = Trio(inverse, inverse, body.inverse_mass.z)
        complete(stride)
    set_clock(sim.clock, sim.clock.start + sim.clock.duration, True)
    complete_movers(sim)
    rigid = False
    for row in system.rows:
        rigid |= row.state == ACTIVE and not row.soft
    if not rigid:
        return False

    write_rows(sim, region, precise.mean)
    load_terms(system, precise.mean)
    conservative, anchored = True, False
    for number in range(system.rows.count):
        constraint, row = precise.start.rows[number], system.rows[number]
        active = row.state == ACTIVE and row.low < row.high and not row.soft
        active &= constraint.law != ONE_SIDED or row.impulse > 0.0
        for term in range(row.first, row.end):
            anchored |= system.terms[term].slot == 0 and (active or row.impulse != 0.0)
        load_row(system, constraint, number)
        if active:
            carried = precise.mean.rows[number].carried
            row.target, row.low, row.high = -carried, -math.inf, math.inf
            # A motor does work here, and the end of a small hop is a true loss.
            placed = constraint.law == RIGID or constraint.law == ONE_SIDED
            hopping = placed and abs(constraint.rate) > STILL_SPEED
            conservative &= carried == 0.0 and not hopping
    if not solve(system, sim.control):
        for body in system.bodies:
            body.velocity = body.free
        return False
    if conservative:
        _restore_energy(precise, region, anchored)
    elif not region.in_pile:
        book_impulses(precise, region, precise.mean, precise.plans[region.bodies[0]].substep)
    return True


@kernel
def _restore_energy(precise: Precise, region: Region, anchored: bool) -> None:
    centre, common = Vec(0.0, 0.0), Trio(0.0, 0.0, 0.0)
    if not anchored:
        centre, common = _rigid_motion(precise, region)
    lost, own = 0.0, 0.0  # twice the energies
    for number in region.bodies:
        body = precise.system.bodies[precise.strides[number].slot]
        lost += inner((body.free - body.velocity) * body.mass, body.free + body.velocity)
        body.change = body.velocity - _carried(precise.strides[number], centre, common)
        own += inner(body.change * body.mass, body.change)
    if abs(lost) < own:
        gain = math.sqrt(1.0 + lost / own) - 1.0
        for number in region.bodies:
            body = precise.system.bodies[precise.strides[number].slot]
            body.velocity += body.change * gain


@inline
def _carried(stride: Stride, centre: Vec, common: Trio) -> Trio:
    return common + trio(perp(stride.position - centre) * common.z, 0.0)


@inline
def _rigid_motion(precise: Precise, region: Region) -> tuple[Vec, Trio]:
    """The centre of mass, and the velocity and spin that one body with these momenta would have."""
    origin = precise.strides[region.bodies[0]].position
    mass, inertia, turning = 0.0, 0.0, 0.0
    moment, momentum = Vec(0.0, 0.0), Vec(0.0, 0.0)
    for number in region.bodies:
        stride = precise.strides[number]
        body, offset = precise.system.bodies[stride.slot], stride.position - origin
        own = body.velocity * body.mass
        mass, inertia = (
            mass + stride.mass,
            inertia + stride.mass * dot(offset, offset) + body.mass.z,
        )
        moment, momentum = moment + offset * stride.mass, momentum + linear(own)
        turning += cross(offset, linear(own)) + own.z
    centre = moment / mass
    spin = (turning - cross(centre, momentum)) / (inertia - dot(centre, moment))
    return origin + centre, trio(momentum / mass, spin)
