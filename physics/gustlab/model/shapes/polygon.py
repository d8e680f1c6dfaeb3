"""The polygon: any outline of straight edges that does not cross itself."""

import math
import re
from functools import lru_cache
from typing import Annotated

import shapely
from pydantic import AfterValidator, BeforeValidator, Field

from gustlab import limits
from gustlab._errors import SceneError
from gustlab._fields import Point, Vector, items_of
from gustlab.model.shapes.decomposition import convex_parts
from gustlab.model.shapes.shape import (
    BLOCK_DRAG,
    ROUNDING,
    Corners,
    Outline,
    ShapeSpec,
    check_width,
    edges,
    width_of,
)


def _moved(corners: Corners, origin: Vector) -> Corners:
    return tuple((x - origin[0], y - origin[1]) for x, y in corners)


def _area_and_centroid(corners: Corners) -> tuple[float, Vector]:
    """By the shoelace formula, about the first corner so that a distant origin costs no digits."""
    area, x, y = 0.0, 0.0, 0.0
    for (ax, ay), (bx, by) in edges(_moved(corners, corners[0])):
        triangle = (ax * by - ay * bx) / 2
        area, x, y = area + triangle, x + triangle * (ax + bx) / 3, y + triangle * (ay + by) / 3
    return abs(area), (corners[0][0] + x / area, corners[0][1] + y / area)


def _thickness(part: Corners) -> float:
    """Of a convex part: the distance from its centroid to its nearest edge."""
    sides = edges(_moved(part, _area_and_centroid(part)[1]))
    return min(abs(a[0] * b[1] - a[1] * b[0]) / math.dist(a, b) for a, b in sides)


def _as_list(value: object) -> object:
    if (corners := items_of(value)) is None:
        raise SceneError.because(
            "not_corners",
            "expected a list of corners [[x, y], ...], got {got}",
            got=repr(value)[:40],
        )
    if not 3 <= len(corners) <= limits.MAX_VERTICES:
        raise SceneError.because(
            "corner_count",
            "expected 3 to {most} corners, got {got}",
            most=limits.MAX_VERTICES,
            got=len(corners),
        )
    return corners


def _crossing(x: float, y: float) -> SceneError:
    return SceneError.because(
        "crossing_outline", "the outline crosses or touches itself at ({x:g}, {y:g})", x=x, y=y
    )


def _as_simple(typed: Corners) -> Corners:
    """A corner that is given twice in a row counts once, as does the first one at the end."""
    rounding = ROUNDING * width_of(typed)
    corners = tuple(a for a, b in edges(typed) if math.dist(a, b) > rounding)
    if len(corners) < 3 or shapely.multipoints(corners).convex_hull.area <= rounding**2 / ROUNDING:
        raise SceneError.because(
            "flat_outline", "the corners lie on one line, so the outline has no area"
        )
    polygon = shapely.Polygon(corners)
    if place := re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(polygon)):
        raise _crossing(*map(float, place.groups()))
    if polygon.minimum_clearance <= rounding:
        raise _crossing(*shapely.minimum_clearance_line(polygon).coords[0])
    # Four times the area over the perimeter is the side of a square, or the diameter of a disc.
    for name, width in (
        ("width", width_of(corners)),
        ("mean width", 4 * polygon.area / polygon.length),
    ):
        try:
            check_width(width)
        except SceneError as error:
            refusal = SceneError.because(
                "outline_size",
                "the outline must be {low:g} to {high:g} {unit} wide, got {got:g}",
                **error.values,
            )
            raise refusal.saying(f"the outline's {name}: {error}") from None
    return corners


@lru_cache(maxsize=4096)
def _outline(corners: Corners) -> Outline:
    parts = convex_parts(corners)
    area, moment, girth = 0.0, 0.0, 0.0
    for part in parts:
        own = _area_and_centroid(part)[0]
        area, girth = area + own, girth + own * _thickness(part)
        for (ax, ay), (bx, by) in edges(part):
            squares = ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by
            moment += (ax * by - ay * bx) * squares / 12
    x, y = (max(map(abs, column)) for column in zip(*corners, strict=True))
    reach = max(math.hypot(*corner) for corner in corners)
    return Outline(area, moment / area, BLOCK_DRAG * area, (x, y), reach, girth / area, parts)


def centred(corners: Corners) -> tuple[Corners, Vector]:
    """The corners about their centroid, and where that was. Centred ones stay as they are."""
    x, y = 0.0, 0.0
    # From a distant origin, the first move leaves the centroid a rounding error away.
    while math.hypot(*(centroid := _area_and_centroid(corners)[1])) > ROUNDING * width_of(corners):
        corners, x, y = _moved(corners, centroid), x + centroid[0], y + centroid[1]
    return corners, (x, y)


_Vertices = Annotated[
    tuple[Point, ...],
    Field(json_schema_extra={"minItems": 3, "maxItems": limits.MAX_VERTICES}),
    BeforeValidator(_as_list),
    AfterValidator(_as_simple),
]


class PolygonSpec(ShapeSpec):
    vertices: _Vertices | None = None

    def outline(self) -> Outline:
        return _outline(centred(self.vertices or ())[0])

    def covers(self, point: Vector) -> bool:
        return bool(shapely.intersects_xy(shapely.Polygon(self.vertices), *point))
