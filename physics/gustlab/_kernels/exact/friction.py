"""Coulomb's law in the direct solver: limits that follow the normal impulses, round by round."""

from gustlab._kernels.constants import STILL_SPEED
from gustlab._kernels.exact.rows import (
    ACTIVE,
    AT_HIGH,
    AT_LOW,
    FRICTION,
)
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.exact import Row
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp


@inline
def reclassify_friction(sim: Sim) -> bool:
    """Fit the friction rows' states to their new limits, and say if one is no longer active."""
    changed = False
    for row in sim.rows:
        if row.role == FRICTION and (row.state != ACTIVE or row.low == row.high):
            changed |= row.state == ACTIVE
            row.state = AT_LOW if row.guess < row.stiffness * (row.rate - row.target) else AT_HIGH
    return changed


@kernel
def limit_friction(sim: Sim, share: float, may_rise: bool) -> float:
    """Move the limits towards μ·normal impulse, and return the velocity change that may follow."""
    error = 0.0
    for number in range(1, sim.rows.count):
        row = sim.rows[number]
        if row.role == FRICTION:
            limit = row.friction * sim.rows[number - 1].impulse
            limit = limit if may_rise else min(limit, row.high)
            if row.state != ACTIVE or abs(row.impulse) > limit:
                error = max(
                    error, min(abs(limit - row.high) / row.mass, _slip_at_stake(row, limit))
                )
            row.high = limit if share == 1.0 else row.high + share * (limit - row.high)
            row.low = -row.high
            row.guess = clamp(row.guess, row.low, row.high)
    return error


@inline
def _slip_at_stake(row: Row, limit: float) -> float:
    """More friction can at most stop the slip that there is."""
    return abs(row.rate - row.target) if limit > row.high else abs(limit - row.high) / row.mass


@kernel
def switch_friction(sim: Sim) -> bool:
    """A slip that has reversed tries static friction, and a point that breaks loose, kinetic."""
    switched = False
    for row in sim.rows:
        slip = row.rate - row.target
        if row.role != FRICTION or row.static == row.kinetic or abs(slip) < STILL_SPEED:
            continue
        if row.friction == row.static:
            # With no static value left to go back to, it cannot switch for ever.
            row.friction, row.static, switched = row.kinetic, row.kinetic, True
        elif slip * row.slip < 0.0:
            row.friction, switched = row.static, True
    if switched:
        limit_friction(sim, 1.0, True)
    return switched
