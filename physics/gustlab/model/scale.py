"""A scene's scale. Files and Python speak true SI; the kernels work in the scene's own units."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import NoneType, UnionType
from typing import Annotated, Any, Self, TypeVar, Union, get_args, get_origin

from pydantic import ModelWrapValidatorHandler, model_validator

from gustlab._units import UNITS_IN_FORCE, Within, factor
from gustlab.limits import MAX_SCALE, STEPS_PER_SECOND
from gustlab.model.spec import Spec

Part = TypeVar("Part", bound=Spec)


class Scale(Spec):
    """The lengths and times that a scene is about. A step lasts a sixtieth of `time`."""

    length: Annotated[float, Within(1 / MAX_SCALE, MAX_SCALE, "m")] = 1.0
    time: Annotated[float, Within(1 / MAX_SCALE, MAX_SCALE, "s")] = 1.0

    @model_validator(mode="wrap")
    @classmethod
    def _in_si(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Its own range does not follow any scale."""
        with cls.model_construct().limits():
            return validate(data)

    @property
    def step(self) -> float:
        """Seconds in a step."""
        return self.time / STEPS_PER_SECOND

    @property
    def is_one(self) -> bool:
        return self.length == self.time == 1.0

    def of(self, unit: str) -> float:
        """How many of an SI unit, such as "m/s", make the scene's unit of that quantity."""
        return factor(unit, (self.length, self.time))

    @contextmanager
    def limits(self) -> Iterator[None]:
        """Specs that are made within this have the ranges of this scale."""
        token = UNITS_IN_FORCE.set((self.length, self.time))
        try:
            yield
        finally:
            UNITS_IN_FORCE.reset(token)

    def reduce(self, spec: Part) -> Part:
        """A copy with each number in the scene's units, by the unit in its field's annotation."""
        if self.is_one:
            return spec
        fields = type(spec).model_fields.items()
        return spec.model_copy(
            update={n: self._reduce(getattr(spec, n), f.rebuild_annotation()) for n, f in fields}
        )

    def _reduce(self, value: Any, hint: Any) -> Any:
        if isinstance(value, Spec):
            return self.reduce(value)
        if not isinstance(value, float | list | tuple):
            return value
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated:
            units = [note.unit for note in inner if isinstance(note, Within)]
            if units and isinstance(value, float):
                return value / self.of(units[0])
            return self._reduce(value, inner[0])
        if origin in (Union, UnionType):
            return self._reduce(value, next(kind for kind in inner if kind is not NoneType))
        if isinstance(value, float):
            return value
        hints = inner if origin is tuple and ... not in inner else inner[:1] * len(value)
        return type(value)(map(self._reduce, value, hints))


SI = Scale()
