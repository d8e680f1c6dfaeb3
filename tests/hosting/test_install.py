"""Installed away from the checkout, `gustlab` serves the whole product. These tests use PyPI."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from gustlab_server import pythons
from tests.hosting.main_job import assert_serves_everything
from tests.hosting.programs import DOCKER, ROOT, find_program
from tests.support.ports import free_port

UV = [sys.executable, "-m", "uv", "--quiet"]
PYTHONS = os.environ.get("GUSTLAB_TEST_PYTHONS", "").split() or [sys.executable]
BUILT = ["__pycache__", "generated", "node_modules", "static"]
BINARY = ":all:"  # a teacher's laptop has no compiler


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def copy_sources(folder):
    """What the container's build is given, which is also all that a wheel may depend on."""
    folder.mkdir(parents=True)
    for name in re.findall(
        r"^!(.+)", (DOCKER / "Dockerfile.dockerignore").read_text(), re.MULTILINE
    ):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=lambda *_: BUILT)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def without_node(folder, monkeypatch):
    """Puts programs that fail in front of Node's own."""
    folder.mkdir()
    for name in ("node", "npm", "npx"):
        (folder / name).symlink_to(find_program("false"))
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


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


def into_environment(python, package, *options):
    run(*UV, "venv", "--python", python, "venv")
    run(*UV, "pip", "install", "--python", "venv", "--only-binary", BINARY, *options, package)
    return "venv/bin/gustlab"


def from_wheel(python, source):
    return into_environment(python, as_wheel(source))


def from_git_url(python, source):
    return into_environment(python, as_git_url(source), "--no-binary", "gustlab")


def with_uv_tool(python, source):
    folders = {"UV_TOOL_DIR": str(source.with_name("tools")), "UV_TOOL_BIN_DIR": str(Path.cwd())}
    run(*UV, "tool", "install", "--python", python, ".", cwd=source, env=os.environ | folders)
    return "gustlab"


def with_make(python, source):
    shutil.copy(ROOT / "Makefile", source)
    command = [find_program("make"), "run", f"PYTHON={python}", "ARGS=--version"]
    run(*command, cwd=source, env=os.environ | {"PIP_ONLY_BINARY": BINARY})
    return source / ".venv/bin/gustlab"


@pytest.mark.parametrize("install", [with_make, with_uv_tool, from_wheel, from_git_url])
@pytest.mark.parametrize("python", PYTHONS)
def test_a_new_installation_does_the_main_job(tmp_path, monkeypatch, start_server, python, install):
    source = copy_sources(tmp_path / "source")
    monkeypatch.chdir(tmp_path)
    for inherited in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "MAKEFLAGS"):
        monkeypatch.delenv(inherited, raising=False)
    without_node(tmp_path / "no-node", monkeypatch)
    gustlab = tmp_path / install(python, source)
    if install is not with_make:  # which runs the checkout itself
        shutil.rmtree(source)

    server = start_server(command=[gustlab])
    assert_serves_everything(server)
    assert server.stop() == 0
    table = subprocess.check_output([gustlab, "run", "playground", "--seconds", "0.1"], text=True)
    assert len(table.splitlines()) > 6
    options = ["--host", "127.0.0.1", "--port", "0", "--data", tmp_path, "--no-browser"]
    refusal = subprocess.run(
        [gustlab, *options, "--store", f"redis://127.0.0.1:{free_port()}"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (refusal.returncode, ".[redis]" in refusal.stderr) == (1, True)


def test_make_names_the_pythons_that_work_and_installs_nothing(tmp_path):
    source = copy_sources(tmp_path / "source")
    shutil.copy(ROOT / "Makefile", source)
    old = tmp_path / "python3.9"
    pretence = (
        "import runpy, sys; sys.version_info = (3, 9); runpy.run_path(sys.argv[-1], {}, '__main__')"
    )
    old.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-c", pretence])} "$@"\n')
    old.chmod(0o755)

    command = [find_program("make"), "run", f"PYTHON={old}"]
    result = subprocess.run(command, cwd=source, capture_output=True, text=True, check=False)

    assert "Gustlab needs Python 3.11 to 3.15, not 3.9.\n" in result.stderr
    assert not (source / ".venv").exists()


def test_the_package_allows_only_what_can_work():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = SpecifierSet(project["requires-python"])
    minors = [minor for minor in range(30) if f"3.{minor}" in allowed]
    assert minors == list(range(pythons.OLDEST, pythons.NEWEST + 1))

    requirements = [Requirement(line) for line in project["dependencies"]]
    with_internals_in_use = [
        r for r in requirements if r.name in {"numba", "uvicorn", "websockets"}
    ]
    assert [r for r in with_internals_in_use if "999" in r.specifier] == []

    # Without a wheel the installation would fail, before the command could say why.
    intel_mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    for minor in minors:
        machine = intel_mac | {"python_version": f"3.{minor}"}
        names = {r.name for r in requirements if not r.marker or r.marker.evaluate(machine)}
        assert bool(names & {"numba", "llvmlite"}) == (minor <= pythons.NEWEST_ON_INTEL_MAC)
