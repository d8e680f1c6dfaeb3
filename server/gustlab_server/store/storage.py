"""What the rest of the server uses: rooms under leases, and saved scenes, on either store."""

import asyncio
import base64
import hashlib
import logging
import math
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from gustlab_server.store.base import Entries, Records, Standing, Store
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
    StoreUnavailableError,
)
from gustlab_server.store.lease import Checkpoint, Lease
from gustlab_server.store.packing import pack, unpack

log = logging.getLogger(__name__)

RENEWALS_PER_LEASE = 6
# The longest pause between renewals. With a checkpoint's, it bounds how long SQLite's file lags.
HEARTBEAT_SECONDS = 5.0
SCRUB_SECONDS = 1.0  # between two looks at whether anything was deleted for good
# Five bits a character: 60 bits cannot be guessed, and the link can still be typed.
SCENE_ID_LENGTH = 12


def new_scene_id() -> str:
    return _id_from(secrets.token_bytes())


def _id_from(digest: bytes) -> str:
    return base64.b32encode(digest).decode().lower()[:SCENE_ID_LENGTH]


class Storage:
    """Holds this process's leases, renews them, and clears away what expired or was deleted."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.records: Records = store
        self._leases: dict[str, Lease] = {}
        # Leases expire where there are other nodes. Then no room may begin unstored.
        self.is_shared = math.isfinite(store.lease_seconds)
        self._outage: str | None = None
        self._closing = asyncio.Event()
        renewal_seconds = min(store.lease_seconds / RENEWALS_PER_LEASE, HEARTBEAT_SECONDS)
        self._chores = [
            asyncio.create_task(self._repeat(self._renew, renewal_seconds)),
            asyncio.create_task(self._repeat(store.sweep, store.limits.sweep_seconds)),
            asyncio.create_task(self._repeat(store.scrub, SCRUB_SECONDS)),
        ]

    @property
    def outage(self) -> str | None:
        """Why the store cannot be written at present, if so."""
        outages = (lease.outage for lease in self._living_leases())
        return self._outage or next(filter(None, outages), None)

    async def create_room(self, code: str, first: Checkpoint) -> Lease:
        """Store a new room, unless the lease's `trouble` says otherwise or it is a spare one."""
        if self._holds(code):
            raise CodeTakenError
        packed = Checkpoint(await pack(first.document), first.standing)
        asked_at, epoch = time.monotonic(), None
        failure: StoreError | None = None
        try:
            epoch = await self._store.create_room(code, *packed)
        except StoreFullError as error:
            if not first.standing.is_spare:
                raise
            failure, epoch = error, await self._store.create_room(code, b"", first.standing)
        except StoreUnavailableError as error:
            if self.is_shared:
                raise
            if await self.has_room(code):
                raise CodeTakenError from error
            failure = error
        lease = Lease(
            self._store, code, packed, {}, epoch=epoch, asked_at=asked_at, failure=failure
        )
        self._leases[code] = lease
        return lease

    async def claim_room(self, code: str) -> tuple[Lease, bytes] | None:
        """Take a stored room over, with its last checkpoint; None if it is unknown or expired."""
        if self._holds(code):
            raise OwnedElsewhereError
        asked_at, epoch = time.monotonic(), None
        failure: StoreError | None = None
        try:
            if (claim := await self._store.claim_room(code)) is None:
                return None
            epoch, stored, entries = claim
        except StoreUnavailableError as error:
            # A disk that cannot be written can still be read, and the lesson goes on.
            if self.is_shared:
                raise
            if (found := await self._store.peek_room(code)) is None:
                return None
            failure, (stored, entries) = error, found
        document, packed = unpack(stored), Checkpoint(stored, Standing())
        lease = self._leases[code] = Lease(
            self._store, code, packed, entries, epoch=epoch, asked_at=asked_at, failure=failure
        )
        return lease, document

    async def read_room(self, code: str) -> bytes | None:
        """A room's last checkpoint, whoever runs it."""
        stored = await self._store.read_room(code)
        return None if stored is None else unpack(stored)

    async def peek_room(self, code: str) -> tuple[bytes, Entries] | None:
        """The same, with its entries."""
        found = await self._store.peek_room(code)
        return None if found is None else (unpack(found[0]), found[1])

    async def has_room(self, code: str) -> bool:
        return self._holds(code) or await self._store.has_room(code)

    async def save_scene(
        self, document: bytes, *, secret: bool = False, guest: bool = False
    ) -> str:
        """Keep a scene for ever. Its id comes from its content, so saving twice stores it once.

        A `secret` one gets a random id, or whoever knew most of it could try out the rest.
        """
        scene_id = new_scene_id() if secret else _id_from(hashlib.sha256(document).digest())
        await self._store.save_scene(scene_id, await pack(document), guest=guest)
        return scene_id

    async def load_scene(self, scene_id: str) -> bytes | None:
        stored = await self._store.load_scene(scene_id)
        return None if stored is None else unpack(stored)

    async def route(self, code: str | None) -> str | None:
        """The address of the node for this room, or for a new room; None outside a cluster."""
        return await self._store.route(code)

    async def offer(self, available: bool) -> None:
        """Say whether this process is ready for the proxy to send it rooms."""
        with suppress(StoreError):  # the next heartbeat, or its absence, says the same
            await self._store.offer(available)

    async def close(self) -> list[Lease]:
        """Hand every room over with a last checkpoint. Returns those that could not be saved."""
        self._closing.set()
        await asyncio.wait(self._chores)
        await self.offer(False)
        leases = self._living_leases()
        saved = await asyncio.gather(*(lease.release(force=True) for lease in leases))
        await self._store.close()
        return [lease for lease, is_saved in zip(leases, saved, strict=True) if not is_saved]

    def _holds(self, code: str) -> bool:
        return code in self._leases and not self._leases[code].ended.is_set()

    def _living_leases(self) -> list[Lease]:
        self._leases = {code: lease for code, lease in self._leases.items() if self._holds(code)}
        return list(self._leases.values())

    async def _renew(self) -> None:
        leases = self._living_leases()
        epochs = {lease.code: lease.epoch for lease in leases if lease.epoch is not None}
        asked_at, renewal = time.monotonic(), None
        try:
            renewal = await self._store.renew(epochs)
            self._outage = None
        except StoreError as error:
            self._outage = str(error)
            raise
        finally:
            for lease in leases:
                lease.hear(renewal, asked_at)

    async def _repeat(self, chore: Callable[[], Awaitable[None]], period: float) -> None:
        """Run a chore until the storage closes, and log the first failure of each outage."""
        failing = False
        while not self._closing.is_set():
            due = time.monotonic() + period
            try:
                await chore()
            except StoreError as error:
                if not failing:
                    log.warning("%s (%r)", error, error.__cause__)
                failing = True
            else:
                failing = False
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), due - time.monotonic())
