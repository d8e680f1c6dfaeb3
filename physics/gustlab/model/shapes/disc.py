"""The disc."""

import math
from typing import Annotated, Literal

from gustlab._fields import WORD, Length, Vector
from gustlab.model.shapes.shape import Outline, ShapeSpec

_BALL_DRAG = 0.47  # the drag coefficient of a smooth ball
_INERTIAS = {"plate": 1 / 2, "hoop": 1.0, "sphere": 2 / 5, "shell": 2 / 3}  # times m·r²

MassLayout = Literal["plate", "hoop", "sphere", "shell"]


class DiscSpec(ShapeSpec):
    radius: Length | None = None
    mass_layout: Annotated[MassLayout, WORD] | None = None

    def outline(self) -> Outline:
        radius = self.radius or 0.0
        area, gyration = (
            math.pi * radius * radius,
            _INERTIAS[self.mass_layout or "plate"] * radius**2,
        )
        return Outline(area, gyration, _BALL_DRAG * area, (radius, radius), radius, radius)

    def covers(self, point: Vector) -> bool:
        return math.hypot(*point) <= (self.radius or 0.0)
