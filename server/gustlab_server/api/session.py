"""A seated client's socket: it reads commands, answers them in order, and writes what is owed."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from gustlab_server import limits
from gustlab_server.api import failures
from gustlab_server.api.backlog import Backlog
from gustlab_server.api.services import Services
from gustlab_server.errors import Refusal
from gustlab_server.live.audience import Client
from gustlab_server.live.errands import run_errand
from gustlab_server.live.live_room import LiveRoom, is_urgent
from gustlab_server.rate import Bucket
from gustlab_server.room import commands as c
from gustlab_server.room.experiment_commands import ExperimentErrand, JoinExperiment, OpenPoint
from gustlab_server.room.people import Person
from gustlab_server.room.rules import Rules
from gustlab_server.transport import SCOPE_KEY, Line
from gustlab_server.wire import Json, encode

# A client over its rate is read this slowly, in seconds a message, so a flood backs up at its end.
FLOOD_PAUSE = 0.002
# Messages that arrive together are handled this many at a time, with other tasks in between.
MESSAGES_PER_TURN = 16
# So many characters are within every limit on size, and parse in microseconds.
SHORT_MESSAGE = limits.PUPIL_MESSAGE_BYTES // 4
# How pages spell their most frequent messages. Any other spelling takes the long way.
_ACK = re.compile(rb'\{"type":"ack","seq":([1-9]\d{0,14})\}')
_WIND = b'{"type":"wind"'


async def receive_text(socket: WebSocket) -> str | None:
    """The next message, or None for a binary one."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    return text


async def send_text(socket: WebSocket, text: str) -> None:
    try:
        await socket.send({"type": "websocket.send", "text": text})
    except RuntimeError as error:  # what a socket that is closed already raises
        raise WebSocketDisconnect from error


def check_size(text: str | None, limit: int) -> str:
    if text is None:
        raise Refusal(
            "invalid", "binary_message", "Expected a JSON text message, got a binary one."
        )
    if len(text) > limit or (not text.isascii() and len(text.encode()) > limit):
        raise Refusal(
            "too_large",
            "large_message",
            "The message is over the limit of {most:,} bytes.",
            most=limit,
        )
    return text


class Session:
    def __init__(
        self, socket: WebSocket, services: Services, live: LiveRoom, client: Client
    ) -> None:
        self._socket = socket
        self._services = services
        self._live = live
        self._client = client
        self._viewer = client.viewer
        self._person = client.viewer.person
        self._backlog = Backlog()
        self._unsent: deque[str] = deque()
        self._commands = Bucket(limits.COMMANDS)
        self._refusals = Bucket(limits.REFUSALS_BEFORE_CLOSING)
        # The socket outlives the room by a while, so it must not point to more than these two.
        self._size_limit = size_limit = partial(_size_limit, live.room.rules, self._person)
        self._line: Line = socket.scope["extensions"][SCOPE_KEY]["line"]
        self._line.share.message_limit = lambda: size_limit() + limits.OVERSIZE_BYTES

    async def run(self) -> Refusal | None:
        """Serve until the socket closes, or give the `Refusal` with which to close it.

        Neither is raised: a traceback through here would make a cycle that keeps the room alive.
        """
        works = (self._read, self._backlog.work, self._answer_watches)
        tasks = [asyncio.create_task(_while_open(work)) for work in works]
        dismissal = self._client.dismissal
        endings: list[asyncio.Future[Any]] = [*tasks, dismissal]
        line, client = self._line, self._client
        line.take_at_once, line.on_writable, client.write = (
            self._take_at_once,
            client.wake,
            self._write,
        )
        try:
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            line.take_at_once = line.on_writable = client.write = None
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._backlog.clear()
        return dismissal.result() if dismissal.done() else done.pop().result()

    def _write(self) -> None:
        line, client, unsent, now = self._line, self._client, self._unsent, time.monotonic()
        has_taken = False
        while line.is_writable:
            client.blocked_since = None
            if not unsent:
                unsent.extend(self._viewer.take(now))
                has_taken = True
            if unsent:
                line.send_at_once(unsent)
            if has_taken and not unsent:
                return
        client.blocked_since = client.blocked_since or now

    def _take_at_once(self, data: bytes) -> bool:
        """Handle an acknowledgement or a wind, unless it needs a reply or a refusal."""
        now = self._client.heard_at = time.monotonic()
        if ack := _ACK.fullmatch(data):
            return self._acknowledge(int(ack[1])) or self._commands.take(now)
        if len(data) > SHORT_MESSAGE or not data.startswith(_WIND):
            return False
        try:
            wind = c.parse(data)
            if not isinstance(wind, c.Wind) or wind.ref is not None or self._commands.is_empty(now):
                return False
            is_free = self._is_free(wind)
            self._blow(wind, now)
        except Refusal:
            return False
        self._commands.spend(0 if is_free else 1)
        return True

    async def _read(self) -> None:
        while True:
            for _ in range(MESSAGES_PER_TURN):
                await self._take(await receive_text(self._socket))
            await asyncio.sleep(0)

    async def _take(self, text: str | None) -> None:
        now = self._client.heard_at = time.monotonic()
        try:
            message = await self._accept(text, now)
        except failures.EXPECTED as error:
            await self._reply(
                failures.error_message(failures.as_refusal(error)), _salvage_ref(text)
            )
            return
        if not self._person.host or not isinstance(message, c.RoomCommand):
            await self._answer(message)
        elif is_urgent(message):
            self._client.urgent_since.append(now)
            await self._backlog.add(partial(self._answer_urgent, message), len(text or ""))
        else:
            await self._backlog.add(partial(self._answer, message), len(text or ""))

    async def _answer(self, message: c.Message) -> None:
        try:
            reply = await self._handle(message, time.monotonic())
        except failures.EXPECTED as error:
            reply = failures.error_message(failures.as_refusal(error))
        self._live.hurry()
        await self._reply(reply, message.ref)

    async def _answer_watches(self) -> None:
        watches = self._client.watches
        while True:
            if not watches.is_standing(watch := await watches.slow.get()):
                continue
            try:
                reply = await self._live.command(self._person, watch.request)
            except failures.EXPECTED as error:
                reply = failures.error_message(failures.as_refusal(error))
            watches.answer(watch, reply or {})
            self._write()

    async def _answer_urgent(self, message: c.Message) -> None:
        await self._answer(message)
        self._client.urgent_since.popleft()

    async def _reply(self, reply: Json | None, ref: int | None) -> None:
        if ref is not None:
            reply = {**(reply or {"type": "done"}), "ref": ref}
        if reply is not None:
            # Waiting here soon stops the reading, so a client that takes no replies queues none.
            answer = encode(reply)
            self._viewer.count_sent(answer)
            await send_text(self._socket, answer)

    async def _accept(self, text: str | None, now: float) -> c.Message:
        """Validate a message and count it against the client's rate."""
        if text is not None and len(text) <= SHORT_MESSAGE:
            try:
                message = c.parse(text)
            except Refusal:
                await self._charge(1, now)
                raise
            if not self._is_free(message):
                await self._charge(1, now)
            return message
        await self._charge(1 + len(text or "") // limits.PUPIL_MESSAGE_BYTES, now)
        large = check_size(text, self._size_limit())
        return await asyncio.to_thread(c.parse, large)

    def _is_free(self, message: c.Message) -> bool:
        """Acknowledging and letting go must always work, and cannot be repeated to any effect."""
        room = self._live.room
        if isinstance(message, c.Wind):
            return message.x == message.y == 0 and room.winds.is_blowing(self._person)
        if isinstance(message, c.Ack):
            return self._viewer.awaits(message.seq)
        return isinstance(message, c.Release) and self._person.id in room.hands

    async def _charge(self, cost: int, now: float) -> None:
        if self._commands.take(now, cost):
            return
        rate = limits.COMMANDS.per_second
        refusal = Refusal(
            "rate_limited",
            "too_many_messages",
            "Too many messages: the limit is {rate:g} a second.",
            rate=rate,
        )
        if not self._refusals.take(now, cost):
            self._client.dismiss(refusal)
        await asyncio.sleep(FLOOD_PAUSE)
        raise refusal

    def _blow(self, wind: c.Wind, now: float) -> None:
        self._live.room.blow(self._person, wind, now)
        self._live.hurry()

    def _acknowledge(self, seq: int) -> bool:
        """Says whether that was awaited."""
        was_waiting, was_awaited = self._viewer.is_waiting, self._viewer.awaits(seq)
        self._viewer.acknowledge(seq)
        if was_waiting:
            self._write()
        return was_awaited

    async def _handle(self, message: c.Message, now: float) -> Json | None:
        if isinstance(message, c.Ack):
            self._acknowledge(message.seq)
        elif isinstance(message, c.Wind):
            self._blow(message, now)
        elif isinstance(message, c.Subscribe):
            self._viewer.subscribe(message)
            self._live.audience.note_wishes()
            self._live.beats.stir()
        elif isinstance(message, c.Watch):
            self._client.watches.change(message)
            self._live.beats.rouse()
        elif isinstance(message, c.GiveAnswer):
            await self._live.answer(self._person, message)
        elif isinstance(message, c.Copy):
            self._services.count_creation(self._socket, "personal")
            return await self._services.copies.make(self._live, self._person)
        elif isinstance(message, ExperimentErrand):
            if isinstance(message, JoinExperiment | OpenPoint):
                self._services.count_creation(self._socket, "personal")
            return await run_errand(self._live, self._services.copies, self._person, message)
        elif isinstance(message, c.Hello):
            raise Refusal("invalid", "second_hello", "This socket has said hello already.")
        else:
            return await self._live.command(self._person, message)
        return None


async def _while_open(work: Callable[[], Awaitable[None]]) -> None:
    with suppress(WebSocketDisconnect, OSError):
        await work()


def _size_limit(rules: Rules, person: Person) -> int:
    may_edit = rules.permits(person, "edit")
    return limits.EDITOR_MESSAGE_BYTES if may_edit else limits.PUPIL_MESSAGE_BYTES


def _salvage_ref(text: str | None) -> int | None:
    return c.salvage_ref(text) if text and len(text) <= limits.REQUEST_BYTES else None
