"""The real `gustlab` command in a process of its own, on loopback."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import httpx
import psutil

_HTTP = httpx.Client(timeout=60, trust_env=False)


class Server(NamedTuple):
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def create_room(self, scene: dict[str, Any] | str) -> Any:
        """From a scene, or a lesson's name."""
        body = {"preset" if isinstance(scene, str) else "scene": scene}
        response = _HTTP.post(f"{self.url}/api/rooms", json=body)
        return response.raise_for_status().json()

    def is_ready(self) -> bool:
        """Another process may have taken the port meanwhile."""
        is_ours = any(c.laddr[1] == self.port for c in psutil.Process(self.pid).net_connections())
        try:
            return is_ours and _HTTP.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False


@contextmanager
def serve(*extra: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        options = ["--host", "127.0.0.1", "--port", str(port), "--data", data, "--no-browser"]
        command = [sys.executable, "-m", "gustlab_server", *options, *extra]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                server = Server(process.pid, port)
                while not server.is_ready():
                    if process.poll() is not None:
                        raise SystemExit("The server ended before it was ready.")
                    time.sleep(0.1)
                yield server
            finally:
                process.kill()
