"""The websocket route: from hello to a seat, and from a refusal to a close code."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from gustlab_server.api import failures
from gustlab_server.api.credentials import Credentials
from gustlab_server.api.links import link
from gustlab_server.api.services import Services, Shared
from gustlab_server.api.session import Session, check_size, receive_text, send_text
from gustlab_server.errors import Refusal
from gustlab_server.limits import PUPIL_MESSAGE_BYTES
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
            if (dismissal := await _serve(socket, code, services)) is not None:
                await _say_farewell(socket, dismissal)
        except failures.EXPECTED as error:
            await _say_farewell(socket, failures.as_refusal(error))


async def _serve(socket: WebSocket, code: str, services: Services) -> Refusal | None:
    async with services.door.awaiting_hello():
        hello = _parse_hello(await receive_text(socket))
    holding = await services.keeper.owned_by(hello.desk, code)
    credentials = Credentials(hello.seat, hello.host_key, owner=holding is not None)
    live = await services.room(socket, code, credentials)
    person = live.room.roster.find(hello.seat)
    if person is None or not person.online:  # else it only replaces a socket
        services.door.check_space(returning=credentials.admit_to(live.room.roster))
    client, seat = live.join(hello, owner=services.keeper.vouches(live, holding))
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
        return await session.run()
    finally:
        live.leave(client)


def _parse_hello(text: str | None) -> Hello:
    hello = parse(check_size(text, PUPIL_MESSAGE_BYTES))
    if not isinstance(hello, Hello):
        raise Refusal(
            "invalid",
            "not_hello",
            "Expected hello as the first message, got {got}.",
            got=hello.type,
        )
    if hello.protocol != PROTOCOL_VERSION:
        raise Refusal(
            "invalid",
            "other_protocol",
            "Expected protocol {expected}, got {got}.",
            expected=PROTOCOL_VERSION,
            got=hello.protocol,
        )
    return hello


async def _say_farewell(socket: WebSocket, refusal: Refusal) -> None:
    with suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(FAREWELL_SECONDS):
            if refusal.code != "unavailable":  # which passes, and a page reconnects in silence
                await send_text(socket, encode(failures.error_message(refusal)))
            await socket.close(failures.close_code(refusal), refusal.code)
