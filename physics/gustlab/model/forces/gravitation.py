"""Newton's gravitation."""

from typing import Annotated, Any

from gustlab import limits
from gustlab._units import Within
from gustlab.model.forces.kind import Columns, ForceKind

_UNIT = "m³/(kg·s²)"
_NEWTONS_CONSTANT = 6.6743e-11


class GravitationSpec(ForceKind):
    constant: Annotated[float, Within(0, limits.MAX_GRAVITATION, _UNIT, widens=True)] | None = None

    def defaults(self) -> dict[str, Any]:
        return {"constant": _NEWTONS_CONSTANT}

    def columns(self) -> Columns:
        return {"mutual": (True, ""), "strength": (self.constant or 0.0, _UNIT)}
