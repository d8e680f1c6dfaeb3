"""Reading requests within their limits, and writing JSON answers."""

import asyncio
from typing import TypeVar

from fastapi import Request, Response
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from gustlab_server.errors import Refusal
from gustlab_server.intake import Intake, Share
from gustlab_server.limits import UPLOAD_TIMEOUT

Model = TypeVar("Model", bound=BaseModel)


async def read_body(request: Request, intake: Intake, limit: int) -> bytes:
    """The body, of which no more than `limit` bytes are ever held."""
    received, share = bytearray(), Share(intake)
    try:
        async with asyncio.timeout(UPLOAD_TIMEOUT):
            async for chunk in request.stream():
                received += chunk
                if len(received) > limit:
                    raise Refusal(
                        "too_large",
                        "large_request",
                        "The request is over the limit of {most:,} bytes.",
                        most=limit,
                    )
                if not share.resize(len(received)):
                    raise Refusal(
                        "unavailable",
                        "too_many_uploads",
                        "Too many uploads at once. Try again in a moment.",
                    )
    except (TimeoutError, ClientDisconnect) as error:
        raise Refusal("invalid", "broken_request", "The request did not arrive whole.") from error
    finally:
        share.resize(0)
    return bytes(received)


def parse_body(model: type[Model], raw: bytes) -> Model:
    """Validate the raw text: FastAPI's own parsing lets deep nesting and lone surrogates in."""
    try:
        return model.model_validate_json(raw or b"{}", strict=True)
    except ValidationError as error:
        raise Refusal.invalid(error, model) from error


def json_response(document: bytes, status: int = 200, *, private: bool = False) -> Response:
    """No cache keeps a `private` one."""
    headers = {"Cache-Control": "no-store"} if private else None
    return Response(document, status, headers, media_type="application/json")


def private(answer: object, status: int = 200) -> Response:
    return json_response(to_json(answer, inf_nan_mode="null"), status, private=True)
