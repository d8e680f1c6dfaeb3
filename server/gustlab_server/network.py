"""The machine's addresses, and which of them phones can reach."""

import ipaddress
import socket
import time
from contextlib import suppress
from functools import lru_cache

import psutil

ADAPTER_CACHE_SECONDS = 2  # a laptop may join another network while it serves
WILDCARDS = {"0.0.0.0", "::"}
# Reserved for documentation (RFC 5737), so only the default route leads there. Nothing is sent.
_FAR_AWAY = ("203.0.113.1", 9)
# The endings of names that no public name server knows: reserved ones, and routers' favourites.
_INSIDE_ONLY = (
    *(".local", ".localhost", ".internal", ".home.arpa", ".test"),
    *(".lan", ".home", ".corp", ".intranet", ".localdomain", ".fritz.box"),
)


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    """Whether this name leads to the machine that uses it. A wildcard does so too."""
    if host == "localhost" or host in WILDCARDS:
        return True
    return is_ip_address(host) and ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback


def is_on_internet(host: str) -> bool:
    """Whether this name or address can mean the same machine from another network."""
    if is_ip_address(host):
        return ipaddress.ip_address(host).is_global
    name = host.rstrip(".")
    return "." in name and not name.endswith(_INSIDE_ONLY)


def family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_url(listening_on: str, port: int) -> str:
    return url("localhost" if listening_on in WILDCARDS else listening_on, port)


def source_address(host: str, port: int) -> str:
    """The address from which the routing table would send to `host`. Raises `OSError` if none.

    It blocks while a name is looked up.
    """
    with socket.socket(family_of(host), socket.SOCK_DGRAM) as probe:
        probe.connect((host, port))  # a datagram socket picks its route, and sends nothing
        return str(probe.getsockname()[0])


def reachable_addresses(listening_on: str) -> list[tuple[str, str]]:
    """Each address at which other devices may reach the server, with its adapter's name.

    The one most likely to be on the school's network comes first.
    """
    if listening_on in WILDCARDS:
        return _cached_addresses(int(time.monotonic() // ADAPTER_CACHE_SECONDS))
    return [] if is_loopback(listening_on) else [(listening_on, "The server's address")]


@lru_cache(maxsize=1)
def _cached_addresses(_period: int) -> list[tuple[str, str]]:
    try:
        return _ranked_addresses()
    except OSError:
        return []


def _ranked_addresses() -> list[tuple[str, str]]:
    by_default_route = None
    with suppress(OSError):  # a classroom's own access point may lead nowhere else
        by_default_route = source_address(*_FAR_AWAY)
    # Windows still lists the last address of an adapter that is unplugged.
    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        # A VPN may hold the default route, but its tunnel has no hardware address.
        is_tunnel = all(entry.family != psutil.AF_LINK or not entry.address for entry in entries)
        for entry in entries:
            if name not in connected or entry.family != socket.AF_INET:
                continue
            own = ipaddress.IPv4Interface(f"{entry.address}/{entry.netmask or 32}")
            # A machine takes the first address of a network that it makes for its containers.
            is_router = int(own.ip) == int(own.network.network_address) + 1
            if not own.ip.is_loopback and not own.ip.is_link_local:
                rank = (is_tunnel, entry.address != by_default_route, is_router)
                ranked.append((rank, entry.address, name))
    return [(address, name) for _, address, name in sorted(ranked)]
