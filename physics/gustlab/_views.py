"""What the live views of bodies, joints and forces share."""

from typing import Any, Generic, NoReturn, TypeVar

from gustlab._fields import Vector
from gustlab._parts import Parts

Value = TypeVar("Value")


class View:
    """A part of a world, found by its id at each use, so that it outlives a `restore`."""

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


def brief(vector: Vector, unit: float = 1.0) -> str:
    """For a repr: rounding noise shows as 0."""
    x, y = (round(part / unit, 6) * unit + 0.0 for part in vector)
    return f"({x:.4g}, {y:.4g})"
