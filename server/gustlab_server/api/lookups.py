"""Finding a room by its code, so that guessing is slow and shuts nobody else out."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gustlab_server import limits
from gustlab_server.api.credentials import Credentials
from gustlab_server.errors import Refusal
from gustlab_server.live.registry import Registry, no_such_room
from gustlab_server.rate import Buckets
from gustlab_server.room.codes import canonical_code


class Lookups:
    """A school is one address, so one that has guessed too often is still let into its classes."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._wrong_codes = Buckets(limits.WRONG_CODES)
        self._queues = Buckets(limits.LOOK_UPS_WHILE_GUESSING)

    @asynccontextmanager
    async def of(self, text: str, address: str, credentials: Credentials) -> AsyncIterator[str]:
        """Give the canonical code for a look-up, and count it if it finds no room."""
        if (code := canonical_code(text)) is None:
            raise no_such_room()
        is_guessing = self._wrong_codes.is_empty(address, time.monotonic())
        if is_guessing and not await self._may_pass(code, address, credentials):
            raise Refusal(
                "rate_limited",
                "too_many_codes",
                "Too many wrong codes from this network. Wait a little.",
            )
        try:
            yield code
        except Refusal as refusal:
            if refusal.code == "not_found":
                self._wrong_codes.take(address, time.monotonic())
            raise

    async def _may_pass(self, code: str, address: str, credentials: Credentials) -> bool:
        live = self._registry.running(code)
        if live is not None and credentials.admit_to(live.room.roster):
            return True
        # Right codes queue with the wrong ones, or else no guesser would need to wait.
        delay = self._queues.book(address, time.monotonic(), limits.LONGEST_LOOK_UP)
        if delay is None:
            return False
        await asyncio.sleep(delay)
        if live is not None:
            return not live.room.state.personal
        state = await self._registry.state_of(code) if any(credentials) else None
        return state is not None and credentials.admit_to(state.roster)
