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
from gustlab_server.limits import PUPIL_MESSAGE_BYTES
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
    async with services.door.awaiting_hello():
        hello = _parse_hello(await receive_text(socket))
    live = _running_room_of_member(services, code, hello) or await services.room(socket, code)
    person = live.room.roster.find(hello.seat)
    if person is None or not person.online:  # else it only replaces a socket
        services.door.check_space(returning=_is_member(live, hello))
    client, seat = live.join(hello)
    try:
        session = Session(socket, services, live, client)
        welcome = describe.welcome(
            live.room,
            client.viewer.person,
            seat=seat,
            join_url=link(services, socket, f"/r/{live.room.code}"),
            max_bodies=services.settings.max_bodies,
        )
        await send_text(socket, encode(welcome))
        await session.run()
    finally:
        live.leave(client)


def _parse_hello(text: str | None) -> Hello:
    hello = parse(check_size(text, PUPIL_MESSAGE_BYTES))
    if not isinstance(hello, Hello):
        raise Refusal("invalid", f"Expected hello as the first message, got {hello.type}.")
    if hello.protocol != PROTOCOL_VERSION:
        raise Refusal("invalid", f"Expected protocol {PROTOCOL_VERSION}, got {hello.protocol}.")
    return hello


def _running_room_of_member(services: Services, code: str, hello: Hello) -> LiveRoom | None:
    """A member is not guessing, and is let back in whatever others at its address have done."""
    live = services.registry.running(code.upper())
    return live if live is not None and _is_member(live, hello) else None


def _is_member(live: LiveRoom, hello: Hello) -> bool:
    roster = live.room.roster
    return roster.find(hello.seat) is not None or roster.is_host_key(hello.host_key)


async def _say_farewell(socket: WebSocket, refusal: Refusal) -> None:
    with suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(FAREWELL_SECONDS):
            if refusal.code != "unavailable":  # which passes, and a page reconnects in silence
                await send_text(socket, encode(failures.error_message(refusal)))
            await socket.close(failures.close_code(refusal), refusal.code)
