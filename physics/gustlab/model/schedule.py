"""A schedule: a factor over the run's time."""

import math
from bisect import bisect_right
from itertools import pairwise
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab._units import Within
from gustlab.model.spec import Spec


def _as_point(value: object) -> object:
    if (point := kind.items_of(value)) is None or len(point) != 2:
        raise SceneError.because(
            "not_a_schedule_point",
            "expected two numbers [time, factor], got {got}",
            got=repr(value)[:40],
        )
    return tuple(point)


_Time = Annotated[float, Within(-limits.MAX_TIME, limits.MAX_TIME, "s")]
_Factor = Annotated[float, Within(-limits.MAX_FACTOR, limits.MAX_FACTOR)]
_Point = Annotated[tuple[_Time, _Factor], BeforeValidator(_as_point)]
_Points = Annotated[tuple[_Point, ...], Field(min_length=1, max_length=limits.MAX_SCHEDULE_POINTS)]


class ScheduleSpec(Spec):
    """Straight between `points` and level beyond them, or sin(2π·frequency·time + phase)."""

    points: _Points | None = None
    frequency: Annotated[float, Within(limits.MIN_FREQUENCY, limits.MAX_FREQUENCY, "Hz")] | None = (
        None
    )
    phase: kind.Angle | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.points is None) == (self.frequency is None):
            raise SceneError.because(
                "schedule_kind", "a schedule needs either `points` or a `frequency`"
            )
        if self.points is not None and self.phase is not None:
            raise SceneError.because("phase_of_points", "a schedule of `points` has no `phase`")
        for number, ((earlier, _), (later, _)) in enumerate(pairwise(self.points or ()), 1):
            if later < earlier:
                raise SceneError.because(
                    "times_out_of_order",
                    "the times must be in order, but {later:g} s comes after {earlier:g} s",
                    earlier=earlier,
                    later=later,
                ).at("points", number)
        return self

    @property
    def pace(self) -> float:
        """rad/s of a sine, and 0 for points."""
        return math.tau * (self.frequency or 0.0)

    def factor(self, time: float) -> float:
        """At a jump, the factor after it."""
        if self.points is None:
            return math.sin(self.pace * time + (self.phase or 0.0))
        after = bisect_right(self.points, time, key=lambda point: point[0])
        if after in {0, len(self.points)}:
            return self.points[max(after - 1, 0)][1]
        (start, low), (end, high) = self.points[after - 1 : after + 1]
        return low + (high - low) * (time - start) / (end - start)

    def extremes(self) -> tuple[float, float]:
        """The least and the greatest factor."""
        factors = [factor for _, factor in self.points] if self.points else [-1.0, 1.0]
        return min(factors), max(factors)

    def shifted(self, seconds: float) -> Self:
        """The schedule that does from time zero what this one does from `seconds` on."""
        if self.points is None:
            phase = math.remainder((self.phase or 0.0) + self.pace * seconds, math.tau)
            return self.model_copy(update={"phase": phase})
        points = tuple((time - seconds, factor) for time, factor in self.points)
        return self.model_copy(update={"points": points})
