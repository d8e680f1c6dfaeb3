"""Ways to take one number from a record, as a pupil would from its graph."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

ROUNDING = 1e-9  # of a value: what the arithmetic of a long run leaves in it


class Stretch(NamedTuple):
    """Part of a record, with no value missing."""

    values: Values
    against: Values  # the times, another channel, or for `after_hit` the hits
    noise: float
    is_over: bool  # it has reached its end, so nothing more will be added
    by: float  # the change that `when` and `at` wait for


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
    if _is_level(stretch.against):
        return None
    if _is_level(stretch.values):
        return 0.0, -1
    return centred @ (stretch.values - stretch.values.mean()) / (centred @ centred), -1


def _is_level(values: Values) -> bool:
    """Whether only rounding moves them."""
    return bool(np.ptp(values) <= ROUNDING * np.abs(values).max())


def _area(stretch: Stretch) -> Taken:
    return float(np.diff(stretch.against) @ (stretch.values[1:] + stretch.values[:-1])) / 2, -1


def _peak(stretch: Stretch) -> Taken:
    return _at_peak(stretch._replace(against=stretch.values))


def _at_peak(stretch: Stretch) -> Taken:
    """At the top of the parabola through the first sample that is higher than its neighbours."""
    values, noise = stretch.against, stretch.noise
    rise, fall = values[1:-1] - values[:-2], values[1:-1] - values[2:]
    climbed = values[1:-1] - np.minimum.accumulate(values[:-2]) > noise  # unlike a level stretch
    peaks = np.flatnonzero((rise >= 0) & (fall > 0) & (rise + fall > noise) & climbed)
    if not len(peaks):
        return None
    i = int(peaks[0])
    before, middle, after = stretch.values[i : i + 3]
    past = (rise[i] - fall[i]) / (2 * (rise[i] + fall[i]))  # steps from the middle to the top
    return middle + past * (after - before + past * (before - 2 * middle + after)) / 2, i + 2


def _amplitude(stretch: Stretch) -> Taken:
    return np.ptp(stretch.values) / 2, -1


def _at(stretch: Stretch) -> Taken:
    """What it had come to by then, so its last value if the stretch ends first."""
    at_end = _last(stretch) if stretch.is_over else None
    return _once_changed(stretch.against, stretch.by, stretch.values) or at_end


def _when(stretch: Stretch) -> Taken:
    return _once_changed(stretch.values, stretch.by, stretch.against)


def _once_changed(watched: Values, by: float, read: Values) -> Taken:
    """Between the two samples where the one has first changed by so much, either way."""
    change = np.abs(watched - watched[0])
    if not (i := int(np.argmax(change >= by))):
        return None
    return float(np.interp(by, change[i - 1 : i + 1], read[i - 1 : i + 1])), i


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
    "at_peak": _at_peak,
    "amplitude": _amplitude,
    "when": _when,
    "at": _at,
}
