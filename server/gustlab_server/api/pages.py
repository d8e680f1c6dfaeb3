"""The pages."""

import html
import mimetypes
import re
from http import HTTPStatus
from pathlib import Path
from string import Template
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from gustlab_server.api import speaking
from gustlab_server.api.scenes import load_saved
from gustlab_server.api.services import Shared
from gustlab_server.errors import Refusal
from gustlab_server.room.codes import canonical_code
from gustlab_server.store import StoreError
from gustlab_server.words import LANGUAGE, say

WEB_ROOT = Path(__file__).resolve().parents[1] / "static"  # built by tools/pages.py

# Windows takes types from its registry, where these are often wrong, and modules then fail.
for _suffix, _type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}.items():
    mimetypes.add_type(_type, _suffix)

_READ = ["GET", "HEAD"]
# What a sentence, a chat or a PDF leaves around a link's last part: anything but its own letters.
_STRAY = re.compile(r"[^A-Za-z0-9]")
_TRAILING = " \n\u00a0\u200b.,;:!?)]>"  # the same after a query, whose values may end in a unit
_UNTIDY_LINK = re.compile(r"/(?:([rsa])/(.*)|[\W_]*)", re.IGNORECASE | re.DOTALL)

router = APIRouter()


def missing_page(request: Request) -> Response:
    return page(request, "missing", HTTPStatus.NOT_FOUND)


def tidied_link(request: Request) -> Response | None:
    """Leads a link with stray signs to the room, the scene or the home page that it means."""
    path = request.scope["path"]
    if request.method not in _READ or not (found := _UNTIDY_LINK.fullmatch(path)):
        return None
    kind, name = found[1], _STRAY.sub("", found[2] or "")
    tidy = f"/{kind.lower()}/{name}" if kind else "/"
    query = request.query_params.multi_items()
    tidy_query = [*query[:-1], *((key, value.rstrip(_TRAILING)) for key, value in query[-1:])]
    can_exist = canonical_code(name) if tidy.startswith("/r/") else name or not kind
    if (tidy, tidy_query) == (path, query) or not can_exist:
        return None
    return RedirectResponse(f"{tidy}?{urlencode(tidy_query)}" if query else tidy)


@router.api_route("/", methods=_READ)
async def home(request: Request) -> Response:
    return page(request, "home")


@router.api_route("/favicon.ico", methods=_READ)
async def icon() -> Response:
    return RedirectResponse("/static/logo.svg")


@router.api_route("/r/{code}", methods=_READ)
async def room_page(code: str, request: Request, services: Shared, view: str = "") -> Response:
    if tidied := tidied_link(request):
        return tidied
    try:
        await services.require_room(request, code)
    except Refusal as refusal:
        if refusal.code == "not_found":
            return missing_page(request)
    except StoreError:
        pass  # the page explains, and retries by itself
    if view == "display":
        view = "screen"
    elif view not in {"phone", "screen"}:
        view = "phone" if _is_phone(request) else "screen"
    return page(request, view)


@router.api_route("/s/{scene_id}", methods=_READ)
async def saved_page(scene_id: str, request: Request, services: Shared) -> Response:
    if tidied := tidied_link(request):
        return tidied
    try:
        await load_saved(services, scene_id)
    except Refusal:
        return missing_page(request)
    except StoreError:
        pass  # the page explains
    return page(request, "saved")


@router.api_route("/a/{assignment_id}", methods=_READ)
async def assignment_page(assignment_id: str, request: Request, services: Shared) -> Response:
    if tidied := tidied_link(request):
        return tidied
    try:
        await services.assignments.by_link(assignment_id)
    except Refusal:
        return missing_page(request)
    except StoreError:
        pass  # the page explains, and retries by itself
    return page(request, "homework")


def _is_phone(request: Request) -> bool:
    agent = request.headers.get("user-agent", "")
    named_mobile = "iPhone" in agent or ("Mobi" in agent and "iPad" not in agent)
    return named_mobile or request.headers.get("sec-ch-ua-mobile") == "?1"


def page(request: Request, name: str, status: int = HTTPStatus.OK) -> Response:
    """One of those that tools/pages.py has built, in the request's language."""
    language, services = LANGUAGE.get(), request.app.state.services
    address = f"/texts.js?lang={language.tag}&amp;version={speaking.script_of(language).version}"
    too_old = say(
        "This browser is too old for Gustlab, which needs iOS or Safari 15, Chrome 104 or "
        "Firefox 91. Update it, or use another device."
    )
    text = Template((WEB_ROOT / f"{name}.html").read_text("utf-8")).substitute(
        language=language.tag,
        direction=language.direction,
        languages=" ".join(services.languages.tags),
        chosen="yes" if speaking.chosen(request) else "no",
        reviewed="yes" if language.is_reviewed else "no",
        catalogue=f'<script defer src="{address}"></script>' if language.texts else "",
        no_script=html.escape(say("Gustlab needs JavaScript.")),
        too_old=html.escape(too_old),
    )
    varies = "Accept-Language, Cookie, User-Agent, Sec-CH-UA-Mobile"
    return HTMLResponse(text, status, {"Vary": varies})
