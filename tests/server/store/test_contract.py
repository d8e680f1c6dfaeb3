"""What every store promises. Each test runs against SQLite and against Redis."""

import asyncio

import pytest

from gustlab_server.store import CodeTakenError, OwnedElsewhereError, Standing, StoreFullError

pytestmark = pytest.mark.anyio

A_MILLISECOND = 1 / 86_400_000  # in days
WORK, UNTOUCHED = Standing(), Standing(untouched=True)
COPY, SPARE = Standing(guest=True), Standing(guest=True, untouched=True)


async def leave(store, code, size, standing):
    await store.release(code, await store.create_room(code, bytes(size), standing))


async def let_time_pass(store):
    for _ in range(2):
        await asyncio.sleep(0.01)
        await store.sweep()


async def test_a_released_room_returns_byte_for_byte_with_a_higher_epoch(nodes):
    first, second = await nodes.store(), await nodes.store()
    document = bytes(range(256)) * 4000
    epoch = await first.create_room("BCDFG", b"start", WORK)
    assert await first.checkpoint("BCDFG", epoch, document, WORK)
    await first.release("BCDFG", epoch)

    claim = await second.claim_room("BCDFG")

    assert claim.document == document
    assert claim.epoch > epoch


@pytest.mark.parametrize("key", ["BCDFG", "", "*", "' OR 1=1 --", "BCDF\0", "é" * 999, "XXXXX:1"])
async def test_what_was_never_stored_is_not_found(nodes, key):
    store = await nodes.store()
    await store.create_room("XXXXX", b"room", WORK)
    await store.save_scene("scene", b"scene", guest=False)

    assert not await store.has_room(key)
    assert await store.claim_room(key) is None
    assert await store.read_room(key) is None
    assert await store.load_scene(key) is None


async def test_a_code_is_given_out_once(nodes):
    first, second = await nodes.store(), await nodes.store()
    await first.release("BCDFG", await first.create_room("BCDFG", b"first", WORK))

    with pytest.raises(CodeTakenError):
        await second.create_room("BCDFG", b"second", WORK)
    assert await second.read_room("BCDFG") == b"first"


async def test_others_can_read_a_held_room_but_not_claim_write_or_free_it(nodes):
    holder, other = await nodes.store(), await nodes.store()
    epoch = await holder.create_room("BCDFG", b"held", WORK)

    await other.release("BCDFG", epoch)
    assert not await other.checkpoint("BCDFG", epoch, b"intruder", WORK)
    assert not await other.append("BCDFG", epoch, {"key": b"intruder"}, WORK)
    assert await other.renew({"BCDFG": epoch}) == ({"BCDFG"}, set())
    with pytest.raises(OwnedElsewhereError):
        await other.claim_room("BCDFG")
    assert await other.read_room("BCDFG") == b"held"
    assert await holder.renew({"BCDFG": epoch}) == (set(), set())


async def test_one_of_many_simultaneous_claims_wins(nodes):
    stores = [await nodes.store() for _ in range(6)]
    await stores[0].release("BCDFG", await stores[0].create_room("BCDFG", b"free", WORK))

    claims = [store.claim_room("BCDFG") for store in stores]
    outcomes = await asyncio.gather(*claims, return_exceptions=True)

    assert [type(outcome) for outcome in outcomes].count(OwnedElsewhereError) == 5
    assert [outcome.document for outcome in outcomes if isinstance(outcome, tuple)] == [b"free"]


async def test_an_old_epoch_is_refused_even_from_the_present_holder(nodes):
    store = await nodes.store()
    old = await store.create_room("BCDFG", b"start", WORK)
    new = (await store.claim_room("BCDFG")).epoch

    await store.release("BCDFG", old)
    assert not await store.checkpoint("BCDFG", old, b"late", WORK)
    assert await store.renew({"BCDFG": old}) == ({"BCDFG"}, set())
    assert await store.read_room("BCDFG") == b"start"
    assert await store.checkpoint("BCDFG", new, b"present", WORK)


async def test_the_room_of_a_holder_that_died_can_be_claimed(nodes, eventually):
    dying, heir = await nodes.store(lease_seconds=0.2), await nodes.store()
    epoch = await dying.create_room("BCDFG", b"last words", WORK)
    await nodes.close(dying)

    claim = await eventually(lambda: heir.claim_room("BCDFG"), ignoring=OwnedElsewhereError)

    assert claim == (epoch + 1, b"last words", {})


async def test_entries_return_with_their_room_and_a_later_one_replaces_its_namesake(nodes):
    store = await nodes.store()
    epoch = await store.create_room("BCDFG", b"room", WORK)
    assert await store.append("BCDFG", epoch, {"a": b"first", "é": b"\0"}, WORK)
    assert await store.append("BCDFG", epoch, {"a": b"second"}, WORK)
    await store.create_room("HJKLM", b"other", WORK)

    assert (await store.claim_room("BCDFG")).entries == {"a": b"second", "é": b"\0"}
    assert (await store.claim_room("HJKLM")).entries == {}


async def test_only_untouched_rooms_that_nobody_holds_expire(nodes):
    lasting, brief = await nodes.store(), await nodes.store(room_days=A_MILLISECOND)
    await brief.create_room("RUNNG", b"running", UNTOUCHED)
    await brief.save_scene("scene", b"for ever", guest=True)
    for code, standing in {
        "EMPTY": UNTOUCHED,
        "SPARE": SPARE,
        "BUILT": WORK,
        "OWNED": COPY,
    }.items():
        await leave(brief, code, 1, standing)
    later, asked = [await brief.create_room(code, b".", UNTOUCHED) for code in ["LATER", "ASKED"]]
    await brief.checkpoint("LATER", later, b"built", WORK)
    await brief.append("ASKED", asked, {"answer": b"4"}, UNTOUCHED)
    await brief.checkpoint("ASKED", asked, b"stale", UNTOUCHED)
    await brief.release("LATER", later)
    await brief.release("ASKED", asked)

    await let_time_pass(lasting)
    assert await lasting.has_room("EMPTY")
    await let_time_pass(brief)
    codes = ["RUNNG", "EMPTY", "SPARE", "BUILT", "OWNED", "LATER", "ASKED"]
    assert [code for code in codes if not await lasting.has_room(code)] == ["EMPTY", "SPARE"]
    assert await brief.load_scene("scene") == b"for ever"


async def test_expired_rooms_give_back_their_space_and_their_code(nodes):
    store = await nodes.store(room_days=A_MILLISECOND, max_bytes=1000)
    for code in ["BCDFG", "BCDFG", "HJKLM"]:
        await leave(store, code, 300, UNTOUCHED)
        await let_time_pass(store)

    assert await store.read_room("BCDFG") is None


async def test_spare_rooms_give_way_oldest_first_and_one_in_use_keeps_its_code(nodes):
    store = await nodes.store(max_bytes=1000)
    await store.sweep()  # which starts its clock
    await leave(store, "OLDER", 50, SPARE)
    await asyncio.sleep(0.01)
    await leave(store, "NEWER", 50, SPARE)
    await leave(store, "BUILT", 50, COPY)
    await asyncio.sleep(0.01)
    in_use = await store.create_room("INUSE", bytes(100), SPARE)

    await store.create_room("BCDFG", bytes(200), WORK)
    assert (await store.has_room("OLDER"), await store.has_room("NEWER")) == (False, True)
    await store.create_room("HJKLM", bytes(150), WORK)
    assert (await store.has_room("INUSE"), await store.read_room("INUSE")) == (True, None)
    assert await store.renew({"INUSE": in_use}) == (set(), set())
    assert await store.read_room("BUILT") == bytes(50)
    await store.release("INUSE", in_use)
    assert not await store.has_room("INUSE")


async def test_guests_leave_half_of_the_space_to_teachers(nodes):
    store = await nodes.store(max_bytes=1000)
    await store.save_scene("guest", bytes(250), guest=True)
    await leave(store, "BUILT", 250, COPY)

    with pytest.raises(StoreFullError):
        await store.save_scene("more", bytes(1), guest=True)
    with pytest.raises(StoreFullError):
        await store.create_room("OTHER", bytes(1), COPY)
    await store.save_scene("teacher", bytes(250), guest=False)
    await store.create_room("BCDFG", bytes(150), WORK)


async def test_a_full_store_refuses_new_rooms_before_it_stops_running_ones(nodes):
    store = await nodes.store(max_bytes=1000)
    epoch = await store.create_room("BCDFG", bytes(400), WORK)

    with pytest.raises(StoreFullError, match="GUSTLAB_MAX_STORED_MB"):
        await store.create_room("HJKLM", bytes(1), WORK)
    assert not await store.has_room("HJKLM")
    assert await store.checkpoint("BCDFG", epoch, bytes(500), WORK)
    with pytest.raises(StoreFullError):
        await store.checkpoint("BCDFG", epoch, bytes(501), WORK)
    assert await store.read_room("BCDFG") == bytes(500)
    assert await store.checkpoint("BCDFG", epoch, bytes(100), WORK)
    await store.create_room("HJKLM", bytes(300), WORK)


async def test_scenes_never_change_and_cannot_crowd_out_rooms(nodes):
    store = await nodes.store(max_bytes=1000)
    await store.save_scene("first", bytes(500), guest=False)
    await store.save_scene("first", b"something else", guest=False)

    with pytest.raises(StoreFullError):
        await store.save_scene("second", bytes(1), guest=False)
    await store.create_room("BCDFG", bytes(400), WORK)
    assert await store.load_scene("first") == bytes(500)
    assert await store.load_scene("second") is None
