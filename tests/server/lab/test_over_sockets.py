"""The lab protocol through a real server."""

import json
import math

from pytest import approx  # noqa: PT013

from tests.server.lab.bench import add, disc, join
from tests.support.server import patched

ANGLE = {"joint": "string", "quantity": "angle"}


def test_build_measure_rewind_and_export_a_pendulum(server):
    room = server.create_room(preset="empty")
    host, routes = server.host(room), f"/api/rooms/{room['code']}"
    rod = join(id="string", type="rod", a="bob", anchor_b=[8, 8])
    built = host.do("edit", edits=[add(disc("bob", 8.6, 7.2, mass=1)), rod])
    assert (built["bodies"], built["joints"]) == (["bob"], ["string"])

    host.do("step", steps=60)
    [angles] = host.do("series", channels=[ANGLE])["values"]
    assert (len(angles), angles[0]) == (61, approx(math.atan2(0.6, 0.8)))

    assert host.do("seek", tick=20)["tick"] == 20
    assert host.do("readout", joints=["string"])["joints"][0]["values"]["angle"] == angles[20]
    status = host.frame(lambda frame: frame["tick"] == 20)["lab"]
    assert status["history"] == [0, 60]
    assert (status["rewound"], status["can_undo"], status["can_redo"]) == (True, True, False)

    export = server.http.post(f"{routes}/csv", json={"channels": [ANGLE], "decimal_comma": True})
    lines = export.content.decode("utf-8-sig").splitlines()
    assert lines[0] == "Time (s);string: Angle (rad)"
    assert [float(line.split(";")[1].replace(",", ".")) for line in lines[1:]] == angles

    start = server.http.get(f"{routes}/scene", params={"at": "start"}).json()
    host.do("reset")
    assert server.http.get(f"{routes}/scene").json() == start
    host.close()


def test_a_file_saved_by_notepad_opens_in_a_room(server):
    host = server.host(server.create_room(preset="pendulum"))
    text = json.dumps({"bodies": [disc("Kügel", 1, 1, color="#AABBCC")]}, indent=2)
    checked = server.http.post(
        "/api/scenes/check", content=text.replace("\n", "\r\n").encode("utf-16")
    )
    host.do("open_scene", scene=checked.json())
    host.until(lambda: set(host.bodies) == {"Kügel"})
    assert host.bodies["Kügel"]["color"] == "#aabbcc"
    host.do("undo")
    host.until(lambda: set(host.bodies) == {"bob", "beam", "ground"})
    host.close()


def test_a_run_that_is_too_long_to_replay_keeps_its_graph_through_a_restart(start_server):
    brief = "from gustlab.lab import storing; storing.MAX_LOG_CHARACTERS = -1"
    server = start_server(command=patched(brief))
    room = server.create_room(preset="pendulum")
    host, channels = server.host(room), [{"body": "bob", "quantity": "vx"}]
    host.do("step", steps=60)
    before = host.do("series", channels=channels)["values"]
    server.stop()
    server.start()
    host = server.host(room)
    assert host.frame()["lab"]["history"] == [60, 60]
    assert (host.do("series", channels=channels)["values"], len(before[0])) == (before, 61)
