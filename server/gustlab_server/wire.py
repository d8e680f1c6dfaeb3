"""The encoding of everything that the server sends."""

from typing import Any

import numpy as np
from msgspec import json

PROTOCOL_VERSION = 1

Json = dict[str, Any]


def _from_numpy(value: np.ndarray[Any, Any] | np.generic) -> object:
    return value.tolist()


_ENCODER = json.Encoder(enc_hook=_from_numpy)


def encode(message: Json) -> str:
    """Compact JSON, in which NumPy's values are plain ones and NaN is null."""
    return _ENCODER.encode(message).decode()
