"""A run's log of collisions: few enough to read, and the same however it was stepped."""

from collections.abc import Iterable
from math import inf

import numpy as np

from gustlab._memory import Rows
from gustlab._results import Collision
from gustlab._world import World
from gustlab.limits import STEP

WINDOW_TICKS = 15
HITS_PER_WINDOW = 5  # the strongest
_KEPT = 50  # of the first, and as many of the latest


class Hits:
    def __init__(self, earlier: Iterable[Collision] = (), whole_until: float = inf) -> None:
        self.revision = 0
        self.whole_until = whole_until  # the time of the first that is left out
        self._earlier = list(earlier)
        self._window = -1
        self._in_window: list[Collision] = []

    @property
    def is_whole(self) -> bool:
        return self.whole_until == inf

    def all(self) -> list[Collision]:
        return self._earlier + sorted(self._in_window, key=lambda hit: hit.time)

    def take_from(self, world: World, most: int) -> list[Collision]:
        """Log those of its latest steps, and give that many of the strongest of each window."""
        rows, found = world._parts.memory.rows("collisions"), list[Collision]()
        if not (most or self.is_whole) and len(self._in_window) == HITS_PER_WINDOW:
            rows = rows[self._may_enter(rows, world.scale.of("N·s"))]
            if not len(rows):
                return found
        windows = rows["time"] // (WINDOW_TICKS * STEP)
        for window in range(int(windows.min()), int(windows.max()) + 1):
            inside = np.flatnonzero(windows == window)
            # One more than the log takes, so that it knows of leaving any out.
            ranked = np.argsort(-rows["impulse"][inside], kind="stable")
            hits = world._collisions(rows[inside[ranked[: max(most, HITS_PER_WINDOW + 1)]]])
            self._add(hits, window)
            found += hits
        return found

    def _may_enter(self, rows: Rows, newton_seconds: float) -> Rows:
        """In a pile, few hits are stronger than those that the present window has."""
        is_later = rows["time"] // (WINDOW_TICKS * STEP) != self._window
        return np.asarray(
            is_later | (rows["impulse"] * newton_seconds > self._in_window[-1].impulse)
        )

    def _add(self, hits: list[Collision], window: int) -> None:
        if not hits:
            return
        if window != self._window:
            self._earlier, self._in_window, self._window = self.all(), [], window
            self._leave_out(self._earlier[_KEPT:-_KEPT])
            del self._earlier[_KEPT:-_KEPT]
        ranked = strongest(self._in_window + hits, len(self._in_window) + len(hits))
        self._in_window = ranked[:HITS_PER_WINDOW]
        self._leave_out(ranked[HITS_PER_WINDOW:])
        self.revision += 1

    def forget_after(self, time: float) -> None:
        self._earlier = [hit for hit in self._earlier if hit.time < time]
        self._in_window = [hit for hit in self._in_window if hit.time < time]
        if self.whole_until >= time:
            self.whole_until = inf
        self.revision += 1

    def _leave_out(self, hits: list[Collision]) -> None:
        self.whole_until = min([self.whole_until, *(hit.time for hit in hits)])


def strongest(hits: list[Collision], most: int) -> list[Collision]:
    return sorted(hits, key=lambda hit: -hit.impulse)[:most]
