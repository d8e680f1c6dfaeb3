"""Run by `make test-image`: builds the container image with buildah, and serves from it.

It needs no Docker engine. The container shares this machine's network, and listens on loopback.
"""

import json
import os
import subprocess
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.hosting.main_job import assert_serves_everything
from tests.hosting.programs import ROOT
from tests.support.ports import free_port
from tests.support.server import Server
from tests.support.waiting import PATIENCE

ISOLATION = "--isolation=chroot"


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], cwd=ROOT, text=True).strip()


@pytest.fixture
def container(tmp_path):
    options = ["--format=docker", "--file=docker/Dockerfile", f"--iidfile={tmp_path / 'id'}"]
    options += ["--ignorefile=docker/Dockerfile.dockerignore"]
    if base := os.environ.get("GUSTLAB_TEST_BASE_IMAGE"):
        options += [f"--build-arg=BASE={base}"]
    buildah("build", ISOLATION, *options, ".")
    image = (tmp_path / "id").read_text()
    name = buildah("from", image)
    yield name
    buildah("rm", name)
    buildah("rmi", image)


def started_by(server):
    return psutil.Process(server.pid).children(recursive=True)


@contextmanager
def running(server):
    try:
        yield server.start()
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in reversed(started_by(server)):  # these would outlive buildah
                process.kill()
        server.close()


def test_the_image_serves_unprivileged_and_without_compiling(container):
    config = json.loads(buildah("inspect", container))["Docker"]["config"]
    port = free_port()
    inside = ["buildah", "run", ISOLATION, f"--env=GUSTLAB_PORT={port}", container, "--"]
    health_check = [*inside, "sh", "-c", config["Healthcheck"]["Test"][1]]
    list_kernels = [*inside, "find", "/var/cache/gustlab", "-name", "*.nbc", "-printf", "%p %T@\n"]
    kernels = subprocess.check_output(list_kernels)
    [volume] = config["Volumes"]

    assert subprocess.check_output([*inside, "id", "-un"]) == b"gustlab\n"
    assert f"GUSTLAB_DATA={volume}" in config["Env"]
    assert subprocess.call(health_check) != 0
    with running(Server(volume, port=port, command=[*inside, *config["Cmd"]])) as server:
        assert subprocess.call(health_check) == 0
        assert_serves_everything(server)
        started_by(server)[-1].terminate()
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.output()
    assert kernels
    assert subprocess.check_output(list_kernels) == kernels
