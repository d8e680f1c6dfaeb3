"""Restarts, crashes, idle rooms, a failing disk, and faults."""

import json
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from gustlab import STEPS_PER_SECOND
from tests.support.ports import free_port
from tests.support.scenes import by_id
from tests.support.server import patched
from tests.support.waiting import eventually

FAULTY_ENGINE = """
from gustlab import World
step = World.step
def failing_step(world, *args):
    if "poison" in world:
        raise ZeroDivisionError
    step(world, *args)
World.step = failing_step
"""
SLOW_ENGINE = """
import pathlib, time
from gustlab import World
step = World.step
def slow_step(world, count=1):
    if pathlib.Path({slow!r}).exists():
        pathlib.Path({busy!r}).touch()
        time.sleep(count)
    step(world, count)
World.step = slow_step
"""


def test_everything_returns_after_a_clean_stop_and_after_a_crash(start_server, space):
    server = start_server()
    room = server.create_room(scene=space)
    host, pupil = server.host(room), server.join(room["code"], "phone")
    removed = server.join(room["code"], "phone")
    own = pupil.do("spawn", shape="disc", velocity=[1, 0])["id"]
    copy = pupil.do("copy")
    pupil = server.join(room["code"], "phone", seat=pupil.seat)  # who is away gets no team
    host.do("remove_person", person=removed.id)
    host.do("rules", allow={"grab": True}, quota=3, locked=True, teams=True)
    host.do("ask", text="How far?")
    pupil.do("answer", question=1, value=12)
    host.do("step", steps=30)
    pupil.until(lambda: pupil.state["you"]["answer"] and pupil.state["room"]["paused"])
    scene, tick = server.scene(room["code"]), host.frame()["tick"]

    server.restart()
    assert pupil.closed() == 1012
    back = server.join(room["code"], "phone", seat=pupil.seat)
    for kind in ("you", "room", "scene", "question"):
        assert back.state[kind] == pupil.state[kind]
    assert (server.scene(room["code"]), back.state["frame"]["tick"]) == (scene, tick)
    assert back.bodies[own]["owner"] == pupil.id
    assert server.connect(room["code"]).hello(seat=removed.seat).closed() == 4003
    host, in_copy = server.host(room), server.host(copy)
    host.do("call_back")
    in_copy.until(lambda: in_copy.state["room"]["called_back"])

    host.do("pause", paused=False)
    reached = host.frame(lambda frame: frame["tick"] > tick + 3 * STEPS_PER_SECOND)["tick"]
    saved = server.http.post("/api/scenes", json={"scene": space}).json()
    newest = server.create_room(scene=space)
    server.kill()
    server.start()
    assert server.http.get(f"/api/scenes/{saved['id']}").json()["title"] == "Space"
    assert server.host(newest).state["you"]["host"]
    host = server.join(room["code"], seat=host.seat)
    assert host.state["you"]["host"]
    assert host.wait("frame")["lab"]["history"][0] >= reached - 2 * STEPS_PER_SECOND


def test_an_empty_room_leaves_memory_and_its_link_still_works(start_server, space):
    port = free_port()
    server = start_server("--idle-seconds", 0.3, "--metrics-port", port)

    def rooms_in_memory(count):
        return f"gustlab_rooms {count}.0" in server.http.get(f"http://127.0.0.1:{port}/").text

    room = server.create_room(scene=space)
    pupil = server.join(room["code"], "phone")
    body = pupil.do("spawn", shape="disc", velocity=[1, 0])["id"]
    assert rooms_in_memory(1)
    pupil.close()
    eventually(lambda: rooms_in_memory(0), "the room to leave memory")
    assert server.http.get(f"/r/{room['code']}").status_code == 200
    assert server.http.get(f"/api/rooms/{room['code']}").json()["title"] == "Space"
    assert rooms_in_memory(0)

    stopped = server.scene(room["code"])
    eventually(lambda: rooms_in_memory(0), "the room to leave memory again")
    assert server.scene(room["code"]) == stopped
    assert body in by_id(stopped)
    first, second = (server.connect(room["code"]) for _ in range(2))
    first.hello(seat=pupil.seat)
    second.hello()
    assert first.id == pupil.id
    second.until(lambda: second.state.get("room", {}).get("pupils") == 2)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit to make the disk refuse")
def test_the_lesson_goes_on_when_the_disk_is_full(start_server, space):
    import resource  # noqa: PLC0415 - Windows has no such module

    server = start_server()
    room = server.create_room(scene=space)
    host = server.host(room)
    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (2048, usual[1]))

    host.until(lambda: host.state["room"]["storage_error"])
    host.do("spawn", shape="disc", id="meanwhile")
    assert server.http.post("/api/scenes", json={"scene": space}).status_code == 507
    unsaved = server.create_room(scene=space)
    assert unsaved["storage_error"]
    server.host(unsaved).frame()

    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
    host.until(lambda: not host.state["room"]["storage_error"])
    server.restart()
    assert "meanwhile" in server.host(room).bodies
    assert server.host(unsaved).state["you"]["host"]


def test_a_fault_pauses_its_own_room_only(start_server, space):
    server = start_server(command=patched(FAULTY_ENGINE), faults=True)
    host, neighbour = (server.host(server.create_room(scene=space)) for _ in range(2))
    host.frame(lambda frame: frame["tick"] > 2)
    host.do("spawn", shape="disc", id="poison")
    host.until(lambda: host.state["room"]["fault"])
    assert host.state["room"]["paused"]
    assert host.frame()["tick"] > 2
    assert {"light", "heavy"} <= host.bodies.keys()
    assert "ZeroDivisionError" in server.output()
    tick = neighbour.frame()["tick"]
    neighbour.frame(lambda frame: frame["tick"] > tick)
    assert neighbour.state["room"]["fault"] is None

    assert host.refused("step", steps=1) == "fault"
    host.do("reset")
    host.do("pause", paused=False)
    host.until(lambda: not host.state["room"]["fault"])
    host.frame(lambda frame: frame["tick"] > 2)


def test_a_saved_link_gets_its_page_even_when_the_store_fails(start_server, space):
    server = start_server()
    saved = server.http.post("/api/scenes", json={"scene": space}).json()
    with closing(sqlite3.connect(server.data / "gustlab.db")) as database, database:
        database.execute("UPDATE scenes SET document = x'00'")
    page = server.http.get(saved["url"])
    assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert "damaged" in server.http.post("/api/rooms", json={"saved": saved["id"]}).text


@pytest.mark.parametrize(
    "command",
    [
        {"type": "seek", "tick": 58},
        {"type": "step", "steps": 60},
        {"type": "series", "channels": [{"quantity": "px"}]},
    ],
    ids=lambda command: command["type"],
)
def test_ctrl_c_breaks_off_a_long_job_and_the_room_is_saved(start_server, space, tmp_path, command):
    """The job would take a minute, and `stop` does not wait that long."""
    slow, busy = tmp_path / "slow", tmp_path / "busy"
    engine = SLOW_ENGINE.format(slow=str(slow), busy=str(busy))
    server = start_server(command=patched(engine))
    room = server.create_room(scene=space | {"paused": True})
    host = server.host(room)
    host.do("step", steps=59)
    host.do("spawn", shape="disc", id="latest")
    slow.touch()
    host.socket.send(json.dumps(command))
    eventually(busy.exists, "the job to begin")
    assert server.stop(signal.SIGINT) == 0

    slow.unlink()
    host = server.start().host(room)
    assert "latest" in host.bodies
    assert host.state["frame"]["tick"] >= 59
