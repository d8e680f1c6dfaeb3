"""Routes that make rooms and read from them."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Self

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from msgspec import json
from pydantic import model_validator

from gustlab import Lesson, Scene, parse_scene
from gustlab.lab import check_fits
from gustlab_server import presets
from gustlab_server.api.credentials import DESK_HEADER, Credentials
from gustlab_server.api.links import describe_links, link
from gustlab_server.api.payloads import json_response, parse_body, read_body
from gustlab_server.api.scenes import load_saved
from gustlab_server.api.services import Services, Shared
from gustlab_server.errors import Refusal
from gustlab_server.inputs import Input
from gustlab_server.lab import CsvRequest, export
from gustlab_server.limits import EDITOR_MESSAGE_BYTES, REQUEST_BYTES
from gustlab_server.live.live_room import LiveRoom
from gustlab_server.live.registry import no_such_room
from gustlab_server.room.state import ClassState
from gustlab_server.room.withheld import (
    check_channels,
    downloadable,
    secrets_from,
    viewable,
    without_theory,
)
from gustlab_server.store import StoreError
from gustlab_server.wire import Json

router = APIRouter(prefix="/api/rooms")


class NewRoom(Input):
    preset: str | None = None
    scene: Json | None = None
    saved: str | None = None
    passphrase: str | None = None
    personal: bool = False

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if sum(source is not None for source in (self.preset, self.scene, self.saved)) > 1:
            raise ValueError("give only one of preset, scene and saved")
        if self.personal and self.saved is None:
            raise ValueError("only a saved scene opens in a personal room")
        return self


@router.post("")
async def create_room(request: Request, services: Shared) -> Response:
    raw = await read_body(request, services.intake, EDITOR_MESSAGE_BYTES)
    if len(raw) > REQUEST_BYTES:
        services.count_creation(request, "upload", len(raw))
    wish = await asyncio.to_thread(parse_body, NewRoom, raw)
    desk = await services.desk_of(request)
    saved = None if wish.saved is None else await load_saved(services, wish.saved, desk)
    # A shared scene stays open to everybody, but in a room too small to hold a class. Its owner
    # is asked for the passphrase instead, as they mean to teach from it.
    is_teacher = services.desks.is_teachers(desk) or wish.passphrase is not None
    personal = wish.personal or (saved is not None and not saved.is_own and not is_teacher)
    if not personal:
        await services.require_teacher(request, desk, wish.passphrase)
    services.count_creation(request, "personal" if personal else "class")
    scene = await _scene_for(wish.scene if saved is None else saved.scene, wish.preset)
    check_fits(scene, services.settings.max_bodies)
    await services.require_engine()

    state = ClassState(personal=personal, untouched=wish.scene is None)
    host_key = state.roster.new_host_key()
    live = await services.registry.create(scene, state)
    live.run_on()
    code = live.room.code
    if desk is not None:
        # A full desk or disk stops no lesson. The host key can put the room on the desk later.
        with suppress(Refusal, StoreError):
            await services.desks.add_room(desk, code, title=scene.title, personal=personal)
    created = {
        "code": code,
        "host_key": host_key,
        "join_url": link(services, request, f"/r/{code}"),
        "title": scene.title,
        "storage_error": live.lease.trouble,
    }
    return JSONResponse(created, HTTPStatus.CREATED, headers={"Cache-Control": "no-store"})


@router.get("/{code}")
async def describe_room(code: str, request: Request, services: Shared) -> Response:
    async with services.looking_up(request, code) as found:
        await services.keeper.require_not_deleted(found)
        if (live := services.registry.running(found)) is not None:
            title = live.room.title
        elif (document := await services.registry.read(found)) is not None:
            title = document.title
        else:
            raise no_such_room()
    return JSONResponse({"code": found, "title": title})


@router.get("/{code}/scene")
async def room_scene(
    code: str, request: Request, services: Shared, at: str = "now", masked: str = ""
) -> Response:
    if at not in {"now", "start"}:
        raise Refusal("invalid", "no_such_moment", "expected now or start.").at("at")
    live = await _readable_room(services, request, code)
    key = Credentials.of(request).host_key
    # A host must not take a pupil's copy for the whole scene.
    if key is not None and not live.room.roster.is_host_key(key):
        raise Refusal(
            "forbidden", "wrong_key", "That is not a host key of this room, or no longer one."
        )

    def read() -> bytes:
        scene = live.room.lab.start_scene() if at == "start" else live.room.lab.scene()
        if key is None and live.room.tables.hides_theory:
            scene = without_theory(scene)
        return json.encode((viewable if masked else downloadable)(scene, is_host=key is not None))

    return json_response(await live.guard.visit(read), private=True)


@router.post("/{code}/csv")
async def room_record(code: str, request: Request, services: Shared) -> Response:
    wish = parse_body(CsvRequest, await read_body(request, services.intake, REQUEST_BYTES))
    live = await _readable_room(services, request, code)
    is_host = live.room.roster.is_host_key(Credentials.of(request).host_key)

    def read() -> str:
        lab = live.room.lab
        channels = wish.channels or (lab.lesson or Lesson()).graphed
        check_channels(secrets_from(lab.world, is_host=is_host), channels)
        return export(lab, wish)

    text = await live.guard.visit(read)
    disposition = f'attachment; filename="gustlab-{live.room.code}.csv"'
    return Response(text, media_type="text/csv", headers={"Content-Disposition": disposition})


@router.post("/{code}/key")
async def room_key(code: str, request: Request, services: Shared) -> Response:
    """A host key that works: the one that was shown, or a new one for the room's desk."""
    holding = await services.keeper.owned_by(request.headers.get(DESK_HEADER), code)
    shown = Credentials.of(request)._replace(owner=holding is not None)
    live = await services.room(request, code, shown)
    is_owner, key = services.keeper.vouches(live, holding), shown.host_key
    if not live.room.roster.is_host_key(key):
        if not is_owner:
            raise Refusal(
                "forbidden",
                "no_control",
                "This browser has no control of this room. Open your desk’s link in it first.",
            )
        key = live.room.roster.new_host_key()
        live.room.touch()
        await live.lease.save()
    return json_response(json.encode({"host_key": key}), private=True)


@router.get("/{code}/links")
async def room_links(code: str, request: Request, services: Shared) -> Response:
    path = f"/r/{await services.require_room(request, code)}"
    return JSONResponse(await describe_links(services, request, path))


async def _readable_room(services: Services, request: Request, code: str) -> LiveRoom:
    live = await services.room(request, code)
    if live.room.rules.locked and not Credentials.of(request).admit_to(live.room.roster):
        raise Refusal(
            "forbidden",
            "locked_to_readers",
            "This room is locked. Only those who are in it can read from it.",
        )
    return live


async def _scene_for(source: Json | None, preset: str | None) -> Scene:
    if source is not None:
        return await asyncio.to_thread(parse_scene, source)
    name = presets.DEFAULT if preset is None else preset
    return await asyncio.to_thread(presets.for_room, name)
