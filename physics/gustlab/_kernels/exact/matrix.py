"""Solves (M + Jᵀ·D·J)·x = y for the active rows, by LDLᵀ on a skyline of 3×3 tiles.

Each slot stores the tiles from its first neighbour up to the diagonal. They are few, because
bodies get their slots in the order that they are reached.
"""

from gustlab._kernels.exact.rows import ACTIVE
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.scratch.exact import Row, Slot, Tile
from gustlab._kernels.scratch.sim import Sim


@inline
def sides_of(row: Row) -> tuple[Trio, Trio]:
    """The row of J: what a unit impulse gives to a, and to b."""
    x, y = row.direction.x, row.direction.y
    return Trio(-x, -y, -row.turn_a), Trio(x, y, row.turn_b)


@inline
def inner(a: Trio, b: Trio) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@kernel
def lay_out(sim: Sim) -> float:
    """Give each slot's tiles their place, and return the effort of one factorisation."""
    size, effort = 0, 0.0
    for number in range(1, sim.slots.count):
        slot = sim.slots[number]
        slot.origin = size - slot.first
        size += number + 1 - slot.first
        width = 3.0 * (number - slot.first) + 2.0
        effort += 0.0075 * width + 0.00045 * width * width
    resize(sim.matrix, size)
    return effort


@inline
def _add_product(tile: Tile, left: Trio, right: Trio) -> None:
    """Add left·rightᵀ."""
    tile.x += left * right.x
    tile.y += left * right.y
    tile.z += left * right.z


@inline
def _assemble(sim: Sim) -> None:
    slots, matrix = sim.slots, sim.matrix
    for number in range(1, slots.count):
        slot = slots[number]
        for column in range(slot.first, number):
            clear(matrix[slot.origin + column])
        own = matrix[slot.origin + number]
        own.x, own.y = Trio(slot.mass, 0.0, 0.0), Trio(0.0, slot.mass, 0.0)
        own.z = Trio(0.0, 0.0, slot.inertia)
    for row in sim.rows:
        if row.state != ACTIVE:
            continue
        low, high = row.a, row.b
        low_side, high_side = sides_of(row)
        if low > high:
            low, high, low_side, high_side = high, low, high_side, low_side
        origin, stiff = slots[high].origin, high_side * row.stiffness
        _add_product(matrix[origin + high], stiff, high_side)
        if low:
            _add_product(matrix[origin + low], stiff, low_side)
            _add_product(matrix[slots[low].origin + low], low_side * row.stiffness, low_side)


@inline
def _times(tile: Tile, by: Trio) -> Trio:
    return tile.x * by.x + tile.y * by.y + tile.z * by.z


@kernel
def factorise(sim: Sim) -> None:
    """Leave L in the tiles. While a slot is worked on, its tiles hold L·D."""
    _assemble(sim)
    slots, matrix = sim.slots, sim.matrix
    for number in range(1, slots.count):
        slot = slots[number]
        for column in range(slot.first, number):
            tile, other = matrix[slot.origin + column], slots[column]
            x, y, z = tile.x, tile.y, tile.z
            for shared in range(max(slot.first, other.first), column):
                left, right = matrix[slot.origin + shared], matrix[other.origin + shared]
                x -= _times(left, Trio(right.x.x, right.y.x, right.z.x))
                y -= _times(left, Trio(right.x.y, right.y.y, right.z.y))
                z -= _times(left, Trio(right.x.z, right.y.z, right.z.z))
            y -= x * other.lower.x
            tile.x, tile.y, tile.z = x, y, z - x * other.lower.y - y * other.lower.z
        own = matrix[slot.origin + number]
        for column in range(slot.first, number):
            tile, scale = matrix[slot.origin + column], slots[column].reciprocal
            x, y, z = tile.x, tile.y, tile.z
            tile.x, tile.y, tile.z = x * scale.x, y * scale.y, z * scale.z
            _add_product(own, -x, tile.x)
            _add_product(own, -y, tile.y)
            _add_product(own, -z, tile.z)
        _factorise_own(slot, own)


@inline
def _factorise_own(slot: Slot, own: Tile) -> None:
    first = 1.0 / own.x.x
    yx, zx = own.x.y * first, own.x.z * first
    second, below = 1.0 / (own.y.y - own.x.y * yx), own.y.z - own.x.z * yx
    zy = below * second
    slot.lower = Trio(yx, zx, zy)
    slot.reciprocal = Trio(first, second, 1.0 / (own.z.z - own.x.z * zx - below * zy))


@kernel
def substitute(sim: Sim) -> None:
    """Turn the slots' `change` from the right-hand side into the solution."""
    slots, matrix = sim.slots, sim.matrix
    for number in range(1, slots.count):
        slot = slots[number]
        rest, lower = slot.change, slot.lower
        for column in range(slot.first, number):
            rest -= _times(matrix[slot.origin + column], slots[column].change)
        y = rest.y - lower.x * rest.x
        slot.change = Trio(rest.x, y, rest.z - lower.y * rest.x - lower.z * y)
    for number in range(1, slots.count):
        slots[number].change *= slots[number].reciprocal
    for number in range(slots.count - 1, 0, -1):
        slot = slots[number]
        rest, lower = slot.change, slot.lower
        y = rest.y - lower.z * rest.z
        slot.change = solved = Trio(rest.x - lower.y * rest.z - lower.x * y, y, rest.z)
        for column in range(slot.first, number):
            tile = matrix[slot.origin + column]
            slots[column].change -= Trio(
                inner(tile.x, solved), inner(tile.y, solved), inner(tile.z, solved)
            )
