"""What a lesson's instruments show at the present tick, each to its resolution."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from gustlab._fields import Vector, pair
from gustlab._probes import Source
from gustlab._world import World
from gustlab.instruments import GateTimer, Instruments, MetreRule, NewtonMeter, TickerTape
from gustlab.lab.newton_meter import METER, is_attached
from gustlab.lab.run import Run
from gustlab.lab.takes import Values
from gustlab.limits import STEPS_PER_SECOND

_PASSAGES_SHOWN = 60
DOTS_PER_SECOND = 50  # of watching, as the mains drive a ticker timer
_TAPE_TICKS = 10 * STEPS_PER_SECOND
_TURNED_BACK = 1e-6  # of the scene's unit of length: it left a beam where it came in


class Timing(NamedTuple):
    gate: str
    body: str
    start: float
    duration: float | None
    speed: float | None


class Pull(NamedTuple):
    """After it has let go, the meter still shows the last force and the peak of that pull."""

    force: float
    peak: float
    attached: bool


class Shown(NamedTuple):
    timings: list[Timing]
    more_timings: bool
    tape: list[float] | None
    ticker: Vector | None  # where the tape comes from
    pull: Pull | None
    pointer: float | None


def sources_of_instruments(instruments: Instruments) -> list[Source]:
    return (_tape_sources(instruments.tape) if instruments.tape else []) + (
        [_pull_source(instruments.meter)] if instruments.meter else []
    )


def read_instruments(run: Run, instruments: Instruments, pointer: str | None) -> Shown:
    """Their sources must be on record. `pointer` is a body to read the rule at, for its own."""
    world, rule = run.world, instruments.rule
    world._aim_beams()
    dots, ticker = _tape(run, instruments.tape) if instruments.tape else (None, None)
    return Shown(
        _timings(world, instruments.timer or GateTimer()),
        len(world._passages) > _PASSAGES_SHOWN,
        dots,
        ticker,
        _pull(run, instruments.meter) if instruments.meter else None,
        _along(world, rule, pointer or rule.body) if rule else None,
    )


def rounded_to(resolution: float, value: float) -> float:
    """Without a tail such as 0.30000000000000004."""
    return float(f"{round(value / resolution) * resolution:.12g}")


def _timings(world: World, timer: GateTimer) -> list[Timing]:
    """A speed is the length that went through, over the time that the timer shows."""
    timings, tick = [], timer.resolution
    for passage in islice(world._passages, _PASSAGES_SHOWN):
        duration = None if passage.end is None else rounded_to(tick, passage.end - passage.start)
        length = passage.distance or 0.0
        speed = (
            length / duration if duration and length > _TURNED_BACK * world.scale.length else None
        )
        timings.append(
            Timing(passage.gate, passage.body, rounded_to(tick, passage.start), duration, speed)
        )
    return timings


def _tape_sources(tape: TickerTape) -> list[Source]:
    return [Source("body", tape.body, quantity) for quantity in ("x", "y", "vx", "vy")]


def _tape(run: Run, tape: TickerTape) -> tuple[list[float] | None, Vector | None]:
    """How much tape had been drawn out at each dot, and from where. It is never pushed back."""
    last = min(run.world.tick, _TAPE_TICKS)
    record = np.array([run.recorder.tracks[s].read(0, last + 2) for s in _tape_sources(tape)])
    if np.isnan(record[:, 0]).any():
        return None, None
    record[:, -1] = record[:, -2]  # beyond the present, and of no weight
    times = np.arange(last * DOTS_PER_SECOND // STEPS_PER_SECOND + 1) * STEPS_PER_SECOND
    place, way = record[:2] - record[:2, :1], record[2:] * run.world.scale.step
    drawn = _farthest(place, way, times / DOTS_PER_SECOND)
    dots = [rounded_to(tape.resolution, length) for length in drawn[~np.isnan(drawn)].tolist()]
    return dots, pair(record[:2, 0])


def _farthest(place: Values, way: Values, times: Values) -> Values:
    """The greatest distance from the origin up to each of these times. All time is in steps.

    Within a step, the body has an even acceleration and one hit, which together lead to the next
    place and velocity. A hit would swell the step's own acceleration, so a smaller one of the step
    before is taken instead.
    """
    gain = np.diff(way)
    before = np.c_[gain[:, :1], gain[:, :-1]]
    even = np.where(np.hypot(*before) < np.hypot(*gain), before, gain)
    jump, shift = gain - even, np.diff(place) - way[:, :-1] - even / 2
    size = (jump**2).sum(axis=0)
    after = np.divide((shift * jump).sum(axis=0), size, out=np.ones_like(size), where=size > 0)
    after = np.clip(after, np.finfo(float).eps, 1)  # the share of the step that follows its hit
    moments = np.union1d(times, np.arange(1, len(after)) - np.nan_to_num(after[:-1]))
    tick, share = moments.astype(int), moments % 1
    moved = place[:, tick] + share * way[:, tick] + share**2 / 2 * even[:, tick]
    moved += shift[:, tick] * np.maximum(0, 1 - (1 - share) / after[tick])
    return np.maximum.accumulate(np.hypot(*moved))[np.searchsorted(moments, times)]


def _pull_source(meter: NewtonMeter) -> Source:
    return Source("joint", meter.joint or METER, "force")


def _pull(run: Run, meter: NewtonMeter) -> Pull | None:
    track = run.recorder.tracks[_pull_source(meter)]
    forces = track.read(min(track.first_tick, run.world.tick), run.world.tick + 1)
    if not len(pulled := np.flatnonzero(~np.isnan(forces))):
        return None
    starts = pulled[np.diff(pulled, prepend=-2) > 1]
    latest = np.minimum(forces[starts[-1] : pulled[-1] + 1], meter.range)
    force, peak = (
        rounded_to(meter.resolution, float(value)) for value in (latest[-1], latest.max())
    )
    return Pull(force, peak, is_attached(run.world, meter.joint or METER))


def _along(world: World, rule: MetreRule, body: str | None) -> float | None:
    """Exact, as it is the pupil who rounds it."""
    if body is None or body not in world or (rule.on is not None and rule.on not in world):
        return None
    zero, end = map(world.body(rule.on).world_point, rule.ends) if rule.on else rule.ends
    along = np.subtract(end, zero) / math.dist(zero, end)
    return float(np.subtract(world.body(body).position, zero) @ along)
