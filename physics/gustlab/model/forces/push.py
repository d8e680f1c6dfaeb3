"""A push: a force at a point of a body, and a torque. With a flow of mass it is a rocket."""

from typing import Annotated, Any, ClassVar

from gustlab import _fields as kind
from gustlab import limits
from gustlab._units import Within
from gustlab.model.forces.kind import Columns, OnBody
from gustlab.model.schedule import ScheduleSpec

_Torque = Annotated[float, Within(-limits.MAX_FORCE, limits.MAX_FORCE, "N·m", widens=True)]


class PushSpec(OnBody):
    needs: ClassVar[tuple[str, ...]] = ("body",)

    force: kind.Force | None = None
    point: kind.Point | None = None
    torque: _Torque | None = None
    turns: kind.Flag | None = None
    mass_flow: Annotated[float, Within(0, limits.MAX_MASS, "kg/s", widens=True)] | None = None
    schedule: ScheduleSpec | None = None

    def defaults(self) -> dict[str, Any]:
        return {"force": (0.0, 0.0), "torque": 0.0, "turns": False, "mass_flow": 0.0}

    def columns(self) -> Columns:
        return {
            "vector": (self.force or 0.0, "N"),
            "point": (self.point or 0.0, "m"),
            "torque": (self.torque or 0.0, "N·m"),
            "turns": (bool(self.turns), ""),
            "flow": (self.mass_flow or 0.0, "kg/s"),
        }
