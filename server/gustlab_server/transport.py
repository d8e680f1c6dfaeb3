"""uvicorn, set up for many small messages and for clients that misbehave."""

import asyncio
import logging
import socket
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN

from gustlab_server.intake import Intake, Share
from gustlab_server.limits import EDITOR_MESSAGE_BYTES, OVERSIZE_BYTES, REQUEST_BYTES, Rate
from gustlab_server.listening import accepting
from gustlab_server.rate import Bucket

SCOPE_KEY = "gustlab.line"  # where a websocket's `Line` is among its ASGI extensions
GRACE_SECONDS = 1  # for requests to finish when the server stops
KEEP_ALIVE_SECONDS = 75  # longer than a proxy's, so that it is the proxy that closes
# What the application never sees, and so cannot slow down: pings, and all that follows a close.
UNSEEN_BYTES = Rate(200_000, 10_000)
WRITE_BYTES = 65_536  # at which asyncio stops a writer whose socket does not take them
PING_BYTES = 1000  # what a ping counts as, since it has to be answered


class ImpatientHttp(H11Protocol):
    """Closes a connection that brings no whole request, for which uvicorn would wait for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._watchdog.cancel()  # `connection_lost` will go to the websocket's protocol instead
        super().handle_websocket_upgrade(event)

    def _watch(self) -> None:
        idle_after = self.cycle if self.cycle is None or self.cycle.response_complete else False
        self._watchdog = self.loop.call_later(self.timeout_keep_alive, self._look, idle_after)

    def _look(self, idle_after: object) -> None:
        if self.transport.is_closing():
            return
        if self.cycle is idle_after:
            self.transport.close()
        else:
            self._watch()


@lru_cache(maxsize=4)
def _framed(text: str) -> bytes:
    """A room's clients are sent the same few messages, one after the other."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class Line(WebSocketsSansIOProtocol):
    """One websocket, with a bound on what it may hold, and a short way past ASGI.

    Frames, their acknowledgements and winds come by the thousand each second. Waking a task for
    each would cost more than its system call.
    """

    def __init__(self, intake: Intake, **options: Any) -> None:
        super().__init__(**options)
        self._unseen = Bucket(UNSEEN_BYTES)
        self.share = Share(intake)
        self.take_at_once: Callable[[bytes], bool] | None = None  # says whether it did
        self.on_writable: Callable[[], None] | None = None
        self._is_awaited = False  # the application has dealt with all that came before
        self._arriving = 0  # bytes of the message that is not yet whole
        self._handed_on = 0  # bytes of those that the application has not finished with

    @property
    def is_writable(self) -> bool:
        return self.writable.is_set() and self.conn.state is OPEN and not self.disconnected

    def send_at_once(self, texts: deque[str]) -> None:
        """Only while `is_writable`. Takes as many from the left as one system call should carry."""
        size, frames = 0, []
        while texts and size < WRITE_BYTES:
            frames.append(frame := _framed(texts.popleft()))
            size += len(frame)
        self.transport.write(b"".join(frames))

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.on_writable is not None:
            self.loop.call_soon(self.on_writable)

    def handle_text(self, event: Frame) -> None:
        is_next = event.fin and self._is_awaited and self.queue.empty()
        if not (is_next and self.take_at_once and self.take_at_once(bytes(event.data))):
            super().handle_text(event)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][SCOPE_KEY] = {"line": self}

    def connection_lost(self, exc: Exception | None) -> None:
        self._arriving = self._handed_on = 0
        self.share.resize(0)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.close_sent and not self._tolerate(len(data)):
            return
        super().data_received(data)
        # Fragments count with their headers, since empty ones take memory too.
        self._arriving = self._arriving + len(data) if self.frames else len(self.conn.reader.buffer)
        if self._arriving + self._handed_on > REQUEST_BYTES and not self.close_sent:
            self._check_size()

    async def receive(self) -> ASGIReceiveEvent:
        if self._handed_on and self.queue.empty():
            self._handed_on = 0
            self.share.resize(self._arriving)
        self._is_awaited = True
        try:
            return await super().receive()
        finally:
            self._is_awaited = False

    def send_receive_event_to_app(self) -> None:
        self._handed_on += sum(map(len, self.frames))
        self._arriving = 0
        super().send_receive_event_to_app()

    def handle_ping(self) -> None:
        if self._tolerate(PING_BYTES):
            super().handle_ping()

    def shutdown(self) -> None:
        """Do not wait for a stalled client to take its close frame."""
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def _check_size(self) -> None:
        if self._arriving > self.share.message_limit():
            self.conn.fail(CloseCode.MESSAGE_TOO_BIG, "too_large")
        elif not self.share.resize(self._arriving + self._handed_on):
            self.conn.fail(CloseCode.TRY_AGAIN_LATER, "unavailable")
        else:
            return
        self.handle_parser_exception()

    def _tolerate(self, size: int) -> bool:
        tolerated = self._unseen.take(time.monotonic(), size)
        if not tolerated:
            self.transport.abort()
        return tolerated


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, intake: Intake, listener: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            http=ImpatientHttp,
            ws=partial(Line, intake),  # type: ignore[arg-type]
            ws_max_size=EDITOR_MESSAGE_BYTES + OVERSIZE_BYTES,
            ws_per_message_deflate=False,  # it would compress each frame again for each client
            workers=1,  # WEB_CONCURRENCY must not split the rooms
            lifespan="off",
            proxy_headers=False,  # the application reads them, with X-Forwarded-Host
            server_header=False,
            access_log=False,  # paths hold room codes, and addresses are never stored
            log_config=None,
            log_level=logging.ERROR,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self._listener = listener
        logging.getLogger("asyncio").setLevel(logging.ERROR)  # it warns of sends to a lost client
        logging.getLogger("uvicorn.error").addFilter(_is_our_fault)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:  # noqa: ARG002
        await super().startup([])  # it is `main_loop` that takes connections

    async def main_loop(self) -> None:
        protocol = partial(ImpatientHttp, self.config, self.server_state, self.lifespan.state)
        async with accepting(self._listener, protocol):
            await super().main_loop()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the caller, which has rooms to save after the sockets are closed."""
        yield


def _is_our_fault(record: logging.LogRecord) -> bool:
    """uvicorn logs an error for a client's bad UTF-8, and for requests cut off by a stop."""
    if "graceful shutdown" in str(record.msg):
        return False
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, UnicodeDecodeError | asyncio.CancelledError)
