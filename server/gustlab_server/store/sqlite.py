"""The store of a single machine: one SQLite file, whose leases last as long as their holders."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Self, TypeVar

from gustlab_server.store.base import (
    MOST_EVICTIONS,
    Claim,
    Entries,
    Record,
    Renewal,
    Standing,
    StoreLimits,
)
from gustlab_server.store.database import Database
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
)

T = TypeVar("T")

FIRST_EPOCH = 1
# All other queries wait for a scrub. So it needs a lull of which it would take only this share.
SCRUB_SHARE = 0.02
SCRUB_BYTES_PER_SECOND = 25e6  # on a slow disk, as the file is written three times over
HELD = "code = ? AND epoch = ? AND holder = ?"
KEEP = "UPDATE rooms SET untouched = 0, spare = 0 WHERE code = ? AND untouched"


class SqliteStore:
    """Implements `Store`."""

    lease_seconds = math.inf

    def __init__(self, database: Database, limits: StoreLimits) -> None:
        self.limits = limits
        self._database = database
        self._name = database.presence.name
        self._next_scrub = -math.inf
        self._logged_deletions = 0  # as they stood when the log was last emptied

    @classmethod
    async def open(cls, path: Path, limits: StoreLimits) -> Self:
        database = Database(path)
        await database.open()
        return cls(database, limits)

    def has_company(self) -> bool:
        """Whether another living process uses the file."""
        return self._database.presence.has_company()

    async def create_room(self, code: str, document: bytes, standing: Standing) -> int:
        def change(db: Connection) -> int | None:
            if db.execute("SELECT 1 FROM rooms WHERE code = ?", (code,)).fetchone():
                raise CodeTakenError
            if not self._make_space(db, code, len(document), standing, new=True):
                return None
            row = (code, FIRST_EPOCH, self._name, self._now(db), document)
            db.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*row, standing.untouched, standing.is_spare),
            )
            return FIRST_EPOCH

        return await self._write_if_space(change, sync=not standing.is_spare)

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
                (epoch + 1, self._name, self._now(db), code),
            )
            return Claim(epoch + 1, document, _entries(db, code))

        return await self._database.write(change)

    async def peek_room(self, code: str) -> tuple[bytes, Entries] | None:
        def query(db: Connection) -> tuple[bytes, Entries] | None:
            document = _document(db, "SELECT document FROM rooms WHERE code = ?", code)
            return None if document is None else (document, _entries(db, code))

        return await self._database.read(query)

    async def read_room(self, code: str) -> bytes | None:
        return await self._database.read(
            lambda db: _document(db, "SELECT document FROM rooms WHERE code = ?", code)
        )

    async def has_room(self, code: str) -> bool:
        return await self._database.read(lambda db: self._exists(db, code))

    async def renew(self, epochs: Mapping[str, int]) -> Renewal:
        def query(db: Connection) -> Renewal:
            renewal = Renewal(set(), set())
            for code, epoch in epochs.items():
                row = db.execute("SELECT epoch, holder FROM rooms WHERE code = ?", (code,))
                if (found := row.fetchone()) != (epoch, self._name):
                    (renewal.taken if found else renewal.missing).add(code)
            return renewal

        await self._database.settle()
        return await self._database.read(query)

    async def checkpoint(self, code: str, epoch: int, document: bytes, standing: Standing) -> bool:
        def change(db: Connection) -> bool | None:
            if (size := self._size_if_held(db, code, epoch)) is None:
                return False
            if not self._make_space(db, code, len(document) - size, standing):
                return None
            # A room that has held work never goes back to being untouched.
            db.execute(
                "UPDATE rooms SET document = ?, used_at = ?, untouched = untouched AND ?, "
                "spare = untouched AND ? WHERE code = ?",
                (document, self._now(db), standing.untouched, standing.is_spare, code),
            )
            return True

        return await self._write_if_space(change, routine=True)

    async def append(self, code: str, epoch: int, entries: Entries, standing: Standing) -> bool:
        def change(db: Connection) -> bool | None:
            if self._size_if_held(db, code, epoch) is None:
                return False
            size = sum(map(len, entries.values()))
            if not self._make_space(db, code, size, standing._replace(untouched=False)):
                return None
            db.executemany(
                "INSERT INTO entries VALUES (?, ?, ?) "
                "ON CONFLICT (room, key) DO UPDATE SET entry = excluded.entry",
                [(code, key, entry) for key, entry in entries.items()],
            )
            db.execute(KEEP, (code,))
            return True

        return await self._write_if_space(change, sync=True)

    async def release(self, code: str, epoch: int) -> None:
        def change(db: Connection) -> None:
            held = (code, epoch, self._name)
            db.execute(f"DELETE FROM rooms WHERE {HELD} AND length(document) = 0", held)
            update = f"UPDATE rooms SET holder = NULL, used_at = ? WHERE {HELD}"
            db.execute(update, (self._now(db), *held))

        await self._database.write(change, routine=True)

    async def save_scene(self, scene_id: str, document: bytes, *, guest: bool) -> None:
        def change(db: Connection) -> None:
            if db.execute("SELECT 1 FROM scenes WHERE id = ?", (scene_id,)).fetchone():
                return
            if _used(db, "scene_bytes") + len(document) > self.limits.for_scene(guest=guest):
                raise StoreFullError
            db.execute("INSERT INTO scenes VALUES (?, ?, ?)", (scene_id, time.time(), document))

        await self._database.write(change, sync=True)

    async def load_scene(self, scene_id: str) -> bytes | None:
        return await self._database.read(
            lambda db: _document(db, "SELECT document FROM scenes WHERE id = ?", scene_id)
        )

    async def add_record(self, key: str, record: Record, *, guest: bool) -> bool:
        def change(db: Connection) -> bool:
            is_orphan = record.of_owner and not _has_record(db, record.owner)
            if is_orphan or _has_record(db, key) or (record.of_room and not self._exists(db, key)):
                return False
            size = len(record.card) + len(record.content)
            if _used(db, "scene_bytes") + size > self.limits.for_scene(guest=guest):
                raise StoreFullError
            row = (key, record.owner, record.card, record.content)
            db.execute("INSERT INTO records VALUES (?, ?, ?, ?)", row)
            return True

        return await self._database.write(change, sync=True)

    async def change_card(self, key: str, old: bytes, new: bytes, *, limited: bool = False) -> bool:
        def change(db: Connection) -> bool:
            growth, limit = len(new) - len(old), self.limits.for_scene(guest=False)
            if limited and growth > 0 and _used(db, "scene_bytes") + growth > limit:
                raise StoreFullError
            update = "UPDATE records SET card = ? WHERE key = ? AND card = ?"
            return db.execute(update, (new, key, old)).rowcount > 0

        # A page that is merely left open has its room's last use noted now and then.
        return await self._database.write(change, sync=True, routine=not limited)

    async def delete_record(self, key: str, card: bytes, *, scrub: bool = True) -> bool:
        def change(db: Connection) -> bool:
            delete = "DELETE FROM records WHERE key = ? AND card = ?"
            if not db.execute(delete, (key, card)).rowcount:
                return False
            room = db.execute("SELECT holder FROM rooms WHERE code = ?", (key,)).fetchone()
            if room and self._is_alive(room[0]):
                raise OwnedElsewhereError
            db.execute("DELETE FROM rooms WHERE code = ?", (key,))
            db.execute("DELETE FROM records WHERE owner = ?", (key,))
            db.execute("UPDATE usage SET unscrubbed = unscrubbed + ?", (scrub,))
            return True

        return await self._database.write(change, sync=True)

    async def read_cards(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        query = "SELECT key, card FROM records WHERE key = ?"
        return await self._database.read(
            lambda db: dict(row for key in keys for row in db.execute(query, (key,)))
        )

    async def list_cards(self, owner: str) -> list[bytes]:
        query = "SELECT card FROM records WHERE owner = ?"
        return await self._database.read(lambda db: [row[0] for row in db.execute(query, (owner,))])

    async def read_content(self, key: str) -> bytes | None:
        return await self._database.read(
            lambda db: _document(db, "SELECT content FROM records WHERE key = ?", key)
        )

    async def keep_room(self, code: str) -> None:
        await self._database.write(lambda db: db.execute(KEEP, (code,)).close(), sync=True)

    async def sweep(self) -> None:
        def change(db: Connection) -> None:
            now = self._now(db)
            db.execute("UPDATE clock SET seconds = ?, wall = ?", (now, time.time()))
            old = db.execute(
                "SELECT code, holder FROM rooms WHERE untouched AND used_at < ?",
                (now - self.limits.room_seconds,),
            )
            expired = [(code,) for code, holder in old if not self._is_alive(holder)]
            db.executemany("DELETE FROM rooms WHERE code = ?", expired)

        await self._database.write(change, routine=True)

    async def scrub(self) -> None:
        database = self._database
        owed = await database.read(lambda db: _used(db, "unscrubbed"))
        is_new, self._logged_deletions = owed != self._logged_deletions, owed
        if not owed:
            return
        if is_new:
            await database.empty_log()
        lull = await database.size() / SCRUB_BYTES_PER_SECOND / SCRUB_SHARE
        if (began := time.monotonic()) < max(database.wanted_at + lull, self._next_scrub):
            return
        try:
            if await database.rebuild():
                paid = "UPDATE usage SET unscrubbed = 0 WHERE unscrubbed = ?"
                await database.write(lambda db: db.execute(paid, (owed,)).close(), routine=True)
                self._logged_deletions = 0
        except StoreError as error:
            raise StoreError(
                "The database could not be rewritten, so it may hold traces of what was deleted"
            ) from error.__cause__
        finally:
            self._next_scrub = began + max(lull, (time.monotonic() - began) / SCRUB_SHARE)

    async def route(self, code: str | None) -> None:
        """There are no nodes to choose from."""

    async def offer(self, available: bool) -> None:
        """Nothing is routed, so nobody needs to know."""

    async def close(self) -> None:
        await self._database.close()

    async def _write_if_space(
        self, change: Callable[[Connection], T | None], *, sync: bool = False, routine: bool = False
    ) -> T:
        """`change` gives None for want of space. What has given way by then stays away."""
        if (result := await self._database.write(change, sync=sync, routine=routine)) is None:
            raise StoreFullError
        return result

    def _make_space(
        self, db: Connection, code: str, growth: int, standing: Standing, *, new: bool = False
    ) -> bool:
        limit = self.limits.for_room(standing, new=new)
        for _ in range(MOST_EVICTIONS):
            if growth <= 0 or _used(db, "room_bytes") + growth <= limit:
                return True
            victim = db.execute(
                "SELECT code, holder FROM rooms WHERE spare AND code != ? "
                "AND (holder IS NULL OR NOT ?) ORDER BY used_at LIMIT 1",
                (code, standing.is_spare),
            ).fetchone()
            if victim is None:
                break
            if self._is_alive(victim[1]):
                db.execute("UPDATE rooms SET document = x'', spare = 0 WHERE code = ?", victim[:1])
            else:
                db.execute("DELETE FROM rooms WHERE code = ?", victim[:1])
        return False

    def _now(self, db: Connection) -> float:
        """Seconds on the store's clock."""
        seconds, wall = db.execute("SELECT seconds, wall FROM clock").fetchone()
        return float(seconds + min(max(time.time() - wall, 0), self.limits.longest_gap))

    def _size_if_held(self, db: Connection, code: str, epoch: int) -> int | None:
        query = f"SELECT length(document) FROM rooms WHERE {HELD}"
        row = db.execute(query, (code, epoch, self._name)).fetchone()
        return None if row is None else int(row[0])

    def _is_alive(self, holder: str | None) -> bool:
        return holder is not None and self._database.presence.is_alive(holder)

    def _exists(self, db: Connection, code: str) -> bool:
        query = "SELECT length(document), holder FROM rooms WHERE code = ?"
        row = db.execute(query, (code,)).fetchone()
        return row is not None and (row[0] > 0 or self._is_alive(row[1]))


def _used(db: Connection, column: str) -> int:
    used: int = db.execute(f"SELECT {column} FROM usage").fetchone()[0]
    return used


def _has_record(db: Connection, key: str) -> bool:
    return db.execute("SELECT 1 FROM records WHERE key = ?", (key,)).fetchone() is not None


def _document(db: Connection, query: str, key: str) -> bytes | None:
    row = db.execute(query, (key,)).fetchone()
    return bytes(row[0]) if row and row[0] else None


def _entries(db: Connection, code: str) -> Entries:
    return dict(db.execute("SELECT key, entry FROM entries WHERE room = ?", (code,)))
