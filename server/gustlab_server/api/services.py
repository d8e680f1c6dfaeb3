"""What the routes share, and the limits on each network address."""

import asyncio
import secrets
import time
from contextlib import AbstractAsyncContextManager, suppress
from typing import Annotated, Literal

from fastapi import Depends
from starlette.requests import HTTPConnection

from gustlab_server import limits
from gustlab_server.api.credentials import DESK_HEADER, ROOM_HEADER, Credentials
from gustlab_server.api.door import Door
from gustlab_server.api.guesses import Guesses
from gustlab_server.api.lookups import Lookups
from gustlab_server.desk.assignments import Assignments
from gustlab_server.desk.cards import Desk
from gustlab_server.desk.desks import Desks, no_such_desk
from gustlab_server.desk.keeper import Keeper
from gustlab_server.desk.transfer import Transfer
from gustlab_server.errors import Refusal
from gustlab_server.intake import Intake
from gustlab_server.languages import Languages
from gustlab_server.live.copies import Copies
from gustlab_server.live.live_room import LiveRoom
from gustlab_server.live.registry import Registry, no_such_room
from gustlab_server.rate import Buckets
from gustlab_server.room.codes import canonical_code, fingerprint
from gustlab_server.settings import Settings
from gustlab_server.store import Storage, StoreError, StoreLimits

# How long a request waits for the engine: loading compiled kernels takes less than this.
STARTUP_PATIENCE = 5.0

Creation = Literal["class", "personal", "desk", "upload", "import", "pupil"]


class Services:
    def __init__(self, settings: Settings, storage: Storage, port: int) -> None:
        self.settings = settings
        self.storage = storage
        self.port = port
        self.registry = Registry(storage, settings)
        self.copies = Copies(self.registry, settings.max_bodies)
        self.desks = Desks(storage.records, settings.passphrase, StoreLimits.of(settings))
        self.keeper = Keeper(self.desks, self.registry)
        self.assignments = Assignments(self.desks, storage.records)
        self.transfer = Transfer(self.desks, storage, self.registry, settings.max_bodies)
        self.door = Door(settings.max_clients, self.registry.headcount)
        self.languages = Languages(settings.data)
        self.intake = Intake()
        self.ready = asyncio.Event()
        self._lookups = Lookups(self.registry)
        self._passphrases = Guesses(limits.WRONG_PASSPHRASES)
        self.personal_codes = Guesses(limits.WRONG_PERSONAL_CODES)
        self._work_requests = Buckets(limits.WORK_REQUESTS)
        self._creations = Buckets(limits.CREATIONS)
        self._desk_requests = Buckets(limits.DESK_REQUESTS)
        self._ticket: str | None = None

    async def require_engine(self) -> None:
        if self.ready.is_set():
            return
        with suppress(TimeoutError):
            await asyncio.wait_for(self.ready.wait(), STARTUP_PATIENCE)
            return
        raise Refusal(
            "unavailable", "starting", "Gustlab is preparing its engine. Try again in a moment."
        )

    def looking_up(
        self, connection: HTTPConnection, text: str, credentials: Credentials | None = None
    ) -> AbstractAsyncContextManager[str]:
        """Give the canonical code for a look-up. A socket's credentials are not in its headers."""
        shown = credentials or Credentials.of(connection)
        return self._lookups.of(text, _address(connection), shown)

    async def room(
        self, connection: HTTPConnection, text: str, credentials: Credentials | None = None
    ) -> LiveRoom:
        await self.require_engine()
        async with self.looking_up(connection, text, credentials) as code:
            return await self.keeper.open_room(code)

    async def require_room(self, connection: HTTPConnection, text: str) -> str:
        """The canonical code of a room that exists. The room is not woken."""
        async with self.looking_up(connection, text) as code:
            if not await self.storage.has_room(code):
                raise no_such_room()
            await self.keeper.require_not_deleted(code)
            return code

    async def desk_of(self, connection: HTTPConnection) -> Desk | None:
        """None if no key is shown. A wrong one is refused, or work would miss its desk unseen."""
        if (key := connection.headers.get(DESK_HEADER)) is None:
            return None
        if (desk := await self.desks.open(key)) is None:
            raise no_such_desk()
        # By key, so that whoever has a leaked link cannot hold up one that replaces it.
        if not self._desk_requests.take(fingerprint(key), time.monotonic()):
            raise Refusal(
                "rate_limited", "busy_desk", "Too many requests for this desk. Wait a minute."
            )
        return desk

    def offer_ticket(self, ticket: str) -> None:
        """Let this be traded once for a key to the desk of the computer's user."""
        self._ticket = fingerprint(ticket)

    def redeem_ticket(self, ticket: str) -> None:
        if fingerprint(ticket) != self._ticket:
            raise Refusal("forbidden", "used_ticket", "That link from `gustlab` works only once.")
        self._ticket = None

    async def is_teacher(self, connection: HTTPConnection) -> bool:
        """Whether it is a class's host or a teacher's desk. Without a passphrase, anybody is."""
        if self.settings.passphrase is None:
            return True
        desk = await self.desks.open(connection.headers.get(DESK_HEADER))
        if desk is not None and self.desks.is_teachers(desk):
            return True
        code = canonical_code(connection.headers.get(ROOM_HEADER, ""))
        key = Credentials.of(connection).host_key
        state = await self.keeper.state_of(code) if code and key else None
        return state is not None and not state.personal and state.roster.is_host_key(key)

    async def require_teacher(
        self, connection: HTTPConnection, desk: Desk | None, passphrase: str | None
    ) -> None:
        """For starting a class. A desk that gives the passphrase is not asked again."""
        if desk is None or not self.desks.is_teachers(desk):
            await self.check_passphrase(connection, passphrase)
            if desk is not None:
                with suppress(StoreError):  # a full disk stops no lesson
                    await self.desks.note_passphrase(desk)

    async def check_passphrase(self, connection: HTTPConnection, given: str | None) -> None:
        if self.settings.passphrase is None:
            return
        if given is None:
            raise Refusal(
                "passphrase", "no_passphrase", "This server asks for a passphrase to start a room."
            )
        if not await self._passphrases.wait_turn(_address(connection)):
            raise Refusal(
                "rate_limited", "too_many_passphrases", "Too many wrong passphrases. Wait a minute."
            )
        expected = self.settings.passphrase.get_secret_value()
        if not secrets.compare_digest(given.encode(), expected.encode(errors="surrogateescape")):
            self._passphrases.count_wrong(_address(connection))
            raise Refusal("passphrase", "wrong_passphrase", "That passphrase is not right.")

    def count_creation(self, connection: HTTPConnection, kind: Creation, size: int = 0) -> None:
        """Count it against its address. No kind uses up the allowance of another."""
        self._book(connection, kind, 1 + size // limits.BYTES_PER_CREATION, longest=0)

    async def queue_creation(
        self,
        connection: HTTPConnection,
        kind: Creation,
        size: int = 0,
        unit: int = limits.BYTES_PER_CREATION,
    ) -> None:
        """The same, but wait for the allowance, as a desk may be larger than any."""
        await asyncio.sleep(self._book(connection, kind, 1 + size // unit, limits.LONGEST_TURN))

    def _book(self, connection: HTTPConnection, kind: Creation, cost: int, longest: float) -> float:
        key = f"{kind} {_address(connection)}"
        if (delay := self._creations.book(key, time.monotonic(), longest, cost)) is None:
            raise Refusal(
                "rate_limited",
                "too_many_creations",
                "Too many new rooms or scenes from this network. Wait.",
            )
        return delay

    def count_work(self, assignment: str, pupil: str, cost: float = 1) -> None:
        if not self._work_requests.take(f"{assignment} {pupil}", time.monotonic(), cost):
            raise Refusal("rate_limited", "busy_work", "Too many changes at once. Wait a moment.")


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


Shared = Annotated[Services, Depends(services_of)]
