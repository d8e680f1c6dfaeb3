"""Routes for scene files and for scenes saved under a permanent link."""

import asyncio
import re
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from msgspec import json

from gustlab import Scene, parse_scene
from gustlab.lab import check_fits
from gustlab_server.api.links import link, qr_image
from gustlab_server.api.payloads import json_response, parse_body, read_body
from gustlab_server.api.services import Services, Shared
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


async def load_saved(services: Services, scene_id: str) -> bytes:
    wanted = scene_id.lower()
    document = await services.storage.load_scene(wanted) if _SCENE_ID.fullmatch(wanted) else None
    if document is None:
        raise Refusal("not_found", "no_such_scene", "There is no saved scene with this link.")
    return document


@router.post("")
async def save_scene(request: Request, services: Shared) -> Response:
    raw = await read_body(request, services.intake, EDITOR_MESSAGE_BYTES)
    services.count_creation(request, "upload", len(raw))
    wish = await asyncio.to_thread(parse_body, NewScene, raw)
    if wish.passphrase is not None:
        services.check_passphrase(request, wish.passphrase)
    guest = wish.passphrase is None and not await services.is_teacher(request)

    def encode_both() -> tuple[bytes, bytes]:
        scene = _checked(parse_scene(wish.scene), services)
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
    return json_response(
        await asyncio.to_thread(lambda: json.encode(_checked(parse_scene(raw), services)))
    )


@router.get("/{scene_id}")
async def saved_scene(scene_id: str, services: Shared) -> Response:
    document = await load_saved(services, scene_id)
    return json_response(
        await asyncio.to_thread(
            lambda: json.encode(downloadable(json.decode(document), is_host=True))
        )
    )


def _checked(scene: Scene, services: Services) -> Json:
    check_fits(scene, services.settings.max_bodies)
    return scene.to_dict()
