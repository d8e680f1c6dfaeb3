"""The machine's addresses, and the socket on which the server listens."""

import errno
import ipaddress
import os
import re
import socket
import sys
import time
from collections.abc import Iterable
from functools import lru_cache

import ifaddr

from gustlab_server.limits import STALL_TIMEOUT

DEFAULT_PORT = 8000
PORTS_TO_TRY = 100
ADAPTER_CACHE_SECONDS = 2  # a laptop may join another network while it serves
# What one read can hand over, and so the longest that a flood of tiny messages holds the loop.
RECEIVE_BUFFER_BYTES = 32_768

_WILDCARDS = {"0.0.0.0", "::"}
# Virtual machines, containers and VPNs: a phone on the Wi-Fi can seldom reach these.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|lxc|lxd|cni|tun|tap|utun|wg|zt|ppp|ipsec)"
    r"|virtual|vbox|vmware|vpn|tailscale|zerotier|wireguard|hyper-v|wsl|tunnel",
    re.IGNORECASE,
)


class ListenError(Exception):
    """The server cannot listen. The message says why, for the user."""


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    """Whether this name leads to the machine that uses it. A wildcard does so too."""
    if host == "localhost" or host in _WILDCARDS:
        return True
    return is_ip_address(host) and ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_url(listening_on: str, port: int) -> str:
    return url("localhost" if listening_on in _WILDCARDS else listening_on, port)


def reachable_addresses(listening_on: str) -> list[tuple[str, str]]:
    """Each address at which other devices may reach the server, with its adapter's name."""
    if listening_on in _WILDCARDS:
        return _adapters(int(time.monotonic() // ADAPTER_CACHE_SECONDS))
    return [] if is_loopback(listening_on) else [(listening_on, "The server's address")]


def rank_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[tuple[str, str]]:
    """The IPv4 addresses, with the one most likely to be on the school's network first."""
    ranked = []
    for adapter in adapters:
        virtual = _VIRTUAL.search(adapter.nice_name) is not None
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue
            address = ipaddress.ip_address(ip.ip)
            if not address.is_loopback and not address.is_link_local:
                ranked.append(((virtual, not address.is_private), ip.ip, adapter.nice_name))
    return [(address, name) for _, address, name in sorted(ranked, key=lambda entry: entry[0])]


@lru_cache(maxsize=1)
def _adapters(_period: int) -> list[tuple[str, str]]:
    try:
        return rank_addresses(ifaddr.get_adapters())
    except OSError:
        return []


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on `port`, or without one on the first free port from the default."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else [port]
    for candidate in ports:
        try:
            return _open(host, candidate)
        except (OSError, UnicodeError) as error:
            # Windows reports a port that is reserved or held exclusively as forbidden.
            number = getattr(error, "errno", None)
            if number != errno.EADDRINUSE and (port is not None or number != errno.EACCES):
                reason = getattr(error, "strerror", None) or error
                raise ListenError(f"Cannot listen on {host}, port {candidate}: {reason}") from error
    if port is None:
        raise ListenError(f"Ports {ports[0]} to {ports[-1]} are all in use. Name one with --port.")
    raise ListenError(
        f"Port {port} is already in use. Stop the program that has it, choose another with "
        "--port, or leave --port out to take the next free one."
    )


def _open(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Naming the protocol makes asyncio turn Nagle's delay off on each connection.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # on Windows this would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if host == "::":
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
        if sys.platform == "linux":  # frees a closed connection whose peer takes nothing
            milliseconds = round(2000 * STALL_TIMEOUT)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
        listener.bind((host, port))
        listener.listen(socket.SOMAXCONN)
    except BaseException:
        listener.close()
        raise
    return listener
