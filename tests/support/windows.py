"""A stand-in for Windows' networking: asyncio's own Proactor loop, over `select` in place of IOCP.

As on Windows, accepting fails for a connection that was reset while it waited, and gives sockets
with protocol 0. Shutting down a reset socket fails on Linux already.
"""

import asyncio
import select
import socket
from asyncio.proactor_events import BaseProactorEventLoop

NAGLE = "Sent with Nagle's delay on."
_accept = socket.socket.accept


def accept(listener):
    connection, _ = _accept(listener)
    try:
        peer = connection.getpeername()
    except OSError:
        connection.close()
        raise OSError(22, "The specified network name is no longer available") from None
    return socket.socket(connection.family, socket.SOCK_STREAM, 0, connection.detach()), peer


class Proactor:
    def __init__(self):
        self._pending = {}

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        return self._when_ready(listener, listener.accept)

    def recv(self, sock, size):
        return self._when_ready(sock, lambda: sock.recv(size))

    def recv_into(self, sock, buffer):
        return self._when_ready(sock, lambda: sock.recv_into(buffer))

    def send(self, sock, data):
        if not sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY):
            print(NAGLE, flush=True)
        sock.setblocking(True)  # the tests' clients read all that they are sent
        return self._when_ready(sock, lambda: sock.sendall(data), writes=True)

    def _when_ready(self, sock, operation, *, writes=False):
        future = self._loop.create_future()
        self._pending[future] = (sock, writes, operation)
        return future

    def select(self, timeout):
        self._pending = {
            future: wanted
            for future, wanted in self._pending.items()
            if not future.done() and wanted[0].fileno() != -1
        }
        sockets = ([], [])
        for sock, writes, _ in self._pending.values():
            sockets[writes].append(sock)
        ready = select.select(*sockets, [], timeout)
        for future, (sock, writes, operation) in self._pending.items():
            if sock in ready[writes]:
                try:
                    future.set_result(operation())
                except BrokenPipeError:
                    future.set_exception(ConnectionResetError())
                except OSError as error:
                    future.set_exception(error)
        return []

    def _stop_serving(self, sock):
        pass

    def close(self):
        pass


def _new_event_loop():
    loop = BaseProactorEventLoop(Proactor())
    loop.call_soon(loop._loop_self_reading)
    return loop


def pretend():
    socket.socket.accept = accept
    asyncio.events.new_event_loop = _new_event_loop
