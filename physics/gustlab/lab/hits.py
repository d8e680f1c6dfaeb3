"""A run's log of collisions: few enough to read, and the same however it was stepped."""

from gustlab._results import Collision

WINDOW_TICKS = 15
HITS_PER_WINDOW = 5  # the strongest
_KEPT = 50  # of the first, and as many of the latest


class Hits:
    def __init__(self) -> None:
        self.revision = 0
        self.is_whole = True  # whether none are left out between the first and the latest
        self._earlier: list[Collision] = []
        self._window = -1
        self._in_window: list[Collision] = []

    def all(self) -> list[Collision]:
        return self._earlier + sorted(self._in_window, key=lambda hit: hit.time)

    def add(self, hits: list[Collision], window: int) -> None:
        if not hits:
            return
        if window != self._window:
            self._earlier, self._in_window, self._window = self.all(), [], window
            self.is_whole &= len(self._earlier) <= 2 * _KEPT
            del self._earlier[_KEPT:-_KEPT]
        self._in_window = strongest(self._in_window + hits, HITS_PER_WINDOW)
        self.revision += 1

    def forget_after(self, time: float) -> None:
        self._earlier = [hit for hit in self._earlier if hit.time < time]
        self._in_window = [hit for hit in self._in_window if hit.time < time]
        self.is_whole |= len(self._earlier) < _KEPT
        self.revision += 1


def strongest(hits: list[Collision], most: int) -> list[Collision]:
    return sorted(hits, key=lambda hit: -hit.impulse)[:most]
