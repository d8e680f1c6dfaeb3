"""Linear drag."""

from typing import Annotated, ClassVar

from gustlab import limits
from gustlab._units import Within
from gustlab.model.forces.kind import Columns, OnBody

_UNIT = "N·s/m"


class DragSpec(OnBody):
    needs: ClassVar[tuple[str, ...]] = ("body", "coefficient")

    coefficient: Annotated[float, Within(0, limits.MAX_STIFFNESS, _UNIT, widens=True)] | None = None

    def columns(self) -> Columns:
        return {"strength": (self.coefficient or 0.0, _UNIT)}
