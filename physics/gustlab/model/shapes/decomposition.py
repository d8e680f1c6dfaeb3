"""Cuts a simple polygon into few convex parts (Hertel and Mehlhorn 1983).

It is triangulated, and then each diagonal is taken out again if that leaves a convex part.
Delaunay's triangles are the plumpest, so the parts are seldom slivers.
"""

import math

import shapely

from gustlab._fields import Vector
from gustlab.model.shapes.shape import Corners, edges

_STRAIGHT = 1e-9  # rad: a smaller turn is rounding


def convex_parts(corners: Corners) -> tuple[Corners, ...]:
    """Each part goes counter-clockwise, and turns at each of its corners."""
    corners = _tidied(corners)
    if _is_convex(corners):
        return (corners,)
    triangles = shapely.constrained_delaunay_triangles(shapely.Polygon(corners)).geoms
    parts = [_counter_clockwise(tuple(triangle.exterior.coords[:3])) for triangle in triangles]
    left_of = {edge: part for part in parts for edge in edges(part)}
    diagonals = [(a, b) for a, b in left_of if a < b and (b, a) in left_of]
    for a, b in sorted(diagonals, key=lambda diagonal: -math.dist(*diagonal)):
        merged = _from(left_of[a, b], b)[:-1] + _from(left_of[b, a], a)[:-1]
        if _is_convex(merged):
            del left_of[a, b], left_of[b, a]
            left_of |= dict.fromkeys(edges(merged), merged)
    return tuple(part for part in map(_tidied, dict.fromkeys(left_of.values())) if len(part) > 2)


def _from(corners: Corners, first: Vector) -> Corners:
    start = corners.index(first)
    return corners[start:] + corners[:start]


def _turns(corners: Corners) -> list[float]:
    """rad to the left at each corner."""
    steps = [complex(*b) - complex(*a) for a, b in edges(corners)]
    ratios = (after / before for before, after in zip(steps[-1:] + steps[:-1], steps, strict=True))
    return [math.atan2(ratio.imag, ratio.real) for ratio in ratios]


def _counter_clockwise(corners: Corners) -> Corners:
    return corners if sum(_turns(corners)) > 0 else corners[::-1]


def _tidied(corners: Corners) -> Corners:
    corners = _counter_clockwise(corners)
    return tuple(
        c for c, turn in zip(corners, _turns(corners), strict=True) if abs(turn) > _STRAIGHT
    )


def _is_convex(corners: Corners) -> bool:
    return min(_turns(corners)) >= -_STRAIGHT
