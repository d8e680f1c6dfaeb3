"""The teaching part of a scene: text, questions and what the page opens with.

The engine carries a lesson along but never reads it.
"""

from typing import Annotated, Literal, get_args

from pydantic import (
    Field,
    StrictFloat,
    StrictInt,
    StringConstraints,
    field_validator,
)

from gustlab._channels import (
    CENTER_OF_MASS,
    QUANTITIES,
    RELATIVE_QUANTITIES,
    Channel,
    Measurement,
    Name,
    Part,
    Seconds,
    Subject,
    SubjectKind,
)
from gustlab._errors import SceneError, nearest
from gustlab._fields import WHOLE, WORD, Color, Point
from gustlab._table_spec import (
    FIT_TERMS,
    MAX_COLUMNS,
    FitKind,
    TableColumn,
    TablePlot,
    TableResult,
    TableSpec,
)
from gustlab._tasks import Assignment, ClassQuestion, Experiment, Sentence, Step
from gustlab.instruments import Instruments

__all__ = [
    "CENTER_OF_MASS",
    "FIT_TERMS",
    "MAX_COLUMNS",
    "QUANTITIES",
    "RELATIVE_QUANTITIES",
    "Assignment",
    "Channel",
    "ClassQuestion",
    "Experiment",
    "FitKind",
    "Graph",
    "Lesson",
    "Measurement",
    "Place",
    "Step",
    "Subject",
    "SubjectKind",
    "TableColumn",
    "TablePlot",
    "TableResult",
    "TableSpec",
    "Team",
    "Topic",
]

_Overlay = Literal[
    "velocity", "momentum", "acceleration", "forces",
    "trails", "strobe", "center_of_mass", "contacts",
    "ruler", "protractor", "grid", "labels",
]  # fmt: skip
_Panel = Literal["energy", "histogram", "collisions"]
_Tool = Literal["wind", "spawn", "grab", "build"]

Topic = Literal[
    "motion", "forces", "energy", "momentum", "turning", "oscillations", "gravity", "matter"
]
_Age = Annotated[StrictInt, Field(ge=5, le=25), WHOLE]


class Graph(Part):
    """Channels drawn against time, or against another channel."""

    title: Name | None = None
    channels: list[Channel] = Field(min_length=1, max_length=7)
    against: Channel | None = None


class Team(Part):
    """One side of a contest, and the side of the scene that it blows towards."""

    name: Name
    color: Color
    side: Annotated[Literal["left", "right"], WORD]


class Place(Part):
    """Where a handle of the ruler or the protractor lies."""

    point: Point
    body: Name | None = Field(default=None, description="It follows this body's centre")


class Lesson(Part):
    """All that a scene holds only for teaching or display."""

    summary: Sentence | None = Field(default=None, description="One line for the gallery")
    topic: Annotated[Topic, WORD] | None = None
    ages: tuple[_Age, _Age] | None = Field(default=None, description="From and to, in years")
    practical: bool = Field(default=False, description="Whether it runs from set-up to write-up")
    text: Annotated[str, StringConstraints(max_length=2000)] | None = None
    question: Sentence | None = None
    things_to_try: list[Sentence] = Field(default=[], max_length=8)
    surprise: Sentence | None = Field(default=None, description="Shown only when asked for")
    formula: Sentence | None = Field(default=None, description="Text, or $...$ to typeset")
    focus: list[Name] = Field(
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
    selected_range: tuple[Seconds, Seconds] | None = Field(
        default=None, description="The times between which the graphs are read"
    )
    energy_zero: Point | None = Field(
        default=None, description="Where the page counts potential energy from"
    )
    instruments: Instruments = Instruments()
    seen_from: Name | None = Field(
        default=None, description="The body that the view and the velocities are taken from"
    )
    graphs: list[Graph] = Field(default=[], max_length=4)
    panels: list[Annotated[_Panel, WORD]] = Field(default=[], max_length=len(get_args(_Panel)))
    tools: list[Annotated[_Tool, WORD]] | None = Field(
        default=None,
        max_length=len(get_args(_Tool)),
        description="Tools in sight at first; null leaves the choice to the page",
    )
    readouts: list[Annotated[Name, WORD]] | None = Field(
        default=None, max_length=100, description="The quantities that pupils may see; null is all"
    )
    digits: Annotated[StrictInt, Field(ge=1, le=6), WHOLE] | None = Field(
        default=None, description="Significant digits of readouts; null leaves it to the page"
    )
    table: TableSpec | None = None
    class_questions: list[ClassQuestion] = Field(default=[], max_length=10)
    experiment: Experiment | None = None
    assignment: Assignment | None = None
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
