"""The SQLite schema. Its version, kept in `PRAGMA user_version`, is the number of migrations run.

To change it, append a migration; those that have been released never change.
"""

import sqlite3

from gustlab_server.store.errors import StoreError

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        # The document comes last, so that reading the other columns never has to pass it.
        """CREATE TABLE rooms (
            code TEXT PRIMARY KEY,
            epoch INTEGER NOT NULL,
            holder TEXT,
            used_at REAL NOT NULL,
            document BLOB NOT NULL
        )""",
        "CREATE TABLE scenes (id TEXT PRIMARY KEY, saved_at REAL NOT NULL, document BLOB NOT NULL)",
        "CREATE TABLE usage (room_bytes INTEGER NOT NULL, scene_bytes INTEGER NOT NULL)",
        "INSERT INTO usage VALUES (0, 0)",
        """CREATE TRIGGER room_added AFTER INSERT ON rooms BEGIN
            UPDATE usage SET room_bytes = room_bytes + length(new.document);
        END""",
        """CREATE TRIGGER room_changed AFTER UPDATE OF document ON rooms BEGIN
            UPDATE usage SET room_bytes = room_bytes + length(new.document) - length(old.document);
        END""",
        """CREATE TRIGGER room_deleted AFTER DELETE ON rooms BEGIN
            UPDATE usage SET room_bytes = room_bytes - length(old.document);
        END""",
        """CREATE TRIGGER scene_added AFTER INSERT ON scenes BEGIN
            UPDATE usage SET scene_bytes = scene_bytes + length(new.document);
        END""",
        """CREATE TRIGGER scene_deleted AFTER DELETE ON scenes BEGIN
            UPDATE usage SET scene_bytes = scene_bytes - length(old.document);
        END""",
    ),
    (
        # Nothing tells which of the earlier rooms hold work, so all of them count as if they did.
        "ALTER TABLE rooms ADD COLUMN untouched INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rooms ADD COLUMN spare INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX untouched_rooms ON rooms (used_at) WHERE untouched",
        "CREATE INDEX spare_rooms ON rooms (used_at) WHERE spare",
        # From here on `used_at` is on this clock: `seconds` when the wall clock showed `wall`.
        "CREATE TABLE clock (seconds REAL NOT NULL, wall REAL NOT NULL)",
        "INSERT INTO clock VALUES (0, 0)",
        """CREATE TABLE entries (
            room TEXT NOT NULL,
            key TEXT NOT NULL,
            entry BLOB NOT NULL,
            PRIMARY KEY (room, key)
        ) WITHOUT ROWID""",
        """CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
            UPDATE usage SET room_bytes = room_bytes + length(new.entry);
        END""",
        """CREATE TRIGGER entry_changed AFTER UPDATE ON entries BEGIN
            UPDATE usage SET room_bytes = room_bytes + length(new.entry) - length(old.entry);
        END""",
        """CREATE TRIGGER entry_deleted AFTER DELETE ON entries BEGIN
            UPDATE usage SET room_bytes = room_bytes - length(old.entry);
        END""",
        """CREATE TABLE records (
            key TEXT PRIMARY KEY,
            owner TEXT NOT NULL,
            card BLOB NOT NULL,
            content BLOB NOT NULL
        )""",
        "CREATE INDEX records_by_owner ON records (owner)",
        """CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
            UPDATE usage SET scene_bytes = scene_bytes + length(new.card) + length(new.content);
        END""",
        """CREATE TRIGGER record_changed AFTER UPDATE OF card ON records BEGIN
            UPDATE usage SET scene_bytes = scene_bytes + length(new.card) - length(old.card);
        END""",
        """CREATE TRIGGER record_deleted AFTER DELETE ON records BEGIN
            UPDATE usage SET scene_bytes = scene_bytes - length(old.card) - length(old.content);
        END""",
        """CREATE TRIGGER room_deleted_with_its_own AFTER DELETE ON rooms BEGIN
            DELETE FROM entries WHERE room = old.code;
            DELETE FROM records WHERE key = old.code;
        END""",
    ),
    # How many deletions may still have traces in the file.
    ("ALTER TABLE usage ADD COLUMN unscrubbed INTEGER NOT NULL DEFAULT 0",),
)


def version(database: sqlite3.Connection) -> int:
    """The database's schema version. Raises StoreError if it is newer than this program."""
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > len(MIGRATIONS):
        raise StoreError(
            f"The database was written by a newer Gustlab (schema {found}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade Gustlab, or choose another folder with --data."
        )
    return found


def migrate(database: sqlite3.Connection) -> None:
    """Bring the schema up to date, wholly or not at all."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for number in range(version(database), len(MIGRATIONS)):
            for statement in MIGRATIONS[number]:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {number + 1}")
