"""Wind, spawning, grabbing and the overlays, over real sockets."""

import math

import pytest

from gustlab_server.lab import RoomLab
from gustlab_server.room.actions import perform
from gustlab_server.room.commands import parse
from gustlab_server.room.room import Room
from gustlab_server.room.state import ClassState
from tests.support.mirror import winds_of
from tests.support.scenes import by_id


def blow_until(client, watcher, x, y, predicate):
    """Hold a wind, renewing it as a page does, until the watcher gets a fitting frame."""

    def renew_and_check(frame):
        client.send("wind", x=x, y=y)
        return predicate(frame)

    return watcher.frame(renew_and_check)


def test_wind_accelerates_light_bodies_more_and_stops_on_release(server, room, host, pupil):
    frame = blow_until(pupil, host, 1, 0, lambda frame: frame["wind"] == [1, 0])
    assert winds_of(frame) == {pupil.id: (100, 0)}
    blow_until(pupil, host, 1, 0, lambda later: later["tick"] > frame["tick"] + 6)
    pupil.do("wind", x=0, y=0)
    calm = host.frame(lambda frame: frame["wind"] == [0, 0])

    bodies = by_id(server.scene(room["code"]))
    light, heavy = bodies["light"]["velocity"], bodies["heavy"]["velocity"]
    assert light[0] == pytest.approx(4 * heavy[0])
    assert light[0] > 0
    host.frame(lambda frame: frame["tick"] > calm["tick"] + 10)
    assert by_id(server.scene(room["code"]))["light"]["velocity"] == light


def test_winds_add_and_are_capped(server, room, host):
    pupils = [server.join(room["code"], "phone") for _ in range(3)]

    def all_blow(frame):
        for pupil in pupils:
            pupil.send("wind", x=1, y=1)
        return len(frame["winds"]) == 3

    frame = host.frame(all_blow)
    assert winds_of(frame) == {pupil.id: (71, 71) for pupil in pupils}
    assert math.hypot(*frame["wind"]) == pytest.approx(2, abs=1e-3)


def test_wind_that_is_not_renewed_is_dropped(host, pupil):
    pupil.send("wind", x=0, y=1)
    held = host.wait("frame", lambda frame: frame["wind"] == [0, 1])
    dropped = host.wait("frame", lambda frame: frame["wind"] == [0, 0])
    assert dropped["seq"] > held["seq"] + 1
    assert host.state["room"]["pupils"] == 1


def test_spawn_from_a_phone_shows_everywhere_in_the_pupils_colour(host, pupil):
    body = pupil.do("spawn", shape="box", position=[5, 5], color="#000000")["id"]
    for client in (host, pupil):
        seen = client.until(lambda c=client: "x" in c.bodies.get(body, {}) and c.bodies[body])
        assert (seen["owner"], seen["color"]) == (pupil.id, pupil.welcome["you"]["color"])
        assert (seen["x"], seen["y"]) == pytest.approx((5, 5), abs=0.05)
    assert host.state["scene"]["fit"] == 10
    assert host.bodies[body]["size"] == [4.5, 4.5]
    pupil.until(lambda: pupil.state["you"]["bodies"] == 1)


def test_body_with_a_life_says_when_it_ends_and_is_removed(host):
    body = host.do("spawn", shape="disc", life=0.5)["id"]
    described = host.wait("bodies", lambda m: any(b["id"] == body for b in m["set"]))["set"][-1]
    host.until(lambda: body not in host.bodies)
    assert host.frame()["tick"] >= described["expires"]


def test_grab_pulls_and_ends_with_the_connection(server, room, host):
    holder = server.host(room)
    holder.do("grab", body="light", point=[20, 30])
    holder.do("drag", point=[25, 30])
    frame = host.frame(lambda frame: frame["grabs"] and host.bodies["light"]["x"] > 21)
    assert frame["grabs"] == [holder.id, host.bodies["light"]["n"], 3750, 4500]
    holder.close()
    host.frame(lambda frame: not frame["grabs"])
    assert host.refused("grab", body="nothing", point=[0, 0]) == "not_found"


def test_pause_reset_and_gravity_reach_every_client(host, pupil):
    host.do("edit", edits=[{"op": "update_world", "fields": {"gravity": [0, -1.62]}}])
    pupil.until(lambda: pupil.state["scene"]["gravity"] == [0, -1.62])
    pupil.until(lambda: pupil.bodies["light"]["y"] < 29.95)
    host.do("pause", paused=True)
    pupil.until(lambda: pupil.state["room"]["paused"])
    stopped = pupil.frame()
    assert pupil.frame()["tick"] == stopped["tick"]

    host.do("reset")
    assert pupil.frame(lambda frame: frame["cut"] != stopped["cut"])["tick"] == 0
    assert pupil.bodies["light"]["y"] == 30


def test_contacts_and_collisions_go_only_to_those_who_ask(server):
    ball = {"id": "ball", "shape": "disc", "radius": 0.5, "position": [8, 0.7], "bounciness": 0}
    room = server.create_room(scene={"paused": True, "sleep": False, "bodies": [ball]})
    host, other = server.host(room), server.join(room["code"])
    host.do("subscribe", contacts=True, collisions=True)
    host.do("pause", paused=False)

    hit = host.wait("collisions")["hits"][0]
    assert {hit["a"], hit["b"]} == {"ball", "wall:bottom"}
    assert hit["time"] == pytest.approx(math.sqrt(2 * 0.2 / 9.81), abs=0.02)
    x, y, normal_x, normal_y = host.wait("contacts", lambda message: message["points"])["points"]
    assert (x, y, normal_x, abs(normal_y)) == pytest.approx((8, 0, 0, 1), abs=0.02)
    assert not {"contacts", "collisions"} & other.state.keys()


def test_hidden_page_gets_no_frames_and_catches_up(host, pupil):
    pupil.do("subscribe", frames=False)
    frames = pupil.frames
    body = host.do("spawn", shape="disc")["id"]
    host.do("rules", frozen=True)
    pupil.until(lambda: pupil.state["room"]["frozen"])
    assert pupil.frames == frames
    pupil.do("subscribe", frames=True)
    pupil.until(lambda: body in pupil.bodies)


def test_a_body_grabbed_straight_after_a_reset_can_be_let_go(space):
    room = Room.new(RoomLab(space, max_bodies=10), ClassState())
    host = room.roster.add("token")
    host.host = True
    perform(room, host, parse('{"type": "reset"}'), now=0)
    room.grab(host, "light", (20, 30))
    room.prepare(now=0)
    room.release(host.id)
    room.blow(host, parse('{"type": "wind", "x": 1, "y": 0}'), now=0)
    room.prepare(now=0)
    room.advance(60, collisions=0)
    assert room.lab.world.body("light").velocity[0] == pytest.approx(40 / 10)


@pytest.mark.parametrize(
    ("field", "allowed", "too_fast"),
    [("velocity", [600, -800], [800, -800]), ("angular_velocity", -1000, -1001)],
)
def test_no_command_sets_a_speed_past_the_limit(
    server, room, host, pupil, field, allowed, too_fast
):
    def commands(value):
        body = {"shape": "disc", "radius": 0.1, "position": [5, 5], field: value}
        yield "spawn", body
        yield "edit", {"edits": [{"op": "add_body", "fields": body}]}
        yield "edit", {"edits": [{"op": "update_body", "id": "light", "fields": {field: value}}]}

    host.do("pause")
    host.do("rules", allow={"edit": True})
    for client in (host, pupil):
        before = server.scene(room["code"])
        for kind, fields in commands(too_fast):
            answer = client.call(kind, **fields)
            assert answer["code"] == "invalid"
            assert f"{field}: expected" in answer["message"]
        assert server.scene(room["code"]) == before
        for kind, fields in commands(allowed):
            client.do(kind, **fields)


@pytest.mark.parametrize("off_centre", [0, 0.49])
def test_a_throw_stays_far_below_the_limit(server, room, host, off_centre):
    host.do("pause")
    host.do("grab", body="light", point=[20, 30 + off_centre])
    for far in (1e4, 1e5):
        host.do("drag", point=[far, 30])
        host.do("step", steps=30)
        assert 10 < math.hypot(*by_id(server.scene(room["code"]))["light"]["velocity"]) < 200
