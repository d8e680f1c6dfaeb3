"""The convex polygon."""

import math

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.state import Edge, Face, Nearest, Shape
from gustlab._kernels.vectors import clamp, cross, dot, norm, perp, unrotate


@inline
def extent(edges: Table[Edge], polygon: Shape, direction: Vec) -> float:
    farthest = -math.inf
    for row in range(polygon.first, polygon.first + polygon.count):
        farthest = max(farthest, dot(edges[row].start, direction))
    return farthest


@kernel
def separating_face(
    edges: Table[Edge], polygon: Shape, other: Shape, offset: Vec, turn: Vec
) -> tuple[float, int]:
    """As in `convex.py`, for two polygons."""
    widest, best = -math.inf, 0
    for number in range(polygon.count):
        edge = edges[polygon.first + number]
        gap = dot(offset, edge.normal) - extent(edges, other, unrotate(-edge.normal, turn))
        gap -= dot(edge.normal, edge.start)
        best, widest = number if gap > widest else best, max(widest, gap)
    return widest, best


@kernel
def nearest(edges: Table[Edge], polygon: Shape, point: Vec) -> Nearest:
    """The nearest point of the outline lies on the edge above which the point is highest."""
    height, best = -math.inf, polygon.first
    for row in range(polygon.first, polygon.first + polygon.count):
        above = dot(point - edges[row].start, edges[row].normal)
        if above > height:
            height, best = above, row
    edge = edges[best]
    along = cross(edge.normal, point - edge.start)
    beyond = along - clamp(along, 0.0, edge.length)
    if height <= 0.0 or beyond == 0.0:
        return height, edge.normal, True
    from_corner = edge.normal * height + perp(edge.normal) * beyond
    distance = norm(from_corner)
    return distance, from_corner / distance, False


@inline
def face(edges: Table[Edge], polygon: Shape, number: int) -> Face:
    edge = edges[polygon.first + number]
    start = cross(edge.normal, edge.start)
    return edge.normal, dot(edge.normal, edge.start), start, start + edge.length


@kernel
def face_towards(edges: Table[Edge], polygon: Shape, direction: Vec) -> int:
    most, best = -math.inf, 0
    for number in range(polygon.count):
        facing = dot(edges[polygon.first + number].normal, direction)
        if facing > most:
            most, best = facing, number
    return best
