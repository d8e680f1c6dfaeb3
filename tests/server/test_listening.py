"""The server's port and addresses, with stand-ins for Windows, macOS and a laptop's adapters."""

import signal
import socket
import struct
import subprocess
import threading
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from types import SimpleNamespace

import psutil
import pytest

from gustlab_server import listening, network
from tests.support import windows
from tests.support.ports import free_port
from tests.support.server import COMPILE_PATIENCE, clean_environment, patched
from tests.support.waiting import PATIENCE, eventually


@pytest.fixture
def on_windows(start_server):
    source = f"import runpy; runpy.run_path({windows.__file__!r})['pretend']()"
    return start_server(command=patched(source))


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def test_on_windows_a_phone_that_resets_early_shuts_nobody_out(on_windows):
    on_windows.process.send_signal(signal.SIGSTOP)
    process = psutil.Process(on_windows.pid)
    eventually(lambda: process.status() == psutil.STATUS_STOPPED, "the server to stand still")
    reset(socket.create_connection(("127.0.0.1", on_windows.port)))
    on_windows.process.send_signal(signal.SIGCONT)

    assert on_windows.join(on_windows.create_room()["code"], "phone").frames
    assert on_windows.stop() == 0


def test_on_windows_dropped_phones_leave_no_traceback_and_no_open_socket(on_windows):
    process = psutil.Process(on_windows.pid)
    before = len(process.net_connections())
    for _ in range(5):
        phone = socket.create_connection(("127.0.0.1", on_windows.port), PATIENCE)
        phone.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert phone.recv(4096).startswith(b"HTTP/1.1 200")
        reset(phone)

    eventually(lambda: len(process.net_connections()) <= before, "the sockets to be closed")
    assert on_windows.stop() == 0
    assert "Traceback" not in on_windows.output()


def test_on_windows_frames_do_not_wait_for_nagle(on_windows):
    on_windows.host(on_windows.create_room()).frame()
    assert windows.NAGLE not in on_windows.output()


def test_a_server_that_ran_out_of_files_takes_connections_again(start_server):
    server = start_server()
    process = psutil.Process(server.pid)
    process.rlimit(psutil.RLIMIT_NOFILE, (process.num_fds() + 20,) * 2)
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        eventually(lambda: "Too many open files" in server.output(), "a warning")
    assert server.join(server.create_room()["code"]).frames


# As on Windows and macOS, all addresses can be bound while another program holds one of them.
# A spare loopback address stands in for them.
LENIENT_BINDING = """
import psutil, socket
bind = socket.socket.bind
def lenient(self, address):
    if address[0] != "::":
        bind(self, (address[0].replace("0.0.0.0", "127.0.0.2"), address[1]))
socket.socket.bind = lenient
from gustlab_server import network
network.reachable_addresses = lambda host: [("127.0.0.3", "Wi-Fi")]
"""


def neighbouring_ports():
    return next((a, b) for a, b in pairwise(iter(free_port, None)) if b == a + 1)


@contextmanager
def announced(data, *options, default, setup=""):
    """Start without naming a port. Gives all that is printed up to the link, or to the end."""
    setup += f"\nfrom gustlab_server import listening; listening.DEFAULT_PORT = {default}"
    command = [*patched(setup), "--no-browser", "--data", data, *map(str, options)]
    environment = clean_environment(GUSTLAB_HOST="127.0.0.1", PYTHONUNBUFFERED="1")
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment, **output) as process:
        watchdog = threading.Timer(COMPILE_PATIENCE, process.kill)
        watchdog.start()
        try:
            printed = ""
            while "On this computer" not in printed and (line := process.stdout.readline()):
                printed += line
            yield printed
        finally:
            watchdog.cancel()
            process.terminate()
            process.communicate()


@pytest.mark.parametrize("held_on", ["127.0.0.1", "127.0.0.3", "::1"])
def test_a_port_that_is_held_on_one_address_is_not_free(tmp_path, held_on):
    taken, following = neighbouring_ports()
    try:
        other = socket.create_server((held_on, taken), family=network.family_of(held_on))
    except OSError:
        pytest.skip(f"This machine has no {held_on}.")
    everywhere = {"default": taken, "setup": LENIENT_BINDING}
    with other, announced(tmp_path, "--host", "0.0.0.0", **everywhere) as printed:
        assert f"http://localhost:{following}/" in printed


@pytest.mark.parametrize("option", ["--port", "--metrics-port"])
def test_a_named_port_that_is_held_on_one_address_is_refused(tmp_path, option):
    taken = free_port()
    options = ["--host", "0.0.0.0", "--metrics-host", "0.0.0.0", option, taken]
    with (
        socket.create_server(("127.0.0.1", taken)),
        announced(tmp_path, *options, default=free_port(), setup=LENIENT_BINDING) as printed,
    ):
        assert "already in use" in printed


def test_the_last_start_s_port_is_preferred_so_that_its_links_work(tmp_path):
    usual, following = neighbouring_ports()
    with socket.create_server(("127.0.0.1", usual)), announced(tmp_path, default=usual) as printed:
        assert f"http://127.0.0.1:{following}/" in printed
    with announced(tmp_path, default=usual) as printed:
        assert f"http://127.0.0.1:{following}/" in printed
        assert "taken" not in printed
    with (
        socket.create_server(("127.0.0.1", following)),
        announced(tmp_path, default=usual) as printed,
    ):
        assert f"http://127.0.0.1:{usual}/" in printed
        assert f"Port {following} is taken, so earlier links need :{usual}" in printed


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"70000", b"-1", b"0"])
def test_a_damaged_note_of_the_port_is_ignored(tmp_path, monkeypatch, content):
    usual = free_port()
    monkeypatch.setattr(listening, "DEFAULT_PORT", usual)
    (tmp_path / listening.PORT_FILE).write_bytes(content)
    with closing(listening.listen("127.0.0.1", None, listening.last_port(tmp_path))) as listener:
        assert listener.getsockname()[1] == usual


def test_the_source_address_is_the_routing_table_s():
    assert network.source_address("127.0.0.1", free_port()) == "127.0.0.1"


# An address, its netmask, whether the adapter has a hardware address, and whether it is connected.
ADAPTERS = {
    "lo": ("127.0.0.1", "255.0.0.0", True, True),
    "podman0": ("10.88.0.1", "255.255.0.0", True, True),
    "nordlynx": ("10.5.0.2", "255.255.0.0", False, True),
    "CloudflareWARP": ("172.16.0.2", "255.255.255.255", False, True),
    "unplugged": ("10.0.0.9", "255.255.255.0", True, False),
    "unanswered": ("169.254.3.4", "255.255.0.0", True, True),
    "dock": ("10.1.1.7", "255.255.255.0", True, True),
    "Wi-Fi": ("192.168.1.23", "255.255.255.0", True, True),
}


@pytest.mark.parametrize(
    ("absent", "default_route", "first"),
    [
        (None, "Wi-Fi", "Wi-Fi"),
        (None, "dock", "dock"),
        ("dock", "nordlynx", "Wi-Fi"),
        ("dock", "CloudflareWARP", "Wi-Fi"),
        ("dock", None, "Wi-Fi"),
    ],
)
def test_the_qr_code_has_the_address_on_the_real_network(monkeypatch, absent, default_route, first):
    addresses, states = {}, {}
    for name, (address, netmask, hardware, connected) in ADAPTERS.items():
        if name != absent:
            entry = SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask)
            link = SimpleNamespace(family=psutil.AF_LINK, address="02:00:00:00:00:01")
            addresses[name] = [entry, link] if hardware else [entry]
            states[name] = SimpleNamespace(isup=connected)

    def source_address(*_):
        if default_route is None:
            raise OSError("Network is unreachable")
        return ADAPTERS[default_route][0]

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network, "source_address", source_address)
    monkeypatch.setattr(network, "_cached_addresses", network._cached_addresses.__wrapped__)

    found = network.reachable_addresses("0.0.0.0")
    assert found[0] == (ADAPTERS[first][0], first)
    assert {name for _, name in found} == set(addresses) - {"lo", "unplugged", "unanswered"}
