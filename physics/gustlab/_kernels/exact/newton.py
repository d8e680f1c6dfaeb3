"""Finds the velocities nearest to the free ones, given each row's present limits and guess.

A row answers an error with impulse = clamp(guess - stiffness·(rate - target)). The velocities
minimise a convex, piecewise quadratic energy, so Newton's method ends as soon as it knows which
rows are at their limits, whatever the masses.
"""

import math

from gustlab._kernels.exact.matrix import factorise, substitute
from gustlab._kernels.exact.rows import ACTIVE, AT_HIGH, AT_LOW, rate_of
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch import Row, Sim
from gustlab._kernels.vectors import clamp, dot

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
            moving |= max(abs(slot.change.x), abs(slot.change.y), abs(slot.spin_change)) > _SETTLED
            slot.velocity += slot.change * length
            slot.spin += slot.spin_change * length
        for row in sim.rows:
            row.rate = rate_of(sim, row)
        stale = _classify(sim, step < _BOLD_STEPS - 1)
        if not stale and (length > 0.99 or not moving):
            return True
    return False


@kernel
def _classify(sim: Sim, bold: bool) -> bool:
    """Update each row's impulse and state, and say whether any state changed."""
    changed = False
    for row in sim.rows:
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


@kernel
def _find_direction(sim: Sim) -> None:
    slots, unknowns = sim.slots, sim.unknowns
    for slot in slots:
        slot.change = (slot.free_velocity - slot.velocity) * slot.mass
        slot.spin_change = (slot.free_spin - slot.spin) * slot.inertia
    for row in sim.rows:
        impulse = _trial(row) if row.state == ACTIVE else row.low if row.state < 0 else row.high
        a, b = slots[row.a], slots[row.b]
        a.change -= row.direction * impulse
        a.spin_change -= row.turn_a * impulse
        b.change += row.direction * impulse
        b.spin_change += row.turn_b * impulse
    for number in range(1, slots.count):
        slot, at = slots[number], 3 * number
        unknowns[at], unknowns[at + 1], unknowns[at + 2] = (
            slot.change.x,
            slot.change.y,
            slot.spin_change,
        )
    substitute(sim)
    slots[0].change, slots[0].spin_change = Vec(0.0, 0.0), 0.0
    for number in range(1, slots.count):
        slot, at = slots[number], 3 * number
        slot.change, slot.spin_change = Vec(unknowns[at], unknowns[at + 1]), unknowns[at + 2]


@kernel
def _search_line(sim: Sim) -> float:
    """How far along the direction the energy is least, walking from one kink to the next."""
    curvature, slope = 0.0, 0.0
    for slot in sim.slots:
        curvature += slot.mass * dot(slot.change, slot.change) + slot.inertia * slot.spin_change**2
        slope += slot.mass * dot(slot.change, slot.velocity - slot.free_velocity)
        slope += slot.inertia * slot.spin_change * (slot.spin - slot.free_spin)
    for row in sim.rows:
        a, b = sim.slots[row.a], sim.slots[row.b]
        row.rate_change = dot(b.change - a.change, row.direction)
        row.rate_change += row.turn_b * b.spin_change - row.turn_a * a.spin_change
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
