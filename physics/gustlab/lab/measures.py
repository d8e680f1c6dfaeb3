"""One number from a run: only once its event has happened, and only from a whole record."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gustlab._errors import SceneError, SimulationError
from gustlab._probes import Source
from gustlab._world import World
from gustlab.lab.extremes import greatest
from gustlab.lab.instruments import sources_of_instruments
from gustlab.lab.periods import period, turn_period
from gustlab.lab.recorder import Recorder
from gustlab.lab.run import Run
from gustlab.lab.takes import TAKES, Stretch, Values
from gustlab.lesson import Lesson, Measurement
from gustlab.limits import STEP

Note = Literal["not_yet", "past_missing", "disturbed"]

_ROUNDING_NOISE = 1e-6  # in the scene's units, far below anything that a lesson measures
_FINEST_PHASE = 0.5  # rad of a body's fastest motion in a step, up to which a record shows it
_FINER_STEPS = 1000  # some forty periods of that motion
# These need not wait for the window's end.
_EVENTS = {"first", "after_hit", "peak", "period", "when", "at", "at_peak"}
_PAIRS = {"slope", "area", "at", "at_peak"}
_LEVELS = {"min", "max", "mean", "peak", "at", "at_peak", "after_hit"}  # in the record's own unit


class Measured(NamedTuple):
    value: float | None
    note: Note | None = None


def sources_of(measurement: Measurement) -> list[Source]:
    own = Source.of(measurement)
    if measurement.take == "after_hit":
        return [own, own._replace(quantity="hits", zero=None)]
    is_pair = measurement.take in _PAIRS
    return [own, Source.of(measurement.against)] if measurement.against and is_pair else [own]


def sources_of_lesson(lesson: Lesson | None) -> list[Source]:
    if lesson is None:
        return []
    columns = lesson.table.columns if lesson.table else []
    measures = [question.measure for question in lesson.class_questions if question.measure]
    measures += [column.measure for column in columns if column.measure]
    return [
        *(s for measure in measures for s in sources_of(measure)),
        *map(Source.of, lesson.graphed),
        *sources_of_instruments(lesson.instruments),
    ]


def measure(run: Run, wish: Measurement, replay_seconds: float) -> Measured:
    sources, scale = sources_of(wish), run.world.scale
    tracks = [run.record(sources, replay_seconds).tracks[source] for source in sources]
    start = round(wish.start / scale.step)
    end = None if wish.end is None else round(wish.end / scale.step)
    last = run.last_tick if end is None else min(end, run.last_tick)
    if run.last_tick == 0 or start > last or (end and end > last and wish.take not in _EVENTS):
        return Measured(None, "not_yet")
    if wish.take == "last":
        start = last
    elif wish.take == "period":  # of the motion as it has been since it was last disturbed
        start = max(start, run.disturbed_at(last) or 0, tracks[0].whole_from(last))
    if not all(track.whole_from(last) <= start <= last for track in tracks):
        return Measured(None, "past_missing")

    ticks = np.arange(start, last + 1)
    values, *other = (track.read(start, last + 1) for track in tracks)
    against = other[0] if other else ticks.astype(np.float64) * scale.step
    exists = ~np.isnan(values + against)
    ticks, values, against = ticks[exists], values[exists], against[exists]
    # Masses do not follow the scale, so a large one must not drown a light body's forces.
    watched = sources[-1 if wish.take == "at_peak" else 0]
    noise = _ROUNDING_NOISE * min(scale.of(watched.unit), 1.0)
    if not len(ticks):
        return Measured(None, "not_yet")
    is_massless = watched.unit.startswith(("m", "rad"))
    if watched is sources[0] and is_massless and np.abs(values).max() <= noise:
        values = np.zeros_like(values)  # what friction holds still has no acceleration of 10⁻¹³
    if wish.take == "period":
        steps = _finer_period(run, sources[0], ticks, noise) or _period(sources[0], values, noise)
        taken = (steps * scale.step, -1) if steps else None
    else:
        taken = TAKES[wish.take](Stretch(values, against, noise, last == end, wish.by or 0.0))
    if taken is None:
        return Measured(None, "not_yet")
    if sign := {"max": 1, "min": -1}.get(wish.take):
        taken = sign * greatest(run, sources[0], ticks, sign * values, noise, replay_seconds), -1
    if wish.take in _LEVELS and abs(taken[0]) <= _ROUNDING_NOISE * np.abs(values).max():
        taken = 0.0, taken[1]  # as is the force on a body that just clears a loop
    is_disturbed = run.disturbed_at(int(ticks[taken[1]])) is not None
    value = float(taken[0]) * wish.factor + wish.offset
    return Measured(value, "disturbed" if is_disturbed else None)


def _period(source: Source, values: Values, noise: float) -> float | None:
    return (turn_period(values) if source.unit == "rad" else None) or period(values, noise)


def _finer_period(run: Run, source: Source, ticks: NDArray[np.intp], noise: float) -> float | None:
    """A vibration too fast for the record would alias, so it is run again in shorter steps."""
    if not run.history.first_tick <= ticks[0] < ticks[-1] or not run.world.joints():
        return None
    world = run.replayed = World()
    try:
        run.history.rewind(world, int(ticks[0]))
        before = world.snapshot()
        world.step()
        parts = world._parts
        body = world.joint(source.key).a if source.kind == "joint" else source.key
        paces = parts.table["pace"][parts.body_row(body)] if body else parts.table["pace"].max()
        if (phase := float(paces) * STEP) <= _FINEST_PHASE:
            return None
        times = 2 ** math.ceil(math.log2(2 * phase / _FINEST_PHASE))
        world.restore(before)
        world.configure(scale={"time": world.scale.time / times})
        recorder = Recorder([source], world.tick)
        recorder.step(world, min(_FINER_STEPS, (len(ticks) - 1) * times))
    except (SceneError, SimulationError, KeyError):
        return None
    finally:
        run.replayed = None
    values = np.array(recorder.tracks[source].values)
    steps = None if np.isnan(values).any() else _period(source, values, noise)
    return steps and steps / times
