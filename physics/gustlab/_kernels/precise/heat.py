"""The heat that friction, brakes, dampers, drag and impacts make.

Each is a force times the rate at which it slips, so a region without them makes exactly none. It
is booked on the plan of a body that made it, and counts once the step is over (see `finish.py`).
"""

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lcp.state import rate_of
from gustlab._kernels.precise.assembly import mean_rate_of
from gustlab._kernels.rows import DRIVE, ELASTIC, FRICTION, Constraints
from gustlab._kernels.scratch.precise import Plan, Precise, Region
from gustlab._kernels.vectors import dot, inner, linear


@inline
def _plan_of(precise: Precise, region: Region, number: int) -> Plan:
    """Of one of a row's own bodies, with which the others would leave for a crowd."""
    row, terms = precise.system.rows[number], precise.system.terms
    slot = max(terms[row.first].slot, terms[row.end - 1].slot, 1)
    return precise.plans[region.bodies[region.bodies.count - slot]]


@kernel
def plan_heat(precise: Precise, region: Region, substep: float) -> None:
    """Of the substep that has just been integrated. Under constant forces the power is linear."""
    half = 0.5 * substep
    for body in region.bodies:
        stride, plan = precise.strides[body], precise.plans[body]
        plan.warming, plan.warming_rate = 0.0, 0.0
        if region.has_forces:
            velocity = linear(stride.velocity)
            late = plan.lag / half * dot(velocity - linear(stride.start_velocity), velocity)
            plan.warming_rate = (stride.warming + late) / half
    for number in range(precise.system.rows.count):
        row, force = precise.start.rows[number], precise.system.rows[number].impulse / half
        first, mean = 0.0, 0.0  # W, at the start and over the substep
        is_brake = row.law == DRIVE and row.carried == 0.0 and row.damping == 0.0
        if row.law == FRICTION or is_brake:
            first, mean = -force * row.rate, -force * mean_rate_of(precise, number)
        elif row.law == ELASTIC and row.damping > 0.0:
            rate = mean_rate_of(precise, number)
            elastic = -row.stiffness * row.error - (row.stiffness - row.softening) * half * rate
            if force != 0.0 or row.least < elastic < row.most:  # else the spring has let go
                mean = (elastic - force) * rate
        if region.in_pile:  # The pile counts all that its bodies lose, whatever took it.
            mean += force * (mean_rate_of(precise, number) - precise.mean.rows[number].carried)
        if first != 0.0 or mean != 0.0:
            plan = _plan_of(precise, region, number)
            plan.warming += first
            plan.warming_rate += (mean - first) / half


@inline
def book_heat(plan: Plan) -> None:
    """Of the substep that has just ended."""
    plan.heat += (plan.warming + 0.5 * plan.warming_rate * plan.elapsed) * plan.elapsed
    plan.warming, plan.warming_rate = 0.0, 0.0


@kernel
def book_impulses(precise: Precise, region: Region, rows: Constraints, substep: float) -> None:
    """Each of the solver's impulses works at the mean of its row's rates before and after.

    With a `substep`, they are those with which it ends, and count only as far as it is taken.
    """
    system = precise.system
    for number in range(system.rows.count):
        row, plan = system.rows[number], _plan_of(precise, region, number)
        rate = rate_of(system, system.terms, row.first, row.end)
        for place in range(row.first, row.end):
            term = system.terms[place]
            rate += inner(term.jacobian, system.bodies[term.slot].free)
        heat = -row.impulse * (0.5 * rate + rows.rows[number].carried)
        if substep:
            plan.warming += heat / substep
        else:
            plan.heat += heat
