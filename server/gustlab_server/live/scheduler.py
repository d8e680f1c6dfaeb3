"""Decides when each room beats, and on which threads and in whose turn its other work is done."""

import asyncio
import os
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import NamedTuple, Protocol, TypeVar

from gustlab_server.live.lane import Lane
from gustlab_server.live.pacer import BEAT, until_next_beat
from gustlab_server.live.turns import Turns
from gustlab_server.live.watchdog import Watchdog

T = TypeVar("T")
Turn = AbstractAsyncContextManager[None]

# Seconds that a job may hold up its lane or the loop: twice what a beat of that kind may take.
LIGHT_PATIENCE = 0.01
HEAVY_PATIENCE = 2 * BEAT
# Long jobs are mostly Python, and each one at work slows the event loop, so few run at once.
LONG_JOBS, LONG_PATIENCE = 2, 1.0
# Personal rooms come by the hundred. If more work in one pass of the loop, classes wait for them.
PERSONAL_BATCH = 8
# Seconds of beats between two looks at the sockets. A command takes about ten such passes.
SLICE = 0.002


class Track(NamedTuple):
    """Where the work of one kind of room is done."""

    lane: Lane
    routine: Callable[[], Turn]  # a turn for what comes many times a second
    long_job: Callable[[], Turn]


class Beating(Protocol):
    @property
    def is_personal(self) -> bool: ...

    @property
    def is_awaited(self) -> bool: ...

    def is_due(self, now: float) -> bool:
        """Whether it should beat."""

    @property
    def can_beat_at_once(self) -> bool:
        """Whether it may run, its world is free, and its beat is likely to be brief."""

    def beat_at_once(self, now: float) -> None:
        """Take the steps that are due, and publish frames."""

    async def beat(self) -> None:
        """The same in a lane, however long it takes."""

    def interrupt(self) -> None:
        """From another thread: break off the step that it is taking."""


def _track(*, personal: bool, heavy: bool) -> Track:
    threads = max(1, (os.cpu_count() or 1) - 1) if heavy else 1
    patience = HEAVY_PATIENCE if heavy else LIGHT_PATIENCE
    # Heavy rooms get what the light ones leave, and of that, classes get three parts in four.
    lane = Lane(threads=threads, patience=patience, niceness=heavy * (15 if personal else 10))
    routine = Turns(threads + 1, 2 * patience) if heavy else Turns(PERSONAL_BATCH, BEAT)
    long_jobs = Turns(LONG_JOBS, LONG_PATIENCE)
    return Track(lane, routine.take if personal else nullcontext, long_jobs.take)


class Scheduler:
    """Classes beat first, and then the personal rooms in which somebody is doing something.

    The others queue for the rest of the time, so the more there are, the longer their beats. Most
    of a small world's beat is not its steps, and so they keep to real time.
    """

    def __init__(self) -> None:
        both = (False, True)
        self._tracks = {(p, h): _track(personal=p, heavy=h) for p in both for h in both}
        self._classes: OrderedDict[Beating, None] = OrderedDict()
        self._awaited: OrderedDict[Beating, None] = OrderedDict()
        self._others: OrderedDict[Beating, None] = OrderedDict()
        self._beating: dict[Beating, asyncio.Task[None]] = {}

    def track(self, *, personal: bool, heavy: bool) -> Track:
        """Each kind has its own, so no class waits for a copy and no small world for a large."""
        return self._tracks[personal, heavy]

    def hurry(self, room: Beating) -> None:
        """After a command. To ask each queued room at each look would cost a tenth of a core."""
        if (room in self._others or room in self._awaited) and room.is_awaited:
            self._others.pop(room, None)
            self._queue(room)

    async def run_long(self, job: Callable[[], T], *, personal: bool) -> T:
        """Run a job for a room that is not yet in memory."""
        track = self.track(personal=personal, heavy=False)
        async with track.long_job():
            return await track.lane.run(job)

    async def run(self, rooms: Iterable[Beating]) -> None:
        """For ever, beat all that are due. `rooms` is read afresh each time."""
        watchdog, look_at = Watchdog(LIGHT_PATIENCE), 0.0
        try:
            while True:
                if (now := time.monotonic()) >= look_at:
                    look_at = now + until_next_beat(now)
                    self._queue_due(rooms, now)
                self._work(watchdog)
                is_busy = self._classes or self._awaited or self._others
                await asyncio.sleep(0 if is_busy else look_at - time.monotonic())
        finally:
            for task in self._beating.values():
                task.cancel()

    def _queue_due(self, rooms: Iterable[Beating], now: float) -> None:
        for room in rooms:
            is_placed = room in self._others or room in self._awaited or room in self._beating
            if not is_placed and room.is_due(now):
                self._queue(room)

    def _queue(self, room: Beating) -> None:
        if not room.is_personal:
            self._classes[room] = None
        elif not room.is_awaited:
            self._others[room] = None
        else:
            self._awaited[room] = None
            if not room.can_beat_at_once:  # it has only to be handed on to a lane
                self._awaited.move_to_end(room, last=False)

    def _work(self, watchdog: Watchdog) -> None:
        """Each queue gets at least one beat, so none can starve another."""
        now = time.monotonic()
        end = now + SLICE
        for queue in (self._classes, self._awaited, self._others):
            while queue:
                room, _ = queue.popitem(last=False)
                if room.can_beat_at_once:
                    watchdog.begin(room.interrupt, now)
                    room.beat_at_once(now)
                    watchdog.end()
                else:
                    self._beating[room] = asyncio.create_task(self._catch_up(room))
                if (now := time.monotonic()) > end:
                    break

    async def _catch_up(self, room: Beating) -> None:
        """A room that is too heavy to keep up goes on at once, and not at the next look."""
        try:
            while room.is_due(time.monotonic()):
                await room.beat()
                await asyncio.sleep(0)
                if room.can_beat_at_once:
                    break
        finally:
            del self._beating[room]
