"""Checks of what a caller passes. Each gives the value to use, or raises `SceneError`."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from gustlab._errors import SceneError
from gustlab._fields import Force, Point, Vector, Velocity
from gustlab._loading import refusing
from gustlab._views import View
from gustlab.model.scale import Scale

Value = TypeVar("Value")
Spec = TypeVar("Spec", bound=BaseModel)

_VECTOR_KINDS: tuple[Any, ...] = (Point, Velocity, Force)
_VECTORS: dict[int, TypeAdapter[Vector]] = {id(kind): TypeAdapter(kind) for kind in _VECTOR_KINDS}


def id_of(part: View | str) -> str:
    return part.id if isinstance(part, View) else part


def checked(
    model: type[Spec],
    spec: Spec | Mapping[str, Any] | None,
    fields: Mapping[str, Any],
    scale: Scale,
    place: str = "",
) -> Spec:
    """A spec with these fields changed, validated. A joint's ends may be given as bodies."""
    if not isinstance(spec, BaseModel | Mapping | None):
        raise SceneError(f"expected named fields, a dict or a {model.__name__}, got {spec!r:.40}")
    given = {**dict(spec or {}), **fields}
    given = _with_ids(given)
    if isinstance(given.get("via"), list | tuple):
        given["via"] = [_with_ids(s) if isinstance(s, Mapping) else s for s in given["via"]]
    with refusing(model, place), scale.limits():
        return model.model_validate(given)


def _with_ids(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {**fields, **{k: id_of(fields[k]) for k in ("a", "b", "body", "wheel") if k in fields}}


def checked_count(value: int, name: str, hint: str = "") -> int:
    if type(value) is int and 0 <= value < 2**53:  # as in nearly every step
        return value
    if isinstance(value, bool) or not isinstance(value, int | Integral) or not 0 <= value < 2**53:
        raise SceneError(f"{name}: expected a whole number, 0 or more, got {value!r:.40}{hint}")
    return int(value)


def checked_list(items: Iterable[Value], name: str) -> list[Value]:
    """Text and dicts can be iterated too, but one of them here is a single item by mistake."""
    if isinstance(items, str | Mapping | BaseModel) or not isinstance(items, Iterable):
        raise SceneError(f"{name}: expected a list, got {items!r:.40}")
    return list(items)


def checked_vector(value: object, name: str, scale: Scale, kind: Any = Point) -> Vector:
    """`kind` is a field type of `_fields.py`."""
    with refusing(place=name), scale.limits():
        return _VECTORS[id(kind)].validate_python(value)


def keep_id(name: str, fields: Mapping[str, Any]) -> None:
    if fields.get("id", name) != name:
        raise SceneError(f"id: {name!r} cannot be renamed; add a copy and remove this one")
