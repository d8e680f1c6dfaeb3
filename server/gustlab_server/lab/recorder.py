"""Keeps the quantities of watched sources at every step, in full precision."""

from array import array
from collections.abc import Iterable, Sequence
from math import nan

import numpy as np
from numpy.typing import NDArray

from gustlab import Interrupted, SimulationError, World
from gustlab.lesson import Channel, Lesson
from gustlab_server.lab.history import KEPT_TICKS
from gustlab_server.lab.probes import Probe, Source, source_of

MAX_ASKED = 32  # sources, besides the lesson's own and as many favoured ones
_MAX_PINNED = 16


class _Track:
    """A row of quantities for each tick from `first_tick` on."""

    def __init__(self, source: Source, first_tick: int) -> None:
        self.width = len(source.names)
        self.first_tick = first_tick
        self.values = array("d")

    def read(self, column: int, start: int, stop: int) -> NDArray[np.float64]:
        out = np.full(stop - start, nan)
        first = max(start, self.first_tick)
        begin, end = first - self.first_tick, max(0, stop - self.first_tick)
        found = self.values[begin * self.width + column : end * self.width : self.width]
        out[first - start : first - start + len(found)] = found
        return out


class Recorder:
    def __init__(self) -> None:
        self.epoch = 0  # rises when samples that a client may hold stop being true
        self._tracks: dict[Source, _Track] = {}
        self._pinned: list[Source] = []
        self._favoured: list[Source] = []  # the latest first
        self._asked: dict[Source, int] = {}  # the tick of the latest request, oldest first
        self._probes: list[tuple[array[float], Probe]] = []
        self._probed_revision: int | None = None

    @property
    def is_active(self) -> bool:
        return bool(self._tracks)

    def restart(self, world: World) -> None:
        """Begin every record afresh from this world."""
        self.epoch += 1
        self._tracks.clear()
        self._asked = dict.fromkeys(self._asked, world.tick)
        self._pinned = _named_by(world.settings.lesson)
        self.begin(self.missing([*self._pinned, *self._asked], world), world)

    def follow_lesson(self, world: World) -> None:
        self._pinned = _named_by(world.settings.lesson)
        self.begin(self.missing(self._pinned, world), world)
        self._drop_unwanted()

    def missing(self, sources: Iterable[Source], world: World) -> list[Source]:
        """Those that exist but have no record."""
        return [s for s in dict.fromkeys(sources) if s not in self._tracks and s.probe(world)]

    def favour(self, sources: Iterable[Source]) -> None:
        """Let these give way only to others that are favoured later."""
        self._favoured = list(dict.fromkeys([*sources, *self._favoured]))[:MAX_ASKED]

    def ask(self, sources: list[Source], tick: int) -> None:
        """Note that these are wanted. Those wanted least recently give way."""
        for source in sources:
            self._asked.pop(source, None)
            self._asked[source] = tick
        surplus = [source for source in self._asked if source not in self._favoured][:-MAX_ASKED]
        for source in surplus:
            del self._asked[source]
        if surplus:
            self._drop_unwanted()

    def begin(self, sources: Iterable[Source], world: World) -> None:
        """Start records with the world's present tick."""
        for source in sources:
            track = self._tracks[source] = _Track(source, world.tick)
            track.values.extend(_probe(world, source)())
        self._probed_revision = None

    def adopt(self, other: "Recorder") -> None:
        self._tracks |= other._tracks
        self._probed_revision = None

    def record(self, world: World) -> None:
        """Add the tick that has just been stepped to."""
        if not self._tracks:
            return
        if world.revision != self._probed_revision:
            self._probed_revision = world.revision
            self._probes = [(t.values, _probe(world, s)) for s, t in self._tracks.items()]
        for values, read in self._probes:
            values.extend(read())

    def first_tick(self, channels: Iterable[Channel], default: int) -> int:
        tracks = (self._tracks.get(source_of(channel)) for channel in channels)
        return min((track.first_tick for track in tracks if track), default=default)

    def read(self, channel: Channel, start: int, stop: int) -> NDArray[np.float64]:
        """A value for each tick from `start` up to `stop`; NaN where there is none."""
        source = source_of(channel)
        if source not in self._tracks:
            return np.full(stop - start, nan)
        return self._tracks[source].read(source.names.index(channel.quantity), start, stop)

    def forget_after(self, tick: int) -> None:
        self.epoch += 1
        for track in self._tracks.values():
            track.first_tick = min(track.first_tick, tick + 1)
            del track.values[(tick + 1 - track.first_tick) * track.width :]
        self._probed_revision = None

    def forget_old(self, tick: int) -> None:
        """Drop old samples, and the sources that nobody has asked for since."""
        oldest = tick - KEPT_TICKS
        self._asked = {source: when for source, when in self._asked.items() if when >= oldest}
        self._drop_unwanted()
        for track in self._tracks.values():
            if track.first_tick < oldest:
                del track.values[: (oldest - track.first_tick) * track.width]
                track.first_tick = oldest

    def _drop_unwanted(self) -> None:
        for source in self._tracks.keys() - self._asked.keys() - set(self._pinned):
            del self._tracks[source]
            self._probed_revision = None


def _probe(world: World, source: Source) -> Probe:
    """It always gives a row, or the tracks would fall out of step."""
    blank, read = (nan,) * len(source.names), source.probe(world)

    def read_or_blank() -> Sequence[float]:
        try:
            return read() if read else blank
        except (Interrupted, SimulationError):
            return blank

    return read_or_blank


def _named_by(lesson: Lesson | None) -> list[Source]:
    if lesson is None:
        return []
    channels = [*(q.measure for q in lesson.class_questions if q.measure), *lesson.graphed]
    return list(dict.fromkeys(map(source_of, channels)))[:_MAX_PINNED]
