"""Slows down the guessing of a secret, without shutting out whoever knows it."""

import time
from asyncio import sleep

from gustlab_server.limits import GUESSES_IN_TURN, LONGEST_TURN, Rate
from gustlab_server.rate import Buckets


class Guesses:
    """Once a key's allowance is spent, right and wrong tries wait alike, or none would need to."""

    def __init__(self, allowance: Rate) -> None:
        self._allowances = Buckets(allowance)
        self._queues = Buckets(GUESSES_IN_TURN)

    async def wait_turn(self, key: str) -> bool:
        """False only if so many are waiting at once that the page would give up."""
        now = time.monotonic()
        if not self._allowances.is_empty(key, now):
            return True
        if (delay := self._queues.book(key, now, LONGEST_TURN)) is None:
            return False
        await sleep(delay)
        return True

    def count_wrong(self, key: str) -> None:
        self._allowances.take(key, time.monotonic())
