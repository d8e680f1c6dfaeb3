"""The integrator: the energy–momentum midpoint rule (Gonzalez 1999; Betsch and Steinmann 2002).

Over a substep h each body moves at its mean velocity u = (v₀ + v₁)/2, and

    M·(u - v₀) = ½h·(F + Jᵀ·λ),    J·u = 0 for each rigid row,

with F and J the discrete gradients for that very move. So rigid rows do no work, a potential does
exactly its due, and a constant force gives the exact parabola. As F and J depend on u, the direct
solver keeps those of a first guess, and what they miss is added to its right-hand side until
nothing changes (the simplified Newton method).
"""

import math

from gustlab._kernels.constants import SLOP, STILL_SPEED
from gustlab._kernels.forcing import sum_forces
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.lcp.direct import solve, solve_again
from gustlab._kernels.lcp.state import Row
from gustlab._kernels.precise.assembly import (
    UNREACHABLE,
    is_open,
    latest_force,
    load_row,
    load_terms,
    make_friction,
    make_rigid,
    stretch_strides,
    weigh,
    write_mean_rows,
)
from gustlab._kernels.rows import DRIVE, ELASTIC, FRICTION, Constraint
from gustlab._kernels.scratch.precise import Precise, Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import inner, largest, linear, trio

_TOLERANCE = 1e-7  # of the speeds. The solve that follows leaves about `PHASE`² of that.
_ROUNDING = 1e-5  # of the direct solver's tolerance: nothing is left to solve for
_QUICK_ITERATIONS = 4  # Each gains a factor of `PHASE` or better, so these reach 1e-6.
_MOST_ITERATIONS = 12  # If three times as many do not do, a shorter substep is the quicker way.
_WEAK = 1e-3  # of a row's mass. So weak a spring converges as fast outside the matrix as in it.


@kernel
def integrate(sim: Sim, region: Region, substep: float, keep_slipping: bool) -> bool:
    """Leave the mean velocities in the solver bodies of an assembled region. False if not found.

    With `keep_slipping`, what slips goes on being braked even if that reverses the slip, which
    tells when it stops.
    """
    precise, system = sim.precise, sim.precise.system
    _guess_velocities(sim, region, substep)
    write_mean_rows(sim, region, substep)
    precise.pace = 0.0
    if region.has_forces:
        weigh(sim, region)
        sum_forces(sim, region.bodies, False)
        _add_resistances(precise, region, substep)
    load_terms(system, precise.mean)
    for number in range(precise.start.rows.count):
        constraint = precise.start.rows[number]
        row = load_row(system, constraint, number)
        if not is_open(region, constraint, number):
            row.guess = latest_force(sim, region, number) * (0.5 * substep)
            _apply_law(row, constraint, substep)
            if keep_slipping and is_slipping(constraint, substep):
                row.target = math.copysign(UNREACHABLE, -constraint.rate)
    _linearise(precise, region, substep)
    solved, before = solve(system, sim.control), math.inf
    for iteration in range(_MOST_ITERATIONS):
        if not solved:
            break
        write_mean_rows(sim, region, substep)
        if region.has_forces:
            precise.pace = sum_forces(sim, region.bodies, True)
        error, fastest = _linearise(precise, region, substep)
        if error <= _ROUNDING * system.tolerance:
            return True
        solved, before = error < before and solve_again(system, sim.control), 2.0 * error
        # The iteration cannot get finer than the direct solver's answers are.
        noise = system.tolerance * (iteration >= _QUICK_ITERATIONS)
        if solved and error <= _TOLERANCE * fastest + noise:
            stretch_strides(precise, region, substep)
            return True
    return False


@inline
def is_slipping(constraint: Constraint, substep: float) -> bool:
    """Whether friction or a motor is so far from its speed that it matters when it gets there."""
    rigid = constraint.law == FRICTION or (constraint.law == DRIVE and constraint.damping == 0.0)
    return rigid and abs(constraint.rate) * substep > 2.0 * SLOP


@inline
def _guess_velocities(sim: Sim, region: Region, substep: float) -> None:
    """Go on as in the last substep, unless that was too short to tell."""
    for row in region.bodies:
        motion, plan = sim.motions[row], sim.precise.plans[row]
        known = motion.bound and 4.0 * plan.substep > substep
        acceleration = trio(motion.acceleration, motion.spin_acceleration) * (0.5 * substep * known)
        body = sim.precise.system.bodies[sim.precise.strides[row].slot]
        body.velocity = trio(motion.pose.velocity, motion.pose.spin) + acceleration


@inline
def _add_resistances(precise: Precise, region: Region, substep: float) -> None:
    """A resistance acts on the iteration as so much more mass."""
    for row in region.bodies:
        stride, plan = precise.strides[row], precise.plans[row]
        body, added = precise.system.bodies[stride.slot], 0.5 * substep * stride.resistance
        plan.lag = added * _lateness(2.0 * added / stride.mass)
        mass = stride.mass + added + plan.lag
        body.mass = Trio(mass, mass, body.mass.z)
        body.inverse_mass = Trio(1.0 / mass, 1.0 / mass, body.inverse_mass.z)


@inline
def _lateness(decay: float) -> float:
    """How far from the mean rate towards the final one a damper acts, for its γ·h.

    At the mean, a stiff one would ring. This fits the exponential for a weak one, and is the
    backward Euler rule for a stiff one (exponential fitting: Liniger and Willoughby 1970).
    """
    return decay / (6.0 + decay)


@inline
def _apply_law(row: Row, constraint: Constraint, substep: float) -> None:
    """The row's impulse is that of half the substep, and its rate the mean one."""
    half = 0.5 * substep
    if constraint.law == ELASTIC:
        late = constraint.damping * _lateness(substep * constraint.damping / row.mass)
        row.soft = True
        row.guess = half * (late * constraint.rate - constraint.stiffness * constraint.error)
        slope = constraint.stiffness - constraint.softening
        row.stiffness = half * (half * slope + constraint.damping + late)
        one_way = constraint.least == 0.0 or constraint.most == 0.0
        if row.stiffness > (0.0 if one_way else _WEAK * row.mass):
            make_rigid(row, constraint)
    elif constraint.law == DRIVE:  # Like friction, it aims at the rate with which the substep ends.
        row.target = 0.5 * constraint.rate
        row.low, row.high = half * constraint.least, half * constraint.most
        if constraint.damping > 0.0:
            row.soft, row.guess, row.stiffness = True, 0.0, substep * constraint.damping
    elif constraint.law == FRICTION:
        row.target = 0.5 * constraint.rate
        make_friction(row, constraint)
    else:  # What rounding has left of the rate would otherwise change sides in every substep.
        row.target = 0.5 * constraint.rate if abs(constraint.rate) < STILL_SPEED else 0.0
        make_rigid(row, constraint)


@kernel
def _linearise(precise: Precise, region: Region, substep: float) -> tuple[float, float]:
    """Make up for what the solver's terms miss of `mean`. Gives that change and the top speed."""
    system = precise.system
    error, fastest, half = 0.0, 0.0, 0.5 * substep
    for body in system.bodies:
        body.change = Trio(0.0, 0.0, 0.0)
    for place in range(system.rows.count):
        row, carried = system.rows[place], precise.mean.rows[place].carried
        rate, bend = carried, -carried
        for number in range(row.first, row.end):
            term, true = system.terms[number], precise.mean.terms[number].jacobian
            body = system.bodies[term.slot]
            rate += inner(true, body.velocity)
            bend += inner(term.jacobian - true, body.velocity)
            body.change += (true - term.jacobian) * row.impulse
        if row.low < row.high:
            error = max(error, abs(bend - row.bend))
        elif row.soft:  # a weak spring
            impulse = row.guess - row.stiffness * rate
            error, row.low, row.high = (
                max(error, abs(impulse - row.low) / row.mass),
                impulse,
                impulse,
            )
        row.target, row.bend = row.target + (bend - row.bend), bend
    total = 0.0
    for number in region.bodies:
        stride, plan = precise.strides[number], precise.plans[number]
        body = system.bodies[stride.slot]
        free = stride.start_velocity + plan.drive * half
        if region.has_forces:
            added = linear(body.velocity - free) * (body.mass.x - stride.mass)
            added -= linear(body.velocity - stride.start_velocity) * plan.lag
            body.change += stride.force * half + trio(added, 0.0)
        free += body.change * body.inverse_mass
        at_rim = Trio(1.0, 1.0, stride.reach)
        error = max(error, largest((free - body.free) * at_rim))
        fastest = max(fastest, largest(body.velocity * at_rim))
        body.free, total = free, total + inner(free, body.velocity)
    return error if math.isfinite(total) else math.nan, fastest
