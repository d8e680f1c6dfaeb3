"""The slider."""

import math
from typing import Annotated

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab._units import Within
from gustlab.model.joints.kind import Bodies, Columns
from gustlab.model.joints.pin import (
    Fields,
    Pin,
    check_range,
    check_start_within,
    in_frame,
    stop_columns,
)

_Metres = Annotated[float, Within(-limits.MAX_STATE, limits.MAX_STATE, "m")]
_Part = Annotated[float, Within(-limits.MAX_STATE, limits.MAX_STATE)]


class SliderSpec(Pin):
    axis: Annotated[tuple[_Part, _Part], kind.PAIR] | None = None
    range: Annotated[tuple[_Metres, _Metres], kind.RANGE] | None = None
    rest_offset: _Metres | None = None

    def check(self) -> None:
        if not any(self.axis or ()):
            raise SceneError.because(
                "no_axis", "a slider needs `axis`, the direction in which it slides, as in [1, 0]"
            )
        check_range(self.range)

    def defaults(self, bodies: Bodies) -> Fields:
        if self.range is None or self.rest_offset is not None:
            return Pin.defaults(self, bodies)
        check_start_within(self.range)
        return Pin.defaults(self, bodies) | {"rest_offset": _travel(self, bodies)[0]}

    def columns(self, bodies: Bodies) -> Columns:
        own: Columns = {"levers": (True, ""), "axis": (_direction(self), "")}
        stops = stop_columns(self.range, self.rest_offset or 0.0, "m")
        return Pin.columns(self, bodies) | own | stops

    def refit(self, bodies: Bodies, slack: float, follow_a: bool) -> Fields:
        """The rail stays where it is for as long as a is on it."""
        (along, across), (low, high) = _travel(self, bodies), self.range or (-math.inf, math.inf)
        if abs(across) < slack and low - slack <= along - (self.rest_offset or 0.0) <= high + slack:
            return self.refit_angle(bodies)
        return Pin.refit(self, bodies, slack, follow_a) | {"rest_offset": None}


def _direction(slider: SliderSpec) -> Vector:
    x, y = slider.axis or (1.0, 0.0)
    return x / math.hypot(x, y), y / math.hypot(x, y)


def _travel(slider: SliderSpec, bodies: Bodies) -> Vector:
    """Of a's anchor from b's: along the axis, and across it."""
    place = complex(*in_frame(slider.ends(bodies)[0], slider.b, bodies))
    travel = (place - complex(*slider.anchor_b or (0.0, 0.0))) / complex(*_direction(slider))
    return travel.real, travel.imag
