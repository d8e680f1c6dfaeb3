"""The box: a polygon that needs no table of edges. Its faces count from +x, counter-clockwise."""

import math

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.state import Face, Nearest, Shape
from gustlab._kernels.vectors import dot, norm, swapped, unit


@inline
def extent(box: Shape, direction: Vec) -> float:
    return dot(abs(direction), box.half)


@inline
def nearest(box: Shape, point: Vec) -> Nearest:
    outside = abs(point) - box.half
    side = Vec(math.copysign(1.0, point.x), math.copysign(1.0, point.y))
    if outside.x > 0.0 and outside.y > 0.0:
        distance = norm(outside)
        return distance, unit(outside, distance) * side, False
    if outside.x > outside.y:
        return outside.x, Vec(side.x, 0.0), True
    return outside.y, Vec(0.0, side.y), True


@inline
def face(box: Shape, number: int) -> Face:
    sign = 1.0 if number < 2 else -1.0
    if number & 1:
        return Vec(0.0, sign), box.half.y, -box.half.x, box.half.x
    return Vec(sign, 0.0), box.half.x, -box.half.y, box.half.y


@inline
def face_towards(direction: Vec) -> int:
    sideways = abs(direction.x) > abs(direction.y)
    return 2 * ((direction.x if sideways else direction.y) < 0.0) + (not sideways)


@inline
def separating_face(box: Shape, other: Shape, offset: Vec, turn: Vec) -> tuple[float, int]:
    """As in `convex.py`, for two boxes: all four faces at once."""
    gap = abs(offset) - box.half - (abs(turn) * other.half.x + swapped(abs(turn)) * other.half.y)
    if gap.x > gap.y:
        return gap.x, 0 if offset.x > 0.0 else 2
    return gap.y, 1 if offset.y > 0.0 else 3
