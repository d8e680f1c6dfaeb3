"""The values of one source, tick by tick."""

from array import array
from base64 import b64decode, b64encode
from math import nan
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gustlab.limits import STEPS_PER_SECOND

# A longer run keeps its start and its end, in under a megabyte.
HEAD_TICKS = 28 * 60 * STEPS_PER_SECOND
TAIL_TICKS = 2 * 60 * STEPS_PER_SECOND


class Track:
    def __init__(self, first_tick: int) -> None:
        self.first_tick = first_tick
        self.reach = 0.0  # the processor seconds that were allowed for filling in its past
        self.values = array("d")
        self._head = HEAD_TICKS
        self._gap = 0  # ticks that are left out after the head

    def stored(self, most: int) -> tuple[int, int, int, str]:
        """With at most so many values, of which three quarters are from its start."""
        head, gap, values = self._head, self._gap, self.values
        if len(values) > most:
            head = min(head, most * 3 // 4)
            tail = max(head + len(values) - most, self._head if gap else 0)
            gap, values = gap + tail - head, values[:head] + values[tail:]
        return self.first_tick, head, gap, b64encode(np.asarray(values, "<f8").tobytes()).decode()

    @classmethod
    def from_stored(cls, first_tick: int, head: int, gap: int, values: str) -> Self:
        track = cls(first_tick)
        track._head, track._gap = head, gap
        track.extend(np.frombuffer(b64decode(values), "<f8").astype(np.float64))
        return track

    @property
    def gap(self) -> range:
        """The ticks that are left out."""
        return range(self.first_tick + self._head, self.first_tick + self._head + self._gap)

    def whole_from(self, tick: int) -> int:
        """The first tick from which nothing is left out, up to this one."""
        is_after_gap = self._gap > 0 and tick >= self.first_tick + self._head
        return self.first_tick + (self._head + self._gap if is_after_gap else 0)

    def read(self, start: int, stop: int) -> NDArray[np.float64]:
        """NaN where there is no value."""
        low, high = start - self.first_tick, stop - self.first_tick
        if not self._gap and 0 <= low <= high <= len(self.values):
            return np.frombuffer(self.values[low:high])
        out = np.full(stop - start, nan)
        pieces = [(0, self._head, 0), (self._head, len(self.values), self._gap)]
        for low, high, skipped in pieces:
            origin = self.first_tick + skipped
            begin, end = max(low, start - origin), min(high, stop - origin)
            found = self.values[begin : max(begin, end)]
            out[origin + begin - start :][: len(found)] = found
        return out

    def extend(self, values: NDArray[np.float64]) -> None:
        self.values.frombytes(values.tobytes())
        if (surplus := len(self.values) - HEAD_TICKS - TAIL_TICKS) > STEPS_PER_SECOND:
            del self.values[self._head : self._head + surplus]
            self._gap += surplus

    def forget_after(self, tick: int) -> None:
        """Afterwards its last value is that of this tick, though it may be NaN."""
        self.first_tick = min(self.first_tick, tick)
        count = tick + 1 - self.first_tick
        is_known = count <= self._head or count > self._head + self._gap
        self._gap = min(self._gap, max(0, count - self._head - 1))
        del self.values[count - self._gap :]
        if not is_known:
            self.values[-1] = nan


class Records:
    """Some tracks side by side, until the run goes on."""

    def __init__(self, tracks: list[Track], last_tick: int) -> None:
        self._tracks, end = tracks, last_tick + 1
        self.ticks = range(min([end, *(track.first_tick for track in tracks)]), end)
        self.gap = range(0)  # the middle of a long run, which all of them leave out
        if tracks and tracks[0].gap:
            gaps = [track.gap for track in tracks]
            self.gap = range(max(g.start for g in gaps), min(g.stop for g in gaps)) or range(0)

    def read(self, ticks: range) -> list[NDArray[np.float64]]:
        """NaN where there is no value."""
        return [track.read(ticks.start, ticks.stop) for track in self._tracks]
