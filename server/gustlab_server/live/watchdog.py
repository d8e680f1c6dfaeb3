"""Breaks off a job that keeps the event loop for too long."""

import threading
import time
from collections.abc import Callable


class Watchdog:
    """It needs the interpreter, which a job lets go of while it is in a kernel."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._job: tuple[Callable[[], None], float] | None = None
        self._is_needed = threading.Event()
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def begin(self, interrupt: Callable[[], None], now: float) -> None:
        self._job = interrupt, now
        if not self._is_needed.is_set():
            self._is_needed.set()

    def end(self) -> None:
        self._job = None

    def _watch(self) -> None:
        """While jobs keep coming it need not be woken, which would cost the loop a switch."""
        while self._is_needed.wait():
            self._is_needed.clear()
            time.sleep(self._patience / 2)
            while self._look():
                time.sleep(self._patience / 2)

    def _look(self) -> bool:
        """Says whether a job is running."""
        if (job := self._job) is not None and time.monotonic() - job[1] > self._patience:
            job[0]()
        return job is not None
