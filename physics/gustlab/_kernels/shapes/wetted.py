"""The part of a shape that lies under a level, between two upright lines.

With d the depth of the outline, or 0 above the level, Green's theorem gives its area as ∮d·dx, its
moment about the upright through the centre of mass as ∮x·d·dx, and that about the level as ∮½d²·dx.
These three are a `Trio`. All lengths count from the centre of mass, along the world's axes.
"""

import math

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.shapes.convex import face
from gustlab._kernels.shapes.state import COMPOUND, DISC, Edge, Outlines, Shape
from gustlab._kernels.vectors import axis_of, clamp, perp, rotate


@kernel
def wetted(outlines: Outlines, shape: Shape, angle: float, level: float, span: Vec) -> Trio:
    if shape.type == DISC:
        return _of_disc(shape.half.x, level, span)
    axis = axis_of(angle)
    if shape.type != COMPOUND:
        return _of_faces(outlines.edges, shape, axis, level, span)
    total = Trio(0.0, 0.0, 0.0)
    for row in range(shape.first, shape.first + shape.count):
        total += _of_faces(outlines.edges, outlines.parts[row].shape, axis, level, span)
    return total


@kernel
def _of_faces(edges: Table[Edge], part: Shape, axis: Vec, level: float, span: Vec) -> Trio:
    total = Trio(0.0, 0.0, 0.0)
    for number in range(part.count):
        normal, height, start, end = face(edges, part, number)
        normal = rotate(normal, axis)
        first, second = normal * height + perp(normal) * start, normal * height + perp(normal) * end
        if min(first.y, second.y) < level:
            total += _under_edge(first, second, level, span)
    return total


@inline
def _under_edge(start: Vec, end: Vec, level: float, span: Vec) -> Trio:
    if max(start.y, end.y) > level:
        waterline = start + (end - start) * ((level - start.y) / (end.y - start.y))
        start, end = (waterline, end) if start.y > level else (start, waterline)
    left, right = clamp(start.x, span.x, span.y), clamp(end.x, span.x, span.y)
    if left == right:
        return Trio(0.0, 0.0, 0.0)
    rise, run = end.y - start.y, end.x - start.x
    near = level - start.y - rise * ((left - start.x) / run)
    far = level - start.y - rise * ((right - start.x) / run)
    moment = near * (2.0 * left + right) + far * (left + 2.0 * right)
    return Trio(3.0 * (near + far), moment, near * (near + far) + far * far) * (
        (right - left) / 6.0
    )


@inline
def _of_disc(radius: float, level: float, span: Vec) -> Trio:
    """The lower half of its outline runs to the right, and the upper half back."""
    waterline = math.sqrt(max(radius * radius - level * level, 0.0))
    if level <= 0.0:
        return _under_arc(radius, level, 1.0, waterline, span)
    upper = _under_arc(radius, level, -1.0, radius, span)
    upper -= _under_arc(radius, level, -1.0, waterline, span)
    return _under_arc(radius, level, 1.0, radius, span) - upper


@kernel
def _under_arc(radius: float, level: float, sign: float, width: float, span: Vec) -> Trio:
    """From -width to width, for the depth level + sign·√(radius² - x²)."""
    total = Trio(0.0, 0.0, 0.0)
    for x, end in ((clamp(span.x, -width, width), -1.0), (clamp(span.y, -width, width), 1.0)):
        height = math.sqrt(max((radius - x) * (radius + x), 0.0))
        arc = 0.5 * sign * (x * height + radius * radius * math.atan2(x, height))
        moment = 0.5 * level * x * x - sign * height * height * height / 3.0
        square = x * (level * level + radius * radius - x * x / 3.0)
        total += Trio(level * x + arc, moment, 0.5 * square + level * arc) * end
    return total
