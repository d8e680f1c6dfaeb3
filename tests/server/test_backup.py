"""The manual's commands for backup and restore without Docker, run as they are printed."""

import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

from gustlab_server.store.lease import CHECKPOINT_SECONDS
from gustlab_server.store.storage import HEARTBEAT_SECONDS
from tests.support.waiting import eventually

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"


def run_from_manual(comment, data, folder):
    [lines] = re.findall(
        rf"^# {comment}\n(.+?)\n(?:\n|```)", MANUAL.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    script = lines.replace("/var/lib/gustlab", str(data))
    script = script.replace("python3 -c", f"{shlex.quote(sys.executable)} -c")
    return subprocess.run(["sh", "-ec", script], cwd=folder, check=False).returncode


def back_up(data, folder):
    return run_from_manual("Without Docker, as Gustlab's user: back up to a new file", data, folder)


def test_a_backup_of_a_running_server_is_restored_after_a_crash(start_server, tmp_path):
    server = start_server()
    kept = server.create_room(preset="pendulum")
    assert back_up(server.data, tmp_path) == 0
    later = server.create_room(preset="ramp")
    server.kill()

    restore = "Without Docker: restore, with Gustlab stopped"
    assert run_from_manual(restore, server.data, tmp_path) == 0
    server.start()
    assert server.host(kept).state["you"]["host"]
    assert server.http.get(f"/api/rooms/{later['code']}").status_code == 404


def test_a_plain_copy_of_the_file_is_whole_ten_seconds_after_a_change(start_server, tmp_path):
    server = start_server()
    room = server.create_room(preset="pendulum")
    server.host(room).do("spawn", shape="disc", id="latest")

    def copy_has_it():
        copy = shutil.copy(server.data / "gustlab.db", tmp_path)
        with closing(sqlite3.connect(f"file:{copy}?immutable=1", uri=True)) as database:
            rooms = database.execute("SELECT document FROM rooms").fetchall()
        return any(b"latest" in zlib.decompress(document) for (document,) in rooms)

    assert 2 * CHECKPOINT_SECONDS + HEARTBEAT_SECONDS < 10  # the wait, however slow this machine is
    eventually(copy_has_it, "the change to reach the file")
    assert "latest" in start_server(data=tmp_path).host(room).bodies


def test_a_backup_of_the_wrong_folder_fails_and_writes_nothing(tmp_path):
    assert back_up(tmp_path, tmp_path) != 0
    assert not list(tmp_path.iterdir())
