"""The encoding of everything that the server sends."""

from typing import Any

import orjson

PROTOCOL_VERSION = 1

Json = dict[str, Any]


def encode(message: Json) -> str:
    """Compact JSON. NumPy arrays must be contiguous."""
    return orjson.dumps(message, option=orjson.OPT_SERIALIZE_NUMPY).decode()
