"""Does many trials on all cores, with progress, and stops on Ctrl-C.

Threads begin at once, and serve for long trials, as the kernels release the GIL. Many short trials
are mostly Python, so for those each thread hands its work to a process. These are started by
hand, as `multiprocessing` would run the caller's script again in each, unless that has a guard.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

from gustlab._compiling import load_kernels
from gustlab._errors import GustlabError
from gustlab._world import World

Trial = Callable[[Any, Callable[[World], None]], list[float]]
"""It can be pickled. It is given a case, and what to tell of the world that it is about to step."""

_QUIET_SECONDS = 1.0  # before any progress is shown, or any process started
_LOOK_SECONDS = 0.1
_START_SECONDS = 2.0  # for a process to import Numba and load the kernels
_SHORT_SECONDS = 1.0  # a trial holds the GIL for about 10 ms, which beyond this hardly counts


def run_all(trial: Trial, cases: Sequence[Any]) -> list[list[float]]:
    load_kernels()  # here, where Ctrl-C can end a compilation
    return _Crew(trial, cases).run()


class _Crew:
    def __init__(self, trial: Trial, cases: Sequence[Any]) -> None:
        self._cases = cases
        self._next = iter(range(len(cases)))
        self._results: dict[int, list[float]] = {}
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self._workers = [_Worker(trial) for _ in range(min(cores, len(cases)))]
        self._began = time.monotonic()
        self._stopping = False
        self._shown: int | None = None

    def run(self) -> list[list[float]]:
        with ThreadPoolExecutor(len(self._workers)) as pool:
            jobs: list[Future[None]] = []
            try:
                jobs += (pool.submit(self._work, worker) for worker in self._workers)
                while wait(jobs, _LOOK_SECONDS, FIRST_EXCEPTION).not_done and not self._stopping:
                    if time.monotonic() - self._began > _QUIET_SECONDS:
                        self._show()
            finally:
                self._stopping = True
                while wait(jobs, _LOOK_SECONDS / 10).not_done:
                    for worker in self._workers:
                        worker.stop()
                if self._shown is not None:
                    self._show()
                    print(file=sys.stderr)
        for job in jobs:
            job.result()
        return [self._results[index] for index in range(len(self._cases))]

    def _show(self) -> None:
        done, count = len(self._results), len(self._cases)
        if (percent := 100 * done // count) != self._shown:
            self._shown = percent
            print(f"\r{done:,} of {count:,} runs ({percent}%)", end="", file=sys.stderr, flush=True)

    def _work(self, worker: "_Worker") -> None:
        try:
            for index in self._next:
                if self._stopping:
                    return
                if self._needs_processes():
                    worker.start_process()
                self._results[index] = worker.do(self._cases[index])
        except Exception:
            if not self._stopping:  # or it comes of being stopped
                self._stopping = True
                raise
        finally:
            worker.close()

    def _needs_processes(self) -> bool:
        spent, done, count = time.monotonic() - self._began, len(self._results), len(self._workers)
        if spent < _QUIET_SECONDS or not done or count == 1:
            return False
        each = spent / done
        saved = each * (len(self._cases) - done) * (1 - 1 / count)
        return each * count < _SHORT_SECONDS and saved > _START_SECONDS


class _Worker:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._world: World | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def start_process(self) -> None:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-c", f"import {__name__}; {__name__}.serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C is for the caller, who ends it
            )
            self._ask(self._trial)

    def do(self, case: object) -> list[float]:
        if self._process is None:
            return self._trial(case, self._note)
        if isinstance(answer := self._ask(case), GustlabError):
            raise answer
        return list(answer)

    def _note(self, world: World) -> None:
        self._world = world

    def _ask(self, question: object) -> Any:
        assert self._process and self._process.stdin and self._process.stdout  # noqa: PT018
        try:
            pickle.dump(question, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (EOFError, OSError):
            raise GustlabError(
                "a process of the sweep has ended before its work was done"
            ) from None

    def stop(self) -> None:
        """From another thread."""
        if self._world is not None:
            self._world.interrupt()
        if self._process is not None:
            self._process.kill()

    def close(self) -> None:
        if self._process is not None:
            with suppress(OSError), self._process:
                self._process.kill()


def serve() -> None:
    """The life of a process: it takes a trial, and then answers each case."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    trial: Trial = pickle.load(source)
    answer: object = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(answer, sink)
            sink.flush()
            case = pickle.load(source)
            try:
                answer = trial(case, lambda _: None)
            except GustlabError as error:
                answer = error
