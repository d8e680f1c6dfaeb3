"""What clients may ask of a lab. docs/lab-protocol.md describes each message."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gustlab import STEPS_PER_SECOND
from gustlab.lab import Operation
from gustlab.lesson import Channel, Measurement
from gustlab_server.inputs import Command, Count, Input, Word

MIN_SPEED = 0.1
MAX_SPEED = 4.0

_Channels = Annotated[list[Channel], Field(max_length=32)]


class Edit(Command):
    type: Literal["edit"]
    edits: list[Operation] = Field(min_length=1, max_length=5000)
    gesture: Word | None = None
    start: bool = False


class Undo(Command):
    type: Literal["undo"]


class Redo(Command):
    type: Literal["redo"]


class OpenScene(Command):
    type: Literal["open_scene"]
    scene: dict[str, Any]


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


class StopAt(Command):
    type: Literal["stop_at"]
    time: float | None = Field(gt=0, le=1e30)


class SetStart(Command):
    type: Literal["set_start"]


class Readout(Command):
    type: Literal["readout"]
    bodies: list[Word] = Field(default=[], max_length=64)
    joints: list[Word] = Field(default=[], max_length=64)
    system: bool = False
    settings: bool = False
    histogram: bool = False
    misplaced: bool = False


class Series(Command):
    type: Literal["series"]
    channels: _Channels
    start: Count = 0
    cursor: tuple[Count, Count] | None = None


class Measure(Command):
    type: Literal["measure"]
    measures: list[Measurement] = Field(max_length=40)


class Hits(Command):
    type: Literal["hits"]
    cursor: tuple[Count, Count] | None = None


class ReadInstruments(Command):
    type: Literal["instruments"]
    pointer: Word | None = None


class Pull(Command):
    type: Literal["pull"]
    angle: float | None = Field(ge=-1000, le=1000)


class CsvRequest(Input):
    channels: _Channels = Field(default=[])
    decimal_comma: bool = False


EditCommand = Edit | Undo | Redo | OpenScene | OpenLesson
TimeCommand = Pause | Reset | Step | Seek | SetSpeed | StopAt | SetStart
MeasureCommand = Readout | Series | Measure | Hits | ReadInstruments
LabCommand = EditCommand | TimeCommand | MeasureCommand | Pull
