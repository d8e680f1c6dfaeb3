"""Gives freed memory back to the system."""

import ctypes
import sys

# glibc keeps what each thread has freed for that thread, and rooms are built on many threads.
_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def trim() -> None:
    if _TRIM is not None:
        _TRIM(0)
