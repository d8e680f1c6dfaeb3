"""The teaching part of a scene: text, questions and what the page opens with.

The engine carries a lesson along but never reads it.
"""

from typing import Annotated, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictFloat,
    StringConstraints,
    field_validator,
    model_validator,
)

from gustlab._errors import SceneError, nearest
from gustlab._fields import WORD, Color, Index, Point
from gustlab.formula import as_name, parse
from gustlab.instruments import Instruments

__all__ = [
    "FIT_TERMS",
    "MAX_COLUMNS",
    "QUANTITIES",
    "Channel",
    "ClassQuestion",
    "FitKind",
    "Graph",
    "Lesson",
    "Measurement",
    "Place",
    "Subject",
    "SubjectKind",
    "TableColumn",
    "TablePlot",
    "TableResult",
    "TableSpec",
    "Team",
]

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
_Overlay = Literal[
    "velocity", "momentum", "acceleration", "forces",
    "trails", "strobe", "center_of_mass", "contacts",
    "ruler", "protractor", "grid", "labels",
]  # fmt: skip
_Take = Literal[
    "last", "first", "max", "min", "mean", "slope", "peak", "period", "after_hit", "area"
]
_Panel = Literal["energy", "histogram", "collisions"]
_Tool = Literal["wind", "spawn", "grab", "build"]

QUANTITIES: dict[SubjectKind, tuple[str, ...]] = {
    "body": get_args(_BodyQuantity),
    "joint": get_args(_JointQuantity),
    "system": get_args(_SystemQuantity),
}

_Name = Annotated[str, StringConstraints(min_length=1, max_length=100)]
_Sentence = Annotated[str, StringConstraints(min_length=1, max_length=300)]
_VAST = 1e60  # beyond any time or quantity of a scene, at any scale
_Seconds = Annotated[float, Field(ge=0, le=_VAST, strict=True)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Channel(_Part):
    """One quantity of a body, of a joint or, when neither is named, of the whole system."""

    body: _Name | None = None
    joint: _Name | None = None
    quantity: Annotated[_Name, WORD]
    zero: Point | None = Field(default=None, description="Where potential energy is counted from")
    relative_to: _Name | None = Field(default=None, description="A body, in place of the origin")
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
    against: Channel | None = Field(default=None, description="For a slope or an area; else time")
    start: _Seconds = 0
    end: _Seconds | None = None
    offset: StrictFloat = Field(default=0, ge=-_VAST, le=_VAST, description="Added to the result")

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
        return self


class Graph(_Part):
    """Channels drawn against time, or against another channel."""

    title: _Name | None = None
    channels: list[Channel] = Field(min_length=1, max_length=7)
    against: Channel | None = None


class ClassQuestion(_Part):
    """A question for the phones: a choice if it has `choices`, otherwise a number."""

    text: _Sentence
    choices: list[_Name] = Field(default=[], max_length=6)
    correct: Index | None = Field(default=None, description="Index of the right choice")
    unit: Annotated[str, StringConstraints(max_length=20)] = ""
    measure: Measurement | None = None

    @model_validator(mode="after")
    def _check_choices(self) -> Self:
        if len(self.choices) == 1:
            raise SceneError.because(
                "too_few_choices", "a choice question needs at least two choices"
            )
        if self.correct is not None and not self.choices:
            raise SceneError.because(
                "correct_without_choices",
                "`correct` is the index of a choice, so it needs `choices`",
            )
        if self.correct is not None and self.correct >= len(self.choices):
            raise SceneError.because(
                "no_such_choice",
                "correct must be the index of one of the {count} choices,"
                " counted from 0, got {got}",
                count=len(self.choices),
                got=self.correct,
            )
        return self


class Team(_Part):
    """One side of a contest, and the side of the scene that it blows towards."""

    name: _Name
    color: Color
    side: Annotated[Literal["left", "right"], WORD]


class Place(_Part):
    """Where a handle of the ruler or the protractor lies."""

    point: Point
    body: _Name | None = Field(default=None, description="It follows this body's centre")


FitKind = Literal["line", "parabola", "power", "sine"]
FIT_TERMS: dict[FitKind, tuple[str, ...]] = {
    "line": ("gradient", "intercept"),
    "parabola": ("a", "b", "c"),
    "power": ("factor", "exponent"),
    "sine": ("amplitude", "period", "phase", "offset"),
}
MAX_COLUMNS = 12
_TABLE_FORMULAS = 1000  # characters in all, as each is worked out for every row


def _as_symbol(typed: str) -> str:
    if (name := as_name(typed)) is None:
        raise SceneError.because(
            "bad_column_name",
            "`{got}` cannot name a column: use letters, digits and _, begin with a letter,"
            " and avoid pi and the functions",
            got=typed,
        )
    return name


_Symbol = Annotated[str, StringConstraints(max_length=40), AfterValidator(_as_symbol)]
_Formula = Annotated[str, AfterValidator(lambda text: parse(text).text)]
_Unit = Annotated[str, StringConstraints(max_length=20)]


class TableColumn(_Part):
    """A column of a results table. One that names no source is typed."""

    name: _Symbol
    label: _Name | None = None
    unit: _Unit = ""
    size: StrictFloat = Field(default=1, ge=1 / _VAST, le=_VAST, description="Of its unit, in SI")
    parameter: _Name | None = None
    measure: Measurement | None = None
    reading: Annotated[str, StringConstraints(min_length=1, max_length=120)] | None = None
    formula: _Formula | None = Field(default=None, description="Of the columns before it")
    theory: _Formula | None = Field(default=None, description="What it should be")

    @property
    def title(self) -> str:
        return self.label or self.name

    @property
    def is_measured(self) -> bool:
        return self.measure is not None or self.reading is not None

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if sum(map(bool, (self.parameter, self.measure, self.reading, self.formula))) > 1:
            raise SceneError.because(
                "two_sources", "give one of `parameter`, `measure`, `reading` and `formula` at most"
            )
        return self


class TablePlot(_Part):
    """One column against another."""

    x: _Symbol
    y: _Symbol
    log_x: bool = False
    log_y: bool = False
    fit: Annotated[FitKind, WORD] | None = None
    theory: bool = False


class TableResult(_Part):
    """What is worked out from the terms of a fit of `y` against `x`."""

    label: _Name
    unit: _Unit = ""
    formula: _Formula
    x: _Symbol
    y: _Symbol
    fit: Annotated[FitKind, WORD] = "line"

    def suits(self, plot: TablePlot) -> bool:
        return (self.x, self.y, self.fit) == (plot.x, plot.y, plot.fit)


class TableSpec(_Part):
    """A results table without its rows."""

    title: _Name | None = None
    columns: list[TableColumn] = Field(default=[], max_length=MAX_COLUMNS)
    plot: TablePlot | None = None
    results: list[TableResult] = Field(default=[], max_length=8)

    @property
    def entered(self) -> set[str]:
        """The columns for which a row holds a value."""
        return {column.name for column in self.columns if column.formula is None}

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if sum(len(c.formula or "") + len(c.theory or "") for c in self.columns) > _TABLE_FORMULAS:
            raise SceneError.because(
                "long_table_formulas",
                "a table's formulas may have {most:,} characters in all",
                most=_TABLE_FORMULAS,
            )
        names: list[str] = []
        for index, column in enumerate(self.columns):
            if column.name in names:
                raise SceneError.because(
                    "repeated_column", "two columns are named `{name}`", name=column.name
                ).at("columns", index, "name")
            try:
                parse(column.formula or "0").check_names(names)
            except SceneError as error:
                raise error.at("columns", index, "formula") from None
            names.append(column.name)
        axes = {name for result in self.results for name in (result.x, result.y)}
        axes |= {self.plot.x, self.plot.y} if self.plot else set()
        if missing := sorted(axes.difference(names)):
            raise SceneError.because(
                "unplotted_column", "there is no column `{name}` to plot", name=missing[0]
            )
        return self


class Lesson(_Part):
    """All that a scene holds only for teaching or display."""

    summary: _Sentence | None = Field(default=None, description="One line for the gallery")
    text: Annotated[str, StringConstraints(max_length=2000)] | None = None
    question: _Sentence | None = None
    things_to_try: list[_Sentence] = Field(default=[], max_length=6)
    formula: _Sentence | None = Field(default=None, description="Text, or $...$ to typeset")
    focus: list[_Name] = Field(
        default=[], max_length=16, description="Bodies that get the arrows and trails"
    )
    overlays: list[Annotated[_Overlay, WORD]] = Field(
        default=[], max_length=len(get_args(_Overlay))
    )
    strobe_interval: StrictFloat = Field(
        default=0.2, ge=0.05, le=10, description="Seconds of watching, so times `scale.time`"
    )
    arrow_length: StrictFloat = Field(default=1, ge=0.25, le=4, description="A factor")
    ruler: list[Place] | None = Field(
        default=None, min_length=2, max_length=2, description="Its zero and its far end"
    )
    protractor: list[Place] | None = Field(
        default=None, min_length=3, max_length=3, description="Its centre, zero arm and other arm"
    )
    selected_range: tuple[_Seconds, _Seconds] | None = Field(
        default=None, description="The times between which the graphs are read"
    )
    energy_zero: Point | None = Field(
        default=None, description="Where the page counts potential energy from"
    )
    instruments: Instruments = Instruments()
    seen_from: _Name | None = Field(
        default=None, description="The body that the view and the velocities are taken from"
    )
    graphs: list[Graph] = Field(default=[], max_length=4)
    panels: list[Annotated[_Panel, WORD]] = Field(default=[], max_length=len(get_args(_Panel)))
    tools: list[Annotated[_Tool, WORD]] | None = Field(
        default=None,
        max_length=len(get_args(_Tool)),
        description="Tools in sight at first; null leaves the choice to the page",
    )
    readouts: list[Annotated[_Name, WORD]] | None = Field(
        default=None, max_length=100, description="The quantities that pupils may see; null is all"
    )
    digits: Annotated[Index, Field(ge=1, le=6)] | None = Field(
        default=None, description="Significant digits of readouts; null leaves it to the page"
    )
    table: TableSpec | None = None
    class_questions: list[ClassQuestion] = Field(default=[], max_length=10)
    teams: list[Team] = Field(default=[], max_length=2)

    @property
    def graphed(self) -> list[Channel]:
        """Every channel that the graphs need, with the lesson's zero of energy."""
        needed = (c for graph in self.graphs for c in (graph.against, *graph.channels) if c)
        zeroed = (c.model_copy(update={"zero": self.energy_zero or c.zero}) for c in needed)
        return list(dict.fromkeys(zeroed))

    @field_validator("readouts")
    @classmethod
    def _check_readouts(cls, readouts: list[str] | None) -> list[str] | None:
        known = [name for names in QUANTITIES.values() for name in names]
        for index, name in enumerate(readouts or ()):
            if name not in known:
                raise SceneError.because(
                    "unknown_readout",
                    "there is no quantity `{name}` (did you mean `{meant}`?)",
                    name=name,
                    meant=nearest(name, known),
                ).at(index)
        return readouts

    @field_validator("teams")
    @classmethod
    def _check_teams(cls, teams: list[Team]) -> list[Team]:
        if teams and {team.side for team in teams} != {"left", "right"}:
            raise SceneError.because(
                "team_count", "expected no teams, or one for the left and one for the right"
            )
        return teams
