"""Gives freed memory back to the system."""

import ctypes
import sys

# glibc keeps what each thread has freed for that thread, and rooms are built on many threads.
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_TRIM, _SET = (getattr(_LIBC, name, None) for name in ("malloc_trim", "mallopt"))
_M_ARENA_MAX = -8


def share_between_threads() -> None:
    """Threads take turns at the interpreter anyway, so one heap for all costs no waiting."""
    if _SET is not None:
        _SET(_M_ARENA_MAX, 1)


def trim() -> None:
    if _TRIM is not None:
        _TRIM(0)
