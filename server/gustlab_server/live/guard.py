"""Access to one room's world: one job at a time, and a fault goes no further than the room."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TypeVar

from gustlab_server.errors import Refusal
from gustlab_server.live.workers import off_loop
from gustlab_server.room.room import FAULT_MESSAGE, Room

log = logging.getLogger(__name__)

T = TypeVar("T")

# Above this many bodies even one step or one description may take milliseconds.
LARGE_WORLD = 400


class Guard:
    """Lets jobs at a room's world, which is not thread-safe, in the order in which they came."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.lock = asyncio.Lock()
        self._visitors = asyncio.Lock()
        self.is_broken = False  # even going back failed, so the room must be loaded afresh

    @property
    def is_large(self) -> bool:
        return len(self._room.lab.world) > LARGE_WORLD

    async def run(self, job: Callable[[], T], *, heavy: bool) -> T:
        """Run a job while `lock` is held. After a fault the room is paused in a good state."""
        try:
            if not heavy:
                return job()
            return await off_loop(job, personal=self._room.state.personal, large=self.is_large)
        except Refusal:
            raise
        except Exception as error:
            log.exception("A fault in one room; it goes back to its last good state")
            await self._recover()
            raise Refusal("fault", FAULT_MESSAGE) from error

    async def visit(self, job: Callable[[], T]) -> T:
        """Run a heavy job that anybody may ask for. All such jobs get half the room's time."""
        async with self._visitors:
            async with self.lock:
                started = time.monotonic()
                result = await self.run(job, heavy=True)
            await asyncio.sleep(time.monotonic() - started)
            return result

    async def _recover(self) -> None:
        try:
            await off_loop(self._room.recover)
        except Exception:
            log.exception("The room could not go back; it is loaded from its last checkpoint")
            self.is_broken = True
