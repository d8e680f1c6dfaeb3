"""Moving onto a desk what a browser has only remembered: rooms and links that no desk owns."""

import asyncio
import time
from typing import Annotated

from msgspec import json
from pydantic import Field

from gustlab_server.desk.cards import Desk
from gustlab_server.desk.desks import Desks
from gustlab_server.errors import Refusal
from gustlab_server.inputs import Input, Moment, Word
from gustlab_server.limits import NAME_LENGTH
from gustlab_server.live.registry import Registry
from gustlab_server.room.codes import canonical_code
from gustlab_server.store import Storage
from gustlab_server.wire import Json


class Remembered(Input):
    """A room's code with its host key, or the id of a saved scene."""

    id: Word
    host_key: Word | None = None
    name: Annotated[str, Field(max_length=2 * NAME_LENGTH)] = ""  # a moment's has its time added
    used: Moment = Field(default_factory=time.time)


async def adopt_room(desks: Desks, registry: Registry, desk: Desk, known: Remembered) -> bool:
    """Whether it is on this desk now. Somebody who was only lent control cannot take a room."""
    if (code := canonical_code(known.id)) is None:
        return False
    if (thing := await desks.find(code)) is not None:
        return thing.desk == desk.id
    try:
        room = live.room if (live := registry.running(code)) else await registry.read(code)
    except Refusal:  # a damaged room must not hold the others back
        return False
    if room is None or not room.state.roster.is_owner_key(known.host_key):
        return False
    title, personal = room.title, room.state.personal
    return bool(await desks.add_room(desk, code, title=title, personal=personal, used=known.used))


async def adopt_scene(desks: Desks, storage: Storage, desk: Desk, known: Remembered) -> bool:
    """The desk gets a copy. The old link stays as it is, since others may have saved the same."""
    origin = f"link:{known.id}"
    if any(thing.origin == origin for thing in await desks.things(desk)):
        return True
    if (stored := await storage.load_scene(known.id)) is None:
        return False
    scene = await asyncio.to_thread(json.decode, stored, type=Json)
    fields = {"title": scene["title"], "name": known.name[:NAME_LENGTH], "used": known.used}
    await desks.add_scene(desk, stored, guest=not desks.is_teachers(desk), origin=origin, **fields)
    return True
