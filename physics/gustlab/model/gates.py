"""A light gate of a scene."""

from itertools import count
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab.model.spec import Spec, check_unique


class GateSpec(Spec):
    """A beam between two points, which free bodies block and nothing collides with."""

    id: kind.Id | None = None
    ends: tuple[kind.Point, kind.Point]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.ends[0] == self.ends[1]:
            raise SceneError.because("same_ends", "the two `ends` must differ")
        return self


def _named(gates: list[GateSpec]) -> list[GateSpec]:
    names = [gate.id for gate in gates if gate.id]
    check_unique(names)
    unused = (name for number in count(1) if (name := f"gate-{number}") not in names)
    return [gate if gate.id else gate.model_copy(update={"id": next(unused)}) for gate in gates]


Gates = Annotated[list[GateSpec], Field(max_length=limits.MAX_GATES), AfterValidator(_named)]
