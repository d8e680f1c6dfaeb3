"""The shapes of what the server says of class experiments, and of answers in words."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from gustlab.lab import Figure, InstrumentKind
from gustlab.lesson import TableColumn


class SliderSpan(TypedDict):
    min: float
    max: float
    step: float | None


class ExperimentState(TypedDict):
    id: str
    stage: Literal["sketch", "measure", "over"]
    vary: TableColumn
    find: TableColumn
    span: SliderSpan
    sketch_edges: tuple[float, float]
    seconds: float | None
    choose: bool
    read: bool
    instruments: list[InstrumentKind]
    sketches_shown: bool
    points: int
    senders: int
    sketches: int


class PointMark(TypedDict):
    measured: bool
    mine: bool


class LaidSketch(TypedDict):
    mine: bool
    heights: list[float | None]
    curve: list[tuple[float, float]]


class Wording(TypedDict):
    text: str
    choices: list[str]
    figures: dict[str, Figure]


class AnswersReply(TypedDict):
    type: Literal["answers"]
    ref: NotRequired[int]
    texts: list[str]


class PointReply(TypedDict):
    type: Literal["point"]
    ref: NotRequired[int]
    receipt: str
