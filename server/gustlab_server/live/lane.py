"""Threads that work through a queue of jobs in batches, where no job can hold up the next.

Nobody knows beforehand what a step will cost. So a job that runs over is left to finish on the
thread that it has, or to be broken off, and new threads take over the queue.
"""

import asyncio
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

# A job that is still running after so many seconds gets only the time that nobody else wants.
# Sooner would catch the copying of a large world, which would then starve on a busy core.
RUNAWAY_SECONDS = 2.0
LEAST_PRIORITY = 19
# More of them at once would starve each other while one holds the GIL, and so stall the loop.
MOST_OVERDUE = 2
# Results wait for the end of their batch, unless one job took this many seconds.
BATCH_SECONDS = 0.001


# Told again and again how many seconds an overdue job has taken, and whether it is one too many.
Overseer = Callable[[float, bool], None]


class _Job(NamedTuple):
    work: Callable[[], Any]
    overseer: Overseer | None
    outcome: asyncio.Future[Any]


class _Worker(threading.Thread):
    def __init__(self, life: Callable[["_Worker"], None]) -> None:
        super().__init__(target=life, args=(self,), daemon=True)
        self.began: float | None = None  # its present job
        self.overseer: Overseer | None = None
        self.is_replaced = False

    def set_priority(self, niceness: int) -> None:
        """Only on Linux has a thread a priority of its own."""
        if sys.platform == "linux" and self.native_id is not None and self.is_alive():
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.native_id, niceness)


class Lane:
    """A job may keep its place for `patience` seconds. Use a lane from one event loop only."""

    def __init__(self, *, threads: int, patience: float, niceness: int) -> None:
        self._threads = threads
        self._patience = patience
        self._niceness = niceness
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._results: deque[Callable[[], None]] = deque()
        self._workers: list[_Worker] = []
        self._overdue: list[_Worker] = []  # the oldest first
        self._staffing = threading.Lock()
        self._unfinished = 0
        self._is_watched = False

    async def run(self, work: Callable[[], T], overseer: Overseer | None = None) -> T:
        """Even when cancelled this waits for the job, as the caller may hold a lock for it."""
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()
        self._jobs.put(_Job(partial(copy_context().run, work), overseer, outcome))
        self._unfinished += 1
        if not self._is_watched:
            self._watch(loop)
        try:
            return await asyncio.shield(outcome)
        except asyncio.CancelledError:
            await asyncio.gather(outcome, return_exceptions=True)
            raise
        finally:
            del outcome  # its error's traceback leads here, and that cycle would keep a room alive

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """Replace the workers whose jobs have run over, for as long as there is work."""
        self._deliver()
        now = time.monotonic()
        due = now - self._patience
        with self._staffing:
            late = [w for w in self._workers if w.began is not None and w.began < due]
            for worker in late:
                worker.is_replaced = True
                self._workers.remove(worker)
                if worker.overseer is not None:  # any other job is known to end
                    loop.call_later(RUNAWAY_SECONDS, worker.set_priority, LEAST_PRIORITY)
            # Two for one, so that a whole class's runaway copies are soon out of the way.
            extra = min(2 * len(late), self._jobs.qsize())
            for _ in range(max(self._threads - len(self._workers), extra)):
                self._workers.append(_Worker(partial(self._work, loop)))
                self._workers[-1].start()
            self._overdue = [w for w in self._overdue if w.began is not None] + late
            for place, worker in enumerate(self._overdue):
                if worker.overseer is not None and worker.began is not None:
                    worker.overseer(now - worker.began, place >= MOST_OVERDUE)
        self._is_watched = self._unfinished > 0
        if self._is_watched:
            loop.call_later(self._patience / 2, self._watch, loop)

    def _work(self, loop: asyncio.AbstractEventLoop, worker: _Worker) -> None:
        worker.set_priority(self._niceness)
        while not worker.is_replaced:
            seconds = self._do(self._jobs.get(), worker)
            if seconds > BATCH_SECONDS or self._jobs.empty():
                loop.call_soon_threadsafe(self._deliver)
            with self._staffing:
                worker.began = worker.overseer = None
                if not worker.is_replaced and len(self._workers) > self._threads:
                    self._workers.remove(worker)
                    return

    def _do(self, job: _Job, worker: _Worker) -> float:
        worker.overseer = job.overseer
        began = worker.began = time.monotonic()
        try:
            self._results.append(partial(job.outcome.set_result, job.work()))
        except Exception as error:
            self._results.append(partial(job.outcome.set_exception, error))
        del job  # as in `run`
        return time.monotonic() - began

    def _deliver(self) -> None:
        while self._results:
            self._results.popleft()()
            self._unfinished -= 1
