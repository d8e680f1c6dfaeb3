"""The stream without sockets: however frames are skipped, a client ends up right."""

import json
import math
import random

import pytest

from gustlab_server.lab import RoomLab
from gustlab_server.limits import SILENCE
from gustlab_server.room import commands
from gustlab_server.room.actions import perform
from gustlab_server.room.room import Room
from gustlab_server.room.state import ClassState
from gustlab_server.stream import bodies
from gustlab_server.stream.broadcast import Broadcast
from gustlab_server.stream.survey import PHONE_BODIES, Survey
from gustlab_server.stream.viewer import WINDOW, Viewer
from tests.support.mirror import Mirror
from tests.support.scenes import gas


class Show:
    """A room and its broadcast, on a clock that the test turns."""

    def __init__(self, scene):
        self.room = Room.new(RoomLab(scene, max_bodies=5000), ClassState())
        self.broadcast = Broadcast(self.room)
        self.survey = Survey()
        self.now = 0.0
        self.host = self.seat(host_key=self.room.roster.new_host_key())

    def seat(self, **fields):
        hello = commands.Hello(type="hello", protocol=1, view="screen", **fields)
        return self.room.admit(hello, self.now)[0]

    def viewer(self, view="screen"):
        return Viewer(self.broadcast, self.seat(), view)

    def do(self, kind, **fields):
        command = commands.parse(json.dumps({"type": kind, **fields}))
        return perform(self.room, self.host, command, self.now)

    def beat(self, steps=2, lag=0.0, seconds=1 / 30):
        self.now += seconds
        self.room.prepare(self.now)
        self.room.advance(0 if self.room.lab.paused else steps, collisions=0)
        sight = self.survey.take(self.room.lab, self.room.state.owners, contacts=False)
        self.broadcast.publish(sight, ["screen", "phone"], lag=lag, now=self.now, clock=self.now)
        self.broadcast.describe_room(None)

    def deliver(self, viewer, mirror):
        texts = viewer.take(self.now)
        for text in texts:
            mirror.apply(json.loads(text))
        viewer.acknowledge(2**53)
        return texts


def assert_mirrors(mirror, world):
    seen = mirror.bodies
    assert sorted(seen) == sorted(world.ids)
    tolerance = 1.1 / mirror.state["frame"]["scale"]
    for body in world.bodies():
        shown = seen[body.id]
        assert (shown["x"], shown["y"]) == pytest.approx(body.position, abs=tolerance)
        assert abs(math.remainder(shown["angle"] - body.angle, math.tau)) < 0.0011
        assert shown["color"] == body.color


def meddle(show, rng):
    ids = list(show.room.lab.world.ids)
    match rng.randrange(14):
        case 0 | 1 | 2:
            position = [rng.uniform(1, 15), rng.uniform(0.3, 1)]
            life = rng.choice([None, 0.3])
            show.do("spawn", shape=rng.choice(["disc", "box"]), position=position, life=life)
        case 3 if ids:
            show.do("edit", edits=[{"op": "remove_body", "id": rng.choice(ids)}])
        case 4 if ids:
            fields = rng.choice(
                [{"color": f"#{rng.randrange(2**24):06x}"}, {"fixed": True}, {"position": [8, 2]}]
            )
            show.do("edit", edits=[{"op": "update_body", "id": rng.choice(ids), "fields": fields}])
        case 5:
            show.do("pause", paused=rng.random() < 0.2)
        case 6 if rng.random() < 0.3:
            show.do(rng.choice(["reset", "undo", "redo"]))
        case 7 if rng.random() < 0.3:
            show.do("seek", tick=rng.randrange(show.room.lab.world.tick + 1))


@pytest.mark.parametrize("seed", range(4))
def test_a_client_that_skips_frames_ends_up_right(seed, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_REMOVALS", 3)
    monkeypatch.setattr(bodies, "BODIES_PER_MESSAGE", 4)
    rng = random.Random(seed)
    show = Show({})
    watchers = [
        (show.viewer(view), Mirror(), chance)
        for view, chance in [("screen", 1), ("screen", 0.3), ("screen", 0.03), ("phone", 0.2)]
    ]
    for _ in range(300):
        meddle(show, rng)
        show.beat(seconds=0.1)
        for viewer, mirror, chance in watchers:
            if rng.random() < chance and show.deliver(viewer, mirror):
                assert_mirrors(mirror, show.room.lab.world)


def test_bodies_at_rest_leave_the_frames():
    show = Show({"bodies": [{"shape": "box", "size": [1, 1], "position": [8, 0.6]}]})
    viewer, mirror = show.viewer(), Mirror()
    show.beat()
    show.deliver(viewer, mirror)
    assert len(mirror.state["frame"]["bodies"]) == 4
    for _ in range(90):
        show.beat()
        last = show.deliver(viewer, mirror)
    assert [json.loads(text)["bodies"] for text in last] == [[]]
    assert_mirrors(mirror, show.room.lab.world)


def test_the_window_holds_frames_back_and_then_gives_the_newest():
    show = Show(gas(4))
    viewer = show.viewer()
    frames = []
    for _ in range(30):
        show.beat()
        frames += [m for m in map(json.loads, viewer.take(show.now)) if m["type"] == "frame"]
    assert len(frames) == WINDOW["screen"]
    viewer.acknowledge(frames[0]["seq"])
    assert json.loads(viewer.take(show.now)[-1])["tick"] == 60


def test_frames_are_small_and_a_phone_keeps_to_its_budget_in_a_churning_room():
    count, seconds = 1000, 6
    show = Show(gas(count))
    screen, phone, mirror = show.viewer(), show.viewer("phone"), Mirror()
    sent = 0
    for _ in range(seconds * 10):
        for _ in range(10):
            newest = show.room.lab.spawn(
                {"shape": "disc", "radius": 0.01, "position": [0.3, 0.3], "life": 0.15}
            )
            show.room.state.owners[newest] = show.host.id
        show.beat(seconds=0.1)
        texts = show.deliver(phone, mirror)
        sent += sum(map(len, texts))
        assert not texts or newest in mirror.bodies
    assert sent / seconds <= 30_000
    assert len(mirror.bodies) == PHONE_BODIES
    frame = screen.take(show.now)[-1]
    assert len(frame) <= 24 * len(json.loads(frame)["bodies"]) / 4


def test_a_phone_sees_a_pile_of_equal_bodies_in_all_its_layers():
    places = [[1 + column / 4, 1 + row / 4] for row in range(20) for column in range(40)]
    show = Show({"bodies": [{"shape": "disc", "radius": 0.1, "position": p} for p in places]})
    phone, mirror = show.viewer("phone"), Mirror()
    show.beat()
    show.deliver(phone, mirror)
    ids = show.room.lab.world.ids
    assert {ids.index(key) // 40 for key in mirror.bodies} == set(range(20))


def test_a_room_too_busy_for_frames_still_shows_life():
    show = Show({})
    viewer = show.viewer()
    show.beat()
    show.deliver(viewer, Mirror())
    assert not viewer.show_life(show.now + 0.1)
    assert viewer.show_life(show.now + SILENCE / 2)
    assert [json.loads(text)["type"] for text in viewer.take(show.now + SILENCE / 2)] == ["room"]


def test_slow_motion_goes_between_two_steps():
    puck = {"id": "puck", "shape": "disc", "radius": 0.1, "position": [1, 1], "velocity": [6, 0]}
    show = Show({"gravity": [0, 0], "bodies": [puck]})
    viewer, mirror = show.viewer(), Mirror()
    show.beat(steps=0)
    places = []
    for steps, lag in [(1, 0.75), (0, 0.5), (0, 0.25), (0, 0)]:
        show.beat(steps, lag)
        show.deliver(viewer, mirror)
        places.append(mirror.bodies["puck"]["x"])
    assert places == pytest.approx([1.025, 1.05, 1.075, 1.1], abs=0.001)


@pytest.mark.parametrize("view", ["screen", "phone"])
@pytest.mark.parametrize(("metre", "second"), [(1, 1), (1e8, 86400), (1e-9, 1e-12)])
def test_a_polygon_streams_at_any_scale(metre, second, view):
    corners = [[-metre, -metre], [2 * metre, -metre], [-metre, 2 * metre]]
    wedge = {"id": "wedge", "shape": "polygon", "vertices": corners, "position": [4 * metre] * 2}
    wedge |= {"velocity": [metre / second, 0], "life": 2 * second}
    show = Show({"scale": {"length": metre, "time": second}, "gravity": [0, 0], "bodies": [wedge]})
    viewer, mirror = show.viewer(view), Mirror()
    show.do("spawn", shape="disc")
    show.do("grab", body="disc-2", point=show.room.lab.world.body("disc-2").position)
    for paused in (False, True):
        show.room.lab.paused = paused
        show.beat(steps=20, seconds=1)
        show.deliver(viewer, mirror)
        seen = mirror.bodies["wedge"]
        assert (seen["vertices"], seen["expires"]) == (corners, 120)
        assert seen["x"] / metre == pytest.approx(4 + 1 / 3, abs=1e-5 if paused else 0.01)
    assert mirror.state["scene"]["scale"] == {"length": metre, "time": second}
