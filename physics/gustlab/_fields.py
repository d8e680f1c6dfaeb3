"""Field types of the scene format, each refusing a bad value with its range and unit."""

import re
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt, StrictStr

from gustlab import limits
from gustlab._errors import SceneError
from gustlab._units import Within

Vector = tuple[float, float]

VAST = 1e60  # beyond any time or quantity of a scene, at any scale


def pair(values: Any, unit: float = 1.0) -> Vector:
    """Of an array of two numbers."""
    x, y = values.tolist()
    return x * unit, y * unit


def items_of(value: object) -> list[Any] | tuple[Any, ...] | None:
    """Of a list, a tuple or an array. None for anything else."""
    items = value.tolist() if hasattr(value, "tolist") else value
    return items if isinstance(items, list | tuple) else None


def _either_way(bound: float, unit: str, widens: bool = False) -> Within:
    return Within(-bound, bound, unit, widens)


def _as_pair(value: object) -> object:
    if (items := items_of(value)) is None or len(items) != 2:
        raise SceneError.because(
            "not_a_pair", "expected two numbers [x, y], got {got}", got=repr(value)[:40]
        )
    return tuple(items)


def _as_range(value: object) -> object:
    try:
        return _as_pair(value)
    except SceneError:
        raise SceneError.because(
            "not_a_range", "expected two numbers [least, most], got {got}", got=repr(value)[:40]
        ) from None


def _as_bool(value: object) -> object:
    return bool(value) if isinstance(value, np.bool_) else value


def _as_int(value: object) -> object:
    """JSON does not tell 1.0 from 1."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _as_word(value: object) -> object:
    return "_".join(value.lower().split()) if isinstance(value, str) else value


def _as_color(value: str) -> str:
    digits = value.strip().lower()
    if re.fullmatch("#[0-9a-f]{3}", digits):
        return "#" + "".join(2 * digit for digit in digits[1:])
    if not re.fullmatch("#[0-9a-f]{6}", digits):
        raise SceneError.because(
            "not_a_color", 'expected a colour such as "#1f77b4", got {got}', got=repr(value)[:40]
        )
    return digits


PAIR = BeforeValidator(_as_pair)
RANGE = BeforeValidator(_as_range)
# For one of a fixed set of words, as people type it: " Box" is "box", "net force" is "net_force".
WORD = BeforeValidator(_as_word)

Length = Annotated[float, Within(limits.MIN_LENGTH, limits.MAX_LENGTH, "m")]
Mass = Annotated[float, Within(limits.MIN_MASS, limits.MAX_MASS, "kg")]
Friction = Annotated[float, Within(0, limits.MAX_FRICTION)]
Angle = Annotated[float, _either_way(limits.MAX_STATE, "rad")]
Spin = Annotated[float, _either_way(limits.MAX_STATE, "rad/s")]

_Coordinate = Annotated[float, _either_way(limits.MAX_STATE, "m")]
_Speed = Annotated[float, _either_way(limits.MAX_STATE, "m/s")]
_SetSpeed = Annotated[float, _either_way(limits.MAX_SPEED, "m/s")]
_AirSpeed = Annotated[float, _either_way(limits.MAX_SPEED, "m/s", widens=True)]
_Gravity = Annotated[float, _either_way(limits.MAX_GRAVITY, "m/s²", widens=True)]
_Force = Annotated[float, _either_way(limits.MAX_FORCE, "N", widens=True)]

Size = Annotated[tuple[Length, Length], PAIR]
Point = Annotated[tuple[_Coordinate, _Coordinate], PAIR]
Velocity = Annotated[tuple[_Speed, _Speed], PAIR]
SetVelocity = Annotated[tuple[_SetSpeed, _SetSpeed], PAIR]
AirVelocity = Annotated[tuple[_AirSpeed, _AirSpeed], PAIR]
Gravity = Annotated[tuple[_Gravity, _Gravity], PAIR]
Force = Annotated[tuple[_Force, _Force], PAIR]

Flag = Annotated[StrictBool, BeforeValidator(_as_bool)]
WHOLE = BeforeValidator(_as_int)  # after any bounds, which the schema would otherwise lose
Index = Annotated[StrictInt, Field(ge=0), WHOLE]
Id = Annotated[StrictStr, Field(min_length=1, max_length=limits.MAX_ID_LENGTH)]
Text = Annotated[StrictStr, Field(max_length=limits.MAX_TEXT_LENGTH)]
Color = Annotated[StrictStr, AfterValidator(_as_color)]
