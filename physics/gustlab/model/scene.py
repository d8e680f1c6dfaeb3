"""The scene format, version 1. SI units, y up, angles in radians counter-clockwise."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    field_validator,
    model_validator,
)

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError, naming
from gustlab._units import Within
from gustlab.lesson import Lesson
from gustlab.model.bodies import BodySpec
from gustlab.model.forces.spec import ForceSpec
from gustlab.model.gates import Gates, GateSpec
from gustlab.model.joints.spec import JointSpec
from gustlab.model.parameters import LISTS, Bindings, Parameters, TargetKind
from gustlab.model.scale import Scale
from gustlab.model.scenery import Scenery
from gustlab.model.spec import Spec, check_unique
from gustlab.model.totals import Totals

DEFAULT_SIZE = (16.0, 9.0)

TUNING_SETTINGS = frozenset({"parameters", "bindings"})
DOCUMENT_SETTINGS = frozenset({"title", "lesson", "paused", "sealed"}) | TUNING_SETTINGS
"""The settings that have no effect on the motion, but by way of the fields that follow them."""


class AirSpec(Spec):
    """The air. Drag is ½·density·drag_area·u², u being the speed relative to it."""

    density: Annotated[float, Within(0, limits.MAX_AIR_DENSITY, "kg/m³", widens=True)] = 0.0
    velocity: kind.AirVelocity = (0.0, 0.0)


class WindSpec(Spec):
    """What a held wind control does."""

    drives: Annotated[Literal["force", "air"], kind.WORD] = "force"
    force: Annotated[float, Within(0, limits.MAX_FORCE, "N", widens=True)] = 40.0
    speed: Annotated[float, Within(0, limits.MAX_SPEED, "m/s", widens=True)] = 20.0
    limit: Annotated[float, Within(0, 1000)] | None = 2.0


class Settings(Spec):
    """All of a scene but its time, totals, bodies, joints and forces."""

    version: Literal[1] = 1
    title: kind.Text = ""
    scale: Scale = Scale()
    size: kind.Size = DEFAULT_SIZE
    walls: kind.Flag = True
    gravity: kind.Gravity = (0.0, -9.81)
    sleep: kind.Flag = True
    air: AirSpec = AirSpec()
    wind: WindSpec = WindSpec()
    collisions: Annotated[Literal["impulse", "toy"], kind.WORD] = "impulse"
    gates: Gates = Field(default=[])
    scenery: Scenery = Field(default=[])
    paused: kind.Flag = False
    lesson: Lesson | None = None
    parameters: Parameters = Field(default=[])
    bindings: Bindings = Field(default=[])
    sealed: kind.Flag = Field(
        default=False, description="It was handed to pupils, so even a room's host counts as one"
    )

    @model_validator(mode="wrap")
    @classmethod
    def _at_its_scale(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """The other fields' ranges, and the default size, follow from the scale."""
        if not isinstance(data, Mapping):
            return validate(data)
        try:
            scale = Scale.model_validate(data.get("scale", {}))
        except ValidationError:  # Without it the rest cannot be judged: report this alone.
            return validate({name: data[name] for name in ("version", "scale") if name in data})
        if "size" not in data and scale.length != 1.0:
            data = {**data, "size": [side * scale.length for side in DEFAULT_SIZE]}
        with scale.limits():
            return validate(data)

    @field_validator("version", mode="before")
    @classmethod
    def _check_version(cls, version: object) -> object:
        if isinstance(version, bool) or version != 1:
            got = repr(version)[:40]
            if isinstance(version, int) and version > 1:
                raise SceneError.because(
                    "later_version", "expected 1, got {got}: it needs a later Gustlab", got=got
                )
            raise SceneError.because("wrong_version", "expected 1, got {got}", got=got)
        return version

    @model_validator(mode="after")
    def _check_wind(self) -> Self:
        if self.wind.drives == "air" and self.air.density == 0:
            raise SceneError.because(
                "vacuum_wind",
                '`wind.drives` is "air", but `air.density` is 0: a vacuum cannot blow',
            )
        return self


class Scene(Settings):
    """A whole world at one instant."""

    time: Annotated[float, Within(0, limits.MAX_TIME, "s")] = 0.0
    totals: Totals | None = None
    bodies: Annotated[list[BodySpec], Field(max_length=limits.MAX_BODIES)] = Field(default=[])
    joints: Annotated[list[JointSpec], Field(max_length=limits.MAX_JOINTS)] = Field(default=[])
    forces: Annotated[list[ForceSpec], Field(max_length=limits.MAX_FORCES)] = Field(default=[])

    @field_validator("bodies", "joints", "forces")
    @classmethod
    def _check_ids(cls, parts: list[Any]) -> list[Any]:
        check_unique(part.id for part in parts)
        return parts

    @model_validator(mode="after")
    def _check_joints(self) -> Self:
        bodies = {body.id: body for body in self.bodies if body.id}
        for index, joint in enumerate(self.joints):
            with naming(f"joints[{index}]: "), self.scale.limits():
                joint._placed(bodies)
        for index, force in enumerate(self.forces):
            with naming(f"forces[{index}]: "):
                force._check_body(bodies)
        return self

    @model_validator(mode="after")
    def _check_bindings(self) -> Self:
        names = {parameter.name for parameter in self.parameters}
        kinds = {binding.target[0] for binding in self.bindings} - {"world"}
        present = {(kind, part.id) for kind in kinds for part in getattr(self, LISTS[kind], ())}
        for index, binding in enumerate(self.bindings):
            kind, key = binding.target
            try:
                if kind != "world" and (kind, key) not in present:
                    raise SceneError.because(
                        "no_such_target", "there is no {kind} '{id}'", kind=kind, id=key
                    ).at(kind)
                binding.check(MODELS[kind], names)
            except SceneError as error:
                message = f"bindings[{index}].{error}"
                raise error.at("bindings", index).saying(message) from None
        return self


MODELS: dict[TargetKind, type[Spec]] = {
    "world": Settings,
    "body": BodySpec,
    "joint": JointSpec,
    "force": ForceSpec,
    "gate": GateSpec,
}
"""The spec of each kind of thing that a binding can name."""
