"""The greatest value of a quantity that an impact cuts off between two samples."""

import numpy as np
from numpy.typing import NDArray

from gustlab._probes import Source
from gustlab._results import Collision
from gustlab._world import World
from gustlab.lab.run import Event, Run
from gustlab.lab.takes import Values

_MOST_TRIED = 200  # on each side, of the steps that may hide most: twice the log's length
_MOST_REPLAYS = 3  # of those, for hits that the log has left out


def greatest(
    run: Run, source: Source, ticks: NDArray[np.intp], values: Values, noise: float, seconds: float
) -> float:
    """The samples before an impact, and those after it, are continued to its true time."""
    best, step = float(values.max()), run.world.scale.step
    if source.is_force:  # these hold the impact itself
        return best
    for way in (1, -1):
        ordered, at, replays = values[::way], ticks[::way].tolist(), 0
        slope, bend = _trend(ordered)
        hidden = (ordered + slope + bend)[:-1]
        hidden[hidden - ordered[1:] <= np.abs(bend[:-1]) + noise] = -np.inf  # it went on smoothly
        for i in np.argsort(-hidden)[:_MOST_TRIED]:
            if hidden[i] <= best + noise:
                break
            hits = run.hits.all()
            if (at[i] + 1) * step > run.hits.whole_until and (
                replays := replays + 1
            ) <= _MOST_REPLAYS:
                hits = _replayed_hits(run, at[i], seconds / (4 * _MOST_REPLAYS)) or hits
            near = [hit for hit in hits if abs(hit.time / step - at[i]) < 1]
            own = [hit for hit in near if source.key in (hit.a, hit.b)] or near
            # A hit in the step behind the sample has already ended the trend.
            part = max(0, min((way * (hit.time / step - at[i]) for hit in own), default=0))
            best = max(best, ordered[i] + part * (slope[i] + (part + 1) / 2 * bend[i]))
    return best


def _trend(values: Values) -> tuple[Values, Values]:
    """The first and second difference up to each sample, limited so that no jump is continued."""
    first = np.diff(np.pad(values, (3, 0), "edge"))
    second = np.diff(first)
    bend = _minmod(second[1:], second[:-1])
    return _minmod(first[2:], first[1:-1] + bend), bend


def _minmod(one: Values, other: Values) -> Values:
    return np.asarray(np.median([one, other, np.zeros_like(one)], axis=0))


def _replayed_hits(run: Run, tick: int, seconds: float) -> list[Collision]:
    """Of the two steps about this tick, if they can be had in so many seconds."""
    if tick <= run.history.first_tick or run.history.seconds_at(tick - 1) > seconds:
        return []
    world, events = World(), list[Event]()
    run.replayed = world
    try:
        for start in (tick - 1, tick):  # each after what people did then
            run.history.rewind(world, start)
            world.step()
            events += world.events()
    finally:
        run.replayed = None
    return [event for event in events if isinstance(event, Collision)]
