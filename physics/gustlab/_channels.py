"""What a lesson can have measured: a quantity of something, and one number from its record."""

from typing import Annotated, Literal, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictFloat,
    StringConstraints,
    model_validator,
)

from gustlab._errors import SceneError
from gustlab._fields import VAST, WORD, Index, Point

_BodyQuantity = Literal[
    "x", "y", "angle",
    "vx", "vy", "speed", "angular_velocity",
    "ax", "ay", "acceleration",
    "px", "py", "momentum",
    "kinetic_energy", "potential_energy", "total_energy",
    "net_force", "weight", "normal_force", "friction_force", "tension",
    "wind_force", "drag_force", "applied_force", "load",
    "distance", "distance_travelled", "torque", "angular_momentum",
]  # fmt: skip
_JointQuantity = Literal["force", "length", "extension", "angle", "spring_energy"]
_SystemQuantity = Literal[
    "kinetic_energy", "potential_energy", "spring_energy", "total_energy",
    "px", "py", "momentum", "angular_momentum",
    "x", "y", "vx", "vy", "mean_speed", "heat", "mean_kinetic_energy", "pressure",
]  # fmt: skip
RELATIVE_QUANTITIES = (
    "x", "y", "distance", "vx", "vy", "speed", "ax", "ay", "acceleration",
    "px", "py", "momentum", "angular_momentum",
)  # fmt: skip
"""Those of a body that can be taken from the centre of another."""
CENTER_OF_MASS = "system:center"
"""That of all free bodies, for `relative_to` and `seen_from`."""
SubjectKind = Literal["body", "joint", "system"]
Subject = tuple[SubjectKind, str]
_Take = Literal[
    "last", "first", "max", "min", "mean", "slope", "peak", "period", "after_hit", "area",
    "amplitude", "when", "at", "at_peak",
]  # fmt: skip

QUANTITIES: dict[SubjectKind, tuple[str, ...]] = {
    "body": get_args(_BodyQuantity),
    "joint": get_args(_JointQuantity),
    "system": get_args(_SystemQuantity),
}

Name = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Seconds = Annotated[float, Field(ge=0, le=VAST, strict=True)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Channel(Part):
    """One quantity of a body, of a joint or, when neither is named, of the whole system."""

    body: Name | None = None
    joint: Name | None = None
    quantity: Annotated[Name, WORD]
    zero: Point | None = Field(default=None, description="Where potential energy is counted from")
    relative_to: Name | None = Field(default=None, description="A body, in place of the origin")
    span: Annotated[Index, Field(ge=1)] | None = Field(default=None, description="A rope's, from a")

    @property
    def subject(self) -> Subject:
        """What is measured: its kind and its id, which is empty for the system."""
        if self.body is not None:
            return "body", self.body
        return ("system", "") if self.joint is None else ("joint", self.joint)

    @property
    def counted_from(self) -> tuple[float, float] | None:
        """`zero`, if the quantity depends on it."""
        return self.zero if self.quantity in {"potential_energy", "total_energy"} else None

    @model_validator(mode="after")
    def _check_quantity(self) -> Self:
        if self.body is not None and self.joint is not None:
            raise SceneError.because("two_subjects", "name a body or a joint, not both")
        kind = self.subject[0]
        if self.quantity not in QUANTITIES[kind]:
            known = ", ".join(QUANTITIES[kind])
            raise SceneError.because(
                "unknown_quantity",
                "expected a {kind} quantity ({known}), got '{got}'",
                kind=kind,
                known=known,
                got=self.quantity,
            )
        if self.span and (kind, self.quantity) != ("joint", "force"):
            raise SceneError.because("no_spans", "`span` is for the `force` of a joint")
        if self.relative_to and (kind != "body" or self.quantity not in RELATIVE_QUANTITIES):
            raise SceneError.because(
                "not_relative",
                "`relative_to` is for these quantities of a body: {known}",
                known=", ".join(RELATIVE_QUANTITIES),
            )
        return self


class Measurement(Channel):
    """One number taken from a channel's record, between `start` and `end` seconds."""

    take: Annotated[_Take, WORD] = "last"
    against: Channel | None = Field(default=None, description="Another channel, in place of time")
    by: StrictFloat | None = Field(
        default=None, gt=0, le=VAST, description="The change that `when` and `at` wait for"
    )
    start: Seconds = 0
    end: Seconds | None = None
    factor: StrictFloat = Field(default=1, ge=-VAST, le=VAST, description="On the result")
    offset: StrictFloat = Field(default=0, ge=-VAST, le=VAST, description="Added after that")

    @model_validator(mode="after")
    def _check_window(self) -> Self:
        if self.end is not None and self.end < self.start:
            raise SceneError.because(
                "ends_before_start",
                "end ({end:g} s) must not be before start ({start:g} s)",
                end=self.end,
                start=self.start,
            )
        if self.take == "after_hit" and self.body is None:
            raise SceneError.because("hit_without_body", "`after_hit` needs a `body`")
        for name, takes in (("by", {"when", "at"}), ("against", {"at", "at_peak"})):
            if self.take in takes and getattr(self, name) is None:
                raise SceneError.because(
                    "take_needs", "`{take}` needs `{name}`", take=self.take, name=name
                )
        return self
