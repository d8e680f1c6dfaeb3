"""The shape of all that the server sends on a socket. docs/protocol.md gives the meanings.

The pages' types are generated from these, and from the commands' models.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from gustlab import BodySpec, ForceSpec, JointSpec, NamedForce, Settings
from gustlab.lab import Figure, FittedCurve, Note, Repeats, TheoryCurve
from gustlab.lesson import TableSpec
from gustlab_server.errors import ErrorCode
from gustlab_server.experiment_messages import (
    AnswersReply,
    ExperimentState,
    LaidSketch,
    PointMark,
    PointReply,
    Wording,
)

Pair = tuple[float, float]
Values = dict[str, float | None]


class Identity(TypedDict):
    id: int
    name: str
    color: str
    host: bool
    display: bool
    owner: bool
    team: int | None
    team_color: str | None
    bodies: int


class Rights(TypedDict):
    wind: bool
    spawn: bool
    grab: bool
    edit: bool
    copy: bool


class YouMessage(Identity):
    type: Literal["you"]
    can: Rights
    quota: int | None
    answer: float | str | None
    right_answer: float | None
    dealt: float | None


class PupilLimits(TypedDict):
    size: Pair
    mass: Pair
    speed: float


class UsualSizes(TypedDict):
    radius: float
    size: Pair


class QuestionLimits(TypedDict):
    text: int
    unit: int
    choice: int
    choices: int
    answer: int


class Limits(TypedDict):
    wind_renew_ms: int
    silence_ms: int
    bodies: int
    pupil: PupilLimits
    spawn: UsualSizes
    quota: int
    question: QuestionLimits


class WelcomeMessage(TypedDict):
    type: Literal["welcome"]
    protocol: int
    seat: str
    code: str
    join_url: str
    you: YouMessage
    limits: Limits


class HostKeyMessage(TypedDict):
    type: Literal["host_key"]
    host_key: str


class TeamStanding(TypedDict):
    name: str
    color: str
    direction: int
    members: int


class RoomMessage(TypedDict):
    type: Literal["room"]
    paused: bool
    rewound: bool
    speed: float
    slow: float | None
    pupils: int
    allow: Rights
    quota: int
    frozen: bool
    locked: bool
    teams: list[TeamStanding] | None
    table: int
    experiment: ExperimentState | None
    personal: bool
    parent: str | None
    called_back: bool
    fault: str | None
    fault_cause: "Cause | None"
    storage_error: str | None


class Person(Identity):
    online: bool
    away: bool
    removed: bool


class PeopleMessage(TypedDict):
    type: Literal["people"]
    people: list[Person]


class Results(TypedDict):
    counts: list[int] | None
    values: list[float] | None
    measured: float | None
    expected: float | None
    note: Note | None


class Question(TypedDict):
    id: int
    text: str
    choices: list[str] | None
    unit: str
    in_words: bool
    wording: Wording | None
    answered: int
    changes: int
    shown: str | None
    revealed: bool
    results: Results | None


class QuestionMessage(TypedDict):
    type: Literal["question"]
    question: Question | None


class SceneMessage(Settings):
    """For pupils, each number that is hidden is null."""

    type: Literal["scene"]
    figures: dict[str, Figure]
    problems: list["Failure"]
    expected: Values
    forces: list[ForceSpec]
    fit: float


class BodyDescription(BodySpec):
    """Without the fields of its motion, and on a phone with only those that draw it."""

    n: int
    id: str
    position: Pair = (0.0, 0.0)
    owner: int | None
    expires: int | None


class BodiesMessage(TypedDict):
    type: Literal["bodies"]
    reset: bool
    total: int
    remove: list[int]
    set: list[BodyDescription]
    rest: list[float]


class JointsMessage(TypedDict):
    type: Literal["joints"]
    joints: list[JointSpec]


class LabStatus(TypedDict):
    history: tuple[int, int]
    rewound: bool
    can_undo: bool
    can_redo: bool
    stop_at: float | None
    left_out: int


class FrameMessage(TypedDict):
    type: Literal["frame"]
    seq: int
    tick: int
    clock: int
    cut: int
    scale: float
    wind: Pair
    bodies: list[int]
    teams: NotRequired[list[Pair]]
    winds: NotRequired[list[int]]
    grabs: NotRequired[list[int]]
    lab: NotRequired[LabStatus]


class ContactsMessage(TypedDict):
    type: Literal["contacts"]
    points: list[float]


class Hit(TypedDict):
    time: float
    a: str
    b: str
    impulse: float | None
    position: Pair


class CollisionsMessage(TypedDict):
    type: Literal["collisions"]
    hits: list[Hit]


class Reply(TypedDict):
    ref: NotRequired[int]


class DoneReply(Reply):
    type: Literal["done"]


class SpawnedReply(Reply):
    type: Literal["spawned"]
    id: str


class EditedReply(Reply):
    type: Literal["edited"]
    bodies: list[str]
    joints: list[str]
    forces: list[str]


class SoughtReply(Reply):
    type: Literal["sought"]
    tick: int


class CopiedReply(Reply):
    type: Literal["copied"]
    code: str
    host_key: str


class FileReply(Reply):
    type: Literal["file"]
    name: str
    text: NotRequired[str]
    base64: NotRequired[str]


class PastQuestionsReply(Reply):
    type: Literal["past_questions"]
    questions: list[Question]
    more: bool


class TableRow(TypedDict):
    id: int
    values: dict[str, float]
    real: bool
    left_out: bool
    disturbed: bool
    resolutions: dict[str, float]
    point: PointMark | None


class OtherTable(TypedDict):
    id: int
    title: str | None
    rows: int


class TableReply(Reply):
    type: Literal["table"]
    id: int
    spec: TableSpec
    rows: list[TableRow]
    groups: list[Repeats]
    fits: list[FittedCurve]
    theory: TheoryCurve | None
    sketches: list[LaidSketch]
    others: list[OtherTable]


class BodyReadout(TypedDict):
    id: str
    fields: BodySpec
    values: Values
    vectors: dict[str, Pair]
    forces: dict[str, Pair]
    named_forces: list[NamedForce]


class JointReadout(TypedDict):
    id: str
    fields: JointSpec
    values: Values
    ends: tuple[Pair, Pair]
    tensions: list[float]


class Histogram(TypedDict):
    bin_width: float
    counts: list[int]


class Misplaced(TypedDict):
    body: str
    inside: str


class ReadoutReply(Reply):
    type: Literal["readout"]
    tick: int
    bodies: NotRequired[list[BodyReadout]]
    joints: NotRequired[list[JointReadout]]
    system: NotRequired[Values]
    weight: NotRequired[Pair]
    settings: NotRequired[Settings]
    histogram: NotRequired[Histogram]
    misplaced: NotRequired[list[Misplaced]]


class SeriesReply(Reply):
    type: Literal["series"]
    restart: bool
    first_tick: int
    values: list[list[float | None]]
    more: bool
    gap: tuple[int, int]
    cursor: tuple[int, int]


class MeasuredValue(TypedDict):
    value: float | None
    note: Note | Literal["hidden"] | None


class MeasuredReply(Reply):
    type: Literal["measured"]
    results: list[MeasuredValue]


class LoggedHit(Hit):
    tick: int


class HitsReply(Reply):
    type: Literal["hits"]
    hits: list[LoggedHit] | None
    whole: bool
    cursor: tuple[int, int]


class Timing(TypedDict):
    gate: str
    body: str
    start: float
    duration: float | None
    speed: float | None


class MeterReading(TypedDict):
    force: float
    peak: float
    attached: bool


class InstrumentsReply(Reply):
    type: Literal["instruments"]
    tick: int
    timings: list[Timing]
    more_timings: bool
    tape: list[float] | None
    ticker: Pair | None
    pull: MeterReading | None
    pointer: float | None


class Cause(TypedDict):
    reason: str
    values: dict[str, str | float]


class Failure(TypedDict):
    code: ErrorCode
    message: str
    reason: str
    values: dict[str, str | float]
    field: list[str | int]


class WatchedMessage(TypedDict):
    type: Literal["watched"]
    id: int
    reply: "ReadoutReply | SeriesReply | MeasuredReply | HitsReply | InstrumentsReply | ErrorReply"


class ErrorReply(Reply, Failure):
    type: Literal["error"]


ServerMessage = (
    WelcomeMessage | YouMessage | HostKeyMessage | RoomMessage | PeopleMessage | QuestionMessage
    | SceneMessage | BodiesMessage | JointsMessage | FrameMessage | ContactsMessage
    | CollisionsMessage | DoneReply | SpawnedReply | EditedReply | SoughtReply | CopiedReply
    | PastQuestionsReply | TableReply | PointReply | AnswersReply
    | FileReply | ReadoutReply | SeriesReply | MeasuredReply | HitsReply | ErrorReply
    | InstrumentsReply | WatchedMessage
)  # fmt: skip
