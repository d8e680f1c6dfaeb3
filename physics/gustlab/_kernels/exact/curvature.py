"""A row is a straight-line rate, but over a substep its points move on curves."""

from gustlab._kernels.constants import FACE_OF_A, FACE_OF_B, ROUND
from gustlab._kernels.exact.rows import (
    ACTIVE,
    FRICTION,
    STRAIGHT,
)
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.exact import Row
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of, dot, norm, perp, rotate, unit


@kernel
def bend_targets(sim: Sim, substep: float) -> float:
    """Correct the targets for what a straight-line rate misses, and return the largest change."""
    for slot in sim.slots:
        slot.axis = axis_of(slot.spin * substep) if slot.spin else Vec(1.0, 0.0)
    error = 0.0
    for number in range(sim.rows.count):
        row = sim.rows[number]
        if row.face == STRAIGHT:
            continue
        a, b = sim.slots[row.a], sim.slots[row.b]
        sliding = (b.velocity - a.velocity) * substep
        straight = sliding + (perp(row.arm_b) * b.spin - perp(row.arm_a) * a.spin) * substep
        turned = (rotate(row.arm_b, b.axis) - row.arm_b) - (rotate(row.arm_a, a.axis) - row.arm_a)
        span = row.span + sliding + turned
        direction = row.direction
        if row.face == ROUND:
            direction = unit(span, norm(span))
        elif row.face == FACE_OF_A or row.face == FACE_OF_B:
            direction = rotate(direction, a.axis if row.face == FACE_OF_A else b.axis)
        widening = dot(direction, span) - dot(row.direction, row.span)
        error = max(error, _retarget(row, (dot(row.direction, straight) - widening) / substep))
        if number + 1 < sim.rows.count and sim.rows[number + 1].role == FRICTION:
            rub, halfway = sim.rows[number + 1], direction + row.direction
            slid = dot(perp(unit(halfway, norm(halfway))), sliding + turned)
            error = max(error, _retarget(rub, (dot(rub.direction, straight) - slid) / substep))
    return error


@inline
def _retarget(row: Row, correction: float) -> float:
    """Returns the change in m/s, as far as it matters to a row in this state."""
    change = row.base_target + correction - row.target
    row.target += change
    if row.state == ACTIVE:
        return abs(change) * min(1.0, row.stiffness / row.mass)
    return 0.0 if row.low == row.high else max(0.0, (row.rate - row.target) * row.state)
