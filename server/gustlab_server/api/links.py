"""The addresses under which other devices can reach this server."""

import asyncio
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import segno
from starlette.requests import HTTPConnection

from gustlab_server import network
from gustlab_server.api.answers import Link, RoomLinks
from gustlab_server.api.middleware import host_of
from gustlab_server.api.services import Services
from gustlab_server.errors import t

Reach = Literal["public", "lan", "local"]


class Origin(NamedTuple):
    url: str
    label: str


def origins(services: Services, connection: HTTPConnection) -> tuple[Reach, list[Origin]]:
    """How far the server can be reached, and where: the likeliest address first."""
    if (public_url := services.settings.public_url) is not None:
        return "public", [Origin(public_url, t("Public address"))]
    scheme = "https" if connection.scope["scheme"] in {"https", "wss"} else "http"
    host = host_of(connection.scope)
    used = Origin(f"{scheme}://{host}", t("The address of this page"))
    name = _without_port(host)
    if not network.is_ip_address(name) and name != "localhost":
        return "public", [used]

    # The machine's adapters are listed only for a browser on that machine.
    client = connection.client.host if connection.client else ""
    adapters = network.reachable_addresses(services.settings.host)
    if not network.is_loopback(client) and client not in {address for address, _ in adapters}:
        return ("local" if network.is_loopback(name) else "lan"), [used]
    others = [Origin(network.url(address, services.port), label) for address, label in adapters]
    if not network.is_loopback(name):
        return "lan", [used, *(other for other in others if other.url != used.url)]
    return ("lan", others) if others else ("local", [used])


def link(services: Services, connection: HTTPConnection, path: str) -> str:
    return origins(services, connection)[1][0].url + path


async def describe_links(services: Services, connection: HTTPConnection, path: str) -> RoomLinks:
    reach, found = origins(services, connection)

    def describe(origin: Origin) -> Link:
        url, name = origin.url + path, _without_port(urlsplit(origin.url).netloc)
        from_home = network.is_on_internet(name)
        return {"url": url, "label": origin.label, "qr": qr_image(url), "from_home": from_home}

    return {"reach": reach, "links": await asyncio.to_thread(lambda: list(map(describe, found)))}


def qr_image(url: str) -> str:
    """A `data:` URL. It brings its own white margin, so it scans on a dark page too."""
    return segno.make_qr(url, error="m").svg_data_uri(light="white", border=4, scale=8)


def _without_port(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:  # brackets around something that is no IPv6 address
        return "localhost"
