"""Solves (M + Jᵀ·D·J)·x = y for the active rows, by LDLᵀ on a skyline.

There are three unknowns a body. Each matrix row is stored from its first non-zero column to the
diagonal, which is short because bodies get their slots in the order that they are reached.
"""

from gustlab._kernels.exact.rows import ACTIVE
from gustlab._kernels.lang.access import resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch import Sim


@kernel
def lay_out(sim: Sim) -> float:
    """Give each matrix row its place, and return the effort of one factorisation."""
    size, effort = 0, 0.0
    resize(sim.origins, 3 * sim.slots.count)
    resize(sim.firsts, 3 * sim.slots.count)
    resize(sim.unknowns, 3 * sim.slots.count)
    for line in range(3, 3 * sim.slots.count):
        first = 3 * sim.slots[line // 3].first
        # Entry (line, column) is at origin + column.
        sim.firsts[line], sim.origins[line] = first, size - first
        width = line + 1 - first
        size += width
        effort += 0.0025 * width + 0.00015 * width * width
    resize(sim.matrix, size)
    return effort


@inline
def _add_block(
    sim: Sim, slot: int, other: int, left: tuple[Vec, float], right: tuple[Vec, float]
) -> None:
    """Add left·rightᵀ to the block of two slots, as far as it is on or below the diagonal."""
    matrix = sim.matrix
    factors = (left[0].x, left[0].y, left[1])
    for part in range(3):
        at = sim.origins[3 * slot + part] + 3 * other
        matrix[at] += factors[part] * right[0].x
        if part > 0 or other < slot:
            matrix[at + 1] += factors[part] * right[0].y
        if part > 1 or other < slot:
            matrix[at + 2] += factors[part] * right[1]


@kernel
def _assemble(sim: Sim) -> None:
    for entry in range(sim.matrix.count):
        sim.matrix[entry] = 0.0
    for line in range(3, 3 * sim.slots.count):
        slot = sim.slots[line // 3]
        sim.matrix[sim.origins[line] + line] = slot.inertia if line % 3 == 2 else slot.mass
    for row in sim.rows:
        if row.state != ACTIVE:
            continue
        low, low_side = row.a, (-row.direction, -row.turn_a)
        high, high_side = row.b, (row.direction, row.turn_b)
        if low > high:
            low, high, low_side, high_side = high, low, high_side, low_side
        stiff = (high_side[0] * row.stiffness, high_side[1] * row.stiffness)
        _add_block(sim, high, high, stiff, high_side)
        if low:
            _add_block(sim, high, low, stiff, low_side)
            stiff = (low_side[0] * row.stiffness, low_side[1] * row.stiffness)
            _add_block(sim, low, low, stiff, low_side)


@inline
def _dot(a: Table[float], at_a: int, b: Table[float], at_b: int, span: tuple[int, int]) -> float:
    total = 0.0
    for column in range(span[0], span[1]):
        total += a[at_a + column] * b[at_b + column]
    return total


@kernel
def factorise(sim: Sim) -> None:
    """Leave L below the diagonal, and the reciprocal of D on it."""
    _assemble(sim)
    matrix = sim.matrix
    for line in range(3, sim.origins.count):
        origin, first = sim.origins[line], sim.firsts[line]
        for column in range(first + 1, line):
            shared = (max(first, sim.firsts[column]), column)
            matrix[origin + column] -= _dot(matrix, origin, matrix, sim.origins[column], shared)
        pivot = matrix[origin + line]
        for column in range(first, line):
            scaled = matrix[origin + column]
            matrix[origin + column] = scaled * matrix[sim.origins[column] + column]
            pivot -= scaled * matrix[origin + column]
        matrix[origin + line] = 1.0 / pivot


@kernel
def substitute(sim: Sim) -> None:
    """Turn `unknowns` from the right-hand side into the solution."""
    matrix, unknowns = sim.matrix, sim.unknowns
    for line in range(3, unknowns.count):
        unknowns[line] -= _dot(matrix, sim.origins[line], unknowns, 0, (sim.firsts[line], line))
    for line in range(3, unknowns.count):
        unknowns[line] *= matrix[sim.origins[line] + line]
    for line in range(unknowns.count - 1, 2, -1):
        origin, value = sim.origins[line], unknowns[line]
        for column in range(sim.firsts[line], line):
            unknowns[column] -= matrix[origin + column] * value
