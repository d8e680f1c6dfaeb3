"""Threads for work that is too heavy for the event loop."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def _be_nice(niceness: int) -> None:
    """Where a thread can have a priority of its own, large worlds get what the others leave."""
    if sys.platform == "linux" and niceness:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), niceness)


def _pool(threads: int | None, niceness: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, initializer=_be_nice, initargs=(niceness,))


# By whether the room is personal, and whether its world is large. Personal rooms come by the
# hundred, so they have few threads of their own, and no class waits in line behind them.
_POOLS = {
    (False, False): _pool(None, 0),
    (False, True): _pool(None, 10),
    (True, False): _pool(2, 0),
    (True, True): _pool(max(1, (os.cpu_count() or 1) - 1), 15),
}


async def off_loop(job: Callable[[], T], *, personal: bool = False, large: bool = False) -> T:
    """Run a job in a thread.

    Even when cancelled this waits for a job that has begun, as the caller may hold a lock for it.
    """
    work = _POOLS[personal, large].submit(job)
    future = asyncio.wrap_future(work)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        work.cancel()
        await asyncio.gather(future, return_exceptions=True)
        raise
