"""A body of a scene."""

import math
from typing import Annotated, Literal, Self

from pydantic import model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._fields import Vector, Within
from gustlab.model.spec import Spec

WALL_IDS = ("wall:left", "wall:right", "wall:bottom", "wall:top")


def to_world(local: Vector, position: Vector, angle: float) -> Vector:
    """Where a point of a body's own frame lies in the world."""
    (x, y), cos, sin = local, math.cos(angle), math.sin(angle)
    return position[0] + cos * x - sin * y, position[1] + sin * x + cos * y


class BodySpec(Spec):
    """A disc or a box."""

    id: kind.Id | None = None
    shape: Annotated[Literal["disc", "box"], kind.WORD]
    radius: kind.Length | None = None
    size: kind.Size | None = None
    position: kind.Point
    angle: kind.Angle = 0.0
    velocity: kind.Velocity = (0.0, 0.0)
    angular_velocity: kind.Spin = 0.0
    mass: kind.Mass | None = None
    fixed: kind.Flag = False
    bounciness: Annotated[float, Within(0, 1)] | None = None
    friction: kind.Friction | None = None
    static_friction: kind.Friction | None = None
    force: kind.Force = (0.0, 0.0)
    drag_area: Annotated[float, Within(0, limits.MAX_DRAG_AREA, "m²")] | None = None
    life: Annotated[float, Within(0, limits.MAX_LIFE, "s")] | None = None
    color: kind.Color | None = None
    label: kind.Text | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        needed, foreign = ("radius", "size") if self.shape == "disc" else ("size", "radius")
        if getattr(self, needed) is None:
            raise ValueError(f"a {self.shape} needs `{needed}`")
        self._refuse(self.shape, foreign)
        if self.id in WALL_IDS:
            raise ValueError(f"the `id` {self.id!r} belongs to a wall")
        if self.static_friction is not None:
            default = 0.0 if self.fixed else limits.DEFAULT_FRICTION
            kinetic = default if self.friction is None else self.friction
            if self.static_friction < kinetic:
                raise ValueError(
                    f"`static_friction` must be at least `friction` ({kinetic:g}), "
                    f"got {self.static_friction:g}"
                )
        return self
