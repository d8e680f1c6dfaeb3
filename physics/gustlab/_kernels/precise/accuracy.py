"""Judges a substep that has been tried, by the phase through which its fastest motion advanced.

The midpoint rule makes a motion of ω rad/s slower by (ω·h)²/12, so one bound on ω·h serves every
kind of motion. Only the region's own state counts.
"""

import math

from gustlab._kernels.constants import SLOP, STILL_SPEED
from gustlab._kernels.control import Control
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.lcp.matrix import factorise, substitute
from gustlab._kernels.precise.assembly import is_open, mean_rate_of
from gustlab._kernels.precise.midpoint import is_slipping
from gustlab._kernels.rows import ELASTIC
from gustlab._kernels.scratch.precise import Precise, Region
from gustlab._kernels.vectors import dot, first_root, inner, largest, linear, norm

PHASE = 0.03
"""rad in a substep. Periods are then right to 0.008%, and to 0.02% in the longest one accepted."""
STRAIGHT = 1e-8
"""rad. Its square is lost in rounding, so a substep that turns less follows its parabola."""
_SLOW = 100.0 * STILL_SPEED  # m/s: a decay is followed until its changes are small beside this


@kernel
def phase_of(precise: Precise, region: Region, substep: float, control: Control) -> float:
    """The most that a body or a row turned, a spring or a swing advanced, or a damper decayed."""
    system = precise.system
    turn, sway, vibration, decay = 0.0, 0.0, precise.pace * substep, 0.0
    for number in region.bodies:
        stride = precise.strides[number]
        if stride.levered:
            turn = max(turn, abs(stride.velocity.z) * substep)
        if region.has_forces:
            change = 2.0 * norm(linear(stride.velocity - stride.start_velocity))
            phase = substep * stride.resistance / stride.mass
            # What stands still in a stream is not starting from rest.
            through = norm(stride.braking) / stride.resistance if stride.resistance else 0.0
            share = change / (max(norm(linear(stride.velocity)), through) + _SLOW)
            # The resistance itself changes with the speed, which matters in a start from rest.
            decay = max(decay, _decay_cubed(phase, share), min(phase, 2.0) * min(share, 2.0) ** 2)
    for number in range(system.rows.count):
        constraint = precise.start.rows[number]
        if is_open(region, constraint, number):
            continue
        swing = 0.0
        for term in range(constraint.first, constraint.end):
            half = linear(precise.mean.terms[term].jacobian - precise.start.terms[term].jacobian)
            swing = max(swing, 4.0 * dot(half, half))
        if constraint.law != ELASTIC:
            turn = max(turn, math.sqrt(swing))
            continue
        sway, row = max(sway, swing), system.rows[number]
        change = 2.0 * abs(row.rate - row.bend - constraint.rate)
        phase = substep * math.sqrt(constraint.stiffness / row.mass)
        # The amplitude is the rate over ω, or where the substep is too long for that, h/4 × rate.
        if (abs(constraint.rate) + change) * substep > SLOP * min(phase, 4.0):
            vibration = max(vibration, phase)
        phase = substep * constraint.damping / row.mass
        decay = max(decay, _decay_cubed(phase, change / (abs(constraint.rate) + _SLOW)))
    if decay > 0.0:
        vibration = max(vibration, decay ** (1 / 3))
    if max(turn, math.sqrt(sway)) > STRAIGHT:
        vibration = max(vibration, _swing_phase(precise, region, substep, control))
    return max(turn, vibration)


@inline
def _decay_cubed(phase: float, share: float) -> float:
    """A damper errs by phase² × the share by which its rate changes, and by half that at most."""
    return min(phase * phase * min(phase, share), (10.0 * share) ** 3)


@kernel
def _swing_phase(precise: Precise, region: Region, substep: float, control: Control) -> float:
    """Of a swing, however slight: loaded rows that turn act as springs, with ω² = ΔF/(m·Δx).

    With ΔF the change of their forces, and Δa the acceleration that it gives the constrained
    bodies, this is the Rayleigh quotient ΔF·Δa / ΔF·Δx, in which the faster modes weigh more.
    """
    system = precise.system
    for body in system.bodies:
        body.change = Trio(0.0, 0.0, 0.0)
    work = 0.0
    for row in system.rows:
        own = 0.0
        for number in range(row.first, row.end):
            body = system.bodies[system.terms[number].slot]
            turned = precise.mean.terms[number].jacobian - precise.start.terms[number].jacobian
            body.change += turned * row.impulse
            own += inner(turned, body.velocity) * row.impulse
        work += abs(own)
    if work == 0.0:
        return 0.0
    for body in system.bodies:
        body.free = body.change  # which the substep no longer needs
    if not system.factorised:
        factorise(system, control)
    substitute(system)
    response, most = 0.0, 0.0
    for number in region.bodies:
        stride = precise.strides[number]
        body = system.bodies[stride.slot]
        response += inner(body.free, body.change)
        most = max(most, largest(body.change * Trio(1.0, 1.0, stride.reach)))
    phase = 2.0 * math.sqrt(max(response, 0.0) / work)
    amplitude = 4.0 * most * substep / min(phase, 2.0) ** 3
    return phase if amplitude > SLOP else 0.0


@inline
def _time_to_close(gap: float, rate: float, bend: float, substep: float) -> float:
    """Infinity, unless the gap is well past zero within the substep."""
    closes = gap < math.inf and first_root(gap + SLOP, rate, bend) < substep
    return first_root(gap, rate, bend) if closes else math.inf


@kernel
def time_of_switch(precise: Precise, region: Region, substep: float, slipping: bool) -> float:
    """When a law changes in the substep, as a rope goes taut or a slip stops. Else infinity."""
    system, time = precise.system, math.inf
    for number in range(system.rows.count):
        constraint = precise.start.rows[number]
        error, rate = constraint.error, constraint.rate
        if is_open(region, constraint, number):
            bend = 2.0 * (mean_rate_of(precise, number) - rate) / substep
            time = min(time, _time_to_close(error, rate, bend, substep))
        elif constraint.floor > -math.inf or constraint.ceiling < math.inf:
            # A little further, so that the next piece of the law surely applies.
            bend = 2.0 * (mean_rate_of(precise, number) - rate) / substep
            time = min(time, _time_to_close(error - constraint.floor + SLOP, rate, bend, substep))
            above = constraint.ceiling - error + SLOP
            time = min(time, _time_to_close(above, -rate, -bend, substep))
        elif slipping and is_slipping(constraint, substep) and system.rows[number].impulse != 0.0:
            slip, change = constraint.rate, 2.0 * (mean_rate_of(precise, number) - constraint.rate)
            if slip * (slip + change) < 0.0:  # A little later, so that it surely has stopped.
                time = min(time, substep, substep * slip / -change + SLOP / abs(slip))
    return time
