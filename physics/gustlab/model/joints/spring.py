"""The spring."""

from typing import Annotated, Any

from gustlab import limits
from gustlab._errors import SceneError
from gustlab._units import Within
from gustlab.model.joints.kind import Bodies, Line


class SpringSpec(Line):
    stiffness: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N/m", widens=True)] | None = None
    damping: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N·s/m", widens=True)] | None = None

    def check(self) -> None:
        if self.stiffness is None:
            raise SceneError.because("no_stiffness", "a spring needs `stiffness`, in N/m")
        self.check_line("spring", 0.0)

    def defaults(self, bodies: Bodies) -> dict[str, Any]:
        return self.length_or(self.distance(bodies), 0.0)

    def columns(self, bodies: Bodies) -> dict[str, tuple[float, str]]:
        return Line.columns(self, bodies) | {
            "stiffness": (self.stiffness or 0.0, "N/m"),
            "damping": (self.damping or 0.0, "N·s/m"),
        }
