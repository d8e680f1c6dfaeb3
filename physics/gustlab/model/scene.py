"""The scene format, version 1. SI units, y up, angles in radians counter-clockwise."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._fields import Within
from gustlab.lesson import Lesson
from gustlab.model.bodies import BodySpec
from gustlab.model.joints import JointSpec
from gustlab.model.spec import Spec


class AirSpec(Spec):
    """The air. Drag is ½·density·drag_area·u², u being the speed relative to it."""

    density: Annotated[float, Within(0, limits.MAX_AIR_DENSITY, "kg/m³")] = 0.0
    velocity: kind.AirVelocity = (0.0, 0.0)


class WindSpec(Spec):
    """What a held wind control does."""

    drives: Annotated[Literal["force", "air"], kind.WORD] = "force"
    force: Annotated[float, Within(0, 1e6, "N")] = 40.0
    speed: Annotated[float, Within(0, limits.MAX_SPEED, "m/s")] = 20.0
    limit: Annotated[float, Within(0, 1000)] | None = 2.0


class Settings(Spec):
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

    bodies: Annotated[list[BodySpec], Field(max_length=limits.MAX_BODIES)] = Field(default=[])
    joints: Annotated[list[JointSpec], Field(max_length=limits.MAX_JOINTS)] = Field(default=[])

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
