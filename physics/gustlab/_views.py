"""What the live views of bodies and joints share."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter

from gustlab import _fields
from gustlab._fields import Vector
from gustlab.errors import SceneError
from gustlab.loading import refusing

Value = TypeVar("Value")
Spec = TypeVar("Spec", bound=BaseModel)

_POINT: TypeAdapter[Vector] = TypeAdapter(_fields.Point)


class SceneField(Generic[Value]):
    """A scene field on a view, whose `_read` gives its value and whose `update` sets it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: Any, owner: type | None = None) -> Value:
        return self if view is None else view._read(self._name)  # type: ignore[return-value]

    def __set__(self, view: Any, value: Value) -> None:
        view.update(**{self._name: value})


def checked(
    model: type[Spec], spec: Spec | Mapping[str, Any] | None, fields: Mapping[str, Any]
) -> Spec:
    """A spec with these fields changed, validated."""
    if isinstance(spec, model) and not fields:
        return spec
    if not isinstance(spec, BaseModel | Mapping | None):
        raise SceneError(f"expected a dict or a {model.__name__}, got {spec!r:.40}")
    with refusing(model):
        return model.model_validate({**dict(spec or {}), **fields})


def checked_vector(value: object, name: str) -> Vector:
    with refusing(place=name):
        return _POINT.validate_python(value)


def keep_id(name: str, fields: Mapping[str, Any]) -> None:
    if fields.get("id", name) != name:
        raise SceneError(f"id: {name!r} cannot be renamed; add a copy and remove this one")


def pair(values: Any) -> Vector:
    x, y = values.tolist()
    return x, y
