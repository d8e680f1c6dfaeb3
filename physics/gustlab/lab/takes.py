"""Ways to take one number from a record, as a pupil would from its graph."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]


class Stretch(NamedTuple):
    """Part of a record, with no value missing."""

    values: Values
    against: Values  # the times, another channel, or for `after_hit` the hits
    noise: float
    is_over: bool  # its end was given, so nothing more will be added


Taken = tuple[float, int] | None
"""The number, and the last sample that it rests on. None until its event has happened."""


def _last(stretch: Stretch) -> Taken:
    return stretch.values[-1], -1


def _first(stretch: Stretch) -> Taken:
    return _first_where(stretch, np.abs(stretch.values) > stretch.noise)


def _after_hit(stretch: Stretch) -> Taken:
    return _first_where(stretch, stretch.against > 0)


def _first_where(stretch: Stretch, happened: NDArray[np.bool_]) -> Taken:
    index = int(np.argmax(happened))
    return (stretch.values[index], index) if happened[index] else None


def _max(stretch: Stretch) -> Taken:
    values, noise = stretch.values, stretch.noise
    is_rising = len(values) < 2 or values[-1] > values[:-1].max() + noise
    if not stretch.is_over and (is_rising or np.abs(values).max() <= noise):
        return None
    return values.max(), -1


def _min(stretch: Stretch) -> Taken:
    taken = _max(stretch._replace(values=-stretch.values))
    return taken and (0.0 - taken[0], taken[1])


def _mean(stretch: Stretch) -> Taken:
    return stretch.values.mean(), -1


def _slope(stretch: Stretch) -> Taken:
    """Of the least-squares line."""
    centred = stretch.against - stretch.against.mean()
    if np.ptp(centred) <= 1e-9 * np.abs(stretch.against).max():  # only rounding moves it
        return None
    return centred @ (stretch.values - stretch.values.mean()) / (centred @ centred), -1


def _area(stretch: Stretch) -> Taken:
    return float(np.diff(stretch.against) @ (stretch.values[1:] + stretch.values[:-1])) / 2, -1


def _peak(stretch: Stretch) -> Taken:
    """The top of the parabola through the first sample that is higher than its neighbours."""
    values, noise = stretch.values, stretch.noise
    rise, fall = values[1:-1] - values[:-2], values[1:-1] - values[2:]
    climbed = values[1:-1] - np.minimum.accumulate(values[:-2]) > noise  # unlike a level stretch
    peaks = np.flatnonzero((rise >= 0) & (fall > 0) & (rise + fall > noise) & climbed)
    if not len(peaks):
        return None
    i = int(peaks[0])
    return values[i + 1] + (rise[i] - fall[i]) ** 2 / (8 * (rise[i] + fall[i])), i + 2


TAKES: dict[str, Callable[[Stretch], Taken]] = {
    "last": _last,
    "first": _first,
    "after_hit": _after_hit,
    "max": _max,
    "min": _min,
    "mean": _mean,
    "slope": _slope,
    "area": _area,
    "peak": _peak,
}
