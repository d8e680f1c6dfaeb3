"""What every kind of shape tells the engine."""

import cmath
import math
from typing import NamedTuple

from gustlab import limits
from gustlab._fields import Vector
from gustlab._units import Within
from gustlab.model.spec import Spec

BLOCK_DRAG = 1.05
"""The drag coefficient of a cube with its face to the wind."""

Corners = tuple[Vector, ...]

ROUNDING = 1e-9
"""Of an outline's width: points that are nearer are one."""

_WIDTH = Within(limits.MIN_LENGTH, limits.MAX_LENGTH, "m")


def edges(corners: Corners) -> list[tuple[Vector, Vector]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def width_of(corners: Corners) -> float:
    """The longer side of the upright rectangle around them."""
    return float(max(max(column) - min(column) for column in zip(*corners, strict=True)))


def check_width(width: float) -> None:
    """To nine digits, so that a width that was typed at the very limit passes."""
    _WIDTH.check(float(f"{width:.9g}"))


class Arc(NamedTuple):
    """A stretch of a track. Its points and directions are x + iy."""

    start: complex
    end: complex
    tangent: complex  # at its start
    turn: float  # rad to the left
    length: float
    number: int  # of the track's piece that it belongs to

    def at(self, share: float) -> complex:
        half = share * self.turn / 2
        chord = share * self.length * (math.sin(half) / half if half else 1.0)
        return self.start + self.tangent * cmath.rect(chord, half)

    @property
    def hull(self) -> tuple[complex, complex, complex]:
        """A triangle around an arc of under half a turn: its ends, and where its tangents meet."""
        leg = abs(self.end - self.start) / 2 / math.cos(self.turn / 2)
        return self.start, self.start + self.tangent * leg, self.end


class Outline(NamedTuple):
    """A uniform plate, about its centre of mass."""

    area: float
    gyration: float  # m²: its inertia for each kg
    drag_area: float
    half: Vector  # of the sides of a rectangle around it
    reach: float  # radius of a circle around it
    thickness: float  # radius of a circle that fits inside
    parts: tuple[Corners, ...] = ()  # convex and counter-clockwise, if it needs a table of edges
    arcs: tuple[Arc, ...] = ()  # of a track
    crossings: tuple[Vector, ...] = ()  # pairs of distances along it that are one place


class ShapeSpec(Spec):
    """A body has the fields of every kind. Its own kind's first is required; others' are None."""

    def check(self) -> None:
        """Refuse fields of its own that do not go together."""

    def outline(self) -> Outline:
        raise NotImplementedError

    def covers(self, point: Vector) -> bool:
        """Whether it covers a point of its own frame."""
        raise NotImplementedError
