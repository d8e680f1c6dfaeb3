"""A joint of a scene."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._fields import Vector
from gustlab._units import UNITS_IN_FORCE, Within
from gustlab.model.bodies import BodySpec, to_world
from gustlab.model.spec import Spec


class JointSpec(Spec):
    """A rod, rope, spring or hinge from body `a` to body `b`, or to a point of the world."""

    id: kind.Id | None = None
    type: Annotated[Literal["rod", "rope", "spring", "hinge"], kind.WORD]
    a: kind.Id
    b: kind.Id | None = None
    anchor_a: kind.Point = (0.0, 0.0)
    anchor_b: kind.Point | None = None
    length: Annotated[float, Within(0, limits.MAX_LENGTH, "m")] | None = None
    stiffness: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N/m", widens=True)] | None = None
    damping: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N·s/m", widens=True)] | None = None
    motor_speed: Annotated[float, Within(-limits.MAX_SPIN, limits.MAX_SPIN, "rad/s")] | None = None
    motor_torque: Annotated[float, Within(0, limits.MAX_FORCE, "N·m", widens=True)] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.a == self.b:
            raise ValueError(f"`a` and `b` are both {self.a!r}: a joint needs two different bodies")
        if self.type != "spring":
            self._refuse(self.type, "stiffness", "damping")
        elif self.stiffness is None:
            raise ValueError("a spring needs `stiffness`, in N/m")
        if self.type == "hinge":
            self._refuse(self.type, "length")
            return self
        self._refuse(self.type, "motor_speed", "motor_torque")
        if self.b is None and self.anchor_b is None:
            raise ValueError(f"a {self.type} needs a body `b` or a world point `anchor_b`")
        if self.length is not None:
            self._check_length(self.length, "`length`")
        return self

    def _check_length(self, length: float, name: str) -> None:
        unit = UNITS_IN_FORCE.get()[0]
        shortest = 0 if self.type == "spring" else limits.MIN_LENGTH * unit
        if not shortest <= length <= limits.MAX_LENGTH * unit:
            raise ValueError(
                f"{name} must be {shortest:g} to {limits.MAX_LENGTH * unit:g} m, got {length:g}"
            )

    def _shifted(self, centres: Mapping[str, Vector]) -> Self:
        """This joint once these bodies' origins have moved to these points of their frames."""
        anchors = {}
        for body, name in ((self.a, "anchor_a"), (self.b, "anchor_b")):
            if body is not None and body in centres:
                (x, y), (by_x, by_y) = getattr(self, name) or (0.0, 0.0), centres[body]
                anchors[name] = (x - by_x, y - by_y)
        return self.model_copy(update=anchors) if anchors else self

    def _placed(self, bodies: Mapping[str, BodySpec]) -> Self:
        """This joint with the defaults that depend on where its bodies are filled in."""
        for end, name in (("a", self.a), ("b", self.b)):
            if name is not None and name not in bodies:
                raise ValueError(f"`{end}` names no body: {name!r}")
        start = to_world(self.anchor_a, bodies[self.a].position, bodies[self.a].angle)
        anchor_b = self.anchor_b or (start if self.b is None else (0.0, 0.0))
        length = self.length
        if length is None and self.type != "hinge":
            finish = anchor_b
            if self.b is not None:
                finish = to_world(anchor_b, bodies[self.b].position, bodies[self.b].angle)
            length = math.dist(start, finish)
            self._check_length(length, "`length`, which defaults to the starting distance,")
        return self.model_copy(update={"anchor_b": anchor_b, "length": length})
