"""One SQLite file, used from one thread, and the words for what can go wrong with it."""

import asyncio
import errno
import shutil
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

from gustlab_server.errors import t
from gustlab_server.store import schema
from gustlab_server.store.errors import StoreError, StoreUnavailableError
from gustlab_server.store.presence import Presence

T = TypeVar("T")

# How long to wait for another process's write: short enough for Ctrl-C to stay prompt.
BUSY_SECONDS = 2
FULL = {sqlite3.SQLITE_FULL}, {errno.ENOSPC, errno.EDQUOT}
READ_ONLY = (
    {sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM},
    {errno.EROFS, errno.EACCES, errno.EPERM},
)
BUSY = {sqlite3.SQLITE_BUSY}, set[int]()
# Our statements are fixed, so a plain error in one means that a table or a column has gone.
DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}, set[int]()
NO_FOLDER = set[int](), {errno.EEXIST, errno.ENOTDIR}
_REMEDY = "Restore it from a backup, move it away, or choose another folder with --data."


class Database:
    """Runs queries off the event loop, and turns disk faults into StoreUnavailableError."""

    _connection: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self.presence = Presence(self._path.with_name(f"{path.name}-locks"))
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._settled = True
        self.wanted_at = time.monotonic()  # of the last write that was not routine

    async def open(self) -> None:
        """Connect. Raises StoreError unless the file is whole and can be written."""
        try:
            await self._run(self._connect)
        except StoreError as error:
            self._thread.shutdown()
            cause, folder = error.__cause__, self._path.parent
            if not isinstance(cause, sqlite3.Error | OSError):
                raise
            if _is_a(DAMAGED, cause):
                raise self._damaged() from cause
            if _is_a(NO_FOLDER, cause):
                raise StoreError(f"--data expects a folder, and {folder} cannot be one.") from cause
            raise StoreError(
                f"{_explain(cause)} Mend that in {folder}, or choose another folder with --data."
            ) from cause

    async def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return await self._run(lambda: query(self._connection))

    async def write(
        self,
        change: Callable[[sqlite3.Connection], T],
        *,
        sync: bool = False,
        routine: bool = False,
    ) -> T:
        """Run a transaction. Each survives a killed process; with `sync`, a power cut too.

        A `routine` one is no sign that anybody is at work.
        """
        if not routine:
            self.wanted_at = time.monotonic()

        def work() -> T:
            self._settled = False
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if sync else 'NORMAL'}")
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                return change(self._connection)

        return await self._run(work)

    async def settle(self) -> None:
        """Move what was written from the log into the file, so that a copy of it alone is whole.

        After a write that failed, this fails too for as long as the cause remains.
        """

        def work() -> None:
            if not self._settled:
                self._settled = _settle(self._connection)

        await self._run(work)

    async def size(self) -> int:
        """In bytes, without the free pages."""
        query = (
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return await self.read(lambda db: int(db.execute(query).fetchone()[0]))

    async def empty_log(self) -> bool:
        """It has earlier versions of pages. False during a backup."""
        return await self.read(_empty_log)

    async def rebuild(self) -> bool:
        """Leave nothing in the file and its log but what the tables hold. False during a backup.

        `secure_delete` misses the stale copies of rows that SQLite has moved between pages.
        """
        needed = 2 * await self.size()  # for a temporary copy, and for the log

        def work() -> bool:
            if shutil.disk_usage(self._path.parent).free < needed:
                raise OSError(errno.ENOSPC, f"it needs {needed:,} free bytes")
            if not _empty_log(self._connection):
                return False
            try:
                self._connection.execute("VACUUM")
            finally:  # it passes through the log, which must not keep a full disk full
                is_empty = _empty_log(self._connection)
            return is_empty

        return await self._run(work)

    async def close(self) -> None:
        def work() -> None:
            self._connection.close()
            self.presence.withdraw()

        await self._run(work)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreUnavailableError(_explain(error)) from error

    def _connect(self) -> None:
        with ExitStack() as on_failure:
            is_new = self._create_file()
            if is_new:
                on_failure.callback(self._path.unlink)
            elif self._path.stat().st_size == 0:  # SQLite would delete its log unread
                raise self._empty()
            connection = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None)
            on_failure.callback(connection.close)
            if not is_new:
                self._check(connection)
            connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the disk's cache
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
            schema.migrate(connection)
            _settle(connection)
            self.presence.announce()
            on_failure.pop_all()
        self._connection = connection

    def _create_file(self) -> bool:
        """Make the file, and say whether it had to be made."""
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        log = self._path.with_name(f"{self._path.name}-wal")
        if log.exists() and not self._path.exists():
            raise StoreError(
                f"{self._path} is missing, though its log {log.name} is there. "
                "Put the database back, or delete the log to start anew."
            )
        # Rooms hold pupils' answers and their keys, so the file is for its owner alone.
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
            return True
        return False

    def _check(self, connection: sqlite3.Connection) -> None:
        if schema.version(connection) == 0:
            has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            raise self._damaged() if has_tables else self._empty()
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self._damaged()

    def _damaged(self) -> StoreError:
        return StoreError(f"{self._path} is damaged or is not a Gustlab database. {_REMEDY}")

    def _empty(self) -> StoreError:
        return StoreError(f"{self._path} is empty, as after a copy that failed. {_REMEDY}")


def _empty_log(connection: sqlite3.Connection) -> bool:
    return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def _settle(connection: sqlite3.Connection) -> bool:
    """False if a reader keeps a part of the log from being moved."""
    # Writing the version again changes nothing, but shows that the file can be written.
    connection.execute(f"PRAGMA user_version = {schema.version(connection)}")
    busy, logged, moved = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return bool(not busy and moved == logged)


def _is_a(kind: tuple[set[int], set[int]], error: sqlite3.Error | OSError) -> bool:
    """Whether the error has one of these SQLite codes or one of these system codes."""
    sqlite_codes, system_codes = kind
    if isinstance(error, OSError):
        return error.errno in system_codes
    # The low byte of an extended result code is the primary one.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in sqlite_codes


def _explain(error: sqlite3.Error | OSError) -> str:
    """The cause in words for a teacher. Pupils may see them too, so they name no path."""
    if _is_a(FULL, error):
        return t("The server's disk is full, so nothing can be saved for now.")
    if _is_a(READ_ONLY, error):
        return t("The server's data folder is read-only, so nothing can be saved for now.")
    if _is_a(BUSY, error):
        return t(
            "Another program has locked the server's database, so nothing can be saved for now."
        )
    if _is_a(DAMAGED, error):
        return t(
            "The server's database is damaged and must be restored from a backup, "
            "so nothing can be saved for now."
        )
    detail = error.strerror if isinstance(error, OSError) else error
    return f"The server's disk could not be read or written ({detail}), so nothing can be saved."
