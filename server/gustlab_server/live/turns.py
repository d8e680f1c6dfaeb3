"""Shares an overloaded event loop among rooms."""

import asyncio
import time
from collections import deque

# However busy the classes are, personal rooms together get about this share of the loop's time.
PERSONAL_SHARE = 0.25


class Turns:
    """Lets one room work in each pass of the event loop, classes before personal rooms.

    Sockets are served once a pass. If hundreds of rooms beat in the same one, every command,
    request and signal would wait for them all.
    """

    def __init__(self) -> None:
        self._classes: deque[asyncio.Future[None]] = deque()
        self._personal: deque[asyncio.Future[None]] = deque()
        self._personal_due = 0.0
        self._personal_began: float | None = None
        self._taken = False

    async def wait(self, *, personal: bool) -> None:
        loop = asyncio.get_running_loop()
        if not self._taken:
            self._taken = True
            loop.call_soon(self._pass_on)
            return
        turn = loop.create_future()
        (self._personal if personal else self._classes).append(turn)
        await turn

    def _pass_on(self) -> None:
        now = time.monotonic()
        if (began := self._personal_began) is not None:
            self._personal_due = began + (now - began) / PERSONAL_SHARE
            self._personal_began = None
        if self._personal and (not self._classes or now >= self._personal_due):
            self._personal_began = now
            turn = self._personal.popleft()
        elif self._classes:
            turn = self._classes.popleft()
        else:
            self._taken = False
            return
        if not turn.cancelled():
            turn.set_result(None)
        turn.get_loop().call_soon(self._pass_on)
