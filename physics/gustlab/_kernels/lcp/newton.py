"""Finds the velocities nearest to the free ones, given each row's present limits and guess.

A row answers an error with impulse = clamp(guess - stiffness·(rate - target)). The velocities
minimise a convex, piecewise quadratic energy, so Newton's method ends as soon as it knows which
rows are at their limits, whatever the masses.
"""

import math

from gustlab._kernels.control import Control, poll
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lcp.matrix import factorise, substitute
from gustlab._kernels.lcp.state import ACTIVE, AT_HIGH, AT_LOW, Row, System, rate_of
from gustlab._kernels.vectors import clamp, inner, largest

_BOLD_STEPS = 4  # taken whole, which is quick but may cycle; later ones must go downhill
_MOST_STEPS = 60  # Each changes a state, so this is for cycles that rounding makes.
_SETTLED = 1e-3  # of the tolerance: a step this short changes nothing
_ROUNDING = 2e-7  # of the tolerance: a hundred roundings of a rate, which change no row's state


@inline
def _trial(row: Row) -> float:
    return row.guess - row.stiffness * (row.rate - row.target)


@inline
def _active_range(system: System, row: Row) -> tuple[float, float]:
    """The trials for which it is active. Rounding alone does not take it out of its state.

    But friction with next to no load has limits so close that it would then never get between
    them, and would go from one to the other for ever.
    """
    slack = _ROUNDING * system.tolerance * row.stiffness
    slack = -slack if row.state == ACTIVE or row.high - row.low < 4.0 * slack else slack
    return row.low + slack, row.high - slack


@inline
def _impulse_in_state(row: Row) -> float:
    return _trial(row) if row.state == ACTIVE else row.low if row.state == AT_LOW else row.high


@kernel
def minimise(system: System, control: Control) -> float:
    """Returns the length of the last step, in m/s, or infinity if there is no end to them."""
    changed = True
    for step in range(_MOST_STEPS):
        if not system.factorised:
            factorise(system, control)
        _find_direction(system)
        # A search that stopped short and changed no state was stopped by rounding.
        length = _search_line(system, control) if step >= _BOLD_STEPS and changed else 1.0
        longest = 0.0
        for body in system.bodies:
            longest = max(longest, largest(body.change))
            body.velocity += body.change * length
        changed = _classify(system, step < _BOLD_STEPS - 1)
        system.factorised = not changed
        settled = longest < _SETTLED * system.tolerance
        if (not changed and length > 0.99) or (settled and (not changed or step >= _BOLD_STEPS)):
            return longest
    return math.inf


@inline
def _classify(system: System, bold: bool) -> bool:
    """Update each row's rate, impulse and state, and say whether any state changed."""
    changed = False
    for row in system.rows:
        row.rate = rate_of(system, system.terms, row.first, row.end)
        if row.low == row.high:
            changed |= row.state == ACTIVE
            row.state, row.impulse = AT_LOW if row.state == ACTIVE else row.state, row.low
            continue
        trial, (low, high) = _trial(row), _active_range(system, row)
        if low < trial < high:
            state = ACTIVE
        else:
            state = AT_LOW if trial < 0.5 * (row.low + row.high) else AT_HIGH
        if bold and state * row.state < 0:
            state = ACTIVE  # Friction that would reverse the slip has probably stopped it.
        changed |= state != row.state
        row.state, row.impulse = state, clamp(trial, row.low, row.high)
    return changed


@inline
def _find_direction(system: System) -> None:
    bodies, terms = system.bodies, system.terms
    for body in bodies:
        body.change = (body.free - body.velocity) * body.mass
    for row in system.rows:
        impulse = _impulse_in_state(row)
        for number in range(row.first, row.end):
            bodies[terms[number].slot].change += terms[number].jacobian * impulse
    substitute(system)


@kernel
def _search_line(system: System, control: Control) -> float:
    """How far along the direction the energy is least, walking from one kink to the next.

    It must see the rows as `_classify` does, or it could stop short with no state to change.
    """
    curvature, slope, terms = 0.0, 0.0, system.terms
    for body in system.bodies:
        curvature += inner(body.change * body.mass, body.change)
        slope += inner(body.change * body.mass, body.velocity - body.free)
    for row in system.rows:
        row.rate_change = 0.0
        for term in range(row.first, row.end):
            row.rate_change += inner(terms[term].jacobian, system.bodies[terms[term].slot].change)
        slope -= _impulse_in_state(row) * row.rate_change
    length = 0.0
    while slope < 0.0:
        poll(control, system.rows.count)
        steepness, kink = curvature, math.inf
        for row in system.rows:
            falling = row.stiffness * row.rate_change
            low, high = _active_range(system, row)
            if falling == 0.0 or row.low == row.high:
                continue
            one, other = (_trial(row) - low) / falling, (_trial(row) - high) / falling
            enters, leaves = min(one, other), max(one, other)
            if enters > length:
                kink = min(kink, enters)
            elif leaves > length:
                kink = min(kink, leaves)
                steepness += falling * row.rate_change
        if not length - slope / steepness > kink:
            return length - slope / steepness
        slope += steepness * (kink - length)
        length = kink
    return length
