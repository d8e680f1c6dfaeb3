"""The scene format, version 1. SI units, y up, angles in radians counter-clockwise."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._fields import Vector, Within
from gustlab.lesson import Lesson

WALL_IDS = ("wall:left", "wall:right", "wall:bottom", "wall:top")


def to_world(local: Vector, position: Vector, angle: float) -> Vector:
    """Where a point of a body's own frame lies in the world."""
    (x, y), cos, sin = local, math.cos(angle), math.sin(angle)
    return position[0] + cos * x - sin * y, position[1] + sin * x + cos * y


class _Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def to_dict(self) -> dict[str, Any]:
        """This part of a scene as plain JSON values."""
        return self.model_dump(mode="json")

    def _refuse(self, owner: str, *names: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise ValueError(f"a {owner} has no `{name}`")


class AirSpec(_Spec):
    """The air. Drag is ½·density·drag_area·u², u being the speed relative to it."""

    density: Annotated[float, Within(0, limits.MAX_AIR_DENSITY, "kg/m³")] = 0.0
    velocity: kind.AirVelocity = (0.0, 0.0)


class WindSpec(_Spec):
    """What a held wind control does."""

    drives: Annotated[Literal["force", "air"], kind.WORD] = "force"
    force: Annotated[float, Within(0, 1e6, "N")] = 40.0
    speed: Annotated[float, Within(0, limits.MAX_SPEED, "m/s")] = 20.0
    limit: Annotated[float, Within(0, 1000)] | None = 2.0


class BodySpec(_Spec):
    """A disc or a box."""

    id: kind.Id | None = None
    shape: Annotated[Literal["disc", "box"], kind.WORD]
    radius: kind.Length | None = None
    size: kind.Size | None = None
    position: kind.Point
    angle: kind.Angle = 0.0
    velocity: kind.Velocity = (0.0, 0.0)
    angular_velocity: kind.Spin = 0.0
    mass: kind.Mass | None = None
    fixed: kind.Flag = False
    bounciness: Annotated[float, Within(0, 1)] | None = None
    friction: kind.Friction | None = None
    static_friction: kind.Friction | None = None
    force: kind.Force = (0.0, 0.0)
    drag_area: Annotated[float, Within(0, limits.MAX_DRAG_AREA, "m²")] | None = None
    life: Annotated[float, Within(0, limits.MAX_LIFE, "s")] | None = None
    color: kind.Color | None = None
    label: kind.Text | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        needed, foreign = ("radius", "size") if self.shape == "disc" else ("size", "radius")
        if getattr(self, needed) is None:
            raise ValueError(f"a {self.shape} needs `{needed}`")
        self._refuse(self.shape, foreign)
        if self.id in WALL_IDS:
            raise ValueError(f"the `id` {self.id!r} belongs to a wall")
        if self.static_friction is not None:
            default = 0.0 if self.fixed else limits.DEFAULT_FRICTION
            kinetic = default if self.friction is None else self.friction
            if self.static_friction < kinetic:
                raise ValueError(
                    f"`static_friction` must be at least `friction` ({kinetic:g}), "
                    f"got {self.static_friction:g}"
                )
        return self


class JointSpec(_Spec):
    """A rod, rope, spring or hinge from body `a` to body `b`, or to a point of the world."""

    id: kind.Id | None = None
    type: Annotated[Literal["rod", "rope", "spring", "hinge"], kind.WORD]
    a: kind.Id
    b: kind.Id | None = None
    anchor_a: kind.Point = (0.0, 0.0)
    anchor_b: kind.Point | None = None
    length: Annotated[float, Within(0, limits.MAX_LENGTH, "m")] | None = None
    stiffness: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N/m")] | None = None
    damping: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N·s/m")] | None = None
    motor_speed: Annotated[float, Within(-limits.MAX_SPIN, limits.MAX_SPIN, "rad/s")] | None = None
    motor_torque: Annotated[float, Within(0, limits.MAX_FORCE, "N·m")] | None = None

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
        shortest = 0 if self.type == "spring" else limits.MIN_LENGTH
        if not shortest <= length <= limits.MAX_LENGTH:
            raise ValueError(
                f"{name} must be {shortest:g} to {limits.MAX_LENGTH:g} m, got {length:g}"
            )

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


class Settings(_Spec):
    """All of a scene but its bodies and joints."""

    version: Literal[1] = 1
    title: kind.Text = ""
    size: kind.Size = (16.0, 9.0)
    walls: kind.Flag = True
    gravity: kind.Gravity = (0.0, -9.81)
    sleep: kind.Flag = True
    air: AirSpec = AirSpec()
    wind: WindSpec = WindSpec()
    collisions: Annotated[Literal["impulse", "toy"], kind.WORD] = "impulse"
    paused: kind.Flag = False
    lesson: Lesson | None = None

    @field_validator("version", mode="before")
    @classmethod
    def _check_version(cls, version: object) -> object:
        if isinstance(version, bool) or version != 1:
            hint = ": it needs a later Gustlab" if isinstance(version, int) and version > 1 else ""
            raise ValueError(f"expected 1, got {version!r:.40}{hint}")
        return version

    @model_validator(mode="after")
    def _check_wind(self) -> Self:
        if self.wind.drives == "air" and self.air.density == 0:
            raise ValueError('`wind.drives` is "air", but `air.density` is 0: a vacuum cannot blow')
        return self


class Scene(Settings):
    """A whole world at one instant."""

    bodies: Annotated[list[BodySpec], Field(max_length=limits.MAX_BODIES)] = []
    joints: Annotated[list[JointSpec], Field(max_length=limits.MAX_JOINTS)] = []

    @field_validator("bodies", "joints")
    @classmethod
    def _check_ids(cls, parts: list[Any]) -> list[Any]:
        uses = Counter(part.id for part in parts if part.id is not None)
        for name, count in uses.most_common(1):
            if count > 1:
                raise ValueError(f"the `id` {name!r} is used {count} times")
        return parts

    @model_validator(mode="after")
    def _check_joints(self) -> Self:
        bodies = {body.id: body for body in self.bodies if body.id}
        for index, joint in enumerate(self.joints):
            try:
                joint._placed(bodies)
            except ValueError as error:
                raise ValueError(f"joints[{index}]: {error}") from None
        return self
