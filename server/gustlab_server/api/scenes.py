"""Routes for scene files and for scenes saved under a permanent link."""

import asyncio
import re
from http import HTTPStatus
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from msgspec import json

from gustlab import parse_scene
from gustlab.lab import check_fits
from gustlab_server.api.links import describe_links, link, qr_image
from gustlab_server.api.payloads import json_response, parse_body, read_body
from gustlab_server.api.services import Services, Shared
from gustlab_server.desk.cards import Desk
from gustlab_server.errors import Refusal
from gustlab_server.inputs import Input
from gustlab_server.limits import EDITOR_MESSAGE_BYTES
from gustlab_server.room.withheld import downloadable, for_pupils
from gustlab_server.wire import Json

router = APIRouter(prefix="/api/scenes")

_SCENE_ID = re.compile(r"[a-z0-9]{1,64}")


class NewScene(Input):
    scene: Json
    passphrase: str | None = None


class Saved(NamedTuple):
    scene: Json
    is_own: bool = False


async def load_saved(services: Services, scene_id: str, desk: Desk | None = None) -> Saved:
    """A scene on a desk is whole for that desk alone. One on no desk is as it was saved."""
    wanted = scene_id.lower()
    if _SCENE_ID.fullmatch(wanted):
        if (document := await services.storage.load_scene(wanted)) is not None:
            return Saved(await asyncio.to_thread(json.decode, document, type=Json))
        thing = await services.desks.find(wanted)
        if thing is not None and thing.kind == "scene" and not thing.deleted:
            scene = await services.transfer.scene_of(thing)
            is_own = desk is not None and thing.desk == desk.id
            return Saved(scene if is_own else for_pupils(scene), is_own)
    raise Refusal("not_found", "no_such_scene", "There is no saved scene with this link.")


@router.post("")
async def save_scene(request: Request, services: Shared) -> Response:
    raw = await read_body(request, services.intake, EDITOR_MESSAGE_BYTES)
    services.count_creation(request, "upload", len(raw))
    wish = await asyncio.to_thread(parse_body, NewScene, raw)
    if wish.passphrase is not None:
        await services.check_passphrase(request, wish.passphrase)
    guest = wish.passphrase is None and not await services.is_teacher(request)

    def encode_both() -> tuple[bytes, bytes]:
        scene = checked(wish.scene, services)
        return json.encode(for_pupils(scene)), json.encode(scene)

    async def save(document: bytes, *, secret: bool) -> Json:
        scene_id = await services.storage.save_scene(document, secret=secret, guest=guest)
        return {"id": scene_id, "url": link(services, request, f"/s/{scene_id}")}

    shared, whole = await asyncio.to_thread(encode_both)
    saved = await save(shared, secret=False)
    saved["qr"] = qr_image(saved["url"])
    saved["with_questions"] = None if whole == shared else await save(whole, secret=True)
    return JSONResponse(saved, HTTPStatus.CREATED, headers={"Cache-Control": "no-store"})


@router.post("/check")
async def check_scene(request: Request, services: Shared) -> Response:
    raw = await read_body(request, services.intake, EDITOR_MESSAGE_BYTES)
    services.count_creation(request, "upload", len(raw))
    return json_response(await asyncio.to_thread(lambda: json.encode(checked(raw, services))))


@router.get("/{scene_id}")
async def saved_scene(scene_id: str, services: Shared) -> Response:
    scene = downloadable((await load_saved(services, scene_id)).scene, is_host=True)
    return json_response(await asyncio.to_thread(json.encode, scene))


@router.get("/{scene_id}/links")
async def scene_links(scene_id: str, request: Request, services: Shared) -> Response:
    await load_saved(services, scene_id)
    return JSONResponse(await describe_links(services, request, f"/s/{scene_id.lower()}"))


def checked(source: Json | bytes, services: Services) -> Json:
    scene = parse_scene(source)
    check_fits(scene, services.settings.max_bodies)
    return scene.to_dict()
