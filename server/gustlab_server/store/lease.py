"""One process's hold on one room: regular checkpoints, and stopping in time."""

import asyncio
import logging
import math
import time
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from gustlab_server.store.base import Store
from gustlab_server.store.errors import CodeTakenError, OwnedElsewhereError, StoreError

log = logging.getLogger(__name__)

# A crash may cost 2 s of a run: this pause, and as much again for a slow write.
CHECKPOINT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 15.0  # for a room that may wait
# A holder stops when this share of its lease has passed, well before anyone else can claim.
USABLE_SHARE = 5 / 6
# Smaller documents compress faster than a thread can be woken.
INLINE_BYTES = 16_384


async def pack(document: bytes) -> bytes:
    """A document as it is stored. zlib's fastest level takes JSON to about a quarter."""
    if len(document) <= INLINE_BYTES:
        return zlib.compress(document, 1)
    return await asyncio.to_thread(zlib.compress, document, 1)


def unpack(stored: bytes) -> bytes:
    try:
        return zlib.decompress(stored)
    except zlib.error as error:
        raise StoreError("The stored copy is damaged and cannot be read.") from error


async def happens_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()


async def _unchanged() -> None:
    return None


class Lease:
    """The right to run a room and to write its checkpoints.

    `epoch` is None while a failing disk has kept the lease itself from being recorded; `unsaved`
    is then the packed document to write once it can be. `asked_at` is the monotonic time before
    the store was asked, so that our count of the lease ends before the store's.
    """

    def __init__(
        self,
        store: Store,
        code: str,
        *,
        epoch: int | None,
        asked_at: float,
        on_end: Callable[["Lease"], None],
        unsaved: bytes | None = None,
        trouble: str | None = None,
    ) -> None:
        self.code = code
        self.epoch = epoch
        self.trouble = trouble
        self._store = store
        self._unsaved = unsaved
        self._deadline = asked_at + store.lease_seconds * USABLE_SHARE
        self._ended = asyncio.Event()
        self._writing = asyncio.Lock()
        self._on_end = on_end
        self._snapshot: Callable[[], Awaitable[bytes | None]] = _unchanged
        self._on_lost: Callable[[], None] = lambda: None
        self._on_trouble: Callable[[str | None], None] = lambda _message: None
        self._task: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._set_alarm()

    @property
    def held(self) -> bool:
        """Whether the room may still run. It reads the clock, so a frozen process sees the gap."""
        return not self._ended.is_set() and time.monotonic() < self._deadline

    def keep(
        self,
        *,
        snapshot: Callable[[], Awaitable[bytes | None]],
        on_lost: Callable[[], None],
        on_trouble: Callable[[str | None], None],
        may_wait: Callable[[], bool] = lambda: False,
    ) -> None:
        """Checkpoint the room from now on.

        `snapshot` gives the room's document, or None if it has not changed since the last call.
        `on_lost` must stop the room. `on_trouble` is told why saving fails, and None once it
        works again. While `may_wait` is true, checkpoints are much further apart.
        """
        self._snapshot, self._on_lost, self._on_trouble = snapshot, on_lost, on_trouble
        if self._ended.is_set():
            asyncio.get_running_loop().call_soon(on_lost)
            return
        if self.trouble is not None:
            on_trouble(self.trouble)
        self._task = asyncio.create_task(self._checkpoint_regularly(may_wait))

    async def save(self) -> bool:
        """Checkpoint now, and say whether the store has the room's latest state."""
        async with self._writing:
            if not self.held:
                return False
            try:
                await self._write()
            except (CodeTakenError, OwnedElsewhereError):
                self.lose()
            except StoreError as error:
                self._report(str(error))
            except Exception:
                log.exception("A room could not be prepared for saving")
                self._report("This room cannot be saved because of a fault in the server.")
            else:
                self._report(None)
                return True
            return False

    async def release(self, *, force: bool = False) -> bool:
        """Write a last checkpoint and free the room.

        If that checkpoint fails, memory holds the only copy: unless `force` is set the lease is
        kept, and the answer is False.
        """
        if not await self.save() and self.held and not force:
            return False
        async with self._writing:
            self._end()
            if self.epoch is not None:
                with suppress(StoreError):  # the lease then runs out by itself
                    await self._store.release(self.code, self.epoch)
        return True

    def extend(self, asked_at: float) -> None:
        """Record a renewal. One that comes after the room had to stop is too late."""
        if self.held:
            self._deadline = asked_at + self._store.lease_seconds * USABLE_SHARE
            self._set_alarm()

    def lose(self) -> None:
        """End the lease without writing, and have the room stopped."""
        if not self._ended.is_set():
            log.warning("The lease on a room was lost; it goes on from its last checkpoint")
            self._end()
            asyncio.get_running_loop().call_soon(self._on_lost)

    async def _checkpoint_regularly(self, may_wait: Callable[[], bool]) -> None:
        pause, started = CHECKPOINT_SECONDS, time.monotonic()
        while not await happens_within(self._ended, pause):
            if may_wait() and time.monotonic() - started < LONGEST_WAIT_SECONDS:
                continue
            started = time.monotonic()
            await self.save()
            # Keep the beat, but leave a room that is slow to save some time to run.
            pause = max(CHECKPOINT_SECONDS - (time.monotonic() - started), CHECKPOINT_SECONDS / 2)

    async def _write(self) -> None:
        if (document := await self._snapshot()) is not None:
            self._unsaved = await pack(document)
        if self._unsaved is None:
            return
        if self.epoch is None:
            claim = await self._store.claim_room(self.code)
            self.epoch = (
                claim.epoch if claim else await self._store.create_room(self.code, self._unsaved)
            )
        if not await self._store.checkpoint(self.code, self.epoch, self._unsaved):
            raise OwnedElsewhereError
        self._unsaved = None

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            log.warning("%s", trouble or "Saving a room works again")
            self._on_trouble(trouble)

    def _set_alarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        if math.isfinite(self._deadline):
            remaining = self._deadline - time.monotonic()
            self._alarm = asyncio.get_running_loop().call_later(remaining, self.lose)

    def _end(self) -> None:
        self._ended.set()
        if self._alarm is not None:
            self._alarm.cancel()
        self._on_end(self)
