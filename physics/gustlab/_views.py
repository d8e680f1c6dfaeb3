"""What the live views of bodies and joints share, and the checks of a call's arguments."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, Generic, NoReturn, TypeVar

from pydantic import BaseModel, TypeAdapter

from gustlab import _fields
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab._loading import refusing
from gustlab._parts import Parts

Value = TypeVar("Value")
Spec = TypeVar("Spec", bound=BaseModel)

_POINT: TypeAdapter[Vector] = TypeAdapter(_fields.Point)


class View:
    """A body or a joint, found by its id at each use, so that it outlives a `restore`."""

    __slots__ = ("_id", "_parts")

    def __init__(self, parts: Parts, name: str, /) -> None:
        self._parts, self._id = parts, name

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return (self._parts, self._id) == (other._parts, other._id)

    def __hash__(self) -> int:
        return hash(self._id)

    def __reduce__(self) -> NoReturn:
        kind = type(self).__name__
        raise TypeError(f"a {kind} is a live view: keep its to_dict(), or copy its world")

    @property
    def id(self) -> str:
        """Its name in the world, which cannot change."""
        return self._id


class SceneField(Generic[Value]):
    """A scene field on a view, whose `_read` gives its value and whose `update` sets it."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: Any, owner: type | None = None) -> Value:
        return self if view is None else view._read(self._name)  # type: ignore[return-value]

    def __set__(self, view: Any, value: Value) -> None:
        view.update(**{self._name: value})


def id_of(part: View | str) -> str:
    return part.id if isinstance(part, View) else part


def checked(
    model: type[Spec],
    spec: Spec | Mapping[str, Any] | None,
    fields: Mapping[str, Any],
    place: str = "",
) -> Spec:
    """A spec with these fields changed, validated. A joint's ends may be given as bodies."""
    if isinstance(spec, model) and not fields:
        return spec
    if not isinstance(spec, BaseModel | Mapping | None):
        raise SceneError(f"expected named fields, a dict or a {model.__name__}, got {spec!r:.40}")
    given = {**dict(spec or {}), **fields}
    given |= {end: id_of(given[end]) for end in ("a", "b") if end in given}
    with refusing(model, place):
        return model.model_validate(given)


def checked_count(value: int, name: str, hint: str = "") -> int:
    if isinstance(value, bool) or not isinstance(value, int | Integral) or not 0 <= value < 2**53:
        raise SceneError(f"{name}: expected a whole number, 0 or more, got {value!r:.40}{hint}")
    return int(value)


def checked_list(items: Iterable[Value], name: str) -> list[Value]:
    """Text and dicts can be iterated too, but one of them here is a single item by mistake."""
    if isinstance(items, str | Mapping | BaseModel) or not isinstance(items, Iterable):
        raise SceneError(f"{name}: expected a list, got {items!r:.40}")
    return list(items)


def checked_vector(value: object, name: str) -> Vector:
    with refusing(place=name):
        return _POINT.validate_python(value)


def keep_id(name: str, fields: Mapping[str, Any]) -> None:
    if fields.get("id", name) != name:
        raise SceneError(f"id: {name!r} cannot be renamed; add a copy and remove this one")


def brief(vector: Vector) -> str:
    """For a repr: rounding noise shows as 0."""
    x, y = (round(part, 6) + 0.0 for part in vector)
    return f"({x:.4g}, {y:.4g})"


def pair(values: Any) -> Vector:
    x, y = values.tolist()
    return x, y
