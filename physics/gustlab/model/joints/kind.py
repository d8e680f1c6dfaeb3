"""What every kind of joint has, and what it must tell the engine."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError, out_of_range
from gustlab._fields import Vector
from gustlab._units import UNITS_IN_FORCE, Within
from gustlab.model.bodies import BodySpec, to_world
from gustlab.model.schedule import ScheduleSpec
from gustlab.model.spec import Spec

Bodies = Mapping[str, BodySpec]
Columns = dict[str, tuple[Any, str]]
"""A row in the kernels, as values with their units: see `_kernels/joints/state.py`."""
Newtons = Annotated[float, Within(0, limits.MAX_FORCE, "N", widens=True)]

SLACK = 1e-9
"""Of the scene's unit of length, so that a typed 3 does not become 2.9999999999999996."""


class Attachment(NamedTuple):
    """A place where a joint takes hold: of the world, if it names no body."""

    body: str | None
    anchor: Vector
    radius: float = 0.0
    """Of a wheel or spool that a rope wraps, positive if counter-clockwise."""
    wrap: float = 0.0
    """rad, signed alike."""
    lasting_stretch: float = 0.0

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
    life: Annotated[float, Within(0, limits.MAX_LIFE, "s")] | None = None
    breaks_at: Newtons | None = None

    def check(self) -> None:
        """Refuse fields that do not go together."""

    def defaults(self, bodies: Bodies) -> dict[str, Any]:
        """The fields that follow from where its bodies are. `anchor_b` is already filled in."""
        del bodies
        return {}

    def attachments(self, bodies: Bodies) -> list[Attachment]:
        del bodies
        return [Attachment(self.a, self.anchor_a), Attachment(self.b, self.anchor_b or (0.0, 0.0))]

    def columns(self, bodies: Bodies) -> Columns:
        raise NotImplementedError

    def ends(self, bodies: Bodies) -> tuple[Vector, Vector]:
        a, b = JointKind.attachments(self, bodies)
        return a.place(bodies), b.place(bodies)


class Line(JointKind):
    """A kind with a length."""

    length: kind.Length | None = None
    schedule: ScheduleSpec | None = None

    def check_line(self, name: str, shortest: float) -> None:
        if self.b is None and self.anchor_b is None:
            raise SceneError.because(
                "loose_end", "a {kind} needs a body `b` or a world point `anchor_b`", kind=name
            )
        if self.length is not None:
            self._check_schedule(self.length, shortest)

    def length_or(self, distance: float, shortest: float) -> dict[str, Any]:
        if self.length is not None:
            return {}
        least, most = _length_range(shortest)
        if not least <= distance <= most:
            error = out_of_range(least, most, "m", distance).at("length")
            raise error.saying(
                f"`length`, which defaults to the starting distance, must be {least:g} to"
                f" {most:g} m, got {distance:g}"
            )
        self._check_schedule(distance, shortest)
        return {"length": distance}

    def _check_schedule(self, length: float, shortest: float) -> None:
        least, most = _length_range(shortest)
        for factor in self.schedule.extremes() if self.schedule else ():
            if not least * (1 - SLACK) <= length * factor <= most * (1 + SLACK):
                raise SceneError.because(
                    "scheduled_length",
                    "the schedule would make the length {got:g} m, and that must stay from"
                    " {low:g} to {high:g} m",
                    got=length * factor,
                    low=least,
                    high=most,
                )

    def factor(self, time: float) -> float:
        return self.schedule.factor(time) if self.schedule else 1.0

    def columns(self, bodies: Bodies) -> Columns:
        del bodies
        return {"length": (self.length or 0.0, "m")}


def _length_range(shortest: float) -> tuple[float, float]:
    unit = UNITS_IN_FORCE.get()[0]
    return shortest * unit, limits.MAX_LENGTH * unit
