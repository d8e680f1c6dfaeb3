"""The commands of a class experiment. docs/class-experiment.md describes each."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from gustlab.lab import SKETCH_HEIGHTS, Cell
from gustlab.lesson import MAX_COLUMNS, Experiment, TableSpec
from gustlab_server.inputs import Command, Count, Word
from gustlab_server.limits import PUPIL_MESSAGE_BYTES

Stage = Literal["sketch", "measure", "over"]
Heights = Annotated[
    list[Annotated[float, Field(ge=0, le=1)] | None],
    Field(min_length=SKETCH_HEIGHTS, max_length=SKETCH_HEIGHTS),
]


class StartExperiment(Command):
    type: Literal["start_experiment"]
    experiment: Experiment | None = None
    spec: TableSpec | None = None
    choose: bool = False
    read: bool = False
    sketch: bool = False


class SetExperiment(Command):
    type: Literal["set_experiment"]
    stage: Stage | None = None
    sketches_shown: bool | None = None


class OpenPoint(Command):
    type: Literal["open_point"]
    row: Count


class NextValue(Command):
    type: Literal["next_value"]


class JoinExperiment(Command):
    type: Literal["join_experiment"]


class TakePoint(Command):
    type: Literal["take_point"]
    value: Cell | None = None
    readings: dict[Word, Cell | None] = Field(default={}, max_length=MAX_COLUMNS)


class SendPoint(Command):
    type: Literal["send_point"]
    receipt: Annotated[str, StringConstraints(max_length=PUPIL_MESSAGE_BYTES)]


class WithdrawPoint(Command):
    type: Literal["withdraw_point"]
    row: Count


class SendSketch(Command):
    type: Literal["send_sketch"]
    heights: Heights


ExperimentChange = StartExperiment | SetExperiment
HandIn = SendPoint | WithdrawPoint | SendSketch
# These need the store or another room, and not this room's world.
ExperimentErrand = HandIn | NextValue | JoinExperiment | OpenPoint
