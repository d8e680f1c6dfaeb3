"""What every kind of joint has, and what it must tell the engine."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError, out_of_range
from gustlab._fields import Vector
from gustlab._units import UNITS_IN_FORCE, Within
from gustlab.model.bodies import BodySpec, to_world
from gustlab.model.spec import Spec

Bodies = Mapping[str, BodySpec]


class Attachment(NamedTuple):
    """A place where a joint takes hold: of the world, if it names no body."""

    body: str | None
    anchor: Vector
    radius: float = 0.0
    """Of a wheel that a rope wraps, positive if counter-clockwise."""
    wrap: float = 0.0
    """rad, signed alike."""

    def place(self, bodies: Bodies) -> Vector:
        if self.body is None:
            return self.anchor
        return to_world(self.anchor, bodies[self.body].position, bodies[self.body].angle)


class JointKind(Spec):
    """A kind adds its own fields. Its methods are called on the whole `JointSpec`."""

    a: kind.Id
    b: kind.Id | None = None
    anchor_a: kind.Point = (0.0, 0.0)
    anchor_b: kind.Point | None = None

    def check(self) -> None:
        """Refuse fields that do not go together."""

    def defaults(self, bodies: Bodies) -> dict[str, Any]:
        """The fields that follow from where its bodies are. `anchor_b` is already filled in."""
        del bodies
        return {}

    def attachments(self, bodies: Bodies) -> list[Attachment]:
        del bodies
        return [Attachment(self.a, self.anchor_a), Attachment(self.b, self.anchor_b or (0.0, 0.0))]

    def columns(self, bodies: Bodies) -> dict[str, tuple[float, str]]:
        """Its row in the kernels, as numbers with their units: see `_kernels/joints/state.py`."""
        raise NotImplementedError


class Line(JointKind):
    """A kind with a length."""

    length: Annotated[float, Within(0, limits.MAX_LENGTH, "m")] | None = None

    def check_line(self, name: str, shortest: float) -> None:
        if self.b is None and self.anchor_b is None:
            raise SceneError.because(
                "loose_end", "a {kind} needs a body `b` or a world point `anchor_b`", kind=name
            )
        if self.length is not None:
            _check_length(self.length, shortest, "`length`")

    def length_or(self, distance: float, shortest: float) -> dict[str, Any]:
        if self.length is not None:
            return {}
        _check_length(distance, shortest, "`length`, which defaults to the starting distance,")
        return {"length": distance}

    def distance(self, bodies: Bodies) -> float:
        return math.dist(*(end.place(bodies) for end in JointKind.attachments(self, bodies)))

    def columns(self, bodies: Bodies) -> dict[str, tuple[float, str]]:
        del bodies
        return {"length": (self.length or 0.0, "m")}


def _check_length(length: float, shortest: float, name: str) -> None:
    unit = UNITS_IN_FORCE.get()[0]
    least, most = shortest * unit, limits.MAX_LENGTH * unit
    if not least <= length <= most:
        error = out_of_range(least, most, "m", length).at("length")
        raise error.saying(f"{name} must be {least:g} to {most:g} m, got {length:g}")
