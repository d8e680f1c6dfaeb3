import signal
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import InvalidStatus

from tests.hosting.programs import Nginx, Redis
from tests.support.ports import free_port
from tests.support.server import Server
from tests.support.waiting import eventually


class Cluster:
    """Redis, two nodes and nginx. `front` is nginx, used like a single server."""

    def __init__(self, folder, stack):
        ports = [free_port(), free_port()]
        self.redis = stack.enter_context(Redis(folder / "redis"))
        self.nginx = stack.enter_context(Nginx(folder / "nginx", ports))
        self.front = stack.enter_context(closing(Server(folder, port=self.nginx.port)))
        environment = {"GUSTLAB_STORE": self.redis.url}
        self.nodes = [
            stack.enter_context(closing(Server(folder / "unused", port=port, env=environment)))
            for port in ports
        ]

    def heal(self):
        """Start whichever nodes are not running."""
        for node in self.nodes:
            node.close_clients()
            if node.process is None or node.process.poll() is not None:
                node.start(wait=False)
            node.process.send_signal(signal.SIGCONT)
        for node in self.nodes:
            node.wait_ready()
        eventually(lambda: self.front.http.get("/healthz").is_success, "nginx to find a node")

    def holder(self, code):
        """The node that holds the room's lease, if any does."""
        lease = self.redis.call("GET", f"gustlab:lease:{code}") or b""
        return next((n for n in self.nodes if f":{n.port} ".encode() in lease), None)

    def other_than(self, node):
        return self.nodes[node is self.nodes[0]]

    def epoch(self, code):
        return int(self.redis.call("HGET", f"gustlab:room:{code}", "epoch"))

    def rejoin(self, code, view="screen", **hello):
        """Keep connecting through nginx, as a page does, until a frame arrives."""

        def attempt():
            try:
                client = self.front.connect(code).hello(view, **hello)
            except InvalidStatus:
                return None
            client.until(lambda: client.frames or client.socket.close_code)
            return client if client.frames else None

        return eventually(attempt, "a node to take the room")


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def cluster(running_cluster):
    running_cluster.heal()
    yield running_cluster
    running_cluster.front.close_clients()
    printed = "".join(node.output() for node in running_cluster.nodes)
    assert "Traceback" not in printed, printed
    assert Redis.password not in printed
