"""The spring."""

import math
from typing import Annotated, Any, Literal

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab._units import Within
from gustlab.model.joints.kind import Attachment, Bodies, Columns, JointKind, Line, Newtons

_Stiffness = Annotated[float, Within(0, limits.MAX_STIFFNESS, "N/m", widens=True)]
_SIDES = {"pull": 1.0, "push": -1.0, "crush": -1.0}
_YIELD_SHARE = 0.1


class SpringSpec(Line):
    length: Annotated[float, Within(0, limits.MAX_LENGTH, "m")] | None = None
    stiffness: _Stiffness | None = None
    damping: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N·s/m", widens=True)] | None = None
    acts: Annotated[Literal["both", "push", "pull", "crush"], kind.WORD] | None = None
    yields_at: Newtons | None = None
    yield_stiffness: _Stiffness | None = None
    lasting_stretch: Annotated[float, Within(0, limits.MAX_STATE, "m")] | None = None

    def check(self) -> None:
        if self.stiffness is None:
            raise SceneError.because("no_stiffness", "a spring needs `stiffness`, in N/m")
        self.check_line("spring", 0.0)
        if self.yields_at is None and self.yield_stiffness is not None:
            raise SceneError.because(
                "no_yield_point", "`yield_stiffness` applies beyond `yields_at`, and it has none"
            )
        if self.yields_at is not None and self.second_stiffness() >= self.stiffness:
            raise SceneError.because(
                "yield_stiffer",
                "the stiffness after yielding must be below the {high:g} N/m before, got {got:g}",
                high=self.stiffness,
                got=self.second_stiffness(),
            )

    def second_stiffness(self) -> float:
        given = self.yield_stiffness
        return _YIELD_SHARE * (self.stiffness or 0.0) if given is None else given

    def defaults(self, bodies: Bodies) -> dict[str, Any]:
        lasting = (self.lasting_stretch or 0.0) * (-1 if self.acts == "crush" else 1)
        distance = math.dist(*self.ends(bodies)) - lasting
        return self.length_or(max(distance, 0.0), 0.0)

    def attachments(self, bodies: Bodies) -> list[Attachment]:
        a, b = JointKind.attachments(self, bodies)
        return [a._replace(lasting_stretch=self.lasting_stretch or 0.0), b]

    def columns(self, bodies: Bodies) -> Columns:
        never_yields = self.yields_at is None or self.acts == "push"
        return Line.columns(self, bodies) | {
            "stiffness": (self.stiffness or 0.0, "N/m"),
            "damping": (self.damping or 0.0, "N·s/m"),
            "side": (_SIDES.get(self.acts or "both", 0.0), ""),
            "yields_at": (math.inf if never_yields else self.yields_at, "N"),
            "yield_stiffness": (self.second_stiffness(), "N/m"),
        }
