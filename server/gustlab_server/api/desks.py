"""Routes for a desk: its keys, its list, and each thing on it."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from gustlab import parse_scene
from gustlab_server.api.answers import DeskThing
from gustlab_server.api.credentials import DESK_HEADER
from gustlab_server.api.links import describe_links
from gustlab_server.api.payloads import json_response, parse_body, private, read_body
from gustlab_server.api.scenes import checked
from gustlab_server.api.services import Services, Shared
from gustlab_server.desk.adoption import Remembered, adopt_room, adopt_scene
from gustlab_server.desk.cards import Desk, Name, Thing
from gustlab_server.desk.desks import LOCAL_ID, no_such_desk
from gustlab_server.desk.packed import AnyPacked, PackedAssignment, PackedRoom
from gustlab_server.inputs import Input, Word
from gustlab_server.limits import (
    ADOPTIONS_PER_REQUEST,
    BYTES_PER_CREATION,
    BYTES_PER_IMPORT,
    EDITOR_MESSAGE_BYTES,
    REQUEST_BYTES,
    THING_BYTES,
)
from gustlab_server.room.withheld import viewable
from gustlab_server.store import pack
from gustlab_server.wire import Json

router = APIRouter(prefix="/api")


class NewDesk(Input):
    passphrase: str | None = None
    claim: Word | None = None


class NewScene(Input):
    scene: Json
    name: Name = ""


class Change(Input):
    name: Name | None = None
    deleted: bool | None = None


class Adoption(Input):
    things: Annotated[list[Remembered], Field(max_length=ADOPTIONS_PER_REQUEST)]


async def _own_desk(request: Request, services: Shared) -> Desk:
    if (desk := await services.desk_of(request)) is None:
        raise no_such_desk()
    return desk


OwnDesk = Annotated[Desk, Depends(_own_desk)]


async def _own_thing(thing_id: str, desk: OwnDesk, services: Shared) -> Thing:
    return await services.desks.get(desk, thing_id)


OwnThing = Annotated[Thing, Depends(_own_thing)]


@router.post("/desks")
async def make_desk(request: Request, services: Shared) -> Response:
    """Whoever shows a desk's key keeps that desk, unless a ticket leads to the command's."""
    wish = parse_body(NewDesk, await read_body(request, services.intake, REQUEST_BYTES))
    desks, key = services.desks, request.headers.get(DESK_HEADER)
    desk = await desks.open(key)
    if wish.passphrase is not None:
        await services.check_passphrase(request, wish.passphrase)
    if wish.claim is not None:
        services.redeem_ticket(wish.claim)
        if desk is None or desk.id != LOCAL_ID:
            key = await desks.add_key(await desks.local())
    elif desk is None:
        services.count_creation(request, "desk")
        key = await desks.make(teacher=wish.passphrase is not None)
    elif wish.passphrase is not None:
        await desks.note_passphrase(desk)
    return private({"key": key}, HTTPStatus.CREATED)


@router.get("/desk")
async def list_desk(desk: OwnDesk, services: Shared) -> Response:
    things = [describe(thing, services) for thing in await services.desks.things(desk)]
    return private({"id": desk.id, "things": things})


@router.get("/desk/links", dependencies=[Depends(_own_desk)])
async def desk_links(request: Request, services: Shared) -> Response:
    return JSONResponse(await describe_links(services, request, "/"))


@router.post("/desk/keys")
async def add_key(desk: OwnDesk, services: Shared) -> Response:
    return private({"key": await services.desks.add_key(desk)}, HTTPStatus.CREATED)


@router.post("/desk/keys/cancel-others")
async def cancel_other_keys(request: Request, desk: OwnDesk, services: Shared) -> Response:
    """A step of its own, so that the key that stays is one that has safely arrived."""
    await services.desks.keep_only(desk, request.headers[DESK_HEADER])
    await services.keeper.tend(thing.id for thing in await services.desks.things(desk))
    return private({})


@router.post("/desk/scenes")
async def save_scene(request: Request, desk: OwnDesk, services: Shared) -> Response:
    raw = await read_body(request, services.intake, EDITOR_MESSAGE_BYTES)
    services.count_creation(request, "upload", len(raw))
    wish = await asyncio.to_thread(parse_body, NewScene, raw)
    scene = await asyncio.to_thread(checked, wish.scene, services)
    guest = not await services.is_teacher(request)
    thing = await services.transfer.save_scene(desk, scene, wish.name, guest=guest)
    return private(describe(thing, services), HTTPStatus.CREATED)


@router.post("/desk/adopt")
async def adopt(request: Request, desk: OwnDesk, services: Shared) -> Response:
    wish = parse_body(Adoption, await read_body(request, services.intake, REQUEST_BYTES))
    moved = []
    for known in wish.things:
        services.count_creation(request, "upload")
        if known.host_key is None:
            is_moved = await adopt_scene(services.desks, services.storage, desk, known)
        else:
            is_moved = await adopt_room(services.desks, services.registry, desk, known)
        moved += [known.id] if is_moved else []
    return private({"moved": moved})


@router.post("/desk/things")
async def unpack_thing(request: Request, desk: OwnDesk, services: Shared) -> Response:
    """Reading it is counted apart from storing it, so that a repeated import gets further."""
    raw = await read_body(request, services.intake, THING_BYTES)
    if len(raw) > EDITOR_MESSAGE_BYTES:
        await services.require_teacher(request, desk, None)
    if len(raw) > REQUEST_BYTES:
        unit = BYTES_PER_IMPORT if services.desks.is_teachers(desk) else BYTES_PER_CREATION
        await services.queue_creation(request, "import", len(raw), unit)
    packed = (await asyncio.to_thread(parse_body, AnyPacked, raw)).root
    if (thing := await services.transfer.match(desk, packed)) is not None:
        if is_restored := thing.deleted and not packed.deleted:
            thing = await services.desks.change(thing, deleted=False)
        return private({"thing": describe(thing, services), "added": is_restored})
    if isinstance(packed, PackedRoom):
        if not packed.personal:
            await services.require_teacher(request, desk, None)
        await services.queue_creation(request, "personal" if packed.personal else "class")
        await services.require_engine()
    elif isinstance(packed, PackedAssignment):
        await services.require_teacher(request, desk, None)
    await services.queue_creation(request, "upload", len(await pack(raw)))
    thing = await services.transfer.unpack(desk, packed)
    return private({"thing": describe(thing, services), "added": True}, HTTPStatus.CREATED)


@router.get("/desk/things/{thing_id}")
async def pack_thing(thing: OwnThing, services: Shared) -> Response:
    packed = await services.transfer.pack(thing)
    return json_response((await asyncio.to_thread(packed.model_dump_json)).encode(), private=True)


@router.get("/desk/things/{thing_id}/scene")
async def thing_scene(thing: OwnThing, services: Shared) -> Response:
    """With every field, also those that are newer than the scene, as a page needs to draw it."""
    scene = await services.transfer.scene_of(thing)
    return private(
        await asyncio.to_thread(lambda: viewable(parse_scene(scene).to_dict(), is_host=True))
    )


@router.post("/desk/things/{thing_id}")
async def change_thing(request: Request, thing: OwnThing, services: Shared) -> Response:
    wish = parse_body(Change, await read_body(request, services.intake, REQUEST_BYTES))
    changed = await services.desks.change(thing, **wish.model_dump(exclude_none=True))
    await services.keeper.tend([thing.id])
    return private(describe(changed, services))


@router.post("/desk/things/{thing_id}/erase")
async def erase_thing(thing: OwnThing, services: Shared) -> Response:
    await services.keeper.tend([thing.id])
    await services.desks.erase(thing)
    return private({})


def describe(thing: Thing, services: Services) -> DeskThing:
    live = services.registry.running(thing.id)
    return {
        "id": thing.id,
        "kind": thing.kind,
        "name": thing.name,
        "title": thing.title if live is None else live.room.title,
        "used": thing.used,
        "deleted": thing.deleted,
        "personal": thing.personal,
    }
