"""The `gustlab` command: what it prints, what it opens, and how it refuses."""

import io
import json
import re
import signal
import subprocess
import sys
from contextlib import redirect_stdout

import pytest

from gustlab_server import console
from gustlab_server.settings import Settings
from gustlab_server.version import product_version
from tests.support.desk import Desk
from tests.support.server import gustlab, noting_its_link
from tests.support.waiting import eventually


def test_it_opens_a_playground_whose_ticket_works_once(start_server, tmp_path):
    opened = tmp_path / "opened"
    server = start_server(command=noting_its_link(opened), browser=True)
    address = eventually(lambda: opened.exists() and opened.read_text(), "the browser")
    link, ticket = address.split("#claim=")
    code = link.removeprefix(f"{server.url}/r/")

    host = server.join(code, claim=ticket)
    assert host.state["you"]["host"]
    assert not host.state["room"]["paused"]
    assert not server.join(code, claim=ticket).state["you"]["host"]
    key = host.state["host_key"]["host_key"]
    assert server.join(code, host_key=key).state["you"]["host"]
    printed = eventually(lambda: "Only this computer" in server.output() and server.output())
    assert link in printed
    assert "100%" in printed
    assert ticket not in printed
    assert key not in printed


def test_it_opens_the_same_desk_on_any_port(start_server, tmp_path):
    def start(note):
        server = start_server(
            "--passphrase", "x", data=tmp_path, command=noting_its_link(note), browser=True
        )
        link, ticket = eventually(lambda: note.exists() and note.read_text()).split("#claim=")
        desk = Desk(server, claim=ticket)
        assert server.http.post("/api/desks", json={"claim": ticket}).status_code == 403
        return desk, link[-5:]

    desk, first = start(tmp_path / "first")
    made = desk.start_room()["code"]  # with no passphrase
    desk.server.stop()
    again, second = start(tmp_path / "second")
    assert again.server.port != desk.server.port
    assert list(again.things()) == [second, made, first]
    assert Desk(again.server, desk.key).things() == again.things()


def test_an_administrator_gives_a_desk_back(server):
    desk, ownerless = Desk(server), server.create_room(preset="pendulum")["code"]
    code, scene = desk.start_room()["code"], desk.save({}, "Läufer \x1b[2J im Regen")
    listed = gustlab("desks", "--data", server.data, "REGEN", "läufer").stdout
    assert (listed.count("Desk "), listed.count("\x1b")) == (1, 0)
    assert desk.get("")["id"] in listed

    def give_back(clue):
        result = gustlab("desk", clue, GUSTLAB_DATA=str(server.data))
        assert (result.returncode, result.stderr) == (0, "")
        return Desk(server, re.search(rf":{server.port}/#desk=(\w+)", result.stdout)[1])

    assert give_back(code.lower()).things() == desk.things()
    assert give_back(f"{server.url}/s/{scene}.").things() == desk.things()
    assert give_back(ownerless).join(ownerless).state["you"]["host"]
    for arguments in [("nothing", "--data", server.data), ("--data", server.data / "typo")]:
        result = gustlab("desk", *arguments)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_ctrl_c_does_not_wait_for_the_first_compilation(start_server, tmp_path):
    server = start_server(env={"NUMBA_CACHE_DIR": str(tmp_path)}, wait=False)
    eventually(lambda: "Preparing" in server.output(), "a sign of life")
    assert server.http.get("/healthz").status_code == 503
    assert server.stop(signal.SIGINT) == 0
    assert "100%" not in server.output()


def test_on_a_network_it_says_so_with_a_link_and_a_qr_code():
    with redirect_stdout(io.StringIO()) as printed:
        console.announce(Settings(host="192.0.2.5", public_url=None), 8123, "/r/BCDFG")
    assert "On your network:  http://192.0.2.5:8123/r/BCDFG" in printed.getvalue()
    assert "(LAN)" in printed.getvalue()
    assert printed.getvalue().count("█") > 100


@pytest.mark.parametrize("command", [[], ["run"], ["desk"]])
def test_help_shows_no_python(command):
    shown = gustlab(*command, "--help").stdout
    assert "--help" in shown
    assert not re.search(r"<\w+>|default: \(|None", shown)
    assert command or "[default: 0.0.0.0]" in " ".join(shown.split())


@pytest.mark.parametrize(
    ("system", "version", "sentence"),
    [
        ("Linux", (3, 10), "Gustlab needs Python 3.11 to 3.15, not 3.10."),
        ("Windows", (3, 16), "Gustlab needs Python 3.11 to 3.15, not 3.16."),
        ("Darwin", (3, 14), "Gustlab needs Python 3.11 to 3.13 on an Intel Mac, not 3.14."),
    ],
)
def test_a_python_that_cannot_work_gets_one_sentence(system, version, sentence):
    pretence = f"""
import platform, runpy, sys
platform.system, platform.machine = lambda: {system!r}, lambda: "x86_64"
sys.version_info = {version}
sys.modules["numba"] = None
runpy.run_module("gustlab_server", run_name="__main__")
"""
    command = [sys.executable, "-c", pretence, "--version"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (1, sentence + "\n")


def test_a_taken_port_gets_a_clear_message(server, tmp_path):
    result = gustlab("--host", "127.0.0.1", "--data", tmp_path, GUSTLAB_PORT=str(server.port))
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {server.port} is already in use.")


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--public-url", "lab.example/path"),
        ("--store", "mysql://user:secret@127.0.0.1"),
        ("--passphrase", ""),
        ("--public-url", "https://lab.example:abc"),
        ("--trusted-proxies", "10.0.0.1, proxy.example"),
    ],
)
def test_a_bad_option_is_named(tmp_path, option, value):
    result = gustlab("--host", "127.0.0.1", "--port", 0, "--data", tmp_path, option, value)
    assert result.returncode == 1
    assert result.stderr.startswith(option)
    assert "secret" not in result.stderr


def test_options_that_would_do_nothing_are_pointed_out(start_server):
    server = start_server(env={"GUSTLAB_PASSPHRASSE": "secret", "GUSTLAB_SERVICE_HOST": "x"})
    assert server.output().count("ignored") == 1
    assert "Did you mean GUSTLAB_PASSPHRASE?" in server.output()
    eventually(lambda: str(server.data) in server.output(), "the data folder to be named")
    result = gustlab("--port", 1, "run", "pendulum", "--seconds", 1)
    assert (result.returncode, result.stderr[:6]) == (1, "--port")
    assert gustlab("--version").stdout.split() == ["Gustlab", product_version()]


def test_run_points_out_an_id_that_names_nothing_and_goes_on(tmp_path):
    ball = {"id": "ball", "shape": "disc", "radius": 0.2, "position": [8, 4]}
    (path := tmp_path / "mine.json").write_text(
        json.dumps({"bodies": [ball], "lesson": {"focus": ["bal"]}})
    )
    result = gustlab("run", path, "--seconds", 0.1)
    assert (result.returncode, len(result.stdout.splitlines())) == (0, 7)
    problem = "lesson.focus[0]: there is no body `bal` (did you mean `ball`?)"
    assert result.stderr == f"Warning: {path}: {problem}\n"


def test_run_writes_csv_or_says_what_is_wrong():
    result = gustlab("run", "pendulum", "--seconds", 0.5)
    assert (result.returncode, result.stderr) == (0, "")
    assert len(result.stdout.splitlines()) > 30
    result = gustlab("run", "no-such-scene", "--seconds", 1)
    assert result.returncode == 1
    assert "no-such-scene" in result.stderr
    assert "Traceback" not in result.stderr
