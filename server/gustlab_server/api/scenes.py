"""Routes for scene files and for scenes saved under a permanent link."""

import re
from http import HTTPStatus

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from gustlab import Scene, parse_scene
from gustlab_server.api.links import link, qr_image
from gustlab_server.api.payloads import json_response, parse_body, read_body
from gustlab_server.api.services import Services, Shared
from gustlab_server.errors import Refusal
from gustlab_server.inputs import Input
from gustlab_server.lab import check_fits
from gustlab_server.limits import EDITOR_MESSAGE_BYTES
from gustlab_server.live.workers import off_loop
from gustlab_server.wire import Json

router = APIRouter(prefix="/api/scenes")

_SCENE_ID = re.compile(r"[a-z0-9]{1,64}")


class NewScene(Input):
    scene: Json


async def load_saved(services: Services, scene_id: str) -> bytes:
    wanted = scene_id.lower()
    document = await services.storage.load_scene(wanted) if _SCENE_ID.fullmatch(wanted) else None
    if document is None:
        raise Refusal("not_found", "There is no saved scene with this link.")
    return document


@router.post("")
async def save_scene(request: Request, services: Shared) -> Response:
    raw = await read_body(request, EDITOR_MESSAGE_BYTES)
    services.count_creation(request, len(raw))
    document = await off_loop(
        lambda: _encode(parse_scene(parse_body(NewScene, raw).scene), services)
    )
    scene_id = await services.storage.save_scene(document)
    url = link(services, request, f"/s/{scene_id}")
    return JSONResponse({"id": scene_id, "url": url, "qr": qr_image(url)}, HTTPStatus.CREATED)


@router.post("/check")
async def check_scene(request: Request, services: Shared) -> Response:
    raw = await read_body(request, EDITOR_MESSAGE_BYTES)
    services.count_creation(request, len(raw))
    return json_response(await off_loop(lambda: _encode(parse_scene(raw), services)))


@router.get("/{scene_id}")
async def saved_scene(scene_id: str, services: Shared) -> Response:
    return json_response(await load_saved(services, scene_id))


def _encode(scene: Scene, services: Services) -> bytes:
    check_fits(scene, services.settings.max_bodies)
    return orjson.dumps(scene.to_dict())
