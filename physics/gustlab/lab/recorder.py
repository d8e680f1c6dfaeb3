"""Keeps a track for each source that is wanted, in full precision."""

from collections.abc import Iterable
from math import isnan, nan

import numpy as np

from gustlab._probes import Probes, Source
from gustlab._world import World
from gustlab.lab.track import Track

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
        self._favoured = list(dict.fromkeys([*sources, *self._favoured]))[:MAX_ASKED]

    def ask(self, sources: list[Source]) -> None:
        """Those that were asked for least recently give way."""
        for source in sources:
            self._asked.pop(source, None)
            self._asked[source] = None
        others = [source for source in self._asked if source not in self._favoured]
        for source in others[: -max(MAX_ASKED, len(sources))]:
            del self._asked[source]


class Recorder:
    """A track's last value is that of the state in which the world last stood at its last tick."""

    def __init__(self, sources: Iterable[Source], tick: int) -> None:
        self.tracks: dict[Source, Track] = {}
        self.revisions = 0  # rises when values that may have been read stop being true
        self.is_stale = False  # the world has been edited since its last values were read
        self._probes = Probes(())
        self.follow(sources, tick)

    def follow(self, sources: Iterable[Source], tick: int) -> None:
        """Keep just these tracks. New ones begin at this tick, which is the last."""
        self.tracks = {source: self.tracks.get(source) or self._begin(tick) for source in sources}
        if self._probes.sources != tuple(self.tracks):
            self._probes = Probes(tuple(self.tracks))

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

    def step(self, world: World, steps: int) -> None:
        if not self.tracks:
            world.step(steps)
            return
        self.refresh(world)
        tick = world.tick
        try:
            world._step(steps, self._probes)
        finally:  # the steps before one that is broken off stand
            rows = self._probes.take(world._parts)
            if len(rows) < world.tick - tick:
                rows, self.is_stale = np.vstack([rows, [nan] * len(self.tracks)]), True
            for track, column in zip(self.tracks.values(), rows.T, strict=True):
                track.extend(column)

    def forget_after(self, tick: int) -> None:
        self.revisions += 1
        for track in self.tracks.values():
            track.forget_after(tick)
            self.is_stale |= isnan(track.values[-1])

    def _begin(self, tick: int) -> Track:
        track, self.is_stale = Track(tick), True
        track.values.append(nan)
        return track
