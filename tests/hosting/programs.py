"""Real redis-server, nginx and Caddy on loopback, with the configuration that docker/ ships."""

import json
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.ports import free_port
from tests.support.waiting import PATIENCE, eventually

ROOT = Path(__file__).parents[2]
DOCKER = ROOT / "docker"


def find_program(*names):
    """The first of these programs that is installed. Without one the test is left out, loudly."""
    search_path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=search_path):
            return found
    return leave_out(" or ".join(names))


def leave_out(needed):
    message = f"LEFT OUT: this test needs {needed}, which is not installed"
    if os.environ.get("CI") or os.environ.get("GUSTLAB_TEST_REQUIRE_PROGRAMS"):
        pytest.fail(message)
    pytest.skip(message)


class Program:
    """A server process with a folder and a port of its own, running within a `with` block."""

    def __init__(self, folder):
        folder.mkdir(parents=True)
        self.folder = folder
        self.port = free_port()
        self.command = []
        self.environment = dict(os.environ)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def start(self):
        with (self.folder / "output").open("a") as output:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.environment,
                stdout=output,
                stderr=output,
                restore_signals=False,  # so that under `full_disk` a write fails, and does not kill
            )
        try:
            eventually(lambda: self.process.poll() is not None or self.is_ready(), self.command[0])
            assert self.process.poll() is None, self.output()
        except BaseException:
            self.__exit__()
            raise

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        return (self.folder / "output").read_text()


class Redis(Program):
    password = "r3disSecretPassword"

    def __init__(self, folder):
        super().__init__(folder)
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}"
        self.command = [find_program("redis-server", "valkey-server"), DOCKER / "redis.conf"]
        self.command += ["--bind", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--requirepass", self.password]
        # Other tests' installs can hold up a sync for seconds, and only a power cut would need it.
        self.command += ["--appendfsync", "no"]

    def call(self, *command):
        with redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 0)) as client:
            return client.execute_command(*command)

    def is_ready(self):
        try:
            return self.call("PING")
        except redis.ConnectionError:
            return False


class Nginx(Program):
    """The shipped files, in which only the addresses in site.conf are replaced, or `routes` too."""

    def __init__(self, folder, node_ports, routes=None):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        shutil.copytree(DOCKER / "nginx", folder / "conf")
        if routes is not None:
            (folder / "conf" / "routes.conf").write_text(f'set $named_node "";\n{routes}')
        site = folder / "conf" / "site.conf"
        ports = iter(node_ports)
        text = re.sub(r"[\d.]+:8000", lambda _: f"127.0.0.1:{next(ports)}", site.read_text())
        text, listens = re.subn(r"listen \d+", f"listen 127.0.0.1:{self.port}", text)
        assert (listens, next(ports, None)) == (1, None)
        site.write_text(text)
        self.command = [find_program("nginx"), "-p", folder, "-c", folder / "conf" / "nginx.conf"]
        if os.geteuid() == 0:  # root's workers become nobody, who may not enter a test's folder
            self.command += ["-g", "user root;"]


class Caddy(Program):
    """The shipped Caddyfile for the domain localhost, for which Caddy signs its own certificate."""

    def __init__(self, folder, upstream_port):
        super().__init__(folder)
        caddy = find_program("caddy")
        self.url = f"https://localhost:{self.port}"
        self.upstream_port = upstream_port
        self.root_certificate = folder / "caddy/pki/authorities/local/root.crt"
        self.environment |= {
            "DOMAIN": f"localhost:{self.port}",
            "UPSTREAM": f"127.0.0.1:{upstream_port}",
            "XDG_DATA_HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
        }
        adapt = [caddy, "adapt", "--config", DOCKER / "Caddyfile"]
        config = json.loads(subprocess.check_output(adapt, env=self.environment))
        # Keep to loopback, off port 80, and out of this machine's trust store.
        (server,) = config["apps"]["http"]["servers"].values()
        server["listen"] = [f"127.0.0.1:{self.port}"]
        server["automatic_https"] = {"disable_redirects": True}
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (folder / "config.json").write_text(json.dumps(config))
        self.command = [caddy, "run", "--config", "config.json"]

    def is_ready(self):
        return super().is_ready() and "certificate obtained successfully" in self.output()
