"""Finds the language of each request, and serves a page its texts."""

import gzip
import hashlib
import json
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from gustlab_server.languages import Languages
from gustlab_server.words import LANGUAGE, Language

CHOICE = "lang"  # the name of the switch's cookie, and of its place in an address
_MOST_WISHES = 20

router = APIRouter()


class Script(NamedTuple):
    plain: bytes
    zipped: bytes
    version: str


_scripts: dict[str, Script] = {}


class Speaking:
    """A page tells the API and its socket which language it has, so only pages need the cookie."""

    def __init__(self, app: ASGIApp, *, languages: Languages) -> None:
        self._app = app
        self._languages = languages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        accepted = connection.headers.get("accept-language", "").split(",")[:_MOST_WISHES]
        wishes = [*chosen(connection), *(wish.partition(";")[0] for wish in accepted)]
        token = LANGUAGE.set(await self._languages.choose(wishes))
        try:
            await self._app(scope, receive, send)
        finally:
            LANGUAGE.reset(token)


def chosen(connection: HTTPConnection) -> list[str]:
    """What the switch says, if it has been used."""
    is_page = not connection.scope["path"].startswith("/api/")
    places = [connection.query_params, *([connection.cookies] if is_page else [])]
    return [place[CHOICE] for place in places if CHOICE in place]


def script_of(language: Language) -> Script:
    if language.tag not in _scripts:
        texts = json.dumps(language.texts, ensure_ascii=False, separators=(",", ":"))
        plain = f"self.catalogue={texts}".encode()
        version = hashlib.sha256(plain).hexdigest()[:12]
        _scripts[language.tag] = Script(plain, gzip.compress(plain), version)
    return _scripts[language.tag]


@router.get("/texts.js")
async def texts(request: Request, version: str = "") -> Response:
    script, headers = script_of(LANGUAGE.get()), {"Vary": "Accept-Encoding"}
    if version == script.version:
        headers["Cache-Control"] = "max-age=31536000, immutable"
    if is_zipped := "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    return Response(script.zipped if is_zipped else script.plain, 200, headers, "text/javascript")
