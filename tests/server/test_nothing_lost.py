"""Restarts, crashes, idle rooms, a failing disk, and faults."""

import json
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from gustlab import STEPS_PER_SECOND
from tests.support.disk import full_disk
from tests.support.ports import free_port
from tests.support.scenes import by_id
from tests.support.server import patched
from tests.support.waiting import eventually

FAULTY_ENGINE = """
from gustlab import World
step = World._step
def failing_step(world, *args):
    if "poison" in world:
        raise ZeroDivisionError
    step(world, *args)
World._step = failing_step
"""
CLOCK_AHEAD = """
import time
import gustlab  # first, or its compiled kernels would look stale: the files' clock stays right
now = time.time
time.time = lambda: now() + 45 * 86_400
"""
# No room keeps up, and one that may wait is never saved.
SLOW_AND_PATIENT = """
from gustlab_server.live import pacer
from gustlab_server.store import lease
lease.WAIT_SECONDS, lease.CHECKPOINT_SECONDS = (1e6, 1e6), 0.05
pacer.KEEPING_UP = 2
"""
# The limit that stands for a full disk would also stop the output, which goes to a file.
PIPED_OUTPUT = """
import os, subprocess
pipe = subprocess.Popen(["cat"], stdin=subprocess.PIPE).stdin
os.dup2(pipe.fileno(), 2)
"""


def stored_lab(server, room):
    with closing(sqlite3.connect(server.data / "gustlab.db")) as database:
        rows = database.execute("SELECT document FROM rooms WHERE code = ?", [room["code"]])
        return json.loads(zlib.decompress(rows.fetchone()[0]))["lab"]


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
    scene, tick = server.scene(room["code"], room["host_key"]), host.frame()["tick"]

    server.restart()
    assert pupil.closed() == 1012
    back = server.join(room["code"], "phone", seat=pupil.seat)
    for kind in ("you", "room", "scene", "question"):
        assert back.state[kind] == pupil.state[kind]
    assert server.scene(room["code"], room["host_key"]) == scene
    assert back.state["frame"]["tick"] == tick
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
    first = host.wait("frame")
    assert first["tick"] >= reached - 2 * STEPS_PER_SECOND
    assert (first["lab"]["history"][0], first["lab"]["can_undo"]) == (0, False)


def check_that_a_playing_copy_saves_each_deed(server):
    copy = server.join(server.create_room(preset="pendulum")["code"], "phone").do("copy")
    pupil = server.host(copy)

    def lasting(lab):
        run = lab["run"] or {}
        deeds = len(run.get("log", ())), len(lab["undo"]), len(lab["redo"])
        return lab["start"], lab["speed"], lab["stop_at"], lab["seed"], deeds

    heavier = {"op": "update_body", "id": "bob", "fields": {"mass": 3}}
    for kind, fields in [
        ("edit", {"edits": [heavier]}),
        ("edit", {"edits": [{"op": "update_world", "fields": {"title": "Mine"}}]}),
        ("undo", {}),
        ("redo", {}),
        ("speed", {"speed": 2}),
        ("stop_at", {"time": 900}),
        ("edit", {"edits": [{"op": "set_parameter", "name": "length", "value": 1.5}]}),
        ("set_start", {}),
    ]:
        pupil.do("pause", paused=False)
        before = lasting(stored_lab(server, copy))
        pupil.do(kind, **fields)
        pupil.do("pause", paused=False)
        eventually(lambda: lasting(stored_lab(server, copy)) != before, f"{kind} to be saved")  # noqa: B023


def test_a_copy_that_runs_slowly_saves_what_is_built_and_where_it_is_paused(start_server, space):
    server = start_server(command=patched(SLOW_AND_PATIENT))
    copy = server.join(server.create_room(scene=space)["code"], "phone").do("copy")
    pupil = server.host(copy)

    def stored():
        return stored_lab(server, copy)

    pupil.until(lambda: pupil.state["room"]["slow"] and pupil.state["frame"]["tick"] > 12)
    pupil.do("spawn", shape="disc", id="mine")
    eventually(lambda: "mine" in by_id(stored()["scene"]), "the body to be saved")
    pupil.frame(lambda frame: frame["tick"] > stored()["tick"] + 30)  # playing alone is not saved

    pupil.do("pause")
    eventually(lambda: stored()["paused"], "the pause to be saved")
    assert stored()["scene"]["bodies"] == server.scene(copy["code"], copy["host_key"])["bodies"]
    check_that_a_playing_copy_saves_each_deed(server)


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


def test_the_lesson_goes_on_when_the_disk_is_full(start_server, space):
    server = start_server()
    room = server.create_room(scene=space)
    host, pupil = server.host(room), server.join(room["code"], "phone")
    host.do("ask", text="How far?")

    with full_disk(server.pid):
        host.until(lambda: host.state["room"]["storage_error"])
        assert server.http.get("/healthz").json()["status"] == "storage"
        host.do("spawn", shape="disc", id="meanwhile")
        assert pupil.refused("answer", question=1, value=1) == "storage"
        assert server.http.post("/api/scenes", json={"scene": space}).status_code == 507
        unsaved = server.create_room(scene=space)
        assert unsaved["storage_error"]
        server.host(unsaved).frame()

    host.until(lambda: not host.state["room"]["storage_error"])
    assert host.state["question"]["question"]["answered"] == 0
    pupil.do("answer", question=1, value=2)
    server.wait_ready().restart()
    assert "meanwhile" in server.host(room).bodies
    assert server.join(room["code"], seat=pupil.seat).state["you"]["answer"] == 2
    assert server.host(unsaved).state["you"]["host"]


def test_a_stop_that_could_not_save_says_what_was_lost(start_server, space):
    server = start_server(command=patched(PIPED_OUTPUT))
    saved = server.create_room(scene=space | {"paused": True})
    room = server.create_room(scene=space | {"title": "Year 9"})
    server.restart()
    host = server.host(room)

    with full_disk(server.pid):
        host.do("spawn", shape="disc")
        assert server.stop() == 1

    eventually(lambda: f"{room['code']} 'Year 9'" in server.output())
    assert "are lost" in server.output()
    assert saved["code"] not in server.output()


def test_every_acknowledged_answer_outlasts_kill_9_with_its_seat(start_server, space):
    server = start_server()
    room = server.create_room(scene=space)
    server.host(room).do("ask", text="How far?")
    pupils = [server.join(room["code"], "phone") for _ in range(10)]
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(lambda pupil: pupil.do("answer", question=1, value=pupil.id), pupils))
    server.kill()

    newcomer = server.start().join(room["code"], "phone")
    assert newcomer.state["question"]["question"]["answered"] == 10
    assert newcomer.state["you"]["answer"] is None
    for pupil in pupils:
        you = server.join(room["code"], "phone", seat=pupil.seat).state["you"]
        assert (you["name"], you["answer"]) == (pupil.state["you"]["name"], pupil.id)


def test_no_question_gives_way_to_a_later_one(start_server, space):
    server = start_server()
    room = server.create_room(scene=space)
    host, pupil = server.host(room), server.join(room["code"], "phone")
    for number in range(1, 106):
        host.do("ask", text=f"Question {number}")
        pupil.do("answer", question=number, value=number)

    _, *rows = server.restart().host(room).do("export_answers")["text"].splitlines()
    assert [row.split(",")[1] for row in rows] == [f"Question {n}" for n in range(1, 106)]


def test_only_untouched_rooms_expire(start_server, space):
    server = start_server("--idle-seconds", 0.1, "--room-days", 1 / 86_400)
    work = [
        ("edit", {"edits": [{"op": "update_world", "fields": {"title": "Mine"}}]}),
        ("spawn", {"shape": "disc"}),
        ("ask", {"text": "How far?"}),
        ("open_scene", {"scene": space}),
    ]
    play = [("step", {}), ("open_lesson", {"name": "ramp"}), ("wind", {"x": 1, "y": 0})]
    codes = [server.create_room(scene=space)["code"]]
    for kind, fields in work + play:
        room = server.create_room(preset="pendulum")
        server.host(room).do(kind, **fields)
        server.close_clients()
        codes.append(room["code"])

    def statuses():
        return [server.http.get(f"/api/rooms/{code}").status_code for code in codes]

    eventually(lambda: statuses()[-len(play) :] == [404] * len(play), "rooms to expire")
    assert statuses()[: -len(play)] == [200] * (1 + len(work))


def test_a_start_with_the_clock_far_ahead_deletes_nothing(start_server):
    server = start_server()
    room = server.create_room(preset="pendulum")
    server.stop()

    ahead = start_server(data=server.data, command=patched(CLOCK_AHEAD))
    assert ahead.http.get(f"/api/rooms/{room['code']}").status_code == 200
    ahead.stop()
    assert server.start().host(room).state["you"]["host"]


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
