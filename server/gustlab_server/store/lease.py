"""One process's hold on one room: whether it may run, and writing what it has."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import NamedTuple, Protocol

from gustlab_server.errors import t
from gustlab_server.store.base import Entries, Renewal, Standing, Store
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
    StoreUnavailableError,
)
from gustlab_server.store.packing import pack

log = logging.getLogger(__name__)

# A crash may cost 2 s of a run: this pause, and as much again for a slow write.
CHECKPOINT_SECONDS = 1.0
# For a room that may wait. Each takes its own time within this, as a class's copies begin together.
WAIT_SECONDS = (20.0, 40.0)
# A holder waits for news when this share of its lease has passed, before anyone else can claim.
USABLE_SHARE = 5 / 6


class Checkpoint(NamedTuple):
    document: bytes
    standing: Standing


class Tenant(Protocol):
    """The room under a lease."""

    async def checkpoint(self, *, last: bool) -> Checkpoint | None:
        """Its present state, or None if that has not changed. The `last` one may hold more."""

    def take_entries(self) -> Entries:
        """Those that it has made or changed since the last call."""

    def may_wait(self) -> bool:
        """Whether its checkpoints can be much further apart for now."""

    def report_trouble(self, trouble: str | None) -> None:
        """Told why saving fails, and None once it works again."""

    def evict(self) -> None:
        """Told that another process has the room. It must stop."""


class Lease:
    """The right to run a room and to write it. It holds all that the store should have of the room.

    `packed` is the room's document as it is stored. `epoch` is None while the store has no record
    of the lease. `asked_at` is the monotonic time before the store was asked, so that our count of
    the lease ends before the store's. `failure` says why the store lacks the document.
    """

    def __init__(
        self,
        store: Store,
        code: str,
        packed: Checkpoint,
        entries: Entries,
        *,
        epoch: int | None,
        asked_at: float,
        failure: StoreError | None = None,
    ) -> None:
        self.code = code
        self.epoch = epoch
        self.entries = dict(entries)
        self.ended = asyncio.Event()
        self._store = store
        self._packed = packed
        self._is_stored = failure is None
        self._unstored_keys: set[str] = set()
        self._failure = (type(failure), str(failure)) if failure else None
        self._deadline = asked_at + store.lease_seconds * USABLE_SHARE
        self._tenant: Tenant | None = None
        self._saving, self._writing = asyncio.Lock(), asyncio.Lock()
        self._batch: tuple[dict[str, bytes], asyncio.Task[None]] | None = None
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def held(self) -> bool:
        """Whether the room may run now. It reads the clock, so a frozen process sees the gap."""
        return not self.ended.is_set() and time.monotonic() < self._deadline

    @property
    def is_stored(self) -> bool:
        """Whether another process could take the room up from its last checkpoint."""
        return self._is_stored

    @property
    def trouble(self) -> str | None:
        """Why the room is not being saved, unless it is a spare one that has given way."""
        return None if self._failure is None or self._has_given_way else self._failure[1]

    @property
    def outage(self) -> str | None:
        """The trouble, if the store is at fault."""
        return self.trouble if self._failed_with(StoreUnavailableError) else None

    def keep(self, tenant: Tenant) -> None:
        """Checkpoint this room from now on."""
        if self.ended.is_set():
            asyncio.get_running_loop().call_soon(tenant.evict)
            return
        self._tenant = tenant
        if self.trouble is not None:
            tenant.report_trouble(self.trouble)
        self._look_after(CHECKPOINT_SECONDS, time.monotonic() + random.uniform(*WAIT_SECONDS))

    async def save(self, *, last: bool = False) -> bool:
        """Checkpoint now, and say whether the store has all that is worth keeping."""
        async with self._saving:
            if self.ended.is_set():
                return False
            try:
                if self._tenant and (fresh := await self._tenant.checkpoint(last=last)):
                    self._packed = Checkpoint(await pack(fresh.document), fresh.standing)
                    self._is_stored = False
                async with self._writing:
                    await self._write_entries({})
                    await self._write_document()
            except StoreError as error:
                self._report((type(error), str(error)))
            except Exception:
                log.exception("A room could not be prepared for saving")
                self._report(
                    (StoreError, t("A fault in the server keeps this room from being saved."))
                )
            else:
                self._report(None)
            return self._failure is None or self._packed.standing.is_spare

    async def hand_in(self, key: str, entry: bytes) -> None:
        """Store an entry for good, or raise StoreError. Those that come together share a write."""
        await self.hand_in_all({key: entry})

    async def hand_in_all(self, offered: Entries) -> None:
        if self._batch is None:
            entries: dict[str, bytes] = {}
            self._batch = entries, asyncio.create_task(self._write_batch(entries))
        entries, written = self._batch
        entries.update(offered)
        await asyncio.shield(written)

    async def release(self, *, force: bool = False) -> bool:
        """Write a last checkpoint and free the room, and say whether it was saved.

        If not, memory holds the only copy, and the lease is kept unless `force` is set.
        """
        saved = await self.save(last=True)
        if saved or force:
            async with self._writing:
                self._end()
                if self.epoch is not None:
                    with suppress(StoreError):  # the lease then runs out by itself
                        await self._store.release(self.code, self.epoch)
        return saved

    def hear(self, renewal: Renewal | None, asked_at: float) -> None:
        """Take in how a renewal went. With None the store is away, and the room goes on unsaved."""
        if renewal is not None and self.code in renewal.taken:
            self._lose()
            return
        if renewal is not None and self.code in renewal.missing:
            self.epoch, self._is_stored = None, False
            self._unstored_keys.update(self.entries)
        self._deadline = asked_at + self._store.lease_seconds * USABLE_SHARE

    @property
    def _has_given_way(self) -> bool:
        return self._packed.standing.is_spare and self._failed_with(StoreFullError)

    def _failed_with(self, kind: type[StoreError]) -> bool:
        return self._failure is not None and self._failure[0] is kind

    def _look_after(self, pause: float, latest: float) -> None:
        """A timer, which costs a school's copies less than a task that wakes each second."""
        if not self.ended.is_set():
            self._timer = asyncio.get_running_loop().call_later(pause, self._look, latest)

    def _look(self, latest: float) -> None:
        may_wait = self._tenant is not None and self._tenant.may_wait() and self.trouble is None
        if may_wait and time.monotonic() < latest:
            self._look_after(CHECKPOINT_SECONDS, latest)
        else:
            self._task = asyncio.create_task(self._checkpoint())

    async def _checkpoint(self) -> None:
        started = time.monotonic()
        await self.save()
        # Keep the beat, but leave a room that is slow to save some time to run.
        pause = max(CHECKPOINT_SECONDS - (time.monotonic() - started), CHECKPOINT_SECONDS / 2)
        self._look_after(pause, started + random.uniform(*WAIT_SECONDS))

    async def _write_batch(self, entries: dict[str, bytes]) -> None:
        async with self._writing:
            self._batch = None
            await self._write_entries(entries)

    async def _write_entries(self, offered: Entries) -> None:
        """Write these with the room's own. Only the room's own are tried again if that fails."""
        if self._tenant and (own := self._tenant.take_entries()):
            self.entries.update(own)
            self._unstored_keys.update(own)
        if batch := {**{key: self.entries[key] for key in self._unstored_keys}, **offered}:
            epoch, standing = await self._record(), self._packed.standing
            await self._fenced(self._store.append(self.code, epoch, batch, standing))
            self._unstored_keys.difference_update(batch)
            self.entries.update(offered)

    async def _write_document(self) -> None:
        if not self._is_stored:
            epoch = await self._record()
            await self._fenced(self._store.checkpoint(self.code, epoch, *self._packed))
            self._is_stored = True

    async def _record(self) -> int:
        """The epoch. If the store has no record of the lease, this makes one."""
        if self.epoch is None:
            try:
                claim = await self._store.claim_room(self.code)
                self.epoch = (
                    claim.epoch
                    if claim
                    else await self._store.create_room(self.code, *self._packed)
                )
            except (CodeTakenError, OwnedElsewhereError):
                self._lose()
                raise
        return self.epoch

    async def _fenced(self, write: Awaitable[bool]) -> None:
        if not await write:
            self._deadline = 0  # the next renewal tells whether the room was taken or went missing
            raise OwnedElsewhereError

    def _report(self, failure: tuple[type[StoreError], str] | None) -> None:
        before, self._failure = self.trouble, failure
        if self.trouble != before and self._tenant is not None:
            log.warning("%s", self.trouble or "Saving a room works again")
            self._tenant.report_trouble(self.trouble)

    def _lose(self) -> None:
        if self._tenant is not None:
            log.warning("Another process has taken a room; it goes on from its last checkpoint")
            asyncio.get_running_loop().call_soon(self._tenant.evict)
        self._end()

    def _end(self) -> None:
        self.ended.set()
        if self._timer is not None:
            self._timer.cancel()
        self._tenant = None  # which points back here, and would never be freed
