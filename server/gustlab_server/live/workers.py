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


_PROMPT = ThreadPoolExecutor(thread_name_prefix="prompt")
_PATIENT = ThreadPoolExecutor(thread_name_prefix="patient", initializer=_yield_to_the_loop)


async def off_loop(job: Callable[[], T], *, patient: bool = False) -> T:
    """Run a job in a thread, with a low priority if it is `patient`.

    Even when cancelled this waits for the job, because the caller may hold a lock for it.
    """
    future = asyncio.get_running_loop().run_in_executor(_PATIENT if patient else _PROMPT, job)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        await asyncio.gather(future, return_exceptions=True)
        raise
