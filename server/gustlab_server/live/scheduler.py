"""Decides when each room beats, and on which threads and in whose turn its work is done."""

import asyncio
import os
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import NamedTuple, Protocol, TypeVar

from gustlab_server.live.lane import Lane
from gustlab_server.live.pacer import BEAT, until_next_beat
from gustlab_server.live.turns import Turns

T = TypeVar("T")
Turn = AbstractAsyncContextManager[None]

# Seconds that a job may hold up its lane: twice what a beat of that kind may take.
LIGHT_PATIENCE = 0.01
HEAVY_PATIENCE = 2 * BEAT
# Long jobs are mostly Python, and each one at work slows the event loop, so few run at once.
LONG_JOBS, LONG_PATIENCE = 2, 1.0
# Personal rooms come by the hundred. If more beat in one pass of the loop, classes wait for them.
PERSONAL_BATCH = 8


class Track(NamedTuple):
    """Where the work of one kind of room is done."""

    lane: Lane
    routine: Callable[[], Turn]  # a turn for what comes many times a second
    long_job: Callable[[], Turn]


class Beating(Protocol):
    def is_due(self, now: float) -> bool:
        """Whether it should beat."""

    async def beat(self) -> None:
        """Take the steps that are due, and publish frames."""


def _track(*, personal: bool, heavy: bool) -> Track:
    threads = max(1, (os.cpu_count() or 1) - 1) if heavy else 1
    patience = HEAVY_PATIENCE if heavy else LIGHT_PATIENCE
    # Heavy rooms get what the light ones leave, and of that, classes get three parts in four.
    lane = Lane(threads=threads, patience=patience, niceness=heavy * (15 if personal else 10))
    routine = Turns(threads + 1, 2 * patience) if heavy else Turns(PERSONAL_BATCH, BEAT)
    long_jobs = Turns(LONG_JOBS, LONG_PATIENCE)
    return Track(lane, routine.take if personal else nullcontext, long_jobs.take)


class Scheduler:
    def __init__(self) -> None:
        both = (False, True)
        self._tracks = {(p, h): _track(personal=p, heavy=h) for p in both for h in both}
        self._beating: dict[Beating, asyncio.Task[None]] = {}

    def track(self, *, personal: bool, heavy: bool) -> Track:
        """Each kind has its own, so no class waits for a copy and no small world for a large."""
        return self._tracks[personal, heavy]

    async def run_long(self, job: Callable[[], T], *, personal: bool) -> T:
        """Run a job for a room that is not yet in memory."""
        track = self.track(personal=personal, heavy=False)
        async with track.long_job():
            return await track.lane.run(job)

    async def run(self, rooms: Iterable[Beating]) -> None:
        """For ever, start the beats of all that are due. `rooms` is read afresh each time."""
        try:
            while True:
                await asyncio.sleep(until_next_beat(time.monotonic()))
                self._start_due(rooms)
        finally:
            for task in self._beating.values():
                task.cancel()

    def _start_due(self, rooms: Iterable[Beating]) -> None:
        now = time.monotonic()
        for room in rooms:
            if room not in self._beating and room.is_due(now):
                self._beating[room] = asyncio.create_task(self._catch_up(room))

    async def _catch_up(self, room: Beating) -> None:
        try:
            while room.is_due(time.monotonic()):
                await room.beat()
                await asyncio.sleep(0)
        finally:
            del self._beating[room]
