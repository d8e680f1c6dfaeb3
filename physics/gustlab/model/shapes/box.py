"""The box."""

import math

from gustlab._fields import Size, Vector
from gustlab.model.shapes.shape import BLOCK_DRAG, Outline, ShapeSpec


class BoxSpec(ShapeSpec):
    size: Size | None = None

    def outline(self) -> Outline:
        x, y = (side / 2 for side in self.size or (0.0, 0.0))
        area = 4 * x * y
        gyration = (x * x + y * y) / 3
        return Outline(area, gyration, BLOCK_DRAG * area, (x, y), math.hypot(x, y), min(x, y))

    def covers(self, point: Vector) -> bool:
        width, height = self.size or (0.0, 0.0)
        return abs(point[0]) <= width / 2 and abs(point[1]) <= height / 2
