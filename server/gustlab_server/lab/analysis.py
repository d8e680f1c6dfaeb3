"""Takes one number from a record, as a pupil would from its graph."""

import numpy as np
from numpy.typing import NDArray

from gustlab import STEPS_PER_SECOND, Scale
from gustlab.lesson import Measurement
from gustlab_server.lab.quantities import describe

_Values = NDArray[np.float64]

_ROUNDING_NOISE = 1e-6  # in the scene's units, far below anything that a lesson measures


def times_of(first_tick: int, end_tick: int, scale: Scale) -> _Values:
    return np.arange(first_tick, end_tick, dtype=np.float64) * scale.time / STEPS_PER_SECOND


def take(measurement: Measurement, first_tick: int, values: _Values, scale: Scale) -> float | None:
    """The measured number, or None when the record does not show it yet."""
    times, step = times_of(first_tick, first_tick + len(values), scale), scale.step
    _, unit = describe(measurement.subject[0], measurement.quantity)
    # Masses do not follow the scale, so a large one must not drown a light body's forces.
    noise = _ROUNDING_NOISE * min(scale.of(unit), 1.0)
    end = np.inf if measurement.end is None else measurement.end
    inside = (times > measurement.start - step / 2) & (times < end + step / 2) & ~np.isnan(values)
    if not inside.any():
        return None
    times, values = times[inside], values[inside]
    # When the record begins late, the first hit or peak in it may not be the run's first.
    if times[0] > measurement.start + 1.5 * step and (
        measurement.take == "peak" or (measurement.take == "first" and abs(values[0]) > noise)
    ):
        return None
    result = _reduce(measurement, times, values, noise)
    return None if result is None else result + measurement.offset


def _reduce(
    measurement: Measurement, times: _Values, values: _Values, noise: float
) -> float | None:
    match measurement.take:
        case "last":
            return float(values[-1])
        case "first":
            moving = values[np.abs(values) > noise]
            return float(moving[0]) if len(moving) else None
        case "max":
            return float(values.max())
        case "min":
            return float(values.min())
        case "mean":
            return float(values.mean())
        case "slope":
            return _slope(times, values)
        case "peak":
            return _first_peak(values, noise)
        case "period":
            return _period(times, values, noise)


def _slope(times: _Values, values: _Values) -> float | None:
    """Of the least-squares line."""
    if len(times) < 2:
        return None
    centred = times - times.mean()
    return float(centred @ (values - values.mean()) / (centred @ centred))


def _first_peak(values: _Values, noise: float) -> float | None:
    """The top of the parabola through the first sample that is higher than its neighbours."""
    rise, fall = values[1:-1] - values[:-2], values[1:-1] - values[2:]
    peaks = np.flatnonzero((rise >= 0) & (fall > 0) & (rise + fall > noise))
    climbed = values[1:-1] - np.minimum.accumulate(values[:-2]) > noise
    peaks = peaks[climbed[peaks]]  # the end of a level stretch is no peak
    if not len(peaks):
        return None
    i = peaks[0]
    return float(values[i + 1] + (rise[i] - fall[i]) ** 2 / (8 * (rise[i] + fall[i])))


def _period(times: _Values, values: _Values, noise: float) -> float | None:
    """The time between the latest two crossings of the mid-level in the same direction.

    The latest, so that the answer follows a change of length or mass during the run.
    """
    if np.ptp(values) < noise:
        return None
    level = values - (values.max() + values.min()) / 2
    before = np.flatnonzero((level[:-1] < 0) != (level[1:] < 0))
    if len(before) < 3:
        return None
    share = level[before] / (level[before] - level[before + 1])
    crossings = times[before] + share * (times[before + 1] - times[before])
    return float(crossings[-1] - crossings[-3])
