"""Gives freed memory back to the system."""

import ctypes
import sys

# glibc keeps what each thread has freed for that thread, and rooms are built on many threads.
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_TRIM, _SET = (getattr(_LIBC, name, None) for name in ("malloc_trim", "mallopt"))
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SETTINGS = {
    # Threads take turns at the interpreter anyway, so one heap for all costs no waiting.
    _M_ARENA_MAX: 1,
    # A large table or keyframe gets pages of its own, which cost nothing until used or once freed.
    # The bound lies above the 256 KiB that asyncio takes for each read,
    _M_MMAP_THRESHOLD: 300 * 1024,
    # and the heap keeps room for many of those.
    _M_TRIM_THRESHOLD: 8 * 2**20,
}


def set_up() -> None:
    if _SET is not None:
        for setting, value in _SETTINGS.items():
            _SET(setting, value)


def trim() -> None:
    if _TRIM is not None:
        _TRIM(0)
