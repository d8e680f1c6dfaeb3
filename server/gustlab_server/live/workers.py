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

_NICENESS = 10


def _yield_to_the_loop() -> None:
    """Where a thread can have a priority of its own, heavy rooms get what the others leave."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


_POOL = ThreadPoolExecutor(thread_name_prefix="gustlab", initializer=_yield_to_the_loop)


async def off_loop(job: Callable[[], T]) -> T:
    """Run a job in a thread. Even when cancelled, wait for it: the caller may hold its lock."""
    future = asyncio.get_running_loop().run_in_executor(_POOL, job)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        await asyncio.gather(future, return_exceptions=True)
        raise
