"""A run's past, as keyframes and the actions between them."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from msgspec import json

from gustlab._snapshot import Snapshot
from gustlab._world import World
from gustlab.lab.actions import Action, apply
from gustlab.limits import STEPS_PER_SECOND

REPLAY_SECONDS = 3.0
"""The most processor time that going over the past may take at once."""

MAX_BYTES = 48 * 2**20
_THRIFTY_BYTES = 6 * 2**20
_MOST_KEYFRAMES, _FEW_KEYFRAMES = 120, 3.5  # the half is for the contacts that a run makes
_KEYFRAME_SECONDS = 0.01  # of the processor: a seek that replays so much still keeps up with a drag
_MEMORY_PER_CHARACTER = 6  # of an action's JSON, in Python's objects
_SEGMENT_CHARACTERS = 2**18  # of actions: a paused world may be edited without end


@dataclass
class _Segment:
    keyframe: Snapshot
    keyframe_bytes: int
    actions: list[Action] = field(default_factory=list)
    characters: int = 0
    seconds: float = 0.0  # of the processor, to replay it


class History:
    """Can put a world into the exact state that it had at any tick from `first_tick` on."""

    def __init__(self, start: Snapshot, max_bytes: int = MAX_BYTES) -> None:
        self._segments = [_Segment(start, start.nbytes)]
        self.max_bytes = max_bytes
        self.is_whole = True  # whether it still begins with `start`
        self.next_look = start.tick + STEPS_PER_SECOND  # the tick at which a keyframe may be due

    def economise(self) -> None:
        """For one of hundreds of rooms. It still has room for a few keyframes of its start."""
        few = round(_FEW_KEYFRAMES * self._segments[0].keyframe_bytes)
        self.max_bytes = min(self.max_bytes, max(_THRIFTY_BYTES, few))

    @property
    def first_keyframe(self) -> Snapshot:
        return self._segments[0].keyframe

    @property
    def first_tick(self) -> int:
        return self._segments[0].keyframe.tick

    @property
    def characters(self) -> int:
        """Of all its actions, as JSON."""
        return sum(part.characters for part in self._segments)

    @property
    def seconds(self) -> float:
        return sum(part.seconds for part in self._segments)

    @property
    def nbytes(self) -> int:
        keyframes = sum(part.keyframe_bytes for part in self._segments)
        return keyframes + _MEMORY_PER_CHARACTER * self.characters

    def seconds_at(self, tick: int) -> float:
        """The most that it takes to go to this tick."""
        return self._segments[self._index_at(tick)].seconds

    def actions(self, first_segment: int = 0) -> Iterator[Action]:
        return chain.from_iterable(part.actions for part in self._segments[first_segment:])

    def actions_after(self, tick: int) -> list[Action]:
        return [action for action in self.actions(self._index_at(tick)) if action[0] > tick]

    def latest(self, seconds: float) -> tuple[Snapshot, Iterator[Action]]:
        """As much of the end as can be replayed in this time, and at least the last segment."""
        first, spent = len(self._segments) - 1, self._segments[-1].seconds
        while first > 0 and (spent := spent + self._segments[first - 1].seconds) <= seconds:
            first -= 1
        return self._segments[first].keyframe, self.actions(first)

    def log(self, action: Action) -> None:
        self._segments[-1].actions.append(action)
        self._segments[-1].characters += len(json.encode(action))

    def spend(self, seconds: float) -> None:
        self._segments[-1].seconds += seconds

    def keep_up(self, world: World) -> None:
        """Add a keyframe if one is due. All that was done to the world must have been logged."""
        parts = self._segments
        is_due = parts[-1].characters > _SEGMENT_CHARACTERS
        if world.tick >= self.next_look:
            self.next_look = world.tick + STEPS_PER_SECOND
            is_due |= parts[-1].seconds > _KEYFRAME_SECONDS
        if not is_due:
            return
        keyframe = world.snapshot()
        parts.append(_Segment(keyframe, keyframe.nbytes))
        while len(parts) > _MOST_KEYFRAMES or (len(parts) > 1 and self.nbytes > self.max_bytes):
            if not self._thin():
                del parts[0]
                self.is_whole = False

    def forget_after(self, tick: int) -> None:
        del self._segments[self._index_at(tick) + 1 :]
        last, self.next_look = self._segments[-1], tick + STEPS_PER_SECOND
        last.actions = [action for action in last.actions if action[0] <= tick]
        last.characters = len(json.encode(last.actions))

    def rewind(self, world: World, tick: int) -> None:
        """Put the world at a tick, after everything that was done at that tick."""
        segment = self._segments[self._index_at(tick)]
        world.restore(segment.keyframe)
        for action in segment.actions:
            if action[0] > tick:
                break
            _step_to(world, action[0])
            apply(world, action)
        _step_to(world, tick)

    def _index_at(self, tick: int) -> int:
        """Of the last segment that begins no later than the tick, or else of the first."""
        return max(0, bisect_right(self._segments, tick, key=lambda part: part.keyframe.tick) - 1)

    def _thin(self) -> bool:
        """Drop the inner keyframe that leaves the shortest gap for its age, if any may go."""
        parts = self._segments
        ticks = [part.keyframe.tick for part in parts]
        gaps = [
            ((ticks[i + 1] - ticks[i - 1]) / (ticks[-1] - ticks[i] + 1), i)
            for i in range(1, len(parts) - 1)
            if parts[i - 1].characters + parts[i].characters <= _SEGMENT_CHARACTERS
            and parts[i - 1].seconds + parts[i].seconds <= REPLAY_SECONDS
        ]
        if not gaps:
            return False
        _, i = min(gaps)
        dropped, earlier = parts.pop(i), parts[i - 1]
        earlier.actions += dropped.actions
        earlier.characters += dropped.characters
        earlier.seconds += dropped.seconds
        return True


def _step_to(world: World, tick: int) -> None:
    if tick > world.tick:
        world.step(tick - world.tick)
