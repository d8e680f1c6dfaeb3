"""Keeps a process's sockets within --max-clients, those that have no seat yet included."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gustlab_server.errors import Refusal
from gustlab_server.limits import HELLO_TIMEOUT, SPARE_SOCKETS
from gustlab_server.live.audience import Headcount


class Door:
    def __init__(self, limit: int, headcount: Headcount) -> None:
        self._limit = limit
        self._with_spare = limit + math.ceil(SPARE_SOCKETS * limit)
        self._headcount = headcount
        self._silent: dict[asyncio.Timeout, None] = {}  # an ordered set, the oldest first

    @asynccontextmanager
    async def awaiting_hello(self) -> AsyncIterator[None]:
        """Give a socket its time to say hello.

        When sockets run short, the longest silent gives way, so silence keeps nobody out.
        """
        while self._silent and self._headcount.clients + len(self._silent) >= self._with_spare:
            oldest = next(iter(self._silent))
            del self._silent[oldest]
            if not oldest.expired():
                oldest.reschedule(0)
        try:
            async with asyncio.timeout(HELLO_TIMEOUT) as patience:
                self._silent[patience] = None
                yield
        except TimeoutError as error:
            if patience not in self._silent:
                raise self._full() from error
            raise Refusal(
                "unavailable",
                "no_hello",
                "No hello came within {seconds:g} s.",
                seconds=HELLO_TIMEOUT,
            ) from error
        finally:
            self._silent.pop(patience, None)

    def check_space(self, *, returning: bool) -> None:
        if self._headcount.clients >= (self._with_spare if returning else self._limit):
            raise self._full()

    def _full(self) -> Refusal:
        return Refusal(
            "full",
            "server_full",
            "This server is at its limit of {most:,} devices.",
            most=self._limit,
        )
