"""Schedules, which are factors over the run's time, and the clock that they are read by."""

import math

from gustlab._kernels.constants import STEP
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.vectors import axis_of

_SLACK = 1e-9 * STEP  # as short as any substep that the precise solver ends with an event
_ROUNDING = 1e-15  # of a time: a few units in its last place


class Knot(Struct):
    time: float
    factor: float
    area: float  # the factor's integral from time zero


class Schedule(Struct):
    """Straight lines between its knots, or a sine. With neither it is always 1."""

    first: int  # its rows of `knots`
    count: int
    pace: float  # rad/s
    phase: float


class Clock(Struct):
    """The run's time of the present strides."""

    knots: Table[Knot]
    start: float
    duration: float
    slack: float  # added to a time to tell its side of a corner, whatever the rounding
    reading: bool  # No step is being taken.


@inline
def set_clock(clock: Clock, time: float, looking_back: bool) -> None:
    """For strides of no length. What looks back sees a jump at this time as still to come."""
    slack = _SLACK + _ROUNDING * time
    clock.start, clock.duration = time, 0.0
    clock.slack = -slack if looking_back and time > 0.0 else slack


@inline
def is_constant(schedule: Schedule) -> bool:
    return schedule.count == 0 and schedule.pace == 0.0


@kernel
def _next_knot(clock: Clock, schedule: Schedule, time: float) -> int:
    """The row of the first knot after this time, or the row after its last."""
    low, high = schedule.first, schedule.first + schedule.count
    while low < high:
        middle = (low + high) >> 1
        if clock.knots[middle].time > time + clock.slack:
            high = middle
        else:
            low = middle + 1
    return low


@kernel
def _line(clock: Clock, schedule: Schedule, time: float) -> tuple[int, float]:
    """The row of a knot on the straight piece at this time, and that piece's slope."""
    row = _next_knot(clock, schedule, time)
    if row == schedule.first:
        return row, 0.0
    if row == schedule.first + schedule.count:
        return row - 1, 0.0
    before, after = clock.knots[row - 1], clock.knots[row]
    return row - 1, (after.factor - before.factor) / (after.time - before.time)


@kernel
def factor_at(clock: Clock, schedule: Schedule, time: float) -> float:
    if schedule.count:
        row, slope = _line(clock, schedule, time)
        return clock.knots[row].factor + slope * (time - clock.knots[row].time)
    return axis_of(schedule.pace * time + schedule.phase).y if schedule.pace else 1.0


@kernel
def rate_at(clock: Clock, schedule: Schedule, time: float) -> float:
    if schedule.count:
        return _line(clock, schedule, time)[1]
    return schedule.pace * axis_of(schedule.pace * time + schedule.phase).x


@kernel
def integral_to(clock: Clock, schedule: Schedule, time: float) -> float:
    """From time zero."""
    if schedule.count:
        row, slope = _line(clock, schedule, time)
        since = time - clock.knots[row].time
        return clock.knots[row].area + (clock.knots[row].factor + 0.5 * slope * since) * since
    if schedule.pace == 0.0:
        return time
    fall = axis_of(schedule.phase).x - axis_of(schedule.pace * time + schedule.phase).x
    return fall / schedule.pace


@kernel
def next_corner(clock: Clock, schedule: Schedule, time: float) -> float:
    """The time of its next corner or jump, or infinity."""
    row = _next_knot(clock, schedule, time)
    return clock.knots[row].time if row < schedule.first + schedule.count else math.inf


@kernel
def pace_at(clock: Clock, schedule: Schedule, time: float) -> float:
    """The rad/s at which substeps must follow it. A slope counts as a radian from end to end."""
    if schedule.count == 0:
        return schedule.pace
    row, slope = _line(clock, schedule, time)
    if slope == 0.0:
        return 0.0
    # What a far shorter slope does to a path is lost in that of the step.
    return 1.0 / max(clock.knots[row + 1].time - clock.knots[row].time, STEP)


@inline
def jumps_at(clock: Clock, schedule: Schedule, time: float) -> bool:
    row = _next_knot(clock, schedule, time) - 1
    repeated = row > schedule.first and clock.knots[row - 1].time == clock.knots[row].time
    return repeated and clock.knots[row].time > time - clock.slack


@inline
def is_settled(clock: Clock, schedule: Schedule, time: float) -> bool:
    """Whether it never changes again. Until then, what it acts on must not fall asleep."""
    return schedule.pace == 0.0 and next_corner(clock, schedule, time) == math.inf


@inline
def factor(clock: Clock, schedule: Schedule) -> float:
    """Where the strides start."""
    return 1.0 if is_constant(schedule) else factor_at(clock, schedule, clock.start)


@kernel
def mean_factor(clock: Clock, schedule: Schedule) -> float:
    """Over the strides."""
    start, half = clock.start, 0.5 * clock.duration
    if schedule.count == 0:
        return factor_at(clock, schedule, start + half) * sinc(schedule.pace * half)
    if _spans_corner(clock, schedule):
        area = integral_to(clock, schedule, start + clock.duration)
        return (area - integral_to(clock, schedule, start)) / clock.duration
    return factor_at(clock, schedule, start) + rate_at(clock, schedule, start) * half


@kernel
def mean_rate(clock: Clock, schedule: Schedule) -> float:
    """Times the strides' duration it is the factor's change, if they end by the next corner."""
    half = 0.0 if schedule.count else 0.5 * clock.duration
    return rate_at(clock, schedule, clock.start + half) * sinc(schedule.pace * half)


@inline
def _spans_corner(clock: Clock, schedule: Schedule) -> bool:
    """Only in a pile, whose substeps take no notice of corners."""
    corner = next_corner(clock, schedule, clock.start)
    return clock.slack > 0.0 and corner + clock.slack < clock.start + clock.duration


@inline
def sinc(angle: float) -> float:
    return axis_of(angle).y / angle if angle else 1.0
