"""The websocket route: from hello to a seat, and from a refusal to a close code."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from gustlab_server.api import failures
from gustlab_server.api.links import link
from gustlab_server.api.services import Services, Shared
from gustlab_server.api.session import Session, check_size, receive_text, send_text
from gustlab_server.errors import Refusal
from gustlab_server.limits import HELLO_TIMEOUT, PUPIL_MESSAGE_BYTES
from gustlab_server.live.live_room import LiveRoom
from gustlab_server.room import describe
from gustlab_server.room.commands import Hello, parse
from gustlab_server.wire import PROTOCOL_VERSION, encode

FAREWELL_SECONDS = 1.0  # closing waits for a stalled client too, so it gets no longer than this

router = APIRouter()


@router.websocket("/ws/{code}")
async def room_socket(socket: WebSocket, code: str, services: Shared) -> None:
    # Only an accepted socket can tell a browser why it is closed.
    with suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        try:
            await _serve(socket, code, services)
        except failures.EXPECTED as error:
            await _say_farewell(socket, failures.as_refusal(error))


async def _serve(socket: WebSocket, code: str, services: Services) -> None:
    hello = await _read_hello(socket)
    live = _room_of_member(services, code, hello)
    if live is None:
        limit = services.settings.max_clients
        if services.registry.headcount.clients >= limit:
            raise Refusal("full", f"This server is at its limit of {limit:,} devices.")
        live = await services.room(socket, code)
    client, seat = live.join(hello)
    try:
        welcome = describe.welcome(
            live.room,
            client.viewer.person,
            seat=seat,
            join_url=link(services, socket, f"/r/{live.room.code}"),
            max_bodies=services.settings.max_bodies,
        )
        await send_text(socket, encode(welcome))
        await Session(socket, services, live, client).run()
    finally:
        live.leave(client)


async def _read_hello(socket: WebSocket) -> Hello:
    try:
        text = await asyncio.wait_for(receive_text(socket), HELLO_TIMEOUT)
    except TimeoutError as error:
        raise Refusal("unavailable", f"No hello came within {HELLO_TIMEOUT:g} s.") from error
    hello = parse(check_size(text, PUPIL_MESSAGE_BYTES))
    if not isinstance(hello, Hello):
        raise Refusal("invalid", f"Expected hello as the first message, got {hello.type}.")
    if hello.protocol != PROTOCOL_VERSION:
        raise Refusal("invalid", f"Expected protocol {PROTOCOL_VERSION}, got {hello.protocol}.")
    return hello


def _room_of_member(services: Services, code: str, hello: Hello) -> LiveRoom | None:
    """A running room in which the client has a seat or a key.

    Such a client is not guessing, and is let back in whatever others at its address have done.
    """
    live = services.registry.running(code.upper())
    if live is None:
        return None
    roster = live.room.roster
    return live if roster.find(hello.seat) or roster.is_host_key(hello.host_key) else None


async def _say_farewell(socket: WebSocket, refusal: Refusal) -> None:
    with suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(FAREWELL_SECONDS):
            if refusal.code != "unavailable":  # which passes, and a page reconnects in silence
                await send_text(socket, encode({"type": "error", **failures.body(refusal)}))
            await socket.close(failures.close_code(refusal), refusal.code)
