"""Installed away from the checkout, `gustlab` serves the whole product. These tests use PyPI."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.hosting.programs import DOCKER, ROOT, find_program
from tests.support.ports import free_port
from tests.support.server import Server, clean_environment

UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def copy_sources(folder):
    """What the container's build is given, which is also all that a wheel may depend on."""
    folder.mkdir(parents=True)
    for name in re.findall(
        r"^!(.+)", (DOCKER / "Dockerfile.dockerignore").read_text(), re.MULTILINE
    ):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(source):
    run(*UV, "build", "--python", sys.executable, source)  # by way of the source distribution
    return Path(shutil.move(next(source.glob("dist/*.whl")), source.parent))


def as_git_url(source):
    git = [find_program("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=t@test"]
    shutil.copy(ROOT / ".gitignore", source)
    run(*git, "init", "--quiet")
    run(*git, "add", ".")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message", "Test")
    return f"git+{source.as_uri()}"


def assert_serves_everything(server):
    for file in (ROOT / "web").rglob("*.*"):
        path = file.relative_to(ROOT / "web").as_posix()
        assert server.http.get(f"/static/{path}").content == file.read_bytes(), path
    presets = {preset["name"] for preset in server.http.get("/api/presets").json()}
    assert presets == {file.stem for file in ROOT.glob("server/gustlab_server/presets/**/*.json")}
    room = server.create_room()
    assert [server.http.get(url).status_code for url in ["/", room["join_url"]]] == [200, 200]
    assert server.host(room).frame(lambda frame: frame["tick"] > 10)


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_package_is_complete(tmp_path, monkeypatch, start_server, package):
    source = copy_sources(tmp_path / "source")
    monkeypatch.chdir(tmp_path)
    run(*UV, "venv", "--python", sys.executable, "venv")
    run(*UV, "pip", "install", "-p", "venv", "-c", ROOT / "constraints.txt", package(source))
    shutil.rmtree(source)
    gustlab = tmp_path / "venv/bin/gustlab"

    assert_serves_everything(start_server(command=[gustlab]))
    table = subprocess.check_output([gustlab, "run", "playground", "--seconds", "0.1"], text=True)
    assert len(table.splitlines()) > 6
    refusal = subprocess.run(
        [gustlab, "--host", "127.0.0.1", "--no-browser", "--store", "redis://127.0.0.1:1"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (refusal.returncode, ".[redis]" in refusal.stderr) == (1, True)


class Image:
    """Carries out the Dockerfile with a folder in place of a container's file system.

    Users and owners are left out, as they would change this machine.
    """

    def __init__(self, root):
        self.root = root
        (root / "home").mkdir()
        inherited = clean_environment(HOME=str(root / "home"))
        unwanted = ("PYTHON", "VIRTUAL_ENV", "NUMBA_", "XDG_")
        self.environment = {k: v for k, v in inherited.items() if not k.startswith(unwanted)}
        self.environment["PATH"] = f"{Path(sys.executable).parent}:/usr/bin:/bin"
        self.instructions = {}
        text = (DOCKER / "Dockerfile").read_text().replace("\\\n", " ")
        text = re.sub(r"/(src|opt|data|var)\b", rf"{root}/\1", text)
        for instruction, arguments in re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE):
            self.instructions[instruction] = arguments
            self._carry_out(instruction, arguments)

    def _carry_out(self, instruction, arguments):
        if instruction == "COPY" and arguments.startswith(". "):
            copy_sources(Path(arguments[2:]))
        elif instruction == "FROM":  # a later stage does not have the sources
            shutil.rmtree(self.root / "src", ignore_errors=True)
        elif instruction == "ENV":
            pairs = shlex.split(arguments.replace("$PATH", self.environment["PATH"]))
            self.environment |= dict(pair.split("=", 1) for pair in pairs)
        elif instruction == "RUN" and not arguments.startswith("useradd"):
            assert self.shell(arguments.replace("-o gustlab", "")) == 0

    def shell(self, command):
        return subprocess.call(["sh", "-c", command], cwd=self.root, env=self.environment)


def test_the_dockerfile_builds_a_server_that_starts_without_compiling(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = Image(tmp_path)
    port = free_port()
    image.environment["GUSTLAB_PORT"] = str(port)
    health_check = image.instructions["HEALTHCHECK"].partition(" CMD ")[2]
    kernels = {file: file.stat().st_mtime for file in tmp_path.rglob("*.nbc")}
    start = json.loads(image.instructions["CMD"])
    server = Server(image.instructions["VOLUME"], port=port, command=start, env=image.environment)

    assert image.shell(health_check) != 0
    with closing(server):
        server.start()
        assert image.shell(health_check) == 0
        assert_serves_everything(server)
        assert server.stop() == 0

    assert kernels
    assert kernels == {file: file.stat().st_mtime for file in tmp_path.rglob("*.nbc")}
    assert image.environment["GUSTLAB_DATA"] == image.instructions["VOLUME"]
    assert image.instructions["USER"] == "gustlab"
