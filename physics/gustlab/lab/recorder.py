"""Keeps a track for each source that is wanted, in full precision."""

from collections.abc import Iterable
from math import isnan, nan

import numpy as np

from gustlab._probes import Film, Probes, Source
from gustlab._world import World
from gustlab.lab.track import Track

_UNSORTED_BYTES = 8192  # of samples, which are dealt out to their tracks only when these are read
_NAN = np.float64(nan).tobytes()
MAX_ASKED = 32  # sources, besides the lesson's own and as many favoured ones


class Wanted:
    """The sources to record. This outlasts a run, so that a graph has the next from its start."""

    def __init__(self) -> None:
        self.pinned: list[Source] = []
        self._favoured: list[Source] = []  # the latest first
        self._asked: dict[Source, None] = {}  # the latest last

    def all(self) -> list[Source]:
        return list(dict.fromkeys([*self.pinned, *self._asked]))

    def prized(self) -> list[Source]:
        """The lesson's and the favoured ones."""
        return [source for source in self.all() if source in {*self.pinned, *self._favoured}]

    def favour(self, sources: Iterable[Source]) -> None:
        """Let these give way only to others that are favoured later."""
        if (sources := list(sources)) != self._favoured[: len(sources)]:
            self._favoured = list(dict.fromkeys([*sources, *self._favoured]))[:MAX_ASKED]

    def ask(self, sources: list[Source]) -> None:
        """Those that were asked for least recently give way."""
        for source in sources:
            self._asked.pop(source, None)
            self._asked[source] = None
        if len(self._asked) <= MAX_ASKED:
            return
        others = [source for source in self._asked if source not in self._favoured]
        for source in others[: -max(MAX_ASKED, len(sources))]:
            del self._asked[source]


class Recorder:
    """A track's last value is that of the state in which the world last stood at its last tick."""

    def __init__(self, sources: Iterable[Source], tick: int) -> None:
        self._tracks: dict[Source, Track] = {}
        self._unsorted = bytearray()
        self.revisions = 0  # rises when values that may have been read stop being true
        self.is_stale = False  # the world has been edited since its last values were read
        self._probes = Probes(())
        self.follow(sources, tick)

    @property
    def tracks(self) -> dict[Source, Track]:
        self._sort()
        return self._tracks

    def follow(self, sources: Iterable[Source], tick: int) -> None:
        """Keep just these tracks. New ones begin at this tick, which is the last."""
        if (sources := tuple(sources)) != self._probes.sources:
            old = self.tracks
            self._tracks = {source: old.get(source) or self._begin(tick) for source in sources}
            self._probes = Probes(sources)

    def refresh(self, world: World) -> None:
        """Read the last values again, if they are stale. The world must be at the last tick."""
        if self.is_stale and self.tracks:
            values = self._probes.read(world._parts)
            for (source, track), value in zip(self.tracks.items(), values, strict=True):
                old = track.values[-1]
                if isnan(old) or source.quantity != "hits":
                    self.revisions += old != value and not isnan(old)
                    track.values[-1] = value
        self.is_stale = False

    def step(self, world: World, steps: int, film: Film | None = None) -> None:
        if not self._tracks:
            world._step(steps, None, film)
            return
        if self.is_stale:
            self.refresh(world)
        memory, row = world._parts.memory, _NAN * len(self._tracks)
        tick = memory.tick
        try:
            world._step(steps, self._probes, film)
        finally:  # the steps before one that is broken off stand
            self._unsorted += (samples := self._probes.take(world._parts))
            if len(samples) < (memory.tick - tick) * len(row):
                self._unsorted += row
                self.is_stale = True
            if len(self._unsorted) > _UNSORTED_BYTES:
                self._sort()

    def forget_after(self, tick: int) -> None:
        self.revisions += 1
        for track in self.tracks.values():
            track.forget_after(tick)
            self.is_stale |= isnan(track.values[-1])

    def _sort(self) -> None:
        if self._unsorted:
            rows, self._unsorted = self._probes.decoded(self._unsorted), bytearray()
            for track, column in zip(self._tracks.values(), rows.T, strict=True):
                track.extend(column)

    def _begin(self, tick: int) -> Track:
        track, self.is_stale = Track(tick), True
        track.values.append(nan)
        return track
