"""Solves (M + Jᵀ·D·J)·x = y for the active rows, by LDLᵀ on a skyline of 3×3 tiles.

Each body stores the tiles from its first neighbour up to the diagonal. They are few, because
bodies are numbered against the order in which they were reached (reverse Cuthill–McKee).
"""

from gustlab._kernels.constants import NONE
from gustlab._kernels.control import Control, TooLargeError, poll
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.lcp.state import ACTIVE, SolverBody, System, Tile
from gustlab._kernels.vectors import inner

_MOST_TILES = 1 << 20  # 100 MB
_WIDE = 16  # tiles, from which one body's work is worth a poll


@kernel
def _lay_out(system: System) -> None:
    """Give a place to the tiles of every row that may become active."""
    bodies, terms = system.bodies, system.terms
    for number in range(bodies.count):
        bodies[number].first = number
    for row in system.rows:
        if row.low < row.high or row.normal != NONE:
            lowest = bodies.count
            for number in range(row.first, row.end):
                if terms[number].slot:
                    lowest = min(lowest, terms[number].slot)
            for number in range(row.first, row.end):
                body = bodies[terms[number].slot]
                body.first = min(body.first, lowest)
    size = 0
    for number in range(1, bodies.count):
        bodies[number].origin = size - bodies[number].first
        size += number + 1 - bodies[number].first
    if size > _MOST_TILES:
        raise TooLargeError
    resize(system.matrix, size)
    system.laid_out = True


@inline
def _add_product(tile: Tile, left: Trio, right: Trio) -> None:
    """Add left·rightᵀ."""
    tile.x += left * right.x
    tile.y += left * right.y
    tile.z += left * right.z


@inline
def _assemble(system: System) -> None:
    bodies, matrix, terms = system.bodies, system.matrix, system.terms
    for number in range(1, bodies.count):
        body = bodies[number]
        for column in range(body.first, number):
            clear(matrix[body.origin + column])
        own = matrix[body.origin + number]
        own.x, own.y = Trio(body.mass.x, 0.0, 0.0), Trio(0.0, body.mass.y, 0.0)
        own.z = Trio(0.0, 0.0, body.mass.z)
    for row in system.rows:
        if row.state != ACTIVE:
            continue
        for one in range(row.first, row.end):
            slot, stiff = terms[one].slot, terms[one].jacobian * row.stiffness
            for other in range(row.first, row.end):
                if 0 < terms[other].slot <= slot:
                    tile = matrix[bodies[slot].origin + terms[other].slot]
                    _add_product(tile, stiff, terms[other].jacobian)


@inline
def _times(tile: Tile, by: Trio) -> Trio:
    return tile.x * by.x + tile.y * by.y + tile.z * by.z


@kernel
def factorise(system: System, control: Control) -> None:
    """Leave L in the tiles. While a body is worked on, its tiles hold L·D."""
    if not system.laid_out:
        _lay_out(system)
    _assemble(system)
    bodies, matrix = system.bodies, system.matrix
    poll(control, bodies.count)
    for number in range(1, bodies.count):
        body = bodies[number]
        if number - body.first > _WIDE:
            poll(control, (number - body.first) ** 2 // _WIDE)
        for column in range(body.first, number):
            tile, other = matrix[body.origin + column], bodies[column]
            x, y, z = tile.x, tile.y, tile.z
            for shared in range(max(body.first, other.first), column):
                left, right = matrix[body.origin + shared], matrix[other.origin + shared]
                x -= _times(left, Trio(right.x.x, right.y.x, right.z.x))
                y -= _times(left, Trio(right.x.y, right.y.y, right.z.y))
                z -= _times(left, Trio(right.x.z, right.y.z, right.z.z))
            y -= x * other.lower.x
            tile.x, tile.y, tile.z = x, y, z - x * other.lower.y - y * other.lower.z
        own = matrix[body.origin + number]
        for column in range(body.first, number):
            tile, scale = matrix[body.origin + column], bodies[column].reciprocal
            x, y, z = tile.x, tile.y, tile.z
            tile.x, tile.y, tile.z = x * scale.x, y * scale.y, z * scale.z
            _add_product(own, -x, tile.x)
            _add_product(own, -y, tile.y)
            _add_product(own, -z, tile.z)
        _factorise_own(body, own)
    system.factorised = True


@inline
def _factorise_own(body: SolverBody, own: Tile) -> None:
    first = 1.0 / own.x.x
    yx, zx = own.x.y * first, own.x.z * first
    second, below = 1.0 / (own.y.y - own.x.y * yx), own.y.z - own.x.z * yx
    zy = below * second
    body.lower = Trio(yx, zx, zy)
    body.reciprocal = Trio(first, second, 1.0 / (own.z.z - own.x.z * zx - below * zy))


@kernel
def substitute(system: System) -> None:
    """Turn the bodies' `change` from the right-hand side into the solution."""
    bodies, matrix = system.bodies, system.matrix
    for number in range(1, bodies.count):
        body = bodies[number]
        rest, lower = body.change, body.lower
        for column in range(body.first, number):
            rest -= _times(matrix[body.origin + column], bodies[column].change)
        y = rest.y - lower.x * rest.x
        body.change = Trio(rest.x, y, rest.z - lower.y * rest.x - lower.z * y)
    for number in range(1, bodies.count):
        bodies[number].change *= bodies[number].reciprocal
    for number in range(bodies.count - 1, 0, -1):
        body = bodies[number]
        rest, lower = body.change, body.lower
        y = rest.y - lower.z * rest.z
        body.change = solved = Trio(rest.x - lower.y * rest.z - lower.x * y, y, rest.z)
        for column in range(body.first, number):
            tile = matrix[body.origin + column]
            bodies[column].change -= Trio(
                inner(tile.x, solved), inner(tile.y, solved), inner(tile.z, solved)
            )
    bodies[0].change = Trio(0.0, 0.0, 0.0)
