"""The track: a fixed line of arcs, without thickness and solid from both sides."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

import numpy as np
import shapely
from pydantic import AfterValidator, BeforeValidator, Field

from gustlab import limits
from gustlab._errors import SceneError
from gustlab._fields import Point, Vector, items_of
from gustlab._units import Within
from gustlab.model.shapes.shape import (
    ROUNDING,
    Arc,
    Corners,
    Outline,
    ShapeSpec,
    check_width,
    width_of,
)

_TOUCHING = 1e-4  # of a track's width: a loop typed with four digits still touches its foot
_STRAIGHT = 1e-6  # rad. Such a piece bulges by less than a millionth of its length.


def _as_points(value: object) -> object:
    if (points := items_of(value)) is None:
        raise SceneError.because(
            "not_points", "expected a list of points [[x, y], ...], got {got}", got=repr(value)[:40]
        )
    if not 2 <= len(points) <= limits.MAX_TRACK_POINTS:
        raise SceneError.because(
            "point_count",
            "expected 2 to {most} points, got {got}",
            most=limits.MAX_TRACK_POINTS,
            got=len(points),
        )
    return points


def _as_line(points: Corners) -> Corners:
    width = width_of(points)
    for one, other in pairwise(points):
        if math.dist(one, other) <= ROUNDING * width:
            raise SceneError.because(
                "repeated_point",
                "the point ({x:g}, {y:g}) comes twice in a row: a whole circle takes two pieces",
                x=one[0],
                y=one[1],
            )
    _check_width(width)
    return points


def _check_width(width: float) -> None:
    try:
        check_width(width)
    except SceneError as error:
        raise SceneError.because(
            "track_size",
            "the track must be {low:g} to {high:g} {unit} wide, got {got:g}",
            **error.values,
        ) from None


def _as_turn(turn: float) -> float:
    if abs(turn) >= math.tau:
        raise SceneError.because(
            "whole_turn",
            "a piece turns by less than a whole circle (2π, in radians), got {got:g}",
            got=turn,
        )
    return turn


def _split(number: int, start: complex, end: complex, turn: float) -> list[Arc]:
    """Into arcs of a quarter turn at most, each of which lies between the normals at its ends."""
    chord, turn = end - start, turn * (abs(turn) > _STRAIGHT)
    length = abs(chord) * (turn / 2 / math.sin(turn / 2) if turn else 1.0)
    count = max(math.ceil(abs(turn) / (math.pi / 2) - ROUNDING), 1)
    whole = Arc(start, end, chord / abs(chord) * cmath.rect(1, -turn / 2), turn, length, number)
    stops = [start, *(whole.at(step / count) for step in range(1, count)), end]
    return [
        Arc(
            a,
            b,
            whole.tangent * cmath.rect(1, turn * step / count),
            turn / count,
            length / count,
            number,
        )
        for step, (a, b) in enumerate(pairwise(stops))
    ]


def _line(arc: Arc, error: float) -> shapely.LineString:
    """Chords that stray from the arc by no more than the error."""
    count = math.ceil(math.sqrt(arc.length * abs(arc.turn) / (8 * error))) or 1
    points = (arc.at(step / count) for step in range(count + 1))
    return shapely.LineString([(point.real, point.imag) for point in points])


def _crossings(arcs: list[Arc], near: float) -> tuple[Vector, ...]:
    """Each place where the track meets itself, as two distances along it."""
    lines = [_line(arc, near / 4) for arc in arcs]
    starts = np.cumsum([0.0, *(arc.length for arc in arcs)])
    circuit = starts[-1] if arcs[0].start == arcs[-1].end else math.inf
    tree, found = shapely.STRtree(lines), {}
    for one, line in enumerate(lines):
        for other in sorted(tree.query(line, "dwithin", near).tolist()):
            if other <= one + 1:
                continue
            ends = shapely.points(shapely.shortest_line(line, lines[other]).coords)
            here, there = (
                float(starts[row] + lines[row].project(end, normalized=True) * arcs[row].length)
                for row, end in zip((one, other), ends, strict=True)
            )
            # Pieces that follow closely on each other are near without meeting.
            if min(there - here, circuit - (there - here)) > 4 * near:
                found[round(here / near), round(there / near)] = here, there
        if len(found) > limits.MAX_CROSSINGS:
            raise SceneError.because(
                "many_crossings",
                "a track may cross or touch itself {most} times at most",
                most=limits.MAX_CROSSINGS,
            )
    return tuple(found.values())


@lru_cache(maxsize=256)
def _outline(points: Corners, turns: tuple[float, ...]) -> Outline:
    stops = [complex(*point) for point in points]
    if len(stops) > 2 and abs(stops[-1] - stops[0]) <= ROUNDING * width_of(points):
        stops[-1] = stops[0]
    pieces = enumerate(zip(pairwise(stops), turns, strict=True))
    arcs = [arc for number, (ends, turn) in pieces for arc in _split(number, *ends, turn)]
    hull = tuple((point.real, point.imag) for arc in arcs for point in arc.hull)
    x, y = np.abs(hull).max(axis=0).tolist()
    reach, crossings = math.hypot(x, y), _crossings(arcs, _TOUCHING * width_of(hull))
    # As its thickness it gives its reach, so that the rider, which is thinner, sets the tolerances.
    return Outline(0.0, reach**2, 0.0, (x, y), reach, reach, (), tuple(arcs), crossings)


_Points = Annotated[
    tuple[Point, ...],
    Field(json_schema_extra={"minItems": 2, "maxItems": limits.MAX_TRACK_POINTS}),
    BeforeValidator(_as_points),
    AfterValidator(_as_line),
]
_Turn = Annotated[
    float, Within(-limits.MAX_STATE, limits.MAX_STATE, "rad"), AfterValidator(_as_turn)
]


class TrackSpec(ShapeSpec):
    points: _Points | None = None
    arcs: Annotated[tuple[_Turn, ...], Field(max_length=limits.MAX_TRACK_POINTS)] | None = None

    def check(self) -> None:
        pieces = len(self.points or ()) - 1
        if self.arcs is not None and len(self.arcs) != pieces:
            raise SceneError.because(
                "arc_count",
                "`arcs` needs an angle for each of the {count} pieces between the `points`,"
                " got {got}",
                count=pieces,
                got=len(self.arcs),
            )
        ends = (arc.start for arc in TrackSpec.outline(self).arcs)
        _check_width(width_of((*(self.points or ()), *((end.real, end.imag) for end in ends))))

    def outline(self) -> Outline:
        points = self.points or ()
        return _outline(points, self.arcs or (0.0,) * (len(points) - 1))

    def covers(self, point: Vector) -> bool:  # noqa: ARG002
        return False
