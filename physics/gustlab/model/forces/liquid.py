"""A liquid, which fills all that lies below its level."""

import math
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab._units import Within
from gustlab.model.forces.kind import Columns, ForceKind

_WATER = 1000.0  # kg/m³


def _in_order(span: Vector) -> Vector:
    if span[0] >= span[1]:
        raise SceneError.because(
            "span_backwards",
            "expected [left, right] with left the smaller, got {left:g} and {right:g} m",
            left=span[0],
            right=span[1],
        )
    return span


class LiquidSpec(ForceKind):
    needs: ClassVar[tuple[str, ...]] = ("level",)

    density: Annotated[float, Within(0, limits.MAX_LIQUID_DENSITY, "kg/m³", widens=True)] | None = (
        None
    )
    level: Annotated[float, Within(-limits.MAX_STATE, limits.MAX_STATE, "m")] | None = None
    span: Annotated[kind.Point, AfterValidator(_in_order)] | None = None
    damping: Annotated[float, Within(0, limits.MAX_SPIN, "1/s")] | None = None

    def defaults(self) -> dict[str, Any]:
        return {"density": _WATER, "damping": 0.0}

    def columns(self) -> Columns:
        return {
            "strength": (self.density or 0.0, "kg/m³"),
            "level": (self.level or 0.0, "m"),
            "span": (self.span or (-math.inf, math.inf), "m"),
            "damping": (self.damping or 0.0, "1/s"),
        }
