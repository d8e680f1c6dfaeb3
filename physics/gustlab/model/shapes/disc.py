"""The disc."""

import math

from gustlab._fields import Length, Vector
from gustlab.model.shapes.shape import Outline, ShapeSpec

_BALL_DRAG = 0.47  # the drag coefficient of a smooth ball


class DiscSpec(ShapeSpec):
    radius: Length | None = None

    def outline(self) -> Outline:
        radius = self.radius or 0.0
        area = math.pi * radius * radius
        return Outline(area, radius**2 / 2, _BALL_DRAG * area, (radius, radius), radius, radius)

    def covers(self, point: Vector) -> bool:
        return math.hypot(*point) <= (self.radius or 0.0)
