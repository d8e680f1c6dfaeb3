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

# Above this many bodies or joints even one step or one description may take milliseconds.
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
        self._is_faulty = False  # the world must go back before anything else is done with it
        self.is_broken = False  # even going back failed, so the room must be loaded afresh

    @property
    def is_large(self) -> bool:
        return self._room.lab.size > LARGE_WORLD

    @property
    def is_free(self) -> bool:
        """Whether `run_at_once` may be called, by code that does not wait for anything."""
        return not (self.lock.locked() or self._is_faulty or self.is_broken or self.is_large)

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
        await self._recover()
        try:
            return job() if here else await self.track.lane.run(job, partial(self._oversee, grace))
        except (Refusal, Interrupted):
            raise
        except Exception as error:
            raise self._refusal_for(error) from None
        finally:
            await self._recover()

    def run_at_once(self, job: Callable[[], T]) -> T:
        """Run a job on the event loop. After a fault, the next `run` goes back to a good state."""
        try:
            return job()
        except (Refusal, Interrupted):
            raise
        except Exception as error:
            raise self._refusal_for(error) from None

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

    def _refusal_for(self, error: Exception) -> Refusal:
        if isinstance(error, SimulationError):  # the world is as it was before that step
            self._room.halt(str(error), {"reason": error.reason, "values": dict(error.values)})
            return Refusal.of(error, "fault")
        log.error("A fault in one room; it goes back to its last good state", exc_info=error)
        self._is_faulty = True
        return Refusal("fault", "fault", FAULT_MESSAGE)

    async def _recover(self) -> None:
        if not self._is_faulty:
            return
        self._is_faulty = False
        try:
            await self.track.lane.run(self._room.recover, partial(self._oversee, LONG_PATIENCE))
        except Exception:
            log.exception("The room could not go back; it is loaded from its last checkpoint")
            self.is_broken = True
