"""The interface that SQLite and Redis both implement, and the rules that they share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

from gustlab_server.settings import Settings

SECONDS_PER_DAY = 86_400
# The most rooms that give way to one write: enough for the largest document, and done in a moment.
MOST_EVICTIONS = 5000

Entries = Mapping[str, bytes]
"""Small things that were handed in to a room, by key. One with a known key replaces the old."""


class Standing(NamedTuple):
    """What a room is owed in the store."""

    guest: bool = False  # it is no class's, so it may not use the teachers' space
    untouched: bool = False  # it holds nobody's work, so it may expire

    @property
    def is_spare(self) -> bool:
        """Whether it gives way when space runs short."""
        return self.guest and self.untouched


@dataclass(frozen=True, kw_only=True)
class StoreLimits:
    """How long untouched rooms are kept after their last use, and how much may be stored in all.

    Saved scenes and records never expire, so they get half of the space and cannot crowd rooms
    out. Guests write only while their half is less than half full, which leaves the rest to
    teachers.
    """

    room_days: float
    max_bytes: int

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(room_days=settings.room_days, max_bytes=round(settings.max_stored_mb * 2**20))

    @property
    def room_seconds(self) -> float:
        return self.room_days * SECONDS_PER_DAY

    @property
    def sweep_seconds(self) -> float:
        """Between two sweeps: ten minutes, or less if rooms would outstay a tenth of their time."""
        return min(600, max(0.1, self.room_seconds / 10))

    @property
    def longest_gap(self) -> float:
        """Seconds. A store's clock counts no more than this between two looks at the wall clock.

        So rooms age only while a server runs, and no jump of the wall clock expires them.
        """
        return 2 * self.sweep_seconds

    def for_scene(self, *, guest: bool) -> int:
        """The bytes of all scenes and records, up to which another may be saved."""
        return self.max_bytes // (4 if guest else 2)

    def for_room(self, standing: Standing, *, new: bool = False) -> int:
        """The bytes of all rooms, up to which this one may grow."""
        if standing.guest:
            return self.max_bytes // 4
        # New classes are refused early, which leaves running lessons space to grow.
        return self.max_bytes * 2 // 5 if new else self.max_bytes // 2


class Claim(NamedTuple):
    """A room just taken over: its new epoch, its last checkpoint and its entries."""

    epoch: int
    document: bytes
    entries: Entries


class Renewal(NamedTuple):
    """The codes of the rooms whose leases could not be renewed, by cause."""

    taken: set[str]  # somebody else has claimed them
    missing: set[str]  # the store has lost them


class Record(NamedTuple):
    """Something that has an owner: a small card, which can change, and a content, which cannot."""

    owner: str
    card: bytes
    content: bytes = b""
    of_room: bool = False  # its key is a room's code, and it lasts as long as that room
    of_owner: bool = False  # its owner is another record's key, and it lasts as long as that


class Records(Protocol):
    """Records by key. No lease guards them: a change names the card that it replaces.

    Each write outlasts a power cut. Any call may raise StoreUnavailableError.
    """

    async def add_record(self, key: str, record: Record, *, guest: bool) -> bool:
        """False if the key is taken, or its room or owner is missing. Raises StoreFullError."""

    async def change_card(self, key: str, old: bytes, new: bytes, *, limited: bool = False) -> bool:
        """False unless its card is `old`.

        A full store allows it, so that keys can be replaced, unless it is `limited` and grows.
        """

    async def delete_record(self, key: str, card: bytes, *, scrub: bool = True) -> bool:
        """False unless it has that card. The records that it owns go too, and so does its room.

        Raises OwnedElsewhereError if that is held. With `scrub`, the store owes one from then on.
        """

    async def read_cards(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        """Of those that exist."""

    async def list_cards(self, owner: str) -> list[bytes]:
        """In no order."""

    async def read_content(self, key: str) -> bytes | None:
        """None if there is no such record, or it has no content."""

    async def keep_room(self, code: str) -> None:
        """From now on the room neither expires nor gives way, whoever holds it."""


class Store(Records, Protocol):
    """Rooms, saved scenes and records as opaque documents, seen by one server process.

    A room has at most one holder. Each claim raises the room's epoch, and writes that carry an
    older one are refused. A write that needs space first drops spare rooms, the longest unused
    first, and then raises StoreFullError. A spare room that is held gives way only to one that is
    not spare, and keeps its code and its lease: a room with an empty document exists for as long
    as it is held. Any call may raise StoreUnavailableError.
    """

    limits: StoreLimits
    lease_seconds: float
    """How long a lease lasts unrenewed; infinite where the store can see its holder die."""

    async def create_room(self, code: str, document: bytes, standing: Standing) -> int:
        """Store a new room, held by the caller, and return its epoch. Raises CodeTakenError."""

    async def claim_room(self, code: str) -> Claim | None:
        """Take a room over; None if there is none. Raises OwnedElsewhereError."""

    async def peek_room(self, code: str) -> tuple[bytes, Entries] | None:
        """What a claim would give, with nothing written."""

    async def read_room(self, code: str) -> bytes | None:
        """The last checkpoint, whoever holds the room."""

    async def has_room(self, code: str) -> bool:
        """Whether the room exists."""

    async def renew(self, epochs: Mapping[str, int]) -> Renewal:
        """Extend the leases on these rooms, also those that ran out with nobody taking them.

        This is the process's heartbeat too: it fails if the store cannot be written.
        """

    async def checkpoint(self, code: str, epoch: int, document: bytes, standing: Standing) -> bool:
        """Replace the room's document; False if the caller does not hold the room."""

    async def append(self, code: str, epoch: int, entries: Entries, standing: Standing) -> bool:
        """Add entries so that they outlast a power cut; False if the caller does not hold the room.

        A room with entries holds work, whatever `standing` says.
        """

    async def release(self, code: str, epoch: int) -> None:
        """Free the room for anyone to claim. A lost lease changes nothing."""

    async def save_scene(self, scene_id: str, document: bytes, *, guest: bool) -> None:
        """Keep a scene for ever; an id that exists stays as it is. Raises StoreFullError."""

    async def load_scene(self, scene_id: str) -> bytes | None:
        """A saved scene; None if there is none."""

    async def sweep(self) -> None:
        """Move the store's clock on, and delete the untouched rooms that have expired."""

    async def scrub(self) -> None:
        """Go on with rewriting the store's files, while they may hold traces of deleted records."""

    async def route(self, code: str | None) -> str | None:
        """The address of the node that should serve this room, or a new one if `code` is None.

        None where there are no nodes to choose from.
        """

    async def offer(self, available: bool) -> None:
        """Say whether rooms without a holder may be routed to this process. At first, none are."""

    async def close(self) -> None:
        """Disconnect. Leases that were not released end as they would after a crash."""
