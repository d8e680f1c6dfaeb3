"""Gets the kernels ready before the first step."""

import logging
from collections.abc import Callable
from typing import Any

from numba.core import event

from gustlab._kernels.lang.jit import KERNELS
from gustlab._kernels.step import STEP_ON
from gustlab._memory import Memory

Progress = Callable[[int, int], None]

_OPTIMISING_SHARE = 0.4  # of the time goes to the last kernel, which takes in all the others


class _Counter(event.Listener):  # type: ignore[misc]
    def __init__(self, progress: Progress, total: int) -> None:
        self._progress, self._total = progress, total

    def on_start(self, _: Any) -> None:
        pass

    def on_end(self, _: Any) -> None:
        self._progress(sum(bool(kernel.overloads) for kernel in KERNELS), self._total)


class _Notice(event.Listener):  # type: ignore[misc]
    """Says why the first step takes so long: at a prompt it would look like a hang."""

    wanted = True

    def on_start(self, compilation: Any) -> None:
        if self.wanted and compilation.data["dispatcher"] in KERNELS:
            self.wanted = False
            logging.getLogger("gustlab").warning(
                "Gustlab is compiling its engine. This takes up to a minute, and only once."
            )

    def on_end(self, _: Any) -> None:
        pass


_NOTICE = _Notice()
event.register("numba:compile", _NOTICE)


def warm_up(progress: Progress | None = None) -> None:
    """Load the kernels from the cache, or compile them, which takes a while the first time.

    `progress(done, total)` is called as it goes. Without `warm_up`, the first step does the same,
    and logs a notice if it must compile.
    """
    _NOTICE.wanted = False
    report = progress or (lambda _done, _total: None)
    total = round(len(KERNELS) / (1 - _OPTIMISING_SHARE))
    with event.install_listener("numba:compile", _Counter(report, total)):
        load_kernels()
    report(total, total)


def load_kernels() -> None:
    """As the first step does, with its notice if they must be compiled."""
    Memory().ask(STEP_ON)
