"""Coulomb's law in the direct solver: limits that follow the normal impulses, round by round."""

from gustlab._kernels.constants import NONE, STILL_SPEED
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lcp.state import ACTIVE, AT_HIGH, AT_LOW, Row
from gustlab._kernels.vectors import clamp


@kernel
def limit_friction(rows: Table[Row], share: float, may_rise: bool) -> float:
    """Move the limits towards μ·normal impulse, and return the velocity change that may follow."""
    error = 0.0
    for row in rows:
        if row.normal != NONE:
            limit = row.coefficient * rows[row.normal].impulse
            limit = limit if may_rise else min(limit, row.high)
            if row.state != ACTIVE or abs(row.impulse) > limit:
                change = abs(limit - row.high) / row.mass
                # More friction can at most stop the slip that there is.
                stake = abs(row.rate - row.target) if limit > row.high else change
                error = max(error, min(change, stake))
            row.high = limit if share == 1.0 else row.high + share * (limit - row.high)
            row.low = -row.high
            row.guess = clamp(row.guess, row.low, row.high)
    return error


@inline
def reclassify_friction(rows: Table[Row]) -> bool:
    """Fit the friction rows' states to their new limits, and say if one is no longer active."""
    changed = False
    for row in rows:
        if row.normal != NONE and (row.state != ACTIVE or row.low == row.high):
            changed |= row.state == ACTIVE
            row.state = AT_LOW if row.guess < row.stiffness * (row.rate - row.target) else AT_HIGH
    return changed


@kernel
def switch_friction(rows: Table[Row]) -> bool:
    """A slip that has reversed tries static friction, and a point that breaks loose, kinetic."""
    switched = False
    for row in rows:
        slip = row.rate - row.target
        if row.normal == NONE or row.static == row.kinetic or abs(slip) < STILL_SPEED:
            continue
        if row.coefficient == row.static:
            # With no static value left to go back to, it cannot switch for ever.
            row.coefficient, row.static, switched = row.kinetic, row.kinetic, True
        elif slip * row.slip < 0.0:
            row.coefficient, switched = row.static, True
    if switched:
        limit_friction(rows, 1.0, True)
    return switched
