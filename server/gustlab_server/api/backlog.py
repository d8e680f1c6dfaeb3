"""A host's commands that are waiting for their room."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

# A command that takes longer than this many seconds no longer holds up the reading of its socket.
READ_ON_SECONDS = 0.1
# Reading waits again at so many characters, each command counting for at least a thousandth.
MOST_CHARACTERS = 2**21


class Backlog:
    """Keeps them in order, while a Pause that comes behind a slow one can already be heard."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Callable[[], Awaitable[None]], int]] = deque()
        self._characters = 0
        self._has_work, self._is_empty = asyncio.Event(), asyncio.Event()

    async def add(self, command: Callable[[], Awaitable[None]], characters: int) -> None:
        """Queue a command, and return when the next may be read."""
        size = max(characters, MOST_CHARACTERS // 1000)
        self._waiting.append((command, size))
        self._characters += size
        self._is_empty.clear()
        self._has_work.set()
        is_full = self._characters > MOST_CHARACTERS
        if is_full or len(self._waiting) == 1:
            with suppress(TimeoutError):
                async with asyncio.timeout(None if is_full else READ_ON_SECONDS):
                    await self._is_empty.wait()

    async def work(self) -> None:
        """Carry them out, for ever."""
        while True:
            await self._has_work.wait()
            while self._waiting:
                await self._waiting[0][0]()
                self._characters -= self._waiting.popleft()[1]
            self._has_work.clear()
            self._is_empty.set()

    def clear(self) -> None:
        self._waiting.clear()
