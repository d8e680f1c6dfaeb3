"""The socket on which the server listens: choosing its port, and taking its connections."""

import asyncio
import errno
import logging
import os
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from gustlab_server import network
from gustlab_server.limits import STALL_TIMEOUT

DEFAULT_PORT = 8000
PORTS_TO_TRY = 100
PORT_FILE = "last-port.txt"
# What one read can hand over, and so the longest that a flood of tiny messages holds the loop.
RECEIVE_BUFFER_BYTES = 32_768
STOP_CHECK_SECONDS = 0.1  # as often as uvicorn looks whether to stop
EXHAUSTED_SECONDS = 1  # to wait for a free file or buffer, as asyncio's own servers do

# Windows reports a port that is reserved or held exclusively as forbidden.
_TAKEN = {errno.EADDRINUSE, errno.EACCES}
_EXHAUSTED = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM}

_log = logging.getLogger(__name__)


class ListenError(Exception):
    """The server cannot listen. The message says why, for the user."""


def last_port(data: Path) -> int | None:
    with suppress(OSError, ValueError):
        if 0 < (port := int((data / PORT_FILE).read_bytes())) < 2**16:
            return port
    return None


def remember_port(data: Path, port: int) -> None:
    """Links, and what a browser stores, belong to one port."""
    with suppress(OSError):  # a node that stores in Redis needs no data folder
        (data / PORT_FILE).write_bytes(b"%d\n" % port)


def listen(host: str, port: int | None, preferred: int | None = None) -> socket.socket:
    """Listen on `port`. Without one, on `preferred` or the first free one from the default."""
    usual = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY)
    for candidate in filter(None, [preferred, *usual]) if port is None else [port]:
        try:
            return _open(host, candidate)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None)
            if number not in (_TAKEN if port is None else {errno.EADDRINUSE}):
                reason = getattr(error, "strerror", None) or error
                raise ListenError(f"Cannot listen on {host}, port {candidate}: {reason}") from error
    if port is None:
        raise ListenError(f"Ports {usual[0]} to {usual[-1]} are all in use. Name one with --port.")
    raise ListenError(
        f"Port {port} is already in use. Stop the program that has it, choose another with "
        "--port, or leave --port out to take the next free one."
    )


def require_unshared(host: str, port: int) -> None:
    """Raise `OSError` if another program holds the port on an address that `host` stands for.

    Windows and macOS would let both listen, and give the other program our visitors. So would
    Linux with IPv6, which a browser tries first for localhost.
    """
    if host not in network.WILDCARDS or port == 0:
        return
    adapters = [address for address, _ in network.reachable_addresses(host)]
    for address in ["127.0.0.1", "::1", "::", *adapters]:
        try:
            with _new_socket(address) as probe:
                probe.bind((address, port))
        except OSError as error:
            if error.errno in _TAKEN:  # and not merely a machine without IPv6
                raise


def _new_socket(host: str) -> socket.socket:
    made = socket.socket(network.family_of(host), socket.SOCK_STREAM)
    if os.name == "posix":  # on Windows this would let two servers share the port
        made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    return made


def _open(host: str, port: int) -> socket.socket:
    require_unshared(host, port)
    listener = _new_socket(host)
    try:
        if host == "::":
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
        if sys.platform == "linux":  # frees a closed connection whose peer takes nothing
            milliseconds = round(2000 * STALL_TIMEOUT)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
        listener.bind((host, port))
        listener.listen(socket.SOMAXCONN)
    except BaseException:
        listener.close()
        raise
    return listener


class _Connection(socket.socket):
    def shutdown(self, how: int, /) -> None:
        """After a reset this fails, and Windows' loop would print that and leave it open."""
        with suppress(OSError):
            super().shutdown(how)


@asynccontextmanager
async def accepting(
    listener: socket.socket, new_protocol: Callable[[], asyncio.Protocol]
) -> AsyncIterator[None]:
    """Give each connection a protocol on the running loop, and close the listener at the end.

    A thread accepts them, because Windows' loop closes its listener for good when one phone
    resets early.
    """
    loop = asyncio.get_running_loop()
    done = threading.Event()

    async def adopt(connection: socket.socket) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.connect_accepted_socket(new_protocol, connection)
        except OSError:  # it is gone already
            connection.close()

    def accept_all() -> None:
        with listener:
            listener.settimeout(STOP_CHECK_SECONDS)
            while not done.is_set():
                try:
                    accepted, _ = listener.accept()
                    connection = _Connection(accepted.family, fileno=accepted.detach())
                    asyncio.run_coroutine_threadsafe(adopt(connection), loop)
                except OSError as error:  # mostly the timeout, or a reset
                    if error.errno in _EXHAUSTED:
                        _log.warning("Cannot take a connection: %s", error.strerror)
                        done.wait(EXHAUSTED_SECONDS)

    thread = loop.run_in_executor(None, accept_all)
    try:
        yield
    finally:
        done.set()
        await thread
