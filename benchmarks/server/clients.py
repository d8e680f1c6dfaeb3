"""Screens and phones on real websockets, light enough for one process to play hundreds."""

import asyncio
import math
import random
import time
from collections import deque
from itertools import cycle
from typing import Any, cast

from msgspec import json
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Response
from websockets.uri import parse_uri

from gustlab_server.stream.feed import WIND_BASE

FRAMES_AN_ACK = 4
_FRAME = b'{"type":"frame","seq":'
_WATCHED, _SCENE = b'{"type":"watched"', b'{"type":"scene"'


class Device(asyncio.Protocol):
    """Says hello, acknowledges frames as the pages do, and counts the bytes that arrive."""

    view = "phone"

    def __init__(self, url: str, host_key: str | None = None) -> None:
        self._hello = {"type": "hello", "protocol": 1, "view": self.view, "host_key": host_key}
        self._protocol = ClientProtocol(parse_uri(url), max_size=None)
        self._replies: deque[asyncio.Future[Any]] = deque()
        self.seated: asyncio.Future[int] = asyncio.Future()
        self._acknowledges = cycle(range(FRAMES_AN_ACK))
        self.lost = False
        self.scene = b""  # the latest such message
        self.bytes = self.frames = self.answers = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def connection_lost(self, _error: Exception | None) -> None:
        self.lost = True

    def data_received(self, data: bytes) -> None:
        self.bytes += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Response):
                self.send(self._hello)
            elif isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._read(bytes(event.data))
        self._flush()

    def send(self, message: dict[str, Any]) -> None:
        self._protocol.send_text(json.encode(message))
        self._flush()

    def ask(self, message: dict[str, Any]) -> asyncio.Future[Any]:
        """Send a command, and give its reply."""
        self._replies.append(asyncio.Future())
        self.send(message | {"ref": 0})
        return self._replies[-1]

    def start_counting(self) -> None:
        self.bytes = self.frames = self.answers = 0

    def on_frame(self, _text: bytes) -> None:
        self.frames += 1

    def _read(self, text: bytes) -> None:
        if text.startswith(_FRAME):
            self.on_frame(text)
            if not next(self._acknowledges):
                seq = int(text[len(_FRAME) : text.index(b",", len(_FRAME))])
                self.send({"type": "ack", "seq": seq})
        elif text.startswith(_WATCHED):
            self.answers += 1
        elif text.startswith(_SCENE):
            self.scene = text
        elif not self.seated.done():
            self.seated.set_result(json.decode(text)["you"]["id"])
        elif text.endswith(b'"ref":0}') and not (reply := self._replies.popleft()).cancelled():
            reply.set_result(json.decode(text))

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self.transport.write(data)


class Phone(Device):
    """Its thumb circles the pad, and it remembers each command until a frame shows it."""

    SECONDS_PER_TURN = 4

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._unseen: deque[tuple[tuple[int, int], float]] = deque()

    def steer(self) -> None:
        now = time.perf_counter()
        angle = math.tau * now / self.SECONDS_PER_TURN
        x, y = round(90 * math.cos(angle)), round(90 * math.sin(angle))
        self._unseen.append(((x, y), now))
        self.send({"type": "wind", "x": x / 100, "y": y / 100})

    def delays(self, shown: tuple[int, int], now: float) -> list[float]:
        """How long each command took that this wind shows or has overtaken."""
        controls = [control for control, _ in self._unseen]
        count = controls.index(shown) + 1 if shown in controls else 0
        return [now - self._unseen.popleft()[1] for _ in range(count)]


class Screen(Device):
    view = "screen"

    def __init__(self, url: str, host_key: str | None = None) -> None:
        super().__init__(url, host_key)
        self.phones: dict[int, Phone] = {}  # those whose commands this screen times
        self._slid: tuple[bytes, float] | None = None  # the scene before, and the time
        self.start_counting()

    def slide(self) -> None:
        """Move the lesson's first slider, and play on. Its effect is the next frame of it."""
        slider = json.decode(self.scene)["parameters"][0]
        value = random.uniform(slider["min"], slider["max"])
        edit = {"op": "set_parameter", "name": slider["name"], "value": value}
        self._slid = self.scene, time.perf_counter()
        self.send({"type": "edit", "edits": [edit]})
        self.send({"type": "pause", "paused": False})

    def start_counting(self) -> None:
        super().start_counting()
        self.arrivals: list[float] = []
        self.ticks: list[int] = []
        self.clocks: list[float] = []  # s: when the room was in each frame's state
        self.wind_delays: list[float] = []
        self.slider_delays: list[float] = []
        self.moving = self.frame_bytes = self.body_bytes = 0

    def on_frame(self, text: bytes) -> None:
        super().on_frame(text)
        now = time.perf_counter()
        frame = json.decode(text)
        self.arrivals.append(now)
        self.ticks.append(frame["tick"])
        self.clocks.append(frame["clock"] / 1000)
        if self._slid and self._slid[0] != self.scene:
            self.slider_delays.append(now - self._slid[1])
            self._slid = None
        self.moving += len(frame["bodies"]) // 4
        self.frame_bytes += len(text)
        start = text.index(b'"bodies":')
        self.body_bytes += text.index(b"]", start) - start
        person = 0
        for packed in frame["winds"] if self.phones else []:
            person += packed // WIND_BASE**2
            x, y = packed // WIND_BASE % WIND_BASE - 100, packed % WIND_BASE - 100
            self.wind_delays += self.phones[person].delays((x, y), now)
