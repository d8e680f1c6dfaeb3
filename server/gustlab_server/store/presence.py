"""Which processes that share a data folder are alive.

Each holds a lock on a file of its own, which the operating system drops when the process ends,
however it ends. So a restart gets its rooms back at once, while a laptop that slept or a disk that
filled up costs nobody a lease. SQLite does the locking, as it does so alike on every platform.
"""

import secrets
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

# A file younger than this may belong to a process that is just about to lock it.
SETTLE_SECONDS = 60


class Presence:
    """This process's lock file in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.name = secrets.token_hex(8)
        self._folder = folder
        self._lock: sqlite3.Connection | None = None

    def announce(self) -> None:
        """Take the lock, and clear away the files of dead processes."""
        self._folder.mkdir(exist_ok=True)
        for file in self._folder.iterdir():
            with suppress(OSError):
                settled = time.time() - file.stat().st_mtime > SETTLE_SECONDS
                if settled and not self.is_alive(file.name):
                    file.unlink()
        lock = sqlite3.connect(self._folder / self.name, isolation_level=None)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        self._lock = lock

    def has_company(self) -> bool:
        """Whether another living process uses the folder."""
        others = (file.name for file in self._folder.iterdir() if file.name != self.name)
        return any(map(self.is_alive, others))

    def is_alive(self, name: str) -> bool:
        uri = f"{(self._folder / name).as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(uri, uri=True, timeout=0)) as probe:
                probe.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False

    def withdraw(self) -> None:
        if self._lock is not None:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                (self._folder / self.name).unlink()
