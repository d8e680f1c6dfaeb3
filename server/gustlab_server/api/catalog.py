"""Routes for what never changes while the server runs."""

from functools import cache
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from gustlab import Scene
from gustlab.limits import MAX_SCENE_BYTES
from gustlab_server import presets
from gustlab_server.api.services import Shared
from gustlab_server.lab import QUANTITY_CATALOG
from gustlab_server.room.withheld import viewable
from gustlab_server.version import product_version
from gustlab_server.wire import PROTOCOL_VERSION, encode

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(services: Shared) -> Response:
    if not services.ready.is_set():
        return JSONResponse({"status": "starting"}, HTTPStatus.SERVICE_UNAVAILABLE)
    if (outage := services.storage.outage) is not None:
        return JSONResponse(
            {"status": "storage", "message": outage}, HTTPStatus.SERVICE_UNAVAILABLE
        )
    return JSONResponse({"status": "ready"})


@router.get("/api/server")
def describe_server(services: Shared) -> Response:
    return JSONResponse(
        {
            "version": product_version(),
            "protocol": PROTOCOL_VERSION,
            "passphrase_required": services.settings.passphrase is not None,
            "room_days": services.settings.room_days,
            "max_scene_bytes": MAX_SCENE_BYTES,
        }
    )


async def _is_teacher(request: Request, services: Shared) -> bool:
    return await services.is_teacher(request)


# The routes below are not `async`, so FastAPI runs them in threads: some read large files.


@router.get("/api/schema")
def scene_schema() -> Response:
    return Response(_schema(), media_type="application/json")


@router.get("/api/quantities")
def quantities() -> Response:
    return JSONResponse(QUANTITY_CATALOG)


@router.get("/api/presets")
def list_presets() -> Response:
    return JSONResponse(presets.catalog())


@router.get("/api/presets/{name}")
def preset_scene(
    name: str, is_teacher: Annotated[bool, Depends(_is_teacher)], answers: str = "true"
) -> Response:
    """A gallery asks for no `answers`, as pupils see the home page too."""
    return Response(
        _preset(name, is_teacher and answers != "false"),
        media_type="application/json",
        headers={"Cache-Control": "no-store"},
    )


@cache
def _schema() -> str:
    """Every screen asks for it, to build its inspector."""
    return encode(Scene.model_json_schema())


@cache
def _preset(name: str, whole: bool) -> str:
    """Every gallery asks for each, to draw its picture."""
    scene = presets.load(name).to_dict()
    return encode(viewable(scene, is_host=whole))
