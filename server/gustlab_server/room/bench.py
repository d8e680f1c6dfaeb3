"""A pupil's own room for a class experiment, and the receipts by which it vouches for a point.

A bench may run on another node than its class. So it signs what it has measured, the pupil's page
carries that to the class, and nothing but the experiment's slider can be changed in it.
"""

import hmac
from typing import Annotated

from pydantic import BaseModel, Field

from gustlab.lab import Cell, Row, completed
from gustlab.lesson import Experiment, Lesson, TableSpec
from gustlab.limits import STEPS_PER_SECOND
from gustlab_server.errors import Refusal
from gustlab_server.inputs import Command, Count, Input
from gustlab_server.lab import LabCommand, MeasureCommand, RoomLab
from gustlab_server.lab import commands as c
from gustlab_server.limits import LONGEST_TRIAL, PULLS_PER_TRIAL
from gustlab_server.room.experiment_commands import TakePoint
from gustlab_server.room.table_commands import TableReading
from gustlab_server.room.taking import no_reading, take_row
from gustlab_server.wire import Json

LAST_TICK = LONGEST_TRIAL * STEPS_PER_SECOND

_Tick = Annotated[int, Field(ge=0, le=LAST_TICK)]
_Pull = tuple[_Tick, Annotated[float, Field(ge=-1000, le=1000)] | None]  # with the newton meter
_Running = c.Pause | c.Reset | c.Step | c.SetSpeed | c.StopAt | c.Pull
_Harmless = _Running | MeasureCommand | TableReading | TakePoint


class Trial(Input):
    """One run: with the experiment's set-up, all that is needed to run it again."""

    value: Cell
    seed: Count
    tick: _Tick
    pulls: list[_Pull] = Field(default=[], max_length=PULLS_PER_TRIAL)

    def repeat(self, lab: RoomLab, parameter: str) -> None:
        set_slider(lab, parameter, self.value)
        lab.reset(self.seed)
        for tick, angle in self.pulls:
            lab.advance(tick - lab.world.tick)
            lab.pull(angle)
        lab.advance(self.tick - lab.world.tick)
        lab.paused = True


class Receipt(Input):
    person: Count
    row: Row
    measured: bool
    trial: Trial

    def signed(self, secret: str) -> str:
        content = self.model_dump_json()
        return f"{_signature(content, secret)} {content}"

    @classmethod
    def verified(cls, text: str, secret: str, person: int) -> "Receipt":
        signature, _, content = text.partition(" ")
        is_signed = hmac.compare_digest(signature.encode(), _signature(content, secret).encode())
        if not is_signed or (receipt := cls.model_validate_json(content)).person != person:
            raise Refusal(
                "forbidden", "foreign_point", "That point is not from your run of this experiment."
            )
        return receipt


def _signature(content: str, secret: str) -> str:
    return hmac.new(secret.encode(), content.encode(), "sha256").hexdigest()


class Bench(BaseModel):
    secret: str
    person: int  # in the class
    parameter: str
    read: bool
    pulls: list[_Pull] = []  # of the present run

    def require(self, command: Command) -> None:
        is_slider = isinstance(command, c.Edit) and all(
            edit.op == "set_parameter" and edit.name == self.parameter for edit in command.edits
        )
        if not is_slider and not isinstance(command, _Harmless):
            raise fixed_bench()
        if isinstance(command, c.Pull) and len(self.pulls) >= PULLS_PER_TRIAL:
            raise Refusal("full", "too_many_pulls", "Reset before you pull again.")

    def follow(self, command: LabCommand, lab: RoomLab) -> None:
        """After a command has been carried out. Each value gets a run of its own."""
        if isinstance(command, c.Edit):
            lab.reset()
        if isinstance(command, c.Edit | c.Reset):
            self.pulls = []
        elif isinstance(command, c.Pull) and lab.world.tick <= LAST_TICK:
            self.pulls.append((lab.world.tick, command.angle))

    def take_point(self, command: TakePoint, lab: RoomLab) -> Json:
        spec, experiment = experiment_in(lab.lesson)
        world, find = lab.world, next(one for one in spec.columns if one.name == experiment.find)
        if self.read:
            typed = {} if command.value is None else {find.name: command.value}
            if world.tick == 0 or not (typed or find.reading):
                raise no_reading(lab, find)
            row = take_row(lab, spec, command.readings, typed)
        else:
            # A latest, greatest or mean value is another at any other time.
            if world.tick != max(1, round(experiment.seconds / world.scale.step)):
                raise Refusal(
                    "invalid", "unfinished_run", "Let the run go on until it stops by itself."
                )
            row = take_row(lab, spec, None)
        if find.name not in completed(spec, row.values):
            raise no_reading(lab, find)
        trial = Trial(
            value=world.parameters[self.parameter],
            seed=lab.seed,
            tick=min(world.tick, LAST_TICK),
            pulls=self.pulls,
        )
        receipt = Receipt(person=self.person, row=row, measured=not self.read, trial=trial)
        return {"type": "point", "receipt": receipt.signed(self.secret)}


def set_slider(lab: RoomLab, parameter: str, value: float) -> None:
    edit = {"op": "set_parameter", "name": parameter, "value": value}
    lab.edit(c.Edit.model_validate({"type": "edit", "edits": [edit]}).edits)


def experiment_in(lesson: Lesson | None) -> tuple[TableSpec, Experiment]:
    if lesson is None or lesson.table is None or lesson.experiment is None:
        raise Refusal(
            "invalid",
            "no_own_experiment",
            "This lesson brings no class experiment. Choose what to change and what to measure.",
        )
    return lesson.table, lesson.experiment


def fixed_bench() -> Refusal:
    return Refusal(
        "forbidden", "fixed_bench", "In a class experiment, only its slider can be changed."
    )
