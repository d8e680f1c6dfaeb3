"""Turns schedules into the kernels' rows. Their points lie in one table, `clock.knots`."""

import numpy as np

from gustlab._kernels.schedule import Knot
from gustlab._memory import Memory
from gustlab.model.scale import Scale
from gustlab.model.schedule import ScheduleSpec

KNOTS = "clock.knots"
_OWNERS = ("bodies", "joints", "forces")  # the tables that have a column `schedule`


def schedule_row(
    memory: Memory, spec: ScheduleSpec | None, scale: Scale
) -> tuple[int, int, float, float]:
    """The value of a `Schedule`. Its row must be in its table by the next `tidy_schedules`."""
    if spec is None:
        return 0, 0, 0.0, 0.0
    if spec.points is None:
        return 0, 0, spec.pace * scale.time, spec.phase or 0.0
    first, knots = len(memory.rows(KNOTS)), np.zeros(len(spec.points), Knot.kind.dtype)
    times, factors = np.transpose(spec.points)
    areas = np.cumsum([0.0, *np.diff(times) * (factors[:-1] + factors[1:]) / 2])
    near = max(int(np.searchsorted(times, 0.0, side="right")) - 1, 0)
    at_zero = areas[near] - times[near] * (factors[near] + spec.factor(0.0)) / 2
    knots["time"], knots["factor"] = times / scale.time, factors
    knots["area"] = (areas - at_zero) / scale.time
    memory.extend(KNOTS, knots)
    return first, len(knots), 0.0, 0.0


def tidy_schedules(memory: Memory) -> None:
    """Drop the knots of schedules that have been replaced or removed, once they are the most."""
    knots = memory.rows(KNOTS)
    if not len(knots):
        return
    columns = [memory.rows(name)["schedule"] for name in _OWNERS]
    if 2 * sum(column["count"].sum() for column in columns) >= len(knots):
        return
    kept: list[int] = []
    for column in columns:
        for row in np.flatnonzero(column["count"]):
            first, column["first"][row] = column["first"][row], len(kept)
            kept.extend(range(first, first + column["count"][row]))
    memory.replace(KNOTS, knots[kept])
