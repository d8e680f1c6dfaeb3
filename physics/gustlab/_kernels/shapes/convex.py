"""What the geometry asks of a convex part, whatever its kind. All is in the body's own frame.

Every part answers `extent` and `nearest`. One with faces, which a disc lacks, answers the rest.
"""

import math

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes import box, disc, polygon
from gustlab._kernels.shapes.state import BOX, DISC, POLYGON, Edge, Face, Nearest, Shape
from gustlab._kernels.vectors import dot, unrotate


@inline
def extent(edges: Table[Edge], part: Shape, direction: Vec) -> float:
    """How far it reaches along a unit vector: its support function."""
    if part.type == DISC:
        return disc.extent(part)
    if part.type == BOX:
        return box.extent(part, direction)
    return polygon.extent(edges, part, direction)


@inline
def nearest(edges: Table[Edge], part: Shape, point: Vec) -> Nearest:
    if part.type == BOX:
        return box.nearest(part, point)
    if part.type == DISC:
        return disc.nearest(part, point)
    return polygon.nearest(edges, part, point)


@inline
def face(edges: Table[Edge], part: Shape, number: int) -> Face:
    """One of its `count` faces, which go counter-clockwise."""
    return box.face(part, number) if part.type == BOX else polygon.face(edges, part, number)


@inline
def face_towards(edges: Table[Edge], part: Shape, direction: Vec) -> int:
    """The face whose normal is nearest to this direction."""
    if part.type == BOX:
        return box.face_towards(direction)
    return polygon.face_towards(edges, part, direction)


@inline
def gap_from_face(edges: Table[Edge], side: Face, other: Shape, offset: Vec, turn: Vec) -> float:
    """How far beyond the face's line another part lies, whose frame has this origin and axis."""
    normal, height, _, _ = side
    return dot(offset, normal) - extent(edges, other, unrotate(-normal, turn)) - height


@inline
def separating_face(
    edges: Table[Edge], part: Shape, other: Shape, offset: Vec, turn: Vec
) -> tuple[float, int]:
    """The largest `gap_from_face`, and that face's number."""
    if part.type == BOX and other.type == BOX:
        return box.separating_face(part, other, offset, turn)
    if part.type == POLYGON and other.type == POLYGON:
        return polygon.separating_face(edges, part, other, offset, turn)
    return _try_each_face(edges, part, other, offset, turn)


@kernel
def _try_each_face(
    edges: Table[Edge], part: Shape, other: Shape, offset: Vec, turn: Vec
) -> tuple[float, int]:
    widest, best = -math.inf, 0
    for number in range(part.count):
        gap = gap_from_face(edges, face(edges, part, number), other, offset, turn)
        if gap > widest:
            widest, best = gap, number
    return widest, best
