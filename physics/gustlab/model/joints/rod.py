"""The rod."""

import math
from typing import Any

from gustlab import limits
from gustlab.model.joints.kind import Bodies, Line


class RodSpec(Line):
    def check(self) -> None:
        self.check_line("rod", limits.MIN_LENGTH)

    def defaults(self, bodies: Bodies) -> dict[str, Any]:
        return self.length_or(math.dist(*self.ends(bodies)), limits.MIN_LENGTH)
