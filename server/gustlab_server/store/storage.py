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

from gustlab_server.store.base import Store
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreUnavailableError,
)
from gustlab_server.store.lease import Lease, happens_within, pack, unpack

log = logging.getLogger(__name__)

RENEWALS_PER_LEASE = 6
SWEEP_SECONDS = 600
# Five bits a character: 60 bits cannot be guessed, and the link can still be typed.
SCENE_ID_LENGTH = 12


class Storage:
    """Holds this process's leases, renews them, and deletes expired rooms."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._leases: dict[str, Lease] = {}
        self._leases_expire = math.isfinite(store.lease_seconds)
        # A lease that never expires is still renewed now and then, to mark its room as in use.
        renewal_seconds = min(store.lease_seconds / RENEWALS_PER_LEASE, SWEEP_SECONDS)
        self._closing = asyncio.Event()
        self._chores = [
            asyncio.create_task(self._repeat(self._renew, renewal_seconds)),
            asyncio.create_task(self._repeat(store.sweep, SWEEP_SECONDS)),
        ]

    async def create_room(self, code: str, document: bytes) -> Lease:
        """Store a new room, durably unless the lease's `trouble` says otherwise."""
        if code in self._leases:
            raise CodeTakenError
        stored = await pack(document)
        asked_at = time.monotonic()
        try:
            epoch = await self._store.create_room(code, stored)
        except StoreUnavailableError as error:
            if self._leases_expire:
                raise
            if await self.has_room(code):
                raise CodeTakenError from error
            return self._hold(code, None, asked_at, unsaved=stored, trouble=str(error))
        return self._hold(code, epoch, asked_at)

    async def claim_room(self, code: str) -> tuple[Lease, bytes] | None:
        """Take a stored room over, with its last checkpoint; None if it is unknown or expired."""
        if code in self._leases:
            raise OwnedElsewhereError
        asked_at = time.monotonic()
        try:
            claim = await self._store.claim_room(code)
        except StoreUnavailableError as error:
            # A disk that cannot be written can still be read, and the lesson goes on.
            if self._leases_expire:
                raise
            if (stored := await self._store.read_room(code)) is None:
                return None
            document = unpack(stored)
            return self._hold(code, None, asked_at, unsaved=stored, trouble=str(error)), document
        if claim is None:
            return None
        document = unpack(claim.document)
        return self._hold(code, claim.epoch, asked_at), document

    async def read_room(self, code: str) -> bytes | None:
        """A room's last checkpoint, whoever runs it."""
        stored = await self._store.read_room(code)
        return None if stored is None else unpack(stored)

    async def has_room(self, code: str) -> bool:
        return code in self._leases or await self._store.has_room(code)

    async def save_scene(self, document: bytes, *, secret: bool = False) -> str:
        """Keep a scene for ever. Its id comes from its content, so saving twice stores it once.

        A `secret` one gets a random id, or whoever knew most of it could try out the rest.
        """
        digest = secrets.token_bytes() if secret else hashlib.sha256(document).digest()
        scene_id = base64.b32encode(digest).decode().lower()[:SCENE_ID_LENGTH]
        await self._store.save_scene(scene_id, await pack(document))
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

    async def close(self) -> None:
        """Hand every room over: a last checkpoint, then a release that lets any node claim it."""
        self._closing.set()
        await asyncio.wait(self._chores)
        await self.offer(False)
        await asyncio.gather(*(lease.release(force=True) for lease in self._leases.values()))
        await self._store.close()

    def _hold(
        self,
        code: str,
        epoch: int | None,
        asked_at: float,
        *,
        unsaved: bytes | None = None,
        trouble: str | None = None,
    ) -> Lease:
        lease = self._leases[code] = Lease(
            self._store,
            code,
            epoch=epoch,
            asked_at=asked_at,
            on_end=self._forget,
            unsaved=unsaved,
            trouble=trouble,
        )
        return lease

    def _forget(self, lease: Lease) -> None:
        if self._leases.get(lease.code) is lease:
            del self._leases[lease.code]

    async def _renew(self) -> None:
        leases = [lease for lease in self._leases.values() if lease.held]
        epochs = {lease.code: lease.epoch for lease in leases if lease.epoch is not None}
        asked_at = time.monotonic()
        lost = await self._store.renew(epochs)
        for lease in leases:
            if lease.code in lost:
                lease.lose()
            else:
                lease.extend(asked_at)

    async def _repeat(self, chore: Callable[[], Awaitable[None]], pause: float) -> None:
        """Run a chore until the storage closes, and log the first failure of each outage."""
        failing = False
        while not self._closing.is_set():
            try:
                await chore()
            except StoreError as error:
                if not failing:
                    log.warning("%s (%s)", error, error.__cause__)
                failing = True
            else:
                failing = False
            await happens_within(self._closing, pause)
