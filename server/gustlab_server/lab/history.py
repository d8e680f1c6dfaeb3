"""The recent past of a world, as keyframes and the actions between them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from gustlab import STEPS_PER_SECOND, Snapshot, World

# A change that gives the same result whenever it meets the same world.
Action = Callable[[World], object]

MAX_BYTES = 48 * 2**20
KEPT_TICKS = 120 * STEPS_PER_SECOND
_PROMISED_TICKS = 60 * STEPS_PER_SECOND
_KEYFRAME_TICKS = STEPS_PER_SECOND
_ACTION_BYTES = 500  # a closure with a few numbers, and its entry in the log
_SEGMENT_ACTION_BYTES = 2 * 2**20  # bounds a replay, also when a paused world is edited endlessly


@dataclass
class _Segment:
    keyframe: Snapshot
    # (tick, action, bytes): each action came after the step that reached its tick.
    actions: list[tuple[int, Action, int]] = field(default_factory=list)
    action_bytes: int = 0


class History:
    """Can put a world into the exact state that it had at any tick from `first_tick` on."""

    def __init__(self, world: World, max_bytes: int = MAX_BYTES) -> None:
        self._segments = [_Segment(world.snapshot())]
        self._max_bytes = max_bytes

    @property
    def first_tick(self) -> int:
        return self._segments[0].keyframe.tick

    @property
    def next_keyframe_tick(self) -> int:
        return self._segments[-1].keyframe.tick + _KEYFRAME_TICKS

    @property
    def nbytes(self) -> int:
        return sum(part.keyframe.nbytes + part.action_bytes for part in self._segments)

    def keyframe_from(self, tick: int) -> int | None:
        """The first tick, from this one on, that can be reached without stepping."""
        ticks = (part.keyframe.tick for part in self._segments)
        return next((found for found in ticks if found >= tick), None)

    def log(self, world: World, action: Action, payload_bytes: int = 0) -> None:
        """Note an action that has just been applied to the world."""
        self.note(world.tick, action, payload_bytes)
        if self._segments[-1].action_bytes > _SEGMENT_ACTION_BYTES:
            self.add_keyframe(world)

    def note(self, tick: int, action: Action, payload_bytes: int = 0) -> None:
        """Note an action without looking at the world, which may already be past it."""
        segment = self._segments[-1]
        size = _ACTION_BYTES + payload_bytes
        segment.actions.append((tick, action, size))
        segment.action_bytes += size

    def add_keyframe(self, world: World) -> None:
        self._segments.append(_Segment(world.snapshot()))
        del self._segments[: self._index_at(world.tick - KEPT_TICKS)]
        while len(self._segments) > 1 and self.nbytes > self._max_bytes:
            if self._segments[1].keyframe.tick <= world.tick - _PROMISED_TICKS or not self._thin():
                del self._segments[0]

    def forget_after(self, tick: int) -> None:
        del self._segments[self._index_at(tick) + 1 :]
        last = self._segments[-1]
        last.actions = [entry for entry in last.actions if entry[0] <= tick]
        last.action_bytes = sum(size for _, _, size in last.actions)

    def rewind(self, world: World, tick: int) -> None:
        """Put the world at a tick, after everything that was done at that tick."""
        segment = self._segments[self._index_at(tick)]
        world.restore(segment.keyframe)
        for when, action, _ in segment.actions:
            if when > tick:
                break
            _step_to(world, when)
            action(world)
        _step_to(world, tick)

    def replay(self, world: World, last_tick: int) -> Iterator[None]:
        """Run a rewound world on to `last_tick`, yielding straight after each step."""
        start = world.tick
        for segment in self._segments[self._index_at(start) :]:
            for when, action, _ in segment.actions:
                if start < when < last_tick:
                    yield from _steps_to(world, when)
                    action(world)
        yield from _steps_to(world, last_tick)

    def _index_at(self, tick: int) -> int:
        """Of the last segment that begins no later than the tick, or else of the first."""
        return max(0, bisect_right(self._segments, tick, key=lambda part: part.keyframe.tick) - 1)

    def _thin(self) -> bool:
        """Drop the inner keyframe that leaves the shortest gap, if there is one to spare."""
        parts = self._segments
        gaps = [
            (parts[i + 1].keyframe.tick - parts[i - 1].keyframe.tick, i)
            for i in range(1, len(parts) - 1)
            if parts[i - 1].action_bytes + parts[i].action_bytes <= _SEGMENT_ACTION_BYTES
        ]
        if not gaps:
            return False
        _, i = min(gaps)
        dropped = parts.pop(i)
        parts[i - 1].actions += dropped.actions
        parts[i - 1].action_bytes += dropped.action_bytes
        return True


def _step_to(world: World, tick: int) -> None:
    for _ in _steps_to(world, tick):
        pass


def _steps_to(world: World, tick: int) -> Iterator[None]:
    for _ in range(tick - world.tick):
        world.step()
        yield
