"""The manual's commands for backup and restore without Docker, run as they are printed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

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


def test_a_backup_of_the_wrong_folder_fails_and_writes_nothing(tmp_path):
    assert back_up(tmp_path, tmp_path) != 0
    assert not list(tmp_path.iterdir())
