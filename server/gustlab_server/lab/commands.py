"""What clients may ask of a lab. docs/lab-protocol.md describes each message."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gustlab import STEPS_PER_SECOND
from gustlab.lesson import Channel
from gustlab_server.inputs import Command, Count, Input, Word

MIN_SPEED = 0.1
MAX_SPEED = 4.0

# Scene fields pass through as they came: the engine validates them, and names what is wrong.
Fields = dict[str, Any]
_Channels = Annotated[list[Channel], Field(max_length=32)]


class Add(Input):
    op: Literal["add_body", "add_joint"]
    fields: Fields


class Update(Input):
    op: Literal["update_body", "update_joint"]
    id: Word
    fields: Fields


class Remove(Input):
    op: Literal["remove_body", "remove_joint"]
    id: Word


class Duplicate(Input):
    op: Literal["duplicate"]
    ids: list[Word] = Field(min_length=1, max_length=5000)
    offset: tuple[float, float]


class UpdateWorld(Input):
    op: Literal["update_world"]
    fields: Fields


Operation = Annotated[Add | Update | Remove | Duplicate | UpdateWorld, Field(discriminator="op")]


class Edit(Command):
    type: Literal["edit"]
    edits: list[Operation] = Field(min_length=1, max_length=5000)
    gesture: Word | None = None


class Undo(Command):
    type: Literal["undo"]


class Redo(Command):
    type: Literal["redo"]


class OpenScene(Command):
    type: Literal["open_scene"]
    scene: Fields


class OpenLesson(Command):
    type: Literal["open_lesson"]
    name: Word


class Pause(Command):
    type: Literal["pause"]
    paused: bool = True


class Reset(Command):
    type: Literal["reset"]


class Step(Command):
    type: Literal["step"]
    steps: int = Field(default=1, ge=1, le=STEPS_PER_SECOND)


class Seek(Command):
    type: Literal["seek"]
    tick: Count


class SetSpeed(Command):
    type: Literal["speed"]
    speed: float = Field(ge=MIN_SPEED, le=MAX_SPEED)


class SetStart(Command):
    type: Literal["set_start"]


class Readout(Command):
    type: Literal["readout"]
    bodies: list[Word] = Field(default=[], max_length=64)
    joints: list[Word] = Field(default=[], max_length=64)
    system: bool = False
    settings: bool = False
    histogram: bool = False


class Series(Command):
    type: Literal["series"]
    channels: _Channels
    cursor: tuple[Count, Count] | None = None


class CsvRequest(Input):
    channels: _Channels = Field(default=[])
    decimal_comma: bool = False


EditCommand = Edit | Undo | Redo | OpenScene | OpenLesson
TimeCommand = Pause | Reset | Step | Seek | SetSpeed | SetStart
MeasureCommand = Readout | Series
LabCommand = EditCommand | TimeCommand | MeasureCommand
