"""The ASGI application, put together."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from gustlab_server.api import (
    assignments,
    catalog,
    desks,
    failures,
    homework,
    nodes,
    pages,
    rooms,
    scenes,
    speaking,
    websocket,
)
from gustlab_server.api.middleware import Forwarding, Security
from gustlab_server.api.services import Services
from gustlab_server.errors import Refusal

GZIP_LEVEL = 6  # nearly as small as 9, in a fraction of the time


def create_app(services: Services) -> FastAPI:
    # FastAPI's documentation pages load from a CDN, and a class needs no internet.
    app = FastAPI(openapi_url=None)
    app.state.services = services
    for module in (
        websocket,
        pages,
        speaking,
        catalog,
        rooms,
        scenes,
        desks,
        assignments,
        homework,
    ):
        app.include_router(module.router)
    if services.settings.store:
        app.include_router(nodes.router)
    app.mount("/static", StaticFiles(directory=pages.WEB_ROOT))

    for kind in failures.EXPECTED:
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(HTTPException, _no_route)

    settings = services.settings
    app.add_middleware(speaking.Speaking, languages=services.languages)
    app.add_middleware(GZipMiddleware, compresslevel=GZIP_LEVEL)
    app.add_middleware(Security, public_url=settings.public_url)
    app.add_middleware(Forwarding, trusted_proxies=settings.trusted_proxies)
    return app


async def _refuse(_request: Request, error: Exception) -> Response:
    return failures.response(failures.as_refusal(error))


async def _no_route(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code != HTTPStatus.NOT_FOUND:
        body = failures.body(Refusal("invalid", "bad_request", "{cause}", cause=error.detail))
        return JSONResponse(body, error.status_code, error.headers)
    if request.scope["path"].startswith(("/api/", "/static/")):
        return failures.response(
            Refusal("not_found", "no_such_address", "There is nothing at this address.")
        )
    return pages.tidied_link(request) or pages.missing_page(request)
