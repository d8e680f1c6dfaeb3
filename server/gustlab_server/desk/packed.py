"""A thing as it leaves a server: all of its work, and no key or seat. A desk's file lists these."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from gustlab.lab import Row
from gustlab.lesson import TableSpec
from gustlab_server.desk.cards import Name
from gustlab_server.homework.terms import Terms
from gustlab_server.homework.work import Work
from gustlab_server.inputs import Count, Input, Moment, Word
from gustlab_server.limits import MAX_QUOTA, PUPILS_PER_ASSIGNMENT, ROWS_PER_TABLE, TABLES_PER_ROOM
from gustlab_server.room.experiment_commands import Stage
from gustlab_server.room.experiments import Point, Sketch
from gustlab_server.room.questions import Entry
from gustlab_server.room.rules import Right
from gustlab_server.wire import Json


class _Packed(Input):
    id: Word | None = None  # where it came from. With none, it is always a new thing.
    name: Name = ""
    used: Moment | None = None
    deleted: bool = False
    scene: Json  # of a room, the set-up


class PackedScene(_Packed):
    kind: Literal["scene"]


class PackedRules(Input):
    allow: dict[Right, bool] = Field(default={})
    quota: Annotated[int, Field(ge=0, le=MAX_QUOTA)] | None = None
    frozen: bool = False
    locked: bool = False
    teams: bool = False


class PackedExperiment(Input):
    scene: Json  # its set-up, whose lesson names it
    choose: bool = False
    read: bool = False
    stage: Stage = "over"
    sketches_shown: bool = False
    points: list[Point] = Field(default=[], max_length=ROWS_PER_TABLE)
    sketches: list[Sketch] = Field(default=[], max_length=ROWS_PER_TABLE)


class PackedTable(Input):
    spec: TableSpec
    rows: list[Row] = Field(default=[], max_length=ROWS_PER_TABLE)
    showing: bool = False
    experiment: PackedExperiment | None = None


class PackedRoom(_Packed):
    kind: Literal["room"]
    personal: bool = False
    moment: Json  # the run as it stands
    tick: Count = 0
    rules: PackedRules = PackedRules()
    entries: list[Entry] = Field(default=[])
    tables: list[PackedTable] = Field(default=[], max_length=TABLES_PER_ROOM)  # the oldest first


class PackedAssignment(_Packed):
    kind: Literal["assignment"]
    terms: Terms = Terms()
    # Those on the list, and as many who typed their names before there was one.
    works: list[Work] = Field(default=[], max_length=2 * PUPILS_PER_ASSIGNMENT)


Packed = PackedScene | PackedRoom | PackedAssignment


class AnyPacked(RootModel[Annotated[Packed, Field(discriminator="kind")]]):
    """For parsing."""
