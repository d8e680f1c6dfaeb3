"""The real `gustlab` command in a subprocess, on loopback."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.client import Client
from tests.support.ports import free_port
from tests.support.waiting import PATIENCE, eventually

GUSTLAB = (sys.executable, "-m", "gustlab_server")
COMPILE_PATIENCE = 300.0


def clean_environment(**variables):
    """The present environment without any settings of the developer's own."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("GUSTLAB_")}
    return inherited | variables


def gustlab(*args, **env):
    return subprocess.run(
        [*GUSTLAB, *map(str, args)],
        env=clean_environment(**env),
        capture_output=True,
        text=True,
        timeout=COMPILE_PATIENCE,
        check=False,
    )


def patched(code):
    """The command for a server that runs this Python first, to bring about a rare condition."""
    return (sys.executable, "-c", f"{code}\nfrom gustlab_server.__main__ import main\nmain()")


def noting_its_link(file):
    """The command for a server that writes to this file what it would open in a browser."""
    return patched(f"""
import pathlib, webbrowser
webbrowser.open = pathlib.Path({str(file)!r}).write_text
""")


def as_host_of(room):
    """The headers with which a host's page asks for things."""
    return {"Gustlab-Room": room["code"], "Gustlab-Host-Key": room["host_key"]}


class Server:
    def __init__(self, data, *args, env=None, port=None, command=GUSTLAB, browser=False):
        self.data = Path(data)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        self.process = None
        options = ["--host", "127.0.0.1", "--port", self.port, "--data", data, *args]
        self._command = [*command, *map(str, options), *([] if browser else ["--no-browser"])]
        self._env = clean_environment(**(env or {}))
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - it outlasts restarts
        self._clients = []

    @property
    def pid(self):
        return self.process.pid

    def start(self, *, wait=True):
        self.process = subprocess.Popen(
            self._command,
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        return self.wait_ready() if wait else self

    def wait_ready(self):
        def is_ready():
            assert self.process.poll() is None, f"The server ended:\n{self.output()}"
            with suppress(httpx.TransportError):
                return self.http.get("/healthz").is_success
            return False

        eventually(is_ready, "the server to be ready", COMPILE_PATIENCE)
        return self

    def stop(self, sig=signal.SIGTERM):
        """Send a signal, wait for the end, and give the exit status."""
        self.process.send_signal(sig)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        """End the process and everything connected to it."""
        if self.process is not None:
            self.kill()
        self.close_clients()
        self.http.close()
        self._log.close()

    def close_clients(self):
        while self._clients:
            self._clients.pop().close()

    def output(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def create_room(self, **body):
        response = self.http.post("/api/rooms", json=body)
        assert response.status_code == 201, response.text
        return response.json()

    def scene(self, code, host_key=None):
        headers = {} if host_key is None else {"Gustlab-Host-Key": host_key}
        response = self.http.get(f"/api/rooms/{code}/scene", headers=headers)
        assert response.status_code == 200, response.text
        return response.json()

    def socket_url(self, code):
        return f"ws://127.0.0.1:{self.port}/ws/{code}"

    def connect(self, code, **options):
        """An open socket that has not said hello."""
        client = Client(self.socket_url(code), **options)
        self._clients.append(client)
        return client

    def join(self, code, view="screen", *, acks=True, **hello):
        """A seated client that has had its first frame, and so every description."""
        client = self.connect(code, acks=acks).hello(view, **hello)
        client.until(lambda: client.frames)
        return client

    def host(self, room, view="screen"):
        return self.join(room["code"], view, host_key=room["host_key"])
