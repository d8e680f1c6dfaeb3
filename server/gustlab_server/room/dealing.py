"""Values of a slider for a class, spread so that its graph fills evenly."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from pydantic import BaseModel

_FINE_STEPS = 100  # at least, where a slider names no step, as on the page
_MOST_STEPS = 2**40  # with more, neighbours would round to one value


class Span(BaseModel):
    """A slider's range. Values keep to its steps, which may be slotted masses or a count."""

    min: float
    max: float
    step: float | None

    def spread(self, count: int) -> list[float]:
        """Evenly, from end to end. They differ if there are enough steps."""
        if count == 1:
            return [self._value(self._last // 2)]
        size = self._last + 1
        whole = [*range(size)] * (count // size) if count >= size else []
        rest = count - len(whole)
        even = [round(n * self._last / max(rest - 1, 1)) for n in range(rest)]
        return [self._value(index) for index in whole + even]

    def next_after(self, taken: Iterable[float]) -> float:
        """Of the values that are least used, the one farthest from the others."""
        uses = Counter(round((value - self.min) / self._step) for value in taken)
        least = min(uses.values()) if len(uses) > self._last else 0
        used = sorted(index for index, count in uses.items() if count > least)
        if not used:
            return self._value(self._last // 2)
        gaps = [((b - a) // 2, (a + b) // 2) for a, b in pairwise(used)]
        return self._value(max([(used[0], 0), (self._last - used[-1], self._last), *gaps])[1])

    @property
    def _step(self) -> float:
        width = self.max - self.min
        step = self.step or 10.0 ** math.floor(math.log10(max(width / _FINE_STEPS, 1e-300)))
        return max(step, width / _MOST_STEPS)

    @property
    def _last(self) -> int:
        return math.floor(round((self.max - self.min) / self._step, 6))

    def _value(self, index: int) -> float:
        """Without a tail such as 0.30000000000000004."""
        value = self.min + index * self._step
        value = round(value, 12 - math.floor(math.log10(self._step)))
        return min(max(float(f"{value:.14g}"), self.min), self.max)
