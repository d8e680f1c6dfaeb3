"""Access to one room's world: one job at a time, and a fault goes no further than the room."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from gustlab import Interrupted, SimulationError
from gustlab_server import stopping
from gustlab_server.errors import Refusal
from gustlab_server.live.audience import Audience
from gustlab_server.live.pacer import Pacer
from gustlab_server.live.scheduler import LONG_PATIENCE, Scheduler, Track
from gustlab_server.room.room import FAULT_MESSAGE, Room

log = logging.getLogger(__name__)

T = TypeVar("T")

# Above this many bodies even one step or one description may take milliseconds.
LARGE_WORLD = 400
# Seconds that Pause or Reset waits for a job. The rest of their second is for their own work.
URGENT_PATIENCE = 0.3


class Guard:
    """Lets jobs at a room's world, which is not thread-safe, in the order in which they came."""

    def __init__(self, room: Room, pacer: Pacer, audience: Audience, scheduler: Scheduler) -> None:
        self._room = room
        self._pacer = pacer
        self._audience = audience
        self._scheduler = scheduler
        self.lock = asyncio.Lock()
        self._visitors = asyncio.Lock()
        self.is_broken = False  # even going back failed, so the room must be loaded afresh

    @property
    def is_large(self) -> bool:
        return len(self._room.lab.world) > LARGE_WORLD

    @property
    def track(self) -> Track:
        heavy = self.is_large or self._pacer.is_heavy
        return self._scheduler.track(personal=self._room.state.personal, heavy=heavy)

    async def run(
        self, job: Callable[[], T], *, here: bool = False, grace: float = LONG_PATIENCE
    ) -> T:
        """Run a job while `lock` is held. After a fault the room is paused in a good state.

        It runs in a thread. Only one that takes no step and is always short may run `here`.
        It raises `Interrupted` if it must give way: to a stop, to a host's urgent command, or
        after `grace` seconds to the other rooms.
        """
        try:
            return job() if here else await self.track.lane.run(job, partial(self._oversee, grace))
        except (Refusal, Interrupted):
            raise
        except SimulationError as error:  # the world is as it was before that step
            self._room.halt(str(error))
            raise Refusal.of(error, "fault") from None
        except Exception:
            log.exception("A fault in one room; it goes back to its last good state")
        await self._recover()
        raise Refusal("fault", "fault", FAULT_MESSAGE)

    async def run_long(self, job: Callable[[], T]) -> T:
        """Take the lock and run a job that may take longer than a frame."""
        async with self.track.long_job(), self.lock:
            return await self.run(job)

    async def visit(self, job: Callable[[], T]) -> T:
        """Run a long job that anybody may ask for. All such jobs get half the room's time."""
        async with self._visitors:
            async with self.track.long_job(), self.lock:
                started = time.monotonic()
                result = await self.run(job)
            await asyncio.sleep(time.monotonic() - started)
            return result

    def _oversee(self, grace: float, seconds: float, is_one_too_many: bool) -> None:
        is_awaited = self._audience.urgent_wait(time.monotonic()) > URGENT_PATIENCE
        if is_awaited or stopping.has_begun() or (is_one_too_many and seconds > grace):
            self._room.lab.interrupt()

    async def _recover(self) -> None:
        try:
            await self.track.lane.run(self._room.recover, partial(self._oversee, LONG_PATIENCE))
        except Exception:
            log.exception("The room could not go back; it is loaded from its last checkpoint")
            self.is_broken = True
