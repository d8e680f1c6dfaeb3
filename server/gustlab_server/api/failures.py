"""How a refusal looks over HTTP and on a websocket."""

import math
from http import HTTPStatus

from fastapi.responses import JSONResponse

from gustlab import GustlabError, Interrupted
from gustlab_server.errors import ErrorCode, Refusal
from gustlab_server.messages import Failure
from gustlab_server.store import OwnedElsewhereError, StoreError
from gustlab_server.wire import Json

# Everything that is an answer to the client, and no fault of the server's.
EXPECTED = (Refusal, StoreError, GustlabError)
MAX_MESSAGE_LENGTH = 1000  # a message may quote what was sent

_STATUS: dict[ErrorCode, int] = {
    "invalid": 422,
    "too_large": 413,
    "forbidden": 403,
    "passphrase": 403,
    "not_found": 404,
    "rate_limited": 429,
    "full": 503,
    "unavailable": 503,
    "storage": 507,
}
_CLOSE_CODES: dict[ErrorCode, int] = {
    "invalid": 4000,
    "too_large": 4000,
    "replaced": 4001,
    "removed": 4003,
    "not_found": 4004,
    "locked": 4005,
    "rate_limited": 4008,
    "full": 4009,
}
_TRY_AGAIN_LATER = 1013


def as_refusal(error: Exception) -> Refusal:
    """One of the `EXPECTED` errors, as the client should hear of it."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Interrupted):
        return Refusal(
            "unavailable", "too_slow", "This scene is so slow to compute that it was broken off."
        )
    if isinstance(error, GustlabError):
        return Refusal.of(error)
    if isinstance(error, OwnedElsewhereError):
        return Refusal("unavailable", "owned_elsewhere", "{cause}", cause=str(error))
    return Refusal("storage", "not_stored", "{cause}", cause=str(error))


def body(refusal: Refusal) -> Failure:
    return {
        "code": refusal.code,
        "message": refusal.message[:MAX_MESSAGE_LENGTH],
        "reason": refusal.reason,
        "values": {name: _sendable(value) for name, value in refusal.values.items()},
        "field": [part if isinstance(part, int) else _whole(part) for part in refusal.field],
    }


def _sendable(value: str | float) -> str | float:
    if isinstance(value, str):
        return _whole(value)
    return value if math.isfinite(value) else str(value)


def _whole(text: str) -> str:
    """What a client sent may be long, or hold half a character."""
    return text[:MAX_MESSAGE_LENGTH].encode(errors="replace").decode()


def error_message(refusal: Refusal) -> Json:
    return {"type": "error", **body(refusal)}


def response(refusal: Refusal) -> JSONResponse:
    status = _STATUS.get(refusal.code, HTTPStatus.INTERNAL_SERVER_ERROR)
    passing = refusal.code in {"rate_limited", "unavailable"}
    return JSONResponse(body(refusal), status, headers={"Retry-After": "2"} if passing else None)


def close_code(refusal: Refusal) -> int:
    return _CLOSE_CODES.get(refusal.code, _TRY_AGAIN_LATER)
