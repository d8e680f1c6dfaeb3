"""A run's log of collisions: few enough to read, and the same however it was stepped."""

from collections.abc import Iterable, Iterator
from math import inf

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
        for window, inside in _by_window(rows):
            impulses = inside["impulse"]
            # One more than the log takes, so that it knows of leaving any out.
            ranked = (-impulses).argsort(kind="stable")[: max(most, HITS_PER_WINDOW + 1)].tolist()
            if not most and (weakest := self._to_beat(window)):
                unit = world.scale.of("N·s")
                ranked = [row for row in ranked if impulses.item(row) * unit > weakest]
            if ranked:
                self._add(hits := world._collisions(inside.take(ranked)), window)
                found += hits
        return found

    def _to_beat(self, window: int) -> float:
        """In a pile, few hits are stronger than those that the present window has."""
        is_full = window == self._window and len(self._in_window) == HITS_PER_WINDOW
        return self._in_window[-1].impulse if is_full and not self.is_whole else 0.0

    def _add(self, hits: list[Collision], window: int) -> None:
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
        for hit in hits:
            self.whole_until = min(self.whole_until, hit.time)


def _by_window(rows: Rows) -> Iterator[tuple[int, Rows]]:
    times, seconds = rows["time"], WINDOW_TICKS * STEP
    first, last = (int(times.item(row) // seconds) for row in (times.argmin(), times.argmax()))
    for window in range(first, last + 1):
        yield window, rows if first == last else rows.compress(times // seconds == window)


def strongest(hits: list[Collision], most: int) -> list[Collision]:
    return sorted(hits, key=lambda hit: -hit.impulse)[:most]
