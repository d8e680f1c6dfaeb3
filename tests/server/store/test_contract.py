"""What every store promises. Each test runs against SQLite and against Redis."""

import asyncio

import pytest

from gustlab_server.store import CodeTakenError, OwnedElsewhereError, StoreFullError

pytestmark = pytest.mark.anyio

A_MILLISECOND = 1 / 86_400_000  # in days


async def test_a_released_room_returns_byte_for_byte_with_a_higher_epoch(nodes):
    first, second = await nodes.store(), await nodes.store()
    document = bytes(range(256)) * 4000
    epoch = await first.create_room("BCDFG", b"start")
    assert await first.checkpoint("BCDFG", epoch, document)
    await first.release("BCDFG", epoch)

    claim = await second.claim_room("BCDFG")

    assert claim.document == document
    assert claim.epoch > epoch


@pytest.mark.parametrize("key", ["BCDFG", "", "*", "' OR 1=1 --", "BCDF\0", "é" * 999, "XXXXX:1"])
async def test_what_was_never_stored_is_not_found(nodes, key):
    store = await nodes.store()
    await store.create_room("XXXXX", b"room")
    await store.save_scene("scene", b"scene")

    assert not await store.has_room(key)
    assert await store.claim_room(key) is None
    assert await store.read_room(key) is None
    assert await store.load_scene(key) is None


async def test_a_code_is_given_out_once(nodes):
    first, second = await nodes.store(), await nodes.store()
    await first.release("BCDFG", await first.create_room("BCDFG", b"first"))

    with pytest.raises(CodeTakenError):
        await second.create_room("BCDFG", b"second")
    assert await second.read_room("BCDFG") == b"first"


async def test_others_can_read_a_held_room_but_not_claim_write_or_free_it(nodes):
    holder, other = await nodes.store(), await nodes.store()
    epoch = await holder.create_room("BCDFG", b"held")

    await other.release("BCDFG", epoch)
    assert not await other.checkpoint("BCDFG", epoch, b"intruder")
    assert await other.renew({"BCDFG": epoch}) == {"BCDFG"}
    with pytest.raises(OwnedElsewhereError):
        await other.claim_room("BCDFG")
    assert await other.read_room("BCDFG") == b"held"
    assert await holder.renew({"BCDFG": epoch}) == set()


async def test_one_of_many_simultaneous_claims_wins(nodes):
    stores = [await nodes.store() for _ in range(6)]
    await stores[0].release("BCDFG", await stores[0].create_room("BCDFG", b"free"))

    claims = [store.claim_room("BCDFG") for store in stores]
    outcomes = await asyncio.gather(*claims, return_exceptions=True)

    assert [type(outcome) for outcome in outcomes].count(OwnedElsewhereError) == 5
    assert [outcome.document for outcome in outcomes if isinstance(outcome, tuple)] == [b"free"]


async def test_an_old_epoch_is_refused_even_from_the_present_holder(nodes):
    store = await nodes.store()
    old = await store.create_room("BCDFG", b"start")
    new, _ = await store.claim_room("BCDFG")

    await store.release("BCDFG", old)
    assert not await store.checkpoint("BCDFG", old, b"late")
    assert await store.renew({"BCDFG": old}) == {"BCDFG"}
    assert await store.read_room("BCDFG") == b"start"
    assert await store.checkpoint("BCDFG", new, b"present")


async def test_the_room_of_a_holder_that_died_can_be_claimed(nodes, eventually):
    dying, heir = await nodes.store(lease_seconds=0.2), await nodes.store()
    epoch = await dying.create_room("BCDFG", b"last words")
    await nodes.close(dying)

    claim = await eventually(lambda: heir.claim_room("BCDFG"), ignoring=OwnedElsewhereError)

    assert claim == (epoch + 1, b"last words")


async def test_unused_rooms_expire_but_running_rooms_and_scenes_do_not(nodes):
    lasting, brief = await nodes.store(), await nodes.store(room_days=A_MILLISECOND)
    await brief.create_room("RUNNG", b"running")
    await brief.save_scene("scene", b"for ever")
    await brief.release("EMPTY", await brief.create_room("EMPTY", b"empty"))
    await asyncio.sleep(0.01)

    await lasting.sweep()
    assert await lasting.has_room("EMPTY")
    assert not await brief.has_room("EMPTY")
    assert await brief.claim_room("EMPTY") is None
    await brief.sweep()
    assert not await lasting.has_room("EMPTY")
    assert await brief.read_room("RUNNG") == b"running"
    assert await brief.load_scene("scene") == b"for ever"


async def test_expired_rooms_give_back_their_space_and_their_code(nodes):
    store = await nodes.store(room_days=A_MILLISECOND, max_bytes=1000)
    for code in ["BCDFG", "BCDFG", "HJKLM", "NPQRS"]:
        if code != "BCDFG":
            await store.sweep()
        await store.release(code, await store.create_room(code, bytes(300)))
        await asyncio.sleep(0.01)

    assert await store.read_room("BCDFG") is None


async def test_a_full_store_refuses_new_rooms_before_it_stops_running_ones(nodes):
    store = await nodes.store(max_bytes=1000)
    epoch = await store.create_room("BCDFG", bytes(400))

    with pytest.raises(StoreFullError, match="GUSTLAB_MAX_STORED_MB"):
        await store.create_room("HJKLM", bytes(1))
    assert not await store.has_room("HJKLM")
    assert await store.checkpoint("BCDFG", epoch, bytes(500))
    with pytest.raises(StoreFullError):
        await store.checkpoint("BCDFG", epoch, bytes(501))
    assert await store.read_room("BCDFG") == bytes(500)
    assert await store.checkpoint("BCDFG", epoch, bytes(100))
    await store.create_room("HJKLM", bytes(300))


async def test_scenes_never_change_and_cannot_crowd_out_rooms(nodes):
    store = await nodes.store(max_bytes=1000)
    await store.save_scene("first", bytes(500))
    await store.save_scene("first", b"something else")

    with pytest.raises(StoreFullError):
        await store.save_scene("second", bytes(1))
    await store.create_room("BCDFG", bytes(400))
    assert await store.load_scene("first") == bytes(500)
    assert await store.load_scene("second") is None
