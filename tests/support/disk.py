"""A stand-in for a full disk."""

import sys
from contextlib import contextmanager, suppress

import psutil
import pytest


@contextmanager
def full_disk(pid):
    """The process can write no byte to any file."""
    if sys.platform != "linux":
        pytest.skip("needs prlimit to make the disk refuse")
    process = psutil.Process(pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
