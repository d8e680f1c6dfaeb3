"""Ports on loopback that stay a test's own, even while its server is down.

A port that the system picks is free only for that moment. Another test process, or any outgoing
connection, may get it before the server starts or after it is killed.
"""

import atexit
import socket
from collections.abc import Iterator
from contextlib import suppress

# Below the ranges from which Linux, macOS and Windows pick ports by themselves.
FIRST, LAST = 20_000, 32_000
BLOCK = 100


def _listen(port: int) -> socket.socket | None:
    with suppress(OSError):
        return socket.create_server(("127.0.0.1", port))
    return None


def _own_ports() -> Iterator[int]:
    """A process owns a block of ports for as long as it listens on the first of them."""
    for first in range(FIRST, LAST, BLOCK):
        if claim := _listen(first):
            atexit.register(claim.close)
            for port in range(first + 1, first + BLOCK):
                if probe := _listen(port):
                    probe.close()
                    yield port
    raise OSError(f"No port from {FIRST} to {LAST} is free.")


_ports = _own_ports()


def free_port() -> int:
    """A port that is given out once, and to no other test process while this one lives."""
    return next(_ports)
