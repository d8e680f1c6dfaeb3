"""One SQLite file, used from one thread, that stays readable when its disk cannot be written."""

import asyncio
import errno
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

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
DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}, set[int]()
NO_FOLDER = set[int](), {errno.EEXIST, errno.ENOTDIR}


class Database:
    """Runs queries off the event loop, and turns disk faults into StoreUnavailableError."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self.presence = Presence(self._path.with_name(f"{path.name}-locks"))
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._connection: sqlite3.Connection | None = None

    async def open(self) -> str | None:
        """Connect, and return why nothing can be written, if so. Refuses a damaged file."""
        try:
            await self._run(self._connect)
        except StoreUnavailableError as error:
            if _is_a(DAMAGED, error.__cause__):
                raise StoreError(
                    f"{self._path} is damaged or is not a Gustlab database. Restore it from a "
                    "backup, move it away, or choose another folder with --data."
                ) from error
            if _is_a(NO_FOLDER, error.__cause__):
                message = f"--data expects a folder, and {self._path.parent} cannot be one."
                raise StoreError(message) from error
            return str(error)
        return None

    async def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        def work() -> T:
            if self._connection is not None:
                return query(self._connection)
            with closing(self._connect_to_read()) as connection:
                return query(connection)

        return await self._run(work)

    async def write(self, change: Callable[[sqlite3.Connection], T], *, sync: bool = False) -> T:
        """Run a transaction. Each survives a killed process; with `sync`, a power cut too."""

        def work() -> T:
            connection = self._connect()
            connection.execute(f"PRAGMA synchronous = {'FULL' if sync else 'NORMAL'}")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return change(connection)

        return await self._run(work)

    async def close(self) -> None:
        def work() -> None:
            if self._connection is not None:
                self._connection.close()
            self.presence.withdraw()

        await self._run(work)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreUnavailableError(_explain(error)) from error

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Rooms hold pupils' answers and their keys, so the file is for its owner alone.
            with suppress(FileExistsError):
                self._path.touch(mode=0o600, exist_ok=False)
            with ExitStack() as on_failure:
                connection = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None)
                on_failure.callback(connection.close)
                schema.version(connection)
                connection.execute("PRAGMA journal_mode = WAL")
                schema.migrate(connection)
                self.presence.announce()
                on_failure.pop_all()
            self._connection = connection
        return self._connection

    def _connect_to_read(self) -> sqlite3.Connection:
        """The file as far as it can be read without writing, or else an empty database."""
        # Reading the write-ahead log needs an index file; `immutable` does without the log.
        for mode in ("mode=ro", "immutable=1") if self._path.is_file() else ():
            with suppress(sqlite3.Error), ExitStack() as on_failure:
                connection = sqlite3.connect(f"{self._path.as_uri()}?{mode}", uri=True)
                on_failure.callback(connection.close)
                if schema.version(connection) == len(schema.MIGRATIONS):
                    on_failure.pop_all()
                    return connection
        connection = sqlite3.connect(":memory:", isolation_level=None)
        schema.migrate(connection)
        return connection


def _is_a(kind: tuple[set[int], set[int]], error: BaseException | None) -> bool:
    """Whether the error has one of these SQLite codes or one of these system codes."""
    sqlite_codes, system_codes = kind
    if isinstance(error, OSError):
        return error.errno in system_codes
    # The low byte of an extended result code is the primary one.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in sqlite_codes


def _explain(error: sqlite3.Error | OSError) -> str:
    """The cause in words for a teacher. Pupils may see them too, so they name no path."""
    if _is_a(FULL, error):
        cause = "The server's disk is full"
    elif _is_a(READ_ONLY, error):
        cause = "The server's data folder is read-only"
    elif _is_a(BUSY, error):
        cause = "Another program has locked the server's database"
    else:
        detail = error.strerror if isinstance(error, OSError) else error
        cause = f"The server's disk is full or failing ({detail})"
    return f"{cause}, so nothing can be saved for now."
