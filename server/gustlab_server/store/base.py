"""The interface that SQLite and Redis both implement, and the rules that they share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

SECONDS_PER_DAY = 86_400


@dataclass(frozen=True, kw_only=True)
class StoreLimits:
    """How long rooms are kept after their last use, and how much may be stored in all."""

    room_days: float
    max_bytes: int

    @property
    def room_seconds(self) -> float:
        return self.room_days * SECONDS_PER_DAY

    @property
    def scene_bytes(self) -> int:
        """Saved scenes never expire, so they get a fixed share and cannot crowd rooms out."""
        return self.max_bytes // 2

    @property
    def room_bytes(self) -> int:
        return self.max_bytes - self.scene_bytes

    @property
    def new_room_bytes(self) -> int:
        """New rooms are refused early, which leaves running lessons space to grow."""
        return self.room_bytes * 4 // 5


class Claim(NamedTuple):
    """A room just taken over: its new epoch, and its last checkpoint."""

    epoch: int
    document: bytes


class Store(Protocol):
    """Rooms and saved scenes as opaque documents, seen by one server process.

    A room has at most one holder. Each claim raises the room's epoch, and writes that carry an
    older one are refused. Any call may raise StoreUnavailableError.
    """

    lease_seconds: float
    """How long a lease lasts unrenewed; infinite where the store can see its holder die."""

    async def create_room(self, code: str, document: bytes) -> int:
        """Store a new room, held by the caller, and return its epoch.

        Raises CodeTakenError or StoreFullError.
        """

    async def claim_room(self, code: str) -> Claim | None:
        """Take a room over; None if there is none. Raises OwnedElsewhereError."""

    async def read_room(self, code: str) -> bytes | None:
        """The last checkpoint, whoever holds the room."""

    async def has_room(self, code: str) -> bool:
        """Whether the room exists and has not expired."""

    async def renew(self, epochs: Mapping[str, int]) -> set[str]:
        """Extend the leases on these rooms, and return the codes of those that are lost."""

    async def checkpoint(self, code: str, epoch: int, document: bytes) -> bool:
        """Replace the room's document; False if the lease is lost. Raises StoreFullError."""

    async def release(self, code: str, epoch: int) -> None:
        """Free the room for anyone to claim. A lost lease changes nothing."""

    async def save_scene(self, scene_id: str, document: bytes) -> None:
        """Keep a scene for ever; an id that exists stays as it is. Raises StoreFullError."""

    async def load_scene(self, scene_id: str) -> bytes | None:
        """A saved scene; None if there is none."""

    async def sweep(self) -> None:
        """Delete the rooms that have expired."""

    async def route(self, code: str | None) -> str | None:
        """The address of the node that should serve this room, or a new one if `code` is None.

        None where there are no nodes to choose from.
        """

    async def offer(self, available: bool) -> None:
        """Say whether rooms without a holder may be routed to this process. At first, none are."""

    async def close(self) -> None:
        """Disconnect. Leases that were not released end as they would after a crash."""
