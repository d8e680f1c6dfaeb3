"""Finds the velocities nearest to the free ones, given each row's present limits and guess.

A row answers an error with impulse = clamp(guess - stiffness·(rate - target)). The velocities
minimise a convex, piecewise quadratic energy, so Newton's method ends as soon as it knows which
rows are at their limits, whatever the masses.
"""

import math

from gustlab._kernels.exact.matrix import factorise, inner, sides_of, substitute
from gustlab._kernels.exact.rows import ACTIVE, AT_HIGH, AT_LOW, rate_of
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.scratch.exact import Row, Slot
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp

_BOLD_STEPS = 4  # taken whole, which is quick but may cycle; later ones must go downhill
_MOST_STEPS = 60
_SETTLED = 1e-10  # m/s or rad/s of a step
_ROUNDING = 2e-14  # m/s, within which a row keeps its state


@inline
def _trial(row: Row) -> float:
    return row.guess - row.stiffness * (row.rate - row.target)


@kernel
def minimise(sim: Sim, stale: bool, matrix_effort: float) -> bool:
    """`stale` says that rows changed state since the last factorisation. False if unaffordable."""
    for step in range(_MOST_STEPS):
        effort = 0.012 * (sim.rows.count + 3 * sim.slots.count)
        effort += matrix_effort + 0.008 * sim.rows.count if stale else 0.0
        if sim.effort + effort > sim.allowance:
            sim.effort = max(sim.effort, sim.allowance)  # What is left buys nothing.
            return False
        sim.effort += effort
        if stale:
            factorise(sim)
        _find_direction(sim)
        length = 1.0 if step < _BOLD_STEPS else _search_line(sim)
        moving = False
        for number in range(1, sim.slots.count):
            slot = sim.slots[number]
            change = slot.change
            moving |= max(abs(change.x), abs(change.y), abs(change.z)) > _SETTLED
            slot.velocity += Vec(change.x, change.y) * length
            slot.spin += change.z * length
        stale = _classify(sim, step < _BOLD_STEPS - 1)
        if (not stale and length > 0.99) or (not moving and (not stale or step >= _BOLD_STEPS)):
            return True
    return False


@kernel
def _classify(sim: Sim, bold: bool) -> bool:
    """Update each row's rate, impulse and state, and say whether any state changed."""
    changed = False
    for row in sim.rows:
        row.rate = rate_of(sim, row)
        trial = _trial(row)
        slack = _ROUNDING * row.stiffness * (-1.0 if row.state == ACTIVE else 1.0)
        if row.low < row.high and row.low + slack < trial < row.high - slack:
            state = ACTIVE
        elif row.low == row.high and row.state != ACTIVE:
            state = row.state
        else:
            state = AT_LOW if trial - row.low < row.high - trial else AT_HIGH
        if bold and state * row.state < 0:
            state = ACTIVE  # Friction that would reverse the slip has probably stopped it.
        changed |= state != row.state
        row.state, row.impulse = state, clamp(trial, row.low, row.high)
    return changed


@inline
def departure(slot: Slot) -> Trio:
    """How far its velocity and spin are from the free ones."""
    linear = slot.velocity - slot.free_velocity
    return Trio(linear.x, linear.y, slot.spin - slot.free_spin)


@inline
def masses(slot: Slot) -> Trio:
    return Trio(slot.mass, slot.mass, slot.inertia)


@inline
def _find_direction(sim: Sim) -> None:
    slots = sim.slots
    for slot in slots:
        slot.change = -departure(slot) * masses(slot)
    for row in sim.rows:
        impulse = _trial(row) if row.state == ACTIVE else row.low if row.state < 0 else row.high
        side_a, side_b = sides_of(row)
        slots[row.a].change += side_a * impulse
        slots[row.b].change += side_b * impulse
    substitute(sim)
    slots[0].change = Trio(0.0, 0.0, 0.0)


@kernel
def _search_line(sim: Sim) -> float:
    """How far along the direction the energy is least, walking from one kink to the next."""
    curvature, slope = 0.0, 0.0
    for slot in sim.slots:
        curvature += inner(slot.change * masses(slot), slot.change)
        slope += inner(slot.change * masses(slot), departure(slot))
    for row in sim.rows:
        side_a, side_b = sides_of(row)
        a, b = sim.slots[row.a], sim.slots[row.b]
        row.rate_change = inner(side_a, a.change) + inner(side_b, b.change)
        slope -= row.impulse * row.rate_change
    length = 0.0
    while slope < 0.0:
        sim.effort += 0.003 * sim.rows.count
        steepness, kink = curvature, math.inf
        for row in sim.rows:
            falling = row.stiffness * row.rate_change
            if falling == 0.0 or row.low == row.high:
                continue
            one, other = (_trial(row) - row.low) / falling, (_trial(row) - row.high) / falling
            enters, leaves = min(one, other), max(one, other)
            if enters > length:
                kink = min(kink, enters)
            elif leaves > length:
                kink = min(kink, leaves)
                steepness += falling * row.rate_change
        if length - slope / steepness <= kink:
            return length - slope / steepness
        slope += steepness * (kink - length)
        length = kink
    return length
