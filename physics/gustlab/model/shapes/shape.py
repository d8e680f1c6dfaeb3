"""What every kind of shape tells the engine."""

from typing import NamedTuple

from gustlab._fields import Vector
from gustlab.model.spec import Spec

BLOCK_DRAG = 1.05
"""The drag coefficient of a cube with its face to the wind."""

Corners = tuple[Vector, ...]


class Outline(NamedTuple):
    """A uniform plate, about its centre of mass."""

    area: float
    gyration: float  # m²: its inertia for each kg
    drag_area: float
    half: Vector  # of the sides of a rectangle around it
    reach: float  # radius of a circle around it
    thickness: float  # radius of a circle that fits inside
    parts: tuple[Corners, ...] = ()  # convex and counter-clockwise, if it needs a table of edges


class ShapeSpec(Spec):
    """A body has the fields of every kind. Those of its own are required, and the others None."""

    def outline(self) -> Outline:
        raise NotImplementedError

    def covers(self, point: Vector) -> bool:
        """Whether it covers a point of its own frame."""
        raise NotImplementedError
