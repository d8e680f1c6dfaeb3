"""Storage and its leases, as a room uses them."""

import asyncio
import os
import shutil
import time

import pytest

from gustlab_server.store import (
    Checkpoint,
    OwnedElsewhereError,
    Standing,
    StoreError,
    StoreUnavailableError,
)

pytestmark = pytest.mark.anyio
redis_only = pytest.mark.parametrize("kind", [pytest.param("redis", marks=pytest.mark.cluster)])
START = Checkpoint(b"start", Standing())


class Room:
    """Hands each new document to its lease once, as a real room does."""

    def __init__(self, lease):
        self.document = None
        self.troubles = []
        self.lost = asyncio.Event()
        self.report_trouble, self.evict = self.troubles.append, self.lost.set
        lease.keep(self)

    async def checkpoint(self, *, last):
        document, self.document = self.document, None
        if isinstance(document, Exception):
            raise document
        return document and Checkpoint(document, Standing())

    def take_entries(self):
        return {}

    def may_wait(self):
        return False


async def test_a_kept_room_is_checkpointed_unasked(nodes, eventually):
    storage = await nodes.storage()
    Room(await storage.create_room("BCDFG", START)).document = b"later" * 10_000

    async def is_written():
        return await storage.read_room("BCDFG") == b"later" * 10_000

    await eventually(is_written)


async def test_closing_hands_every_room_over_with_its_latest_state(nodes):
    leaving, heir = await nodes.storage(), await nodes.storage()
    codes = [f"ROOM{number}" for number in range(40)]
    for code in codes:
        Room(await leaving.create_room(code, START)).document = code.encode()

    await nodes.close(leaving)

    assert [(await heir.claim_room(code))[1].decode() for code in codes] == codes


async def test_a_process_cannot_run_a_room_twice(nodes):
    storage = await nodes.storage()
    lease = await storage.create_room("BCDFG", START)
    with pytest.raises(OwnedElsewhereError):
        await storage.claim_room("BCDFG")

    assert await lease.release()

    assert not lease.held
    again, document = await storage.claim_room("BCDFG")
    assert (again.held, document) == (True, b"start")


async def test_a_room_that_cannot_be_saved_says_so_and_is_not_let_go(nodes):
    storage = await nodes.storage(max_bytes=2000)
    lease = await storage.create_room("BCDFG", START)
    room = Room(lease)
    room.document = os.urandom(2000)

    assert not await lease.release()
    assert lease.held
    room.document = b"smaller"
    assert await lease.release()

    assert "limit on stored data" in room.troubles[0]
    assert room.troubles[1:] == [None]
    assert await storage.read_room("BCDFG") == b"smaller"


async def test_a_fault_while_taking_a_snapshot_keeps_the_last_checkpoint(nodes):
    storage = await nodes.storage()
    lease = await storage.create_room("BCDFG", START)
    room = Room(lease)
    room.document = ZeroDivisionError()

    assert not await lease.save()

    assert "fault" in room.troubles[0]
    assert await storage.read_room("BCDFG") == b"start"


async def test_a_damaged_document_is_an_error_and_holds_no_lease(nodes):
    store, storage = await nodes.store(), await nodes.storage()
    await store.release("BCDFG", await store.create_room("BCDFG", b"not compressed", Standing()))

    for _ in range(2):
        with pytest.raises(StoreError, match="damaged"):
            await storage.claim_room("BCDFG")


async def test_equal_scenes_share_an_id(nodes):
    storage = await nodes.storage()
    first, same, other = [await storage.save_scene(scene) for scene in [b"a", b"a", b"b"]]

    assert first == same != other
    assert [await storage.load_scene(first), await storage.load_scene(other)] == [b"a", b"b"]


@redis_only
async def test_a_frozen_holder_stops_before_its_lease_ends_and_goes_on_if_nobody_took_it(
    nodes, redis_server, eventually
):
    storage = await nodes.storage(lease_seconds=2)
    lease = await storage.create_room("BCDFG", START)
    Room(lease).document = b"later"

    # Blocking the loop stops renewals, as a frozen process would.
    while redis_server.call("PTTL", "gustlab:lease:BCDFG") > 200:
        time.sleep(0.01)
    assert not lease.held
    time.sleep(0.3)

    await eventually(lambda: asyncio.sleep(0, lease.held))
    assert await lease.save()
    assert await storage.read_room("BCDFG") == b"later"


@redis_only
@pytest.mark.parametrize("forgets", [False, True])
async def test_without_redis_a_room_goes_on_and_is_written_afterwards(
    nodes, redis_server, eventually, forgets
):
    storage, other = await nodes.storage(lease_seconds=1.5), await nodes.storage(lease_seconds=1.5)
    lease = await storage.create_room("BCDFG", START)
    room = Room(lease)
    await lease.hand_in("before", b"1")

    redis_server.kill()
    room.document = b"meanwhile"
    await asyncio.sleep(2)
    assert (lease.held, "Redis" in storage.outage) == (True, True)
    for refused in [storage.create_room("HJKLM", START), lease.hand_in("refused", b"2")]:
        with pytest.raises(StoreUnavailableError):
            await refused
    if forgets:
        shutil.rmtree(redis_server.folder / "appendonlydir")
    redis_server.start()

    if not forgets:
        with pytest.raises(OwnedElsewhereError):
            await other.claim_room("BCDFG")
    await eventually(lambda: asyncio.sleep(0, storage.outage is None))
    await eventually(lease.release)
    again, document = await other.claim_room("BCDFG")
    assert (document, again.entries, room.lost.is_set()) == (b"meanwhile", {"before": b"1"}, False)


@redis_only
async def test_new_rooms_go_to_the_emptiest_live_node_and_a_free_room_to_one_node(nodes):
    busy, idle, starting = await nodes.store(), await nodes.store(), await nodes.store()
    await busy.offer(True)
    await idle.offer(True)
    await starting.renew({})
    await busy.renew(
        {code: await busy.create_room(code, b".", Standing()) for code in ["BBBBB", "CCCCC"]}
    )
    await idle.release("FFFFF", await idle.create_room("FFFFF", b".", Standing()))
    busy_address, idle_address = "127.0.0.1:1", "127.0.0.1:2"

    assert await idle.route("BBBBB") == busy_address
    assert await idle.route("ZZZZZ") is None
    assert {await busy.route("FFFFF") for _ in range(9)} == {idle_address}
    assert [await busy.route(None) for _ in range(7)].count(idle_address) == 4
    await idle.offer(False)
    assert {await busy.route(None), await busy.route("FFFFF")} == {busy_address}
