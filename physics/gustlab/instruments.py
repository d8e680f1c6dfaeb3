"""The instruments that a lesson puts on the bench. Each reads to its `resolution`, in SI."""

from collections.abc import Container
from typing import Annotated, Self

from pydantic import Field, model_validator

from gustlab import _fields as kind
from gustlab._channels import Part
from gustlab._errors import SceneError

_Amount = Annotated[float, Field(ge=1e-30, le=1e36, strict=True)]


class GateTimer(Part):
    """Times the scene's light gates."""

    resolution: _Amount = 1e-4
    acceleration: kind.Flag = Field(default=False, description="Whether it works that out too")


class Stopwatch(Part):
    resolution: _Amount = 0.01


class TickerTape(Part):
    body: kind.Id
    strip: kind.Index = Field(default=0, description="The one that is read at first, from 0")
    resolution: _Amount = 0.001


class NewtonMeter(Part):
    """A hand pulls a body with it, or it is built in as a joint."""

    body: kind.Id | None = None
    joint: kind.Id | None = None
    range: _Amount = Field(default=10, description="The greatest force that it shows")
    resolution: _Amount = 0.1

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.body is None) == (self.joint is None):
            raise SceneError.because("meter_place", "a newton meter needs a `body` or a `joint`")
        return self


class SlottedMasses(Part):
    """They are added to the mass of a body, which is their hanger."""

    body: kind.Id
    hanger: _Amount = Field(description="The body's mass without any")
    most: Annotated[kind.Index, Field(ge=1, le=20)] = 10
    resolution: _Amount = Field(default=0.1, description="The mass of each")


class MetreRule(Part):
    """It is read by eye, where the centre of a body is."""

    ends: tuple[kind.Point, kind.Point] = Field(description="Its zero and its far end")
    on: kind.Id | None = Field(default=None, description="The body in whose frame `ends` lie")
    body: kind.Id | None = None
    resolution: _Amount = 0.001

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.ends[0] == self.ends[1]:
            raise SceneError.because("same_ends", "the two `ends` must differ")
        return self


class Instruments(Part):
    timer: GateTimer | None = Field(default=None, description="A scene with gates always has one")
    stopwatch: Stopwatch | None = None
    tape: TickerTape | None = None
    meter: NewtonMeter | None = None
    masses: SlottedMasses | None = None
    rule: MetreRule | None = None

    def without(self, bodies: Container[str | None], joints: Container[str | None]) -> Self:
        """What is left when these parts are deleted. A rule outlasts the body that it read."""
        on_bodies = {"tape": self.tape, "meter": self.meter, "masses": self.masses}
        changes: dict[str, MetreRule | None] = {
            name: None for name, one in on_bodies.items() if one and one.body in bodies
        }
        if self.meter and self.meter.joint in joints:
            changes["meter"] = None
        if self.rule and self.rule.on in bodies:
            changes["rule"] = None
        elif self.rule and self.rule.body in bodies:
            changes["rule"] = self.rule.model_copy(update={"body": None})
        return self.model_copy(update=changes)
