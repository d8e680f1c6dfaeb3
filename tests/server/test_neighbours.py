"""No room takes another's time, memory or space in the store."""

import itertools
import signal
import time

import pytest

from tests.server.lab.bench import scene_named
from tests.support.scenes import gas
from tests.support.server import as_host_of, patched
from tests.support.waiting import eventually

ENDLESS_STEPS = """
import threading
from gustlab import World
step = World._step
def endless_step(world, *args):
    if "endless" in world:
        threading.Event().wait()
    step(world, *args)
World._step = endless_step
"""
# The kernel really runs, and can be broken off, but it would take hours.
SUDDENLY_SLOW = """
from gustlab import World
step = World._step
def slow_step(world, steps, *more):
    step(world, 10**12 if "endless" in world and world.tick > 20 else steps, *more)
World._step = slow_step
"""
# Full collections are rare in a server, so what needs one is as good as never freed.
COUNTED_WORLDS = """
import gc, pathlib, signal
from gustlab import World
gc.disable()
def count(*_):
    found = sum(type(thing) is World for thing in gc.get_objects())
    pathlib.Path({file!r}).write_text(str(found))
signal.signal(signal.SIGUSR1, count)
"""


def test_a_small_world_that_turns_slow_by_itself_gives_the_event_loop_back(start_server, space):
    server = start_server(command=patched(SUDDENLY_SLOW))
    host = server.host(server.create_room(scene=space))
    other = server.host(server.create_room(scene=space | {"paused": True}))
    other.do("spawn", shape="disc", id="endless", velocity=[0, 1])
    other.do("pause", paused=False)
    other.frame(lambda frame: frame["tick"] > 20)

    tick = host.frame()["tick"]
    host.frame(lambda frame: frame["tick"] > tick + 30)
    other.do("pause")


@pytest.mark.parametrize(
    ("count", "kind", "fields"),
    [
        (33, "pause", {"paused": False}),  # more than the threads that Python gives a pool
        (3, "step", {}),
    ],
)
def test_a_class_does_not_wait_for_steps_that_never_end(start_server, space, count, kind, fields):
    server = start_server(command=patched(ENDLESS_STEPS))
    room = server.create_room(scene=space | {"paused": True})
    host = server.host(room)
    copies = [server.join(room["code"], "phone").do("copy") for _ in range(count)]
    classes = [server.create_room(scene=space | {"paused": True}) for _ in range(3)]
    stuck = list(map(server.host, copies + classes))
    for other in stuck:
        other.do("spawn", shape="disc", id="endless")
    for other in stuck:
        other.send(kind, **fields)

    host.frame()
    host.do("step", steps=5)
    assert server.scene(room["code"])["title"] == "Space"
    host.do("pause", paused=False)
    host.frame(lambda frame: frame["tick"] > 30)
    server.host(server.join(room["code"], "phone").do("copy")).frame()


def test_a_room_in_an_endless_step_says_so_and_still_takes_answers(start_server, space):
    server = start_server(command=patched(ENDLESS_STEPS))
    room = server.create_room(scene=space)
    host, pupil = server.host(room), server.join(room["code"], "phone")
    host.do("ask", text="How long?")
    host.do("spawn", shape="disc", id="endless")

    host.until(lambda: host.state["room"]["slow"] == 0)
    pupil.do("answer", question=1, value=9)
    host.until(lambda: host.state["question"]["question"]["answered"] == 1)


def test_a_closed_room_is_freed_at_once(start_server, tmp_path):
    file = tmp_path / "worlds"
    server = start_server(
        "--idle-seconds", 0.1, command=patched(COUNTED_WORLDS.format(file=str(file)))
    )

    def worlds():
        file.unlink(missing_ok=True)
        server.process.send_signal(signal.SIGUSR1)
        return int(eventually(lambda: file.exists() and file.read_text()))

    before = worlds()
    room = server.create_room(preset="pendulum")
    pupil = server.join(room["code"], "phone")
    for host in [server.host(room), server.host(pupil.do("copy"))]:
        host.do("subscribe", contacts=True, collisions=True)
        host.do("edit", edits=[{"op": "update_body", "id": "bob", "fields": {"mass": 2}}])
        host.do("readout", bodies=["bob"], system=True)
        host.do("step", steps=10)
        host.do("series", channels=[{"body": "bob", "quantity": "vx"}])
        host.do("grab", body="bob", point=[8, 5])
        host.do("seek", tick=3)
        host.do("ask", text="How long?")
        host.do("set_right_answer", question=1, value=1)
        assert host.refused("edit", edits=[{"op": "remove_body", "id": "none"}]) == "not_found"
    assert worlds() > before
    server.close_clients()

    eventually(lambda: worlds() == before, "the worlds to be freed")


def test_abandoned_copies_give_way_to_classes(start_server):
    """Of the classes' 80 KB, these rooms need 70, and the copies would take up to 50."""
    server = start_server("--max-stored-mb", 0.2)
    room = server.create_room(scene=gas(200) | {"paused": True})
    pupils = [server.join(room["code"], "phone") for _ in range(3)]
    built = pupils[0].do("copy")
    server.host(built).do("spawn", shape="disc", id="mine")
    for pupil in pupils * 6:
        assert len(server.host(pupil.do("copy")).bodies) == 200

    assert server.restart().host(room).state["room"]["storage_error"] is None
    for _ in range(20):
        assert server.create_room(scene=scene_named("plain-pendulum"))["storage_error"] is None
    assert "mine" in server.host(built).bodies


def test_uploads_without_the_passphrase_leave_space_for_teachers(start_server):
    server = start_server("--max-stored-mb", 0.1, "--passphrase", "secret")
    room = server.create_room(preset="empty", passphrase="secret")

    seeds = itertools.count()

    def save(count=20, headers=None, **fields):
        body = {"scene": gas(count, next(seeds)), **fields}
        return server.http.post("/api/scenes", json=body, headers=headers).status_code

    for count in (20, 1):
        assert 507 in (save(count) for _ in range(200))
    assert save(passphrase="wrong") == 403
    assert (save(), save(passphrase="secret"), save(headers=as_host_of(room))) == (507, 201, 201)


def test_a_copy_whose_turn_comes_late_shows_the_way_there(start_server, space):
    space["bodies"][0]["velocity"] = [6, 0]
    server = start_server()
    copy = server.host(server.join(server.create_room(scene=space)["code"], "phone").do("copy"))
    frames = [copy.frame(lambda frame: frame["bodies"] and frame["tick"] > 20)]
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(0.8)
    server.process.send_signal(signal.SIGCONT)
    while frames[-1]["tick"] < frames[0]["tick"] + 60:
        frames.append(copy.wait("frame"))

    for before, after in itertools.pairwise(frames):
        assert 0 < after["tick"] - before["tick"] <= 6
        assert (after["seq"], after["clock"]) > (before["seq"], before["clock"])
        assert after["bodies"][1] / after["scale"] == pytest.approx(
            20 + after["tick"] / 10, abs=0.01
        )
    late = frames[-1]["clock"] - frames[0]["clock"]
    assert late == pytest.approx((frames[-1]["tick"] - frames[0]["tick"]) * 1000 / 60, abs=100)
