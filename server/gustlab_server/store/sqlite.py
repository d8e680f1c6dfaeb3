"""The store of a single machine: one SQLite file, whose leases last as long as their holders."""

import logging
import math
import time
from collections.abc import Mapping
from pathlib import Path
from sqlite3 import Connection
from typing import Self

from gustlab_server.store.base import Claim, StoreLimits
from gustlab_server.store.database import Database
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
)

log = logging.getLogger(__name__)

FIRST_EPOCH = 1
HELD = "code = ? AND epoch = ? AND holder = ?"


class SqliteStore:
    """Implements `Store`."""

    lease_seconds = math.inf

    def __init__(self, database: Database, limits: StoreLimits) -> None:
        self._database = database
        self._limits = limits
        self._name = database.presence.name

    @classmethod
    async def open(cls, path: Path, limits: StoreLimits) -> Self:
        database = Database(path)
        try:
            trouble = await database.open()
        except StoreError:
            await database.close()
            raise
        if trouble is not None:
            log.warning("%s Lessons still work. The folder is %s", trouble, path.parent)
        return cls(database, limits)

    async def create_room(self, code: str, document: bytes) -> int:
        def change(db: Connection) -> int:
            if self._exists(db, code):
                raise CodeTakenError
            db.execute("DELETE FROM rooms WHERE code = ?", (code,))  # expired, but not yet swept
            if _used(db, "room_bytes") + len(document) > self._limits.new_room_bytes:
                raise StoreFullError
            row = (code, FIRST_EPOCH, self._name, time.time(), document)
            db.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, ?)", row)
            return FIRST_EPOCH

        return await self._database.write(change, sync=True)

    async def claim_room(self, code: str) -> Claim | None:
        def change(db: Connection) -> Claim | None:
            if not self._exists(db, code):
                return None
            epoch, holder, document = db.execute(
                "SELECT epoch, holder, document FROM rooms WHERE code = ?", (code,)
            ).fetchone()
            if holder != self._name and self._is_alive(holder):
                raise OwnedElsewhereError
            db.execute(
                "UPDATE rooms SET epoch = ?, holder = ?, used_at = ? WHERE code = ?",
                (epoch + 1, self._name, time.time(), code),
            )
            return Claim(epoch + 1, document)

        return await self._database.write(change)

    async def read_room(self, code: str) -> bytes | None:
        def query(db: Connection) -> bytes | None:
            if not self._exists(db, code):
                return None
            return _document(db, "SELECT document FROM rooms WHERE code = ?", code)

        return await self._database.read(query)

    async def has_room(self, code: str) -> bool:
        return await self._database.read(lambda db: self._exists(db, code))

    async def renew(self, epochs: Mapping[str, int]) -> set[str]:
        def change(db: Connection) -> set[str]:
            update = f"UPDATE rooms SET used_at = ? WHERE {HELD}"
            return {
                code
                for code, epoch in epochs.items()
                if not db.execute(update, (time.time(), code, epoch, self._name)).rowcount
            }

        return await self._database.write(change) if epochs else set()

    async def checkpoint(self, code: str, epoch: int, document: bytes) -> bool:
        def change(db: Connection) -> bool:
            row = db.execute(
                f"SELECT length(document) FROM rooms WHERE {HELD}", (code, epoch, self._name)
            ).fetchone()
            if row is None:
                return False
            growth = len(document) - row[0]
            if growth > 0 and _used(db, "room_bytes") + growth > self._limits.room_bytes:
                raise StoreFullError
            db.execute(
                "UPDATE rooms SET document = ?, used_at = ? WHERE code = ?",
                (document, time.time(), code),
            )
            return True

        return await self._database.write(change)

    async def release(self, code: str, epoch: int) -> None:
        update = f"UPDATE rooms SET holder = NULL, used_at = ? WHERE {HELD}"
        await self._database.write(
            lambda db: db.execute(update, (time.time(), code, epoch, self._name)).rowcount
        )

    async def save_scene(self, scene_id: str, document: bytes) -> None:
        def change(db: Connection) -> None:
            if db.execute("SELECT 1 FROM scenes WHERE id = ?", (scene_id,)).fetchone():
                return
            if _used(db, "scene_bytes") + len(document) > self._limits.scene_bytes:
                raise StoreFullError
            db.execute("INSERT INTO scenes VALUES (?, ?, ?)", (scene_id, time.time(), document))

        await self._database.write(change, sync=True)

    async def load_scene(self, scene_id: str) -> bytes | None:
        return await self._database.read(
            lambda db: _document(db, "SELECT document FROM scenes WHERE id = ?", scene_id)
        )

    async def sweep(self) -> None:
        def change(db: Connection) -> None:
            old = db.execute("SELECT code, holder FROM rooms WHERE used_at < ?", (self._cutoff(),))
            expired = [(code,) for code, holder in old if not self._is_alive(holder)]
            db.executemany("DELETE FROM rooms WHERE code = ?", expired)

        await self._database.write(change)

    async def route(self, code: str | None) -> None:
        """There are no nodes to choose from."""

    async def offer(self, available: bool) -> None:
        """Nothing is routed, so nobody needs to know."""

    async def close(self) -> None:
        await self._database.close()

    def _cutoff(self) -> float:
        """Rooms last used before this time have expired, unless they are running."""
        return time.time() - self._limits.room_seconds

    def _is_alive(self, holder: str | None) -> bool:
        return holder is not None and self._database.presence.is_alive(holder)

    def _exists(self, db: Connection, code: str) -> bool:
        row = db.execute("SELECT used_at, holder FROM rooms WHERE code = ?", (code,)).fetchone()
        if row is None:
            return False
        used_at, holder = row
        return used_at >= self._cutoff() or self._is_alive(holder)


def _used(db: Connection, column: str) -> int:
    used: int = db.execute(f"SELECT {column} FROM usage").fetchone()[0]
    return used


def _document(db: Connection, query: str, key: str) -> bytes | None:
    row = db.execute(query, (key,)).fetchone()
    return None if row is None else bytes(row[0])
