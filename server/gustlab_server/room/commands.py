"""Every message that a client may send, grouped by who may send it."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError
from pydantic_core import from_json

from gustlab_server.errors import Refusal
from gustlab_server.inputs import Command, Count, Input, Word
from gustlab_server.lab import LabCommand, MeasureCommand
from gustlab_server.limits import ANSWER_LENGTH, MAX_QUOTA
from gustlab_server.room.experiment_commands import ExperimentChange, ExperimentErrand, TakePoint
from gustlab_server.room.rules import Right
from gustlab_server.room.table_commands import TableCommand
from gustlab_server.spreadsheet import FileFormat

View = Literal["screen", "phone"]
_Control = Annotated[float, Field(ge=-1, le=1)]

_Value = Annotated[float, Field(ge=-1e30, le=1e30)]  # leaves the page room to do sums
_Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=ANSWER_LENGTH)]
_Point = tuple[_Value, _Value]  # the engine knows the range at the scene's scale


class Hello(Command):
    type: Literal["hello"]
    protocol: Count
    view: View
    seat: Word | None = None
    host_key: Word | None = None
    claim: Word | None = None
    desk: Word | None = None
    away: bool = False
    display: bool = False


class Ack(Command):
    type: Literal["ack"]
    seq: Count


class Subscribe(Command):
    type: Literal["subscribe"]
    frames: bool | None = None
    contacts: bool | None = None
    collisions: bool | None = None


class Watch(Command):
    type: Literal["watch"]
    id: Count
    request: Annotated[MeasureCommand, Field(discriminator="type")] | None
    period_ms: int = Field(default=100, ge=60, le=60_000)


class Wind(Command):
    type: Literal["wind"]
    x: _Control
    y: _Control


class Spawn(Command):
    """The other fields are those of a body, which the engine validates."""

    model_config = ConfigDict(extra="allow")

    type: Literal["spawn"]
    shape: Literal["disc", "box"]


class Clear(Command):
    type: Literal["clear"]


class Grab(Command):
    type: Literal["grab"]
    body: Word
    point: _Point


class Drag(Command):
    type: Literal["drag"]
    point: _Point


class Release(Command):
    type: Literal["release"]


class GiveAnswer(Command):
    type: Literal["answer"]
    question: Count
    value: _Value | None = None
    text: _Words | None = None


class Copy(Command):
    type: Literal["copy"]


class SetRules(Command):
    type: Literal["rules"]
    allow: dict[Right, bool] = Field(default_factory=dict)
    quota: int | None = Field(default=None, ge=0, le=MAX_QUOTA)
    frozen: bool | None = None
    locked: bool | None = None
    teams: bool | None = None


class RemovePerson(Command):
    type: Literal["remove_person"]
    person: Count


class Readmit(Command):
    type: Literal["readmit"]
    person: Count


class ClearBodies(Command):
    type: Literal["clear_bodies"]
    person: Count | None = None


class MakeHost(Command):
    type: Literal["make_host"]
    person: Count
    keep: bool = False


class SetRole(Command):
    type: Literal["set_role"]
    person: Count
    role: Literal["display", "pupil"]


class TakeControl(Command):
    type: Literal["take_control"]


class CallBack(Command):
    type: Literal["call_back"]


class Ask(Command):
    """`ClassQuestion` holds the limits of these fields."""

    type: Literal["ask"]
    text: str
    choices: list[str] | None = None
    unit: str = ""
    in_words: bool = False


class AskLesson(Command):
    type: Literal["ask_lesson"]
    index: Count


class Reveal(Command):
    type: Literal["reveal"]
    measured: _Value | None = None
    again: bool = False


class SetRightAnswer(Command):
    type: Literal["set_right_answer"]
    question: Count
    value: _Value | None


class PastQuestions(Command):
    type: Literal["past_questions"]
    before: Count | None = None


class ShowQuestion(Command):
    type: Literal["show_question"]
    question: Count


class ReadAnswers(Command):
    type: Literal["read_answers"]


class ShowAnswer(Command):
    type: Literal["show_answer"]
    text: _Words | None


class Dismiss(Command):
    type: Literal["dismiss"]


class ExportAnswers(Command):
    type: Literal["export_answers"]
    format: FileFormat = "csv"
    decimal_comma: bool = False


PlayCommand = Spawn | Clear | Grab | Drag | Release
RoleCommand = MakeHost | SetRole | TakeControl
ClassCommand = SetRules | RemovePerson | Readmit | ClearBodies | RoleCommand | CallBack
QuestionCommand = (
    Ask
    | AskLesson
    | Reveal
    | SetRightAnswer
    | Dismiss
    | PastQuestions
    | ShowQuestion
    | ReadAnswers
    | ShowAnswer
    | ExportAnswers
)
RoomCommand = (
    PlayCommand
    | ClassCommand
    | QuestionCommand
    | TableCommand
    | LabCommand
    | ExperimentChange
    | TakePoint
)
Message = (
    Hello | Ack | Subscribe | Watch | Wind | Copy | GiveAnswer | ExperimentErrand | RoomCommand
)

_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


class _Referenced(Input):
    ref: Count


def parse(text: str | bytes) -> Message:
    try:
        return _MESSAGE.validate_json(text, strict=True)
    except ValidationError as error:
        raise _wrong_type(error) or Refusal.invalid(error) from error


def _wrong_type(error: ValidationError) -> Refusal | None:
    """pydantic speaks of tags and discriminators here, and lists every command."""
    match error.errors()[0]:
        case {"loc": (), "type": "union_tag_not_found"}:
            return Refusal("invalid", "missing_field", "this field is required").at("type")
        case {"loc": (), "type": "union_tag_invalid", "ctx": {"tag": str(name)}}:
            return Refusal(
                "invalid", "no_such_command", "there is no command {name}", name=repr(name)[:40]
            ).at("type")
    return None


def salvage_ref(text: str) -> int | None:
    """The `ref` of a message that was refused unread, so that its sender is not left waiting."""
    with suppress(ValueError, LookupError, TypeError):
        return _Referenced.model_validate({"ref": from_json(text)["ref"]}, strict=True).ref
    return None
