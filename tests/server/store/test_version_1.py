"""A database that Gustlab 1.0 wrote must open whole in every later version.

The fixtures are never made anew: version-1.db is the file, and version-1.json has its keys and
what that server showed just before it stopped. version-1-redis.json has the same of a server on
Redis, and the commands that write its data again.
"""

import base64
import json
import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).with_name("fixtures")


def observe(server, keys):
    """All that the stored class shows to its host, its pupils and its links."""
    code = keys["room"]["code"]
    host = server.join(code, host_key=keys["room"]["host_key"], seat=keys["host_seat"])
    pupils = [server.join(code, "phone", seat=seat) for seat in keys["seats"]]
    everyone = len(pupils) + 1
    host.until(lambda: sum(one["online"] for one in host.state["people"]["people"]) == everyone)
    host.until(lambda: host.state["room"]["pupils"] == len(pupils))
    return {
        "scene": server.scene(code, keys["room"]["host_key"]),
        "tick": host.state["frame"]["tick"],
        "room": host.state["room"],
        "people": host.state["people"],
        "question": host.state["question"],
        "answers": host.do("export_answers")["text"],
        "owners": {name: body["owner"] for name, body in host.bodies.items()},
        "seats": [client.welcome["you"] for client in [host, *pupils]],
        "removed": server.connect(code).hello("phone", seat=keys["removed_seat"]).closed(),
        "copy": server.host(keys["copy"]).state["room"],
        "copy_scene": server.scene(keys["copy"]["code"], keys["copy"]["host_key"]),
        "saved": [server.http.get(f"/api/scenes/{name}").json() for name in keys["saved"]],
    }


def assert_kept(found, stored, place=""):
    """Later versions may add fields, but none may be lost or changed."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert_kept(found[name], value, f"{place}.{name}")
    elif isinstance(stored, list):
        for index, pair in enumerate(zip(found, stored, strict=True)):
            assert_kept(*pair, f"{place}[{index}]")
    else:
        assert found == (pytest.approx(stored) if isinstance(stored, float) else stored), place


def test_rooms_settings_seats_and_saved_scenes_all_return(kind, backend, tmp_path, start_server):
    name = "version-1-redis.json" if kind == "redis" else "version-1.json"
    fixture = json.loads((FIXTURES / name).read_text("utf-8"))
    if kind == "redis":
        for command in fixture["commands"]:
            backend.call(*map(base64.b64decode, command))
    else:
        shutil.copy(FIXTURES / "version-1.db", backend)
    env = {"GUSTLAB_STORE": backend.url} if kind == "redis" else {}
    server = start_server("--room-days", 1e-6, data=tmp_path, env=env)

    assert_kept(observe(server, fixture["keys"]), fixture["shown"])
    server.restart()  # now from what this version wrote
    assert_kept(observe(server, fixture["keys"]), fixture["shown"])

    room = fixture["keys"]["room"]
    for link in (f"/r/{room['code']}", *(f"/s/{name}" for name in fixture["keys"]["saved"])):
        assert server.http.get(link).status_code == 200
    host = server.host(room)
    host.do("reset")
    assert_kept(server.scene(room["code"], room["host_key"]), fixture["start"])
    host.do("pause", paused=False)
    host.frame(lambda frame: frame["tick"] > 1)
