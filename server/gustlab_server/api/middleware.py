"""What applies to every request: proxy headers, the origin check and security headers."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from gustlab_server.api import failures
from gustlab_server.errors import Refusal

_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?")
_DEFAULT_PORTS = re.compile(r":(80|443)$")
_EMBEDDABLE = ("/r/", "/s/")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' ws://{host} wss://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors {ancestors}"
)


def host_of(scope: Scope) -> str:
    """The `Host` header if it is one, so that it is safe in a link or a policy."""
    host = Headers(scope=scope).get("host", "")
    return host.lower() if _HOST.fullmatch(host) else "localhost"


class Forwarding:
    """Believes a trusted proxy about the client's address, the scheme and the host."""

    def __init__(self, app: ASGIApp, *, trusted_proxies: str) -> None:
        self._app = ProxyHeadersMiddleware(app, trusted_proxies)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = scope.get("client")
        if client and client[0] in self._app.trusted_hosts:
            headers = MutableHeaders(scope=scope)
            if forwarded := headers.get("x-forwarded-host"):
                headers["host"] = forwarded.split(",")[0].strip()
        await self._app(scope, receive, send)  # type: ignore[arg-type]


class Security:
    """Refuses other sites' sockets and posts, and tells browsers what a page may do."""

    def __init__(self, app: ASGIApp, *, public_url: str | None) -> None:
        self._app = app
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            app = self._app if self._is_own_origin(scope) else WebSocketClose()
            await app(scope, receive, send)
            return

        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                _secure(MutableHeaders(scope=message), scope)
            await send(message)

        app = self._app
        if scope.get("method") == "POST" and not self._is_own_origin(scope):
            app = failures.response(
                Refusal("forbidden", "foreign_origin", "The request came from another site.")
            )
        await app(scope, receive, send_secured)

    def _is_own_origin(self, scope: Scope) -> bool:
        origin = Headers(scope=scope).get("origin")
        if origin is None:
            return True
        own = [host_of(scope), urlsplit(self._public_url or "").netloc]
        with suppress(ValueError):
            if foreign := _DEFAULT_PORTS.sub("", urlsplit(origin.lower()).netloc):
                return any(foreign == _DEFAULT_PORTS.sub("", host) for host in own)
        return False


def _secure(headers: MutableHeaders, scope: Scope) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    headers.setdefault("Cache-Control", "no-cache")
    if scope["path"].startswith("/static/") and scope["path"].endswith((".js", ".css")):
        return  # policies do nothing on these, and would be an eighth of the phone page's bytes
    ancestors = "*" if scope["path"].startswith(_EMBEDDABLE) else "'none'"
    host = host_of(scope)
    # A policy cannot name an IPv6 address; browsers then go by 'self'.
    named = "localhost" if host.startswith("[") else host
    headers["Content-Security-Policy"] = _POLICY.format(host=named, ancestors=ancestors)
    headers["Referrer-Policy"] = "same-origin"  # an address holds a room's code
