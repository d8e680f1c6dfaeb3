"""Meets all rows at once, to rounding, whatever the mass ratios.

Each round runs Newton's method with stiff rows, then takes the impulses as the next guess, which
removes what the rows yielded: the augmented Lagrangian (Hestenes 1969). Where rows are redundant,
as at a dead centre, it finds the impulses of least norm. The same rounds settle friction.
"""

import math

from gustlab._kernels.constants import NONE, STILL_SPEED
from gustlab._kernels.control import Control
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lcp.friction import limit_friction, reclassify_friction, switch_friction
from gustlab._kernels.lcp.newton import minimise
from gustlab._kernels.lcp.state import ACTIVE, AT_HIGH, AT_LOW, Row, System, rate_of
from gustlab._kernels.vectors import clamp

_STIFFNESS = 1e5  # times the total mass: a round leaves about 1e-5 of the error
_ROUGH_STIFFNESS = 10.0  # Softer rows take far fewer Newton steps to find their states.
_MOST_STIFFNESS = 1e11  # times a row's own mass: beyond it, rounding would hide that mass
# Where statics leaves a choice, rows share a load by their stiffness. So free bodies rub on each
# other only as far as they must: a crate that pushes another along the floor does not also lift it.
_RELUCTANCE = 1e-3
_TOLERANCE = 1e-7  # m/s, and as a share of the rates: a hundredth of `STILL_SPEED`
_FINE = 1e-3  # of the tolerance, for errors that could add up from solve to solve
_FRICTION_WEIGHT = 0.02  # Friction limits converge slowly, and never add energy.
_BOLD_ROUNDS = 4  # In later ones, friction limits that may be cycling move only by...
_CAUTIOUS_SHARE = 0.6  # which leaves a fifth of a swing between two values in each round
_PATIENT_ROUNDS = 10  # Later ones accept twice the error each...
_MOST_ROUNDS = 26  # so the last accepts 2¹⁵ times the tolerance, or 3 mm/s.


@kernel
def solve(system: System, control: Control) -> bool:
    """Solve rows that have just been loaded, from the bodies' `velocity`. False if impossible."""
    _prepare(system, _STIFFNESS)
    return _try_guesses(system) or solve_again(system, control)


@inline
def solve_roughly(system: System, control: Control, error: float) -> None:
    """Get the velocities to within about this error, in m/s, or as near to it as they come."""
    _prepare(system, _ROUGH_STIFFNESS)
    system.tolerance = max(system.tolerance, _FRICTION_WEIGHT * error)
    solve_again(system, control)


@kernel
def solve_again(system: System, control: Control) -> bool:
    """Go on from the last answer, after a small change of targets or free velocities."""
    if not system.jammed:
        if _run_rounds(system, control):
            return True
        if not system.rough:
            return False
        _start_jam(system)
    return _run_rounds(system, control)


@kernel
def _run_rounds(system: System, control: Control) -> bool:
    tolerance, rows = system.tolerance, system.rows
    for number in range(_MOST_ROUNDS):
        step = minimise(system, control)
        if not step < math.inf:
            return False
        error = max(_renew_guesses(system), step * system.rounding / _FINE)
        switched = False
        if system.rough:
            share = 1.0 if number < _BOLD_ROUNDS or system.jammed else _CAUTIOUS_SHARE
            may_rise = not system.jammed or number == 0
            error = max(error, _FRICTION_WEIGHT * limit_friction(rows, share, may_rise))
            switched = error < tolerance and not system.jammed and switch_friction(rows)
        if error < tolerance and not switched:
            return True
        if number >= _PATIENT_ROUNDS or system.jammed:
            tolerance *= 2.0
        if system.rough and reclassify_friction(rows):
            system.factorised = False
    return False


@kernel
def _start_jam(system: System) -> None:
    """In a wedge, friction and normal force can raise each other without end (Painlevé's paradox).

    So start over, with friction limits that come from the frictionless answer and then only fall.
    That always settles, and friction still only takes energy.
    """
    system.jammed, system.factorised = True, False
    for body in system.bodies:
        body.velocity = body.free
    for row in system.rows:
        row.rate = rate_of(system, system.terms, row.first, row.end)
        row.guess = row.guess if row.soft else 0.0
        if row.normal != NONE:
            row.low, row.high = 0.0, 0.0
        row.state = ACTIVE if row.low < row.high else AT_LOW


@inline
def _renew_guesses(system: System) -> float:
    """Take the impulses as the next guesses, and return the most that a row yielded, in m/s."""
    error = 0.0
    for row in system.rows:
        if not row.soft:
            error = max(error, abs(row.impulse - row.guess) / row.stiffness)
            row.guess = row.impulse
    return error


@kernel
def _prepare(system: System, stiffness: float) -> None:
    """Choose each row's stiffness, first guess and likely state."""
    total_mass, fastest, stiffest, cold = 0.0, 0.0, 0.0, True
    system.laid_out, system.factorised, system.jammed, system.rough = False, False, False, False
    for body in system.bodies:
        total_mass += body.mass.x
    for row in system.rows:
        row.rate = rate_of(system, system.terms, row.first, row.end)
        fastest = max(fastest, abs(row.rate))
        cold &= row.guess == 0.0 or row.soft
        if not row.soft:
            row.stiffness = total_mass * max(stiffness * _willingness(system, row), 1.0)
        row.stiffness = min(row.stiffness, _MOST_STIFFNESS * row.mass)
        stiffest = max(stiffest, row.stiffness / row.mass)
        if row.normal != NONE:
            system.rough = True
        elif not row.soft:
            row.guess = row.guess or row.mass * (row.target - row.rate)
            row.guess = clamp(row.guess, row.low, row.high)
        row.impulse = clamp(row.guess, row.low, row.high) if row.normal == NONE else row.guess
    system.tolerance, system.rounding = _TOLERANCE * (1.0 + fastest), stiffest * 2.0**-53
    if system.rough:
        limit_friction(system.rows, 1.0, True)
    for row in system.rows:
        _guess_state(row, cold)


@inline
def _willingness(system: System, row: Row) -> float:
    if row.normal == NONE:
        return 1.0
    return _RELUCTANCE if system.terms[row.first].slot and system.terms[row.end - 1].slot else 1.0


@inline
def _guess_state(row: Row, cold: bool) -> None:
    if row.normal != NONE and row.slip:
        row.guess = row.low if row.slip > 0.0 else row.high
    row.state = AT_LOW if row.guess <= row.low else AT_HIGH if row.guess >= row.high else ACTIVE
    # Otherwise a load would find its way through a stack or a rope one row at a time.
    closed = (row.rate - row.target) * row.state > -STILL_SPEED
    if cold and closed and row.low < row.high and row.normal == NONE:
        row.state = ACTIVE


@kernel
def _try_guesses(system: System) -> bool:
    """If the guesses meet every row, as for what rests or for a single row, they are the answer."""
    bodies, terms = system.bodies, system.terms
    for body in bodies:
        body.change = body.velocity
        body.velocity = body.free
    for row in system.rows:
        row.impulse = clamp(row.guess, row.low, row.high)
        for number in range(row.first, row.end):
            body = bodies[terms[number].slot]
            body.velocity += terms[number].jacobian * body.inverse_mass * row.impulse
    for row in system.rows:
        if row.low < row.high and not _is_met(system, row):
            for body in bodies:
                body.velocity = body.change
            return False
    for row in system.rows:
        row.rate = rate_of(system, terms, row.first, row.end)
    return not (system.rough and switch_friction(system.rows))


@inline
def _is_met(system: System, row: Row) -> bool:
    excess = rate_of(system, system.terms, row.first, row.end) - row.target
    if (row.impulse == row.low and excess > 0.0) or (row.impulse == row.high and excess < 0.0):
        return not row.soft
    return abs(excess) < _FINE * system.tolerance
