"""Clients that never read, that flood, and that come and go, beside one that behaves."""

import json
import re
import signal
import socket
from contextlib import ExitStack, suppress
from itertools import pairwise

import psutil
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from gustlab_server.stream.viewer import WINDOW
from tests.support.scenes import gas
from tests.support.server import patched
from tests.support.waiting import PATIENCE, eventually

HELLO = json.dumps({"type": "hello", "protocol": 1, "view": "screen"})
MEGABYTE = 2**20


class DeafClient:
    """Says hello and then never reads a byte, whatever it goes on to send."""

    def __init__(self, server, code):
        self.protocol = ClientProtocol(parse_uri(server.socket_url(code)))
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(("127.0.0.1", server.port))
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        while not self.protocol.events_received():
            self.protocol.receive_data(self.socket.recv(4096))
        self.send(HELLO)

    def send(self, text):
        self.protocol.send_text(text.encode())
        self.flush()

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def ask_for_more(self):
        """Acknowledge frames unseen, so that only the full socket holds the server back."""
        self.send('{"type": "ack", "seq": 1000000000}')


def keeps_its_frames(client, count=30):
    """Whether the next frames come with none skipped."""
    first = client.frame()["seq"]
    later = [client.wait("frame")["seq"] for _ in range(count)]
    return later == list(range(first + 1, first + 1 + count))


def test_a_client_that_never_acknowledges_gets_one_window(server, room, host):
    silent = server.join(room["code"], acks=False)
    eventually(lambda: keeps_its_frames(host), "frames beside a silent client")
    assert silent.frames == WINDOW["screen"]
    newest = host.frame()["seq"]
    silent.send("ack", seq=silent.state["frame"]["seq"])
    assert silent.wait("frame", lambda frame: frame["seq"] >= newest)


def test_a_flood_is_refused_then_closed(server, room, host):
    flooder = server.join(room["code"], "phone")
    with suppress(ConnectionClosed):
        for _ in range(3000):
            flooder.send("wind", x=0.1, y=0)
    host.frame()
    assert flooder.closed() == 4008
    assert flooder.state["error"]["code"] == "rate_limited"
    eventually(lambda: keeps_its_frames(host), "frames after a flood")


def test_a_flood_of_pings_is_cut_off(server, room, host):
    flooder = DeafClient(server, room["code"])

    def is_cut_off():
        for _ in range(100):
            flooder.protocol.send_ping(b"")
        try:
            flooder.flush()
        except ConnectionError:
            return True
        return False

    with flooder.socket:
        eventually(is_cut_off, "the connection to be cut")
    host.frame()


def test_stalled_and_passing_clients_cost_nobody_anything_and_ctrl_c_ends_at_once(start_server):
    # A stop that waited for any client would then outlast the test's patience.
    patient = patched("from gustlab_server import transport; transport.GRACE_SECONDS = 600")
    server = start_server(command=patient)
    process = psutil.Process(server.pid)
    room = server.create_room(scene=gas(300))
    host = server.host(room)
    quiet = server.create_room(scene=gas(2000) | {"paused": True})

    def come_and_go(count):
        for _ in range(count):
            with connect(server.socket_url(quiet["code"]), proxy=None, close_timeout=0) as visitor:
                visitor.send(HELLO)
                assert json.loads(visitor.recv(PATIENCE))["type"] == "welcome"

    # Each is sent more than its socket holds: 2,000 bodies, then a readout for every request.
    stalled = [DeafClient(server, quiet["code"]) for _ in range(4)]
    readout = {"type": "readout", "bodies": [f"disc-{n}" for n in range(1, 65)]}
    for client in stalled:
        client.ask_for_more()
        for _ in range(80):
            client.send(json.dumps(readout))
    come_and_go(30)
    files, memory = process.num_fds(), [process.memory_info().rss]
    for _ in range(3):
        come_and_go(200)
        eventually(lambda: keeps_its_frames(host), "frames beside stalled clients")
        eventually(lambda: process.num_fds() <= files, "the visitors' sockets to be closed")
        memory.append(process.memory_info().rss)
    # A leak shows in every round. The heap also grows once, by what a burst happens to need.
    assert min(after - before for before, after in pairwise(memory)) < 10 * MEGABYTE

    assert server.stop(signal.SIGINT) == 0
    assert host.closed() == 1012
    for client in stalled:
        client.socket.close()


def test_a_stalled_client_is_closed(start_server):
    impatient = patched("from gustlab_server import limits; limits.STALL_TIMEOUT = 2")
    server = start_server(command=impatient)
    room = server.create_room()
    silent, host = server.join(room["code"], acks=False), server.host(room)
    assert silent.closed() == 1013
    host.until(lambda: host.state["room"]["pupils"] == 0)


def test_silent_sockets_count_as_clients_but_keep_nobody_out(start_server):
    server = start_server("--max-clients", 3)  # and one spare
    room = server.create_room(preset="empty")
    host = server.host(room)
    silent = [server.connect(room["code"]) for _ in range(5)]
    assert [client.closed() for client in silent[:2]] == [4009, 4009]
    assert silent[2].hello().welcome
    assert server.join(room["code"]).welcome
    assert silent[3].closed() == 4009
    assert silent[4].hello().closed() == 4009

    assert server.host(room).welcome  # takes the spare one
    assert server.connect(room["code"]).hello(host_key=room["host_key"]).closed() == 4009
    assert server.join(room["code"], seat=host.seat).id == host.id


def begin_message(client, size):
    """Send the first part of a message, and never its end."""
    part = Frame(Opcode.TEXT, b" " * size, fin=False).serialize(mask=True)
    client.acks = False
    with suppress(OSError), client.socket.protocol_mutex:
        client.socket.socket.sendall(part)


def test_what_a_socket_may_buffer_goes_by_its_rights(server, room, host, pupil):
    stranger = server.connect(room["code"])
    host.socket.send(" " * 9_000_000)
    assert host.wait("error")["code"] == "too_large"
    for client, size in [(stranger, 100_000), (pupil, 1_100_000), (host, 9_500_000)]:
        begin_message(client, size)
        assert client.closed() == 1009


def test_large_messages_and_uploads_share_one_budget(start_server):
    small = patched(f"from gustlab_server import limits; limits.INTAKE_BYTES = {MEGABYTE}")
    server = start_server(command=small)
    room = server.create_room(scene={"paused": True})
    hoarder, host = server.join(room["code"], acks=False), server.host(room)
    padded = '{"type": "pause", "ref": 99}' + " " * 600_000

    def upload():
        return server.http.post("/api/scenes/check", content="{}" + " " * 600_000).status_code

    for _ in range(3):
        host.socket.send(padded)
        host.wait("done")
    begin_message(hoarder, 600_000)
    assert hoarder.socket.ping().wait(PATIENCE)
    assert upload() == 503
    host.do("pause")
    with suppress(ConnectionClosed):
        host.socket.send(padded)
    assert host.closed() == 1013
    hoarder.close()
    eventually(lambda: upload() == 200, "uploads to work again")


def test_a_connection_that_brings_no_request_is_closed(start_server):
    impatient = patched("from gustlab_server import transport; transport.KEEP_ALIVE_SECONDS = 1")
    server = start_server(command=impatient)
    host = server.host(server.create_room())
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        lines = [stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(3)]
        lines[1].sendall(b"GET / HT")
        lines[2].sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert lines[2].recv(4096).startswith(b"HTTP/1.1 200")
        lines[2].sendall(b"GET / HT")
        assert [line.recv(1) for line in lines] == [b""] * 3
    host.do("pause")


def test_a_websocket_leaves_nothing_of_its_http_request_in_memory(start_server):
    counting = patched(
        "import gc, signal\n"
        "from gustlab_server.transport import ImpatientHttp\n"
        "def count(*_):\n"
        "    kept = sum(type(found) is ImpatientHttp for found in gc.get_objects())\n"
        "    print(f'{kept} kept.', flush=True)\n"
        "signal.signal(signal.SIGUSR1, count)"
    )
    server = start_server(command=counting)
    code = server.create_room()["code"]
    for _ in range(20):
        server.join(code)

    server.process.send_signal(signal.SIGUSR1)

    found = eventually(lambda: re.search(r"(\d+) kept\.", server.output()), "the count")
    assert int(found[1]) <= 1  # the connection that made the room
