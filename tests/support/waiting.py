"""Waiting for a condition, with enough patience for a loaded machine."""

import time

PATIENCE = 30.0


def eventually(condition, what="the condition", timeout=PATIENCE):
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result
