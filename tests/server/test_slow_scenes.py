"""A step that would take minutes is broken off. No wait here is allowed nearly that long."""

import signal

import pytest

from tests.support.scenes import runaway

SYSTEM = {"channels": [{"quantity": "px"}]}


@pytest.fixture
def room(server):
    return server.create_room(scene=runaway())


@pytest.mark.parametrize(
    "begin", [("pause", {"paused": False}), ("step", {})], ids=["play", "step"]
)
@pytest.mark.parametrize("end", ["pause", "reset"])
def test_pause_and_reset_are_heard_behind_other_commands(server, room, host, begin, end):
    before = server.scene(room["code"])
    host.send(begin[0], **begin[1])
    if begin[0] == "pause":
        host.until(lambda: host.state["room"]["slow"] == 0)
    host.send("series", **SYSTEM)
    host.send("rules", quota=3)

    host.do(end)

    host.until(lambda: host.state["room"]["paused"] and host.state["room"]["quota"] == 3)
    assert (host.frame()["tick"], host.state["room"]["fault"]) == (0, None)
    assert server.scene(room["code"]) == before


def test_many_such_rooms_give_way_to_an_ordinary_one(start_server, space):
    server = start_server()
    hosts = [server.host(server.create_room(scene=runaway(1000))) for _ in range(6)]
    for host in hosts:
        host.do("pause", paused=False)
    server.host(server.create_room(scene=space)).frame(lambda frame: frame["tick"] > 120)

    for host in hosts:
        host.until(lambda host=host: host.state["room"]["slow"] is not None)
    # Those that have been broken off rest, and only a resting room sends frames.
    frames = [host.frames for host in hosts]
    hosts[-1].until(lambda: sum(h.frames > old + 1 for h, old in zip(hosts, frames, strict=True)))
    assert not any(host.state["room"]["fault"] for host in hosts)


@pytest.mark.parametrize(
    "command", [("pause", {"paused": False}), ("step", {})], ids=["play", "step"]
)
def test_a_stop_breaks_it_off_and_the_room_is_saved(start_server, command):
    server = start_server()
    room = server.create_room(scene=runaway())
    host = server.host(room)
    host.do("edit", edits=[{"op": "update_world", "fields": {"title": "Latest"}}])
    host.send(command[0], **command[1])
    host.wait("room")
    host.wait("room")

    assert server.stop(signal.SIGTERM) == 0
    assert server.start().http.get(f"/api/rooms/{room['code']}").json()["title"] == "Latest"


def test_motion_too_fast_for_its_scale_pauses_the_room_and_says_why(server):
    bob = {"id": "bob", "shape": "disc", "radius": 0.005, "position": [8.01, 5], "mass": 1e-9}
    spring = {"type": "spring", "a": "bob", "anchor_b": [8, 5], "length": 0.02, "stiffness": 1e7}
    host = server.host(server.create_room(scene={"bodies": [bob], "joints": [spring]}))

    host.until(lambda: host.state["room"]["fault"])

    assert ("scale" in host.state["room"]["fault"], host.state["room"]["paused"]) == (True, True)
    assert host.refused("step") == "fault"
