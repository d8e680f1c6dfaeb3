"""Records in SQLite and in Redis, and the desks of real servers on top of them."""

import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from gustlab_server.desk.desks import Desks
from gustlab_server.store import OwnedElsewhereError, Record, Standing, StoreError, StoreFullError
from tests.support.desk import Desk
from tests.support.homework import Pupil, set_homework
from tests.support.server import gustlab
from tests.support.waiting import eventually as wait_for


@pytest.mark.anyio
async def test_a_change_needs_the_present_card_and_space_is_counted(nodes):
    store, other = await nodes.store(max_bytes=400), await nodes.store(max_bytes=400)
    assert await store.add_record("a", Record("me", b"1", b"x" * 90), guest=True)
    assert not await other.add_record("a", Record("you", b"2"), guest=False)
    with pytest.raises(StoreFullError):
        await store.add_record("b", Record("you", b"2", b"x" * 90), guest=True)
    assert await store.add_record("b", Record("you", b"2", b"y" * 90), guest=False)
    assert await other.change_card("a", b"1", b"3" * 50)
    assert not await store.change_card("a", b"1", b"4")
    assert not await store.delete_record("a", b"1")
    assert await store.read_cards(["c", "b", "a"]) == {"a": b"3" * 50, "b": b"2"}
    assert (await store.list_cards("you"), await store.read_content("b")) == ([b"2"], b"y" * 90)

    assert await store.delete_record("a", b"3" * 50)
    assert await store.delete_record("b", b"2")
    assert (await store.list_cards("you"), await store.read_content("b")) == ([], None)
    assert await store.add_record("c", Record("me", b"1", b"x" * 99), guest=True)


@pytest.mark.anyio
async def test_a_room_and_its_record_go_together(nodes, eventually):
    """Or else a desk would own the next room that gets the same code."""
    store, record = await nodes.store(room_days=1e-7), Record("me", b"card", of_room=True)
    assert not await store.add_record("BBBBB", record, guest=False)
    for code in ("BBBBB", "CCCCC"):
        epoch = await store.create_room(code, b"room", Standing(untouched=True))
        assert await store.add_record(code, record, guest=False)
        with pytest.raises(OwnedElsewhereError):
            await store.delete_record(code, b"card")
        await store.release(code, epoch)
    await store.keep_room("CCCCC")

    async def has_expired():
        await store.sweep()
        return not await store.has_room("BBBBB")

    await eventually(has_expired)
    assert await store.read_cards(["BBBBB", "CCCCC"]) == {"CCCCC": b"card"}
    assert await store.delete_record("CCCCC", b"card")
    assert not await store.has_room("CCCCC")


@pytest.mark.anyio
async def test_records_go_with_the_record_that_owns_them_and_give_their_space_back(nodes):
    store, work = await nodes.store(max_bytes=400), Record("task", b"1" * 90, of_owner=True)
    assert not await store.add_record("work", work, guest=False)
    assert await store.add_record("task", Record("me", b"t"), guest=False)
    assert await store.add_record("work", work, guest=False)
    assert await store.change_card("work", work.card, b"2" * 199, limited=True)
    with pytest.raises(StoreFullError):
        await store.change_card("work", b"2" * 199, b"3" * 200, limited=True)
    assert await store.delete_record("task", b"t")
    assert (await store.read_cards(["work"]), await store.list_cards("task")) == ({}, [])
    assert await store.add_record("next", Record("me", b"n" * 200), guest=False)


@pytest.mark.anyio
async def test_what_is_deleted_leaves_the_files_also_after_a_restart(
    kind, backend, nodes, tmp_path, eventually
):
    store = await nodes.store()
    for key in ("gone", "kept"):
        await store.add_record(key, Record("me", f"<{key} name>".encode()), guest=False)
    if kind == "sqlite":  # a stale copy, such as SQLite leaves now and then when it moves a row
        with closing(sqlite3.connect(backend)) as db:
            db.executescript(
                "PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT * FROM records; DROP TABLE t"
            )

    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())

    await store.delete_record("gone", b"<gone name>")
    await nodes.close(store)
    assert b"<gone name>" in on_disk()
    store = await nodes.store()

    async def is_scrubbed():
        await store.scrub()
        return b"<gone name>" not in on_disk()

    await eventually(is_scrubbed, ignoring=FileNotFoundError)
    assert await store.list_cards("me") == [b"<kept name>"]


@pytest.mark.anyio
@pytest.mark.parametrize("kind", ["sqlite"])
async def test_a_rewrite_waits_for_a_lull_and_for_space(backend, nodes, tmp_path, monkeypatch):
    clock, disk = SimpleNamespace(time=time.time, monotonic=lambda: now), SimpleNamespace(free=0)
    now = 0
    for module in ("database", "sqlite"):
        monkeypatch.setattr(f"gustlab_server.store.{module}.time", clock)
    monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
    store = await nodes.store()
    epoch = await store.create_room("ROOM", bytes(5_000_000), Standing())  # so a lull is 10 s
    await store.add_record("gone", Record("me", b"<gone name>"), guest=False)
    await store.delete_record("gone", b"<gone name>")

    async def is_rewritten():
        await store.scrub()
        with closing(sqlite3.connect(backend)) as db:
            return db.execute("SELECT unscrubbed FROM usage").fetchone() == (0,)

    for now in (8, 16, 24):
        assert not await is_rewritten()
        assert not any(b"<gone name>" in file.read_bytes() for file in tmp_path.glob("*.db-wal"))
        await store.append("ROOM", epoch, {"answer": b"%d" % now}, Standing())
    now += 11
    with pytest.raises(StoreError, match="may hold traces"):
        await store.scrub()
    disk.free = 11_000_000
    assert not await is_rewritten()
    now += 11
    await store.checkpoint("ROOM", epoch, bytes(5_000_000), Standing())  # a room left running
    assert await is_rewritten()


@pytest.mark.anyio
async def test_only_a_desk_that_stays_empty_and_unused_expires(nodes, monkeypatch):
    store, now = await nodes.store(), time.time()
    desks = Desks(store, None, store.limits)
    monkeypatch.setattr("gustlab_server.desk.desks.time", SimpleNamespace(time=lambda: now))
    empty, visited, filled = [await desks.make(teacher=False) for _ in range(3)]
    await desks.local()
    await desks.sweep()
    await desks.add_scene(await desks.open(filled), b"{}", guest=False)
    now += 29 * 86_400
    await desks.sweep()
    assert len(await desks.all()) == 4
    await desks.open(visited)
    now += 2 * 86_400
    await desks.sweep()
    assert {desk.id for desk in await desks.all()} == {visited[:10], filled[:10], "thislaptop"}
    assert await desks.open(empty) is None


def test_what_one_node_acknowledged_outlives_it_and_binds_the_other(
    kind, backend, tmp_path, start_server
):
    env = {"GUSTLAB_STORE": backend.url} if kind == "redis" else {"GUSTLAB_DATA": str(tmp_path)}
    first, second = (start_server(data=tmp_path, env=env) for _ in range(2))
    desk = Desk(first)
    leaked = Desk(second, desk.key)
    taken, dropped, erased = (leaked.start_room(preset="pendulum") for _ in range(3))
    thief, pupil = leaked.join(taken["code"]), second.join(dropped["code"], "phone")
    stolen = thief.state["host_key"]["host_key"]
    thief.do("rules", locked=True)

    kept, gone = desk.save({"title": "Kept"}), desk.save({"title": "Gone"})
    imported = desk.do("/things", **leaked.get(f"/things/{taken['code']}") | {"id": None})["thing"]
    desk.do(f"/things/{kept}", name="Renamed")
    for thing in (gone, dropped["code"], erased["code"]):
        desk.do(f"/things/{thing}", deleted=True)
    desk.do(f"/things/{gone}/erase")
    wait_for(lambda: desk.request("POST", f"/api/desk/things/{erased['code']}/erase").is_success)
    homework = set_homework(desk)
    ana = Pupil(first, homework, "Ana")
    ana.write(4, "It swings.")
    ana.edit_table("add_rows", rows=[{"values": {"L": 1, "T": 2}}])
    desk.do(f"/assignments/{homework}/pupils/{ana.id}", comments={"4": "Say more."})
    work = ana.work()
    before = desk.things()
    desk.replace_link()
    first.kill()

    desk.server = second
    assert desk.things() == before
    assert before.keys() == {taken["code"], dropped["code"], kept, imported["id"], homework}
    assert Pupil(second, homework, "Ana", code=ana.code).work() == work
    assert (work["steps"][4]["answer"]["text"], len(work["table"]["rows"])) == ("It swings.", 1)
    assert second.http.get(f"/api/scenes/{kept}").json()["title"] == "Renamed"
    assert desk.join(imported["id"]).state["room"]["locked"]
    assert leaked.refused("/keys") == "no_such_desk"
    thief.closed()
    for shown in ({"host_key": stolen}, {"host_key": taken["host_key"]}, {"desk": leaked.key}):
        assert not second.join(taken["code"], seat=thief.seat, **shown).state["you"]["host"]
    assert desk.join(taken["code"]).state["you"]["host"]

    pupil.closed()
    for code in (dropped["code"], erased["code"]):
        assert second.connect(code).hello().closed() == 4004
        assert second.http.get(f"/r/{code}").status_code == 404
    desk.do(f"/things/{dropped['code']}", deleted=False)
    assert second.join(dropped["code"], "phone", seat=pupil.seat).id == pupil.id
    given_back = gustlab("desk", kept, **env).stdout.split("#desk=")[1].split()[0]
    assert Desk(second, given_back).things() == desk.things()
