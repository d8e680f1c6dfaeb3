"""The period of a record, in samples. There is one only if the record really repeats itself."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gustlab.lab.takes import ROUNDING, Values

Ticks = NDArray[np.intp]

_SHORTEST = 3  # samples in a period: a cubic reaches two beyond the point that it gives
_SMALLEST_SWING = 0.02  # of the range. Anything less is the end of a damped motion, or a ripple.
_MOST_SWINGS = 16  # in one period
# Of the mean size of a cycle. The latest must match the one before closely. In earlier ones the
# period may have drifted with the amplitude, but they must still be the same motion.
_CLOSE, _ALIKE = 0.03, 0.3
_CYCLES_COMPARED = 8
_SETTLED = 1e-9  # of the period: far below the digits that a sampled record holds
_LEVEL_WEIGHT = 1e-4  # of one sample's: it only breaks a tie
_JUMP = 0.02  # of the range, in a cubic's last term. A sine has less, from 11 samples a period.


def period(values: Values, noise: float) -> float | None:
    """That of the latest cycles. They may be smaller than those before, as under damping."""
    turns = _turning_points(values, max(noise, _SMALLEST_SWING * float(np.ptp(values))))
    if len(turns) > 4:  # the last swing may be cut short
        turns = turns[:-1]
    latest = turns[-_MOST_SWINGS - 3 :]
    middles = [_middle(values, *ends) for ends in pairwise(latest)]
    # From the latest rise and the latest fall, as one may have a level stretch at its middle.
    guesses = [middles[i] - earlier for i in (-1, -2) for earlier in middles[: i - 1][::-2]]
    allowed = _CLOSE
    for guess in sorted(guesses):
        if (lag := _best_lag(values, turns[-1], guess)) is None:
            continue
        if (misfit := _misfit(values, turns[-1], lag)) <= allowed:
            swings = min(round(lag / min(guesses)), _MOST_SWINGS)
            return _exact_period(values, turns[-1], lag, swings, noise) or lag
        # Two rhythms at once come near to repeating every few swings. Several swings make one
        # period only if they repeat as much better than fewer do as close is than alike.
        allowed = min(allowed, misfit * _CLOSE / _ALIKE)
    return None


def turn_period(angles: Values) -> float | None:
    """The time of the latest whole turn, if the angle goes round and round in one direction."""
    angles = np.unwrap(angles)
    gained = np.abs(angles[-1] - angles)[::-1]
    count = int(np.argmax(gained >= math.tau)) + 1
    if count == 1 or (np.diff(gained[:count]) <= 0).any():
        return None
    return float(np.interp(math.tau, gained[:count], np.arange(count)))


def _turning_points(values: Values, least: float) -> list[int]:
    """Tops and bottoms in turn, each at least this far from the next."""
    slopes = np.sign(np.diff(values))
    candidates = [*(np.flatnonzero(slopes[1:] != slopes[:-1]) + 1).tolist(), len(values) - 1]
    turns, direction = [0], 0.0
    for index in candidates:
        change = values[index] - values[turns[-1]]
        if change * direction > 0:
            turns[-1] = index
        elif abs(change) > least:
            turns.append(index)
            direction = change
    return turns


def _middle(values: Values, start: int, stop: int) -> float:
    """When a swing is half done."""
    done = (values[start : stop + 1] - values[start]) / (values[stop] - values[start])
    after = int(np.argmax(done >= 0.5))
    return start + after - float((done[after] - 0.5) / (done[after] - done[after - 1]))


def _best_lag(values: Values, end: int, lag: float) -> float | None:
    """Gauss–Newton on: the last cycle is a multiple of the one before, plus a constant."""
    for _ in range(6):
        if (cycle := _cycle(values, end, lag)) is None:
            return None
        now, before, rate = cycle
        # On a straight line a shift in time is one in level. This row lets time account for it.
        columns = np.vstack([np.column_stack([before, now**0, rate]), [0, _LEVEL_WEIGHT, 0]])
        (gain, _, shift), *_ = np.linalg.lstsq(columns, np.append(now, 0))
        if gain <= 0:
            return None
        lag -= float(np.clip(shift / gain, -lag / 4, lag / 4))
        if abs(shift / gain) < _SETTLED * lag:
            break
    return lag


def _misfit(values: Values, end: int, lag: float) -> float:
    """Of the latest cycle to the one before. It is infinite if earlier ones are not alike."""
    latest, size = math.inf, 0.0
    for number in range(_CYCLES_COMPARED):
        if (cycle := _cycle(values, end - round(number * lag), lag)) is None:
            break
        now, before, _ = cycle
        columns = np.column_stack([before, now**0])
        fitted = columns @ np.linalg.lstsq(columns, now)[0]
        # Gain and level make any jump like any other, so until the third cycle they must be equal.
        is_stepped = np.median(np.abs(np.diff(now))) <= ROUNDING * np.ptp(now)
        is_unproven = is_stepped and number == 0 and end < 3 * lag
        left = np.abs(now - (before if is_unproven else fitted)).mean()
        # The record may begin with a level part of a cycle, which has no size of its own.
        size = max(np.abs(now - np.median(now)).mean(), size if end < (number + 2) * lag else 0)
        # A ripple on a slope fits too, but never comes back to where it was.
        drifts = abs(now.mean() - before.mean()) > np.ptp(before) / 2 and end > (number + 2) * lag
        if drifts or left >= _ALIKE * size:
            return math.inf
        if number == 0:
            # Gain, level and lag fit any smooth stretch up to its cubic term. So against its size,
            # the misfit of part of a cycle shrinks with the square of that part.
            latest = left / size / min((end - lag) / lag, 1) ** 2
    return latest


def _exact_period(values: Values, end: int, lag: float, swings: int, noise: float) -> float | None:
    """A part of a lag that fits closely, or twice it, if the record repeats exactly after that."""
    # The fourth differences of the samples around a cubic bound its error, even at a jump.
    fourth = np.pad(np.abs(np.diff(values, 4)), (2, 3), "edge")
    errors = noise + np.maximum(fourth[:-1], fourth[1:])

    def refitted(ticks: Ticks, lag: float) -> float:
        """Corners have pulled it aside, by less than a sample. Here they hardly count."""
        left, rate = _in_errors(values, errors, ticks, lag)
        return lag - float(np.clip(np.linalg.lstsq(rate[:, None], left)[0][0], -1, 1))

    def misfits(ticks: Ticks, lag: float) -> Values:
        return np.abs(_in_errors(values, errors, ticks, lag)[0])

    # Short cycles with corners fit closely only where a few of them make a whole count of samples.
    ticks = _ticks(end, lag)
    sharp = values[ticks][errors[ticks] <= _CLOSE * np.ptp(values[ticks])]
    if len(sharp) and np.ptp(sharp) >= np.ptp(values[ticks]) / 2:  # unlike a row of spikes
        for part in lag / np.arange(swings, 1, -1):
            if part >= _SHORTEST and misfits(ticks, refitted(ticks, part)).max() <= 1:
                return float(part)

    # Swings may alternate slightly. Under damping or drift, two differ by more than one does.
    double = _best_lag(values, end, 2 * lag)
    if double is None or round(double / lag) != 2 or not len(ticks := _ticks(end, double + 1)):
        return None
    double = refitted(ticks, double)
    over_two, over_one = misfits(ticks, double).mean(), misfits(ticks, double / 2).mean()
    return double if over_two <= 1 < over_one and over_two <= _CLOSE * over_one else None


def _in_errors(values: Values, errors: Values, ticks: Ticks, lag: float) -> tuple[Values, Values]:
    """The change since a lag earlier, and the rate then, in units of what cannot be told."""
    before, rate, _ = _earlier(values, ticks, lag)
    error = errors[ticks - math.ceil(lag)]
    return (values[ticks] - before) / error, rate / error


def _ticks(end: int, lag: float) -> Ticks:
    """Those of the cycle up to `end` that have samples a lag earlier: a quarter of it, or none."""
    ticks = np.arange(max(end - round(lag) + 1, math.ceil(lag) + 1), end + 1)
    return ticks if lag >= _SHORTEST and len(ticks) >= max(4, lag / 4) else ticks[:0]


def _earlier(values: Values, ticks: Ticks, lag: float) -> tuple[Values, Values, Values]:
    """A lag earlier, the cubic through the four nearest samples: its value, rate and last term."""
    base, u = ticks - math.ceil(lag), math.ceil(lag) - lag
    a, b, c, d = (values[base + offset] for offset in (-1, 0, 1, 2))
    first, second, third = c - b / 2 - a / 3 - d / 6, (a + c) / 2 - b, (d - a) / 6 + (b - c) / 2
    value = b + u * (first + u * (second + u * third))
    return value, first + u * (2 * second + 3 * u * third), third


def _cycle(values: Values, end: int, lag: float) -> tuple[Values, Values, Values] | None:
    """The cycle up to `end`, the values a lag earlier, and their rate."""
    if not len(ticks := _ticks(end, lag)):
        return None
    before, rate, third = _earlier(values, ticks, lag)
    # No cubic follows a jump, as at a hit, so those places are left out if the rest says enough.
    smooth = np.abs(third) <= _JUMP * np.ptp(before)
    if smooth.mean() < 0.75 or np.ptp(before[smooth]) < np.ptp(before) / 2 * len(ticks) / lag:
        smooth[:] = True
    return values[ticks][smooth], before[smooth], rate[smooth]
