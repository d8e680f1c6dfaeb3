"""Opening a store: wrong settings, foreign files, and disks that cannot be written."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from gustlab_server.store import (
    Checkpoint,
    Standing,
    Storage,
    StoreError,
    StoreLimits,
    StoreUnavailableError,
    open_storage,
    schema,
)
from gustlab_server.store.database import Database
from gustlab_server.store.sqlite import SqliteStore
from tests.support.ports import free_port
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.anyio
LIMITS = StoreLimits(room_days=30, max_bytes=10**8)


async def open_at(folder, url=None, **options):
    options = {"host": "127.0.0.1", "port": 8000} | options
    return await open_storage(url, data_dir=folder, limits=LIMITS, **options)


@contextmanager
def without_privileges():
    """File permissions do not bind root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


async def test_the_database_is_private_and_any_folder_name_will_do(tmp_path):
    folder = tmp_path / "Zoë's #1 data?" / "100%"
    first, second = await open_at(folder), await open_at(folder)
    await first.create_room("BCDFG", Checkpoint(b"held", Standing()))

    with pytest.raises(StoreError, match="another server process"):
        await second.claim_room("BCDFG")
    await first.close()
    await second.close()
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.glob("*.db")] == [
        ("gustlab.db", 0o600)
    ]


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "gustlab.db"
    file.write_bytes(b"my thesis " * 100)

    with pytest.raises(StoreError, match=r"gustlab\.db is damaged"):
        await open_at(tmp_path)
    assert file.read_bytes() == b"my thesis " * 100


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/data"])
async def test_a_file_is_refused_as_the_data_folder(tmp_path, folder):
    (tmp_path / "notes.txt").touch()

    with pytest.raises(StoreError, match="expects a folder"):
        await open_at(tmp_path / folder)


async def test_a_database_locked_by_another_program_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr("gustlab_server.store.database.BUSY_SECONDS", 0)
    storage = await open_at(tmp_path)
    await storage.save_scene(b"before")

    with closing(sqlite3.connect(tmp_path / "gustlab.db", timeout=PATIENCE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreUnavailableError, match="Another program has locked"):
            await storage.save_scene(b"meanwhile")
    assert await storage.load_scene(await storage.save_scene(b"after")) == b"after"
    await storage.close()


async def test_a_database_from_a_newer_version_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "gustlab.db"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()

    with pytest.raises(StoreError, match="newer Gustlab"):
        await open_at(tmp_path)
    assert file.read_bytes() == before


def test_a_migration_that_fails_changes_nothing(monkeypatch):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        schema.migrate(database)
        released = schema.MIGRATIONS
        monkeypatch.setattr(schema, "MIGRATIONS", (*released, ("DROP TABLE scenes", "NONSENSE")))

        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(database)

        assert schema.version(database) == len(released)
        assert database.execute("SELECT count(*) FROM scenes").fetchone() == (0,)


async def test_on_a_full_disk_rooms_start_anyway_and_are_written_once_there_is_space(tmp_path):
    database = Database(tmp_path / "gustlab.db")
    await database.open()
    storage = Storage(SqliteStore(database, LIMITS))
    document = os.urandom(50_000)
    await database.read(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())

    lease = await storage.create_room("BCDFG", Checkpoint(document, Standing()))
    with pytest.raises(StoreUnavailableError, match="disk is full, so"):
        await storage.save_scene(document)
    assert (lease.held, await lease.save()) == (True, False)
    assert "disk is full" in lease.trouble

    await database.read(lambda db: db.execute("PRAGMA max_page_count = 9999").fetchall())
    assert (await lease.save(), lease.trouble) == (True, None)
    assert await storage.read_room("BCDFG") == document
    await storage.close()


@pytest.mark.parametrize("is_new", [True, False])
async def test_a_folder_that_cannot_be_written_is_refused(is_new):
    # Unlike tmp_path, this folder can be reached by another user.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if not is_new:
            await (await open_at(folder)).close()
        for path in [folder, *folder.iterdir()]:
            path.chmod(0o555)

        with without_privileges(), pytest.raises(StoreError, match=f"read-only.* {name}"):
            await open_at(folder)


async def test_writes_reach_the_disk_itself_on_macos(tmp_path):
    database = Database(tmp_path / "gustlab.db")
    await database.open()
    assert await database.read(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,)
    await database.close()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[: len(whole) // 2], "is damaged"),
        (lambda whole: whole[:8192] + b"\xff" * (len(whole) - 8192), "is damaged"),
    ],
    ids=["emptied", "cut short", "overwritten"],
)
async def test_a_spoilt_database_is_named_and_left_alone(tmp_path, spoil, complaint):
    storage, file = await open_at(tmp_path), tmp_path / "gustlab.db"
    await storage.save_scene(os.urandom(50_000))
    await storage.close()
    file.write_bytes(spoilt := spoil(file.read_bytes()))

    with pytest.raises(StoreError, match=rf"gustlab\.db {complaint}"):
        await open_at(tmp_path)
    assert file.read_bytes() == spoilt


async def test_damage_while_running_is_not_called_a_full_disk(tmp_path):
    storage = await open_at(tmp_path)
    with closing(sqlite3.connect(tmp_path / "gustlab.db", timeout=PATIENCE)) as other:
        other.execute("DROP TABLE scenes")

    with pytest.raises(StoreUnavailableError, match="database is damaged"):
        await storage.save_scene(b"scene")
    await storage.close()


async def test_a_second_server_on_one_folder_is_warned(tmp_path, caplog):
    await (await open_at(tmp_path)).close()
    first = await open_at(tmp_path)
    assert "Another Gustlab" not in caplog.text
    await (await open_at(tmp_path)).close()
    assert f"Another Gustlab is already using {tmp_path}" in caplog.text
    await first.close()


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("postgres://:hunter2@127.0.0.1", "starts with redis://"),
        ("redis://:hunter2@127.0.0.1:port", "expects redis://"),
        ("redis://:hunter2#x@127.0.0.1:{port}", "expects redis://"),
        ("redis://:hunter2@127.0.0.1:{port}/first", "expects redis://"),
        ("redis://:hunter2@127.0.0.1:{port}?colour=red", "expects redis://"),
        ("redis://:hunter2@127.0.0.1:{port}", "Cannot use Redis at 127.0.0.1:"),
    ],
)
async def test_a_bad_store_url_is_explained_without_its_password(tmp_path, url, complaint):
    with pytest.raises(StoreError, match=complaint) as refusal:
        await open_at(tmp_path, url.format(port=free_port()))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.cluster
async def test_redis_refuses_a_wrong_password_and_data_from_a_newer_version(tmp_path, redis_server):
    with pytest.raises(StoreError, match="refused the password"):
        await open_at(tmp_path, redis_server.url.replace(redis_server.password, "wrong"))
    redis_server.call("SET", "gustlab:schema", 99)
    with pytest.raises(StoreError, match="newer Gustlab"):
        await open_at(tmp_path, redis_server.url)


@pytest.mark.cluster
@pytest.mark.parametrize(
    ("options", "address"),
    [({"host": "0.0.0.0"}, "127.0.0.1:8000"), ({"node_address": "127.0.0.9:81"}, "127.0.0.9:81")],
)
async def test_a_node_tells_the_proxy_a_numeric_address(tmp_path, redis_server, options, address):
    storage = await open_at(tmp_path, redis_server.url, **options)
    await storage.create_room("BCDFG", Checkpoint(b"room", Standing()))

    assert await storage.route("BCDFG") == address
    await storage.close()


@pytest.mark.cluster
async def test_a_redis_that_would_forget_is_warned_of(tmp_path, redis_server, caplog):
    await (await open_at(tmp_path, redis_server.url)).close()
    assert "appendonly" not in caplog.text
    redis_server.call("CONFIG", "SET", "appendonly", "no")
    await (await open_at(tmp_path, redis_server.url)).close()
    assert "appendonly" in caplog.text
