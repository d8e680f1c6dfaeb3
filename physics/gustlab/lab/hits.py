"""A run's log of collisions: few enough to read, and the same however it was stepped."""

from collections.abc import Callable, Iterable
from math import inf

import numpy as np

from gustlab._kernels import contact_state
from gustlab._memory import Rows
from gustlab._results import Collision
from gustlab._world import World
from gustlab.limits import STEP

WINDOW_TICKS = 15
HITS_PER_WINDOW = 5  # the strongest
_ROW = contact_state.Collision.kind.dtype
_KEPT = 50  # of the first, and as many of the latest


class Hits:
    """A pile has hits in every step, so they are ranked once a window, or when they are read."""

    def __init__(self, earlier: Iterable[Collision] = (), whole_until: float = inf) -> None:
        self._revision = 0
        self._whole_until = whole_until
        self._earlier = list(earlier)
        self._window = -1
        self._in_window: list[Collision] = []
        self._unranked = bytearray()  # the kernels' rows
        self._read: Callable[[Rows], list[Collision]] = list
        self._reads_revision = self._rank_at = 0  # of the world, and a tick

    @property
    def revision(self) -> int:
        self._rank()
        return self._revision

    @property
    def whole_until(self) -> float:
        """The time of the first that is left out."""
        self._rank()
        return self._whole_until

    @property
    def is_whole(self) -> bool:
        return self.whole_until == inf

    def all(self) -> list[Collision]:
        self._rank()
        return self._earlier + sorted(self._in_window, key=lambda hit: hit.time)

    def take_from(self, world: World, most: int) -> list[Collision]:
        """Log those of its latest steps, and give that many of the strongest."""
        if world.revision != self._reads_revision:
            self._rank()
            self._read, self._reads_revision = world._collision_reader(), world.revision
        rows = world._parts.memory.rows("collisions")
        self._unranked += rows.tobytes()
        if (tick := world.tick) >= self._rank_at:
            self._rank_at = tick - tick % WINDOW_TICKS + WINDOW_TICKS
            self._rank()
        return self._strongest(rows, most) if most else []

    def _rank(self) -> None:
        if not self._unranked:
            return
        rows, self._unranked = np.frombuffer(self._unranked, _ROW), bytearray()
        windows = rows["time"] // (WINDOW_TICKS * STEP)
        for window in range(int(windows.min()), int(windows.max()) + 1):
            # One more than the log takes, so that it knows of leaving any out.
            if hits := self._strongest(rows.compress(windows == window), HITS_PER_WINDOW + 1):
                self._add(hits, window)

    def _strongest(self, rows: Rows, most: int) -> list[Collision]:
        return self._read(rows.take((-rows["impulse"]).argsort(kind="stable")[:most]))

    def _add(self, hits: list[Collision], window: int) -> None:
        if window != self._window:
            self._earlier, self._in_window, self._window = self.all(), [], window
            self._leave_out(self._earlier[_KEPT:-_KEPT])
            del self._earlier[_KEPT:-_KEPT]
        ranked = strongest(self._in_window + hits, len(self._in_window) + len(hits))
        self._in_window = ranked[:HITS_PER_WINDOW]
        self._leave_out(ranked[HITS_PER_WINDOW:])
        self._revision += 1

    def forget_after(self, time: float) -> None:
        self._rank()
        self._rank_at = 0
        self._earlier = [hit for hit in self._earlier if hit.time < time]
        self._in_window = [hit for hit in self._in_window if hit.time < time]
        if self._whole_until >= time:
            self._whole_until = inf
        self._revision += 1

    def _leave_out(self, hits: list[Collision]) -> None:
        for hit in hits:
            self._whole_until = min(self._whole_until, hit.time)


def strongest(hits: list[Collision], most: int) -> list[Collision]:
    return sorted(hits, key=lambda hit: -hit.impulse)[:most]
