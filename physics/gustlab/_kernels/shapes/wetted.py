"""The part of a shape that lies under a straight surface, between two upright lines.

By Green's theorem, an integral over that part is one along the outline: of the column between each
point and the surface, which is d deep. All lengths count from the centre of mass, along the world's
axes.
"""

import math

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.shapes.convex import face
from gustlab._kernels.shapes.state import COMPOUND, DISC, Outlines, Shape
from gustlab._kernels.vectors import clamp, perp, rotate

Surface = tuple[float, float]
"""Its height at x = 0, and its slope."""
Wetted = tuple[Trio, Trio]
"""∫1, ∫x and ∫d; then ∫x², ∫x·d and ∫y·d. Only a torque needs the last, so a disc has 0."""

GAUSS = 0.5 - math.sqrt(3.0) / 6.0
"""The mean of a cubic over a stretch is that of its values at this share from either end."""


@kernel
def wetted(outlines: Outlines, shape: Shape, axis: Vec, surface: Surface, span: Vec) -> Wetted:
    if shape.type == DISC:
        return _of_disc(shape.half.x, surface, span)
    total = _nothing()
    for number in range(shape.count if shape.type == COMPOUND else 1):
        part = outlines.parts[shape.first + number].shape if shape.type == COMPOUND else shape
        for side in range(part.count):
            normal, height, back, ahead = face(outlines.edges, part, side)
            normal = rotate(normal, axis)
            start = _sounded(normal * height + perp(normal) * back, surface)
            end = _sounded(normal * height + perp(normal) * ahead, surface)
            if max(start.y, end.y) > 0.0:
                total = _plus(total, _under_edge(start, end, surface, span), 1.0)
    return total


@inline
def _nothing() -> Wetted:
    return Trio(0.0, 0.0, 0.0), Trio(0.0, 0.0, 0.0)


@inline
def _plus(total: Wetted, more: Wetted, times: float) -> Wetted:
    return total[0] + more[0] * times, total[1] + more[1] * times


@inline
def _under_edge(start: Vec, end: Vec, surface: Surface, span: Vec) -> Wetted:
    if min(start.y, end.y) < 0.0:
        waterline = start + (end - start) * (start.y / (start.y - end.y))
        start, end = (waterline, end) if start.y < 0.0 else (start, waterline)
    left, right, total = clamp(start.x, span.x, span.y), clamp(end.x, span.x, span.y), _nothing()
    for point in range(2 if left != right else 0):
        past = (left - start.x) + (right - left) * (1.0 - GAUSS if point else GAUSS)
        x, depth = start.x + past, start.y + (end.y - start.y) * (past / (end.x - start.x))
        middle = surface[0] + surface[1] * x - depth * (2.0 / 3.0)  # the y of its pressure
        column = Trio(1.0, x, 0.5 * depth), Trio(x * x, 0.5 * depth * x, 0.5 * depth * middle)
        total = _plus(total, column, 0.5 * depth * (right - left))
    return total


@inline
def _sounded(point: Vec, surface: Surface) -> Vec:
    """Its x and its depth."""
    return Vec(point.x, surface[0] + surface[1] * point.x - point.y)


@inline
def _of_disc(radius: float, surface: Surface, span: Vec) -> Wetted:
    """The lower half of its outline runs to the right, and the upper half back."""
    level, slope = surface
    square = 1.0 + slope * slope
    half = math.sqrt(max(radius * radius * square - level * level, 0.0))
    left, right = (-slope * level - half) / square, (-slope * level + half) / square  # waterline
    low_left, low_right = level + slope * left < 0.0, level + slope * right < 0.0
    wet_below = Vec(left if low_left else -radius, right if low_right else radius)
    total = _under_arc(radius, surface, 1.0, wet_below, span)
    if not (low_left and low_right):
        dry_above = Vec(-radius if low_left else left, radius if low_right else right)
        total = _plus(total, _under_arc(radius, surface, -1.0, Vec(-radius, radius), span), -1.0)
        total = _plus(total, _under_arc(radius, surface, -1.0, dry_above, span), 1.0)
    return total


@kernel
def _under_arc(radius: float, surface: Surface, sign: float, ends: Vec, span: Vec) -> Wetted:
    """Between the x of its `ends`, for the depth level + slope·x + h, h = sign·√(radius² - x²)."""
    (level, slope), total, square = surface, _nothing(), radius * radius
    for edge, way in ((span.x, -1.0), (span.y, 1.0)):
        x = clamp(edge, ends.x, ends.y)
        height, rise = math.sqrt(max((radius - x) * (radius + x), 0.0)), slope * x
        arc = 0.5 * sign * (x * height + square * math.atan2(x, height))  # ∫h
        first = -sign * height * height * height / 3.0  # ∫x·h
        second = 0.25 * square * arc + 0.75 * x * first  # ∫x²·h
        flat, tilted, bent = level * level + square, level * rise, rise * rise - x * x
        plain = Trio(
            (level + rise / 2.0) * x + arc,
            (level / 2.0 + rise / 3.0) * x * x + first,
            (flat / 2.0 + tilted / 2.0 + bent / 6.0) * x + level * arc + slope * first,
        )
        moments = Trio(
            (level / 3.0 + rise / 4.0) * x * x * x + second,
            (flat / 4.0 + tilted / 3.0 + bent / 8.0) * x * x + level * first + slope * second,
            0.0,
        )
        total = _plus(total, (plain, moments), way)
    return total
