"""What is stored of a pupil's work. A field keeps its name and meaning; a new one has a default."""

import time
from typing import Annotated

from pydantic import Field, StringConstraints

from gustlab.lab import Cell
from gustlab.lesson import Step
from gustlab_server.homework.terms import PupilName, pupil_id
from gustlab_server.inputs import Count, Input, Moment, Word
from gustlab_server.limits import DISPLACED_ANSWERS, WRITING_LENGTH
from gustlab_server.room.tables import Table

Text = Annotated[str, StringConstraints(max_length=WRITING_LENGTH)]
StepIndex = Annotated[int, Field(ge=0, le=12)]  # for a comment, one past the last is the whole work

# So that an answer at the very edge of the tolerance does not fail by the rounding of doubles.
_ROUNDING = 1 + 1e-9


def is_within(given: float, expected: float, tolerance: float) -> bool:
    return abs(given - expected) <= tolerance * abs(expected) * _ROUNDING


class Dealt(Input):
    """What a pupil got when they began. It never changes."""

    values: dict[Word, Cell] = Field(default={}, max_length=20, description="Hidden ones too")
    constants: dict[Word, Cell] = Field(default={}, max_length=21, description="None is hidden")
    expected: dict[StepIndex, float] = Field(default={})


class Answer(Input):
    text: Text = ""  # as it was typed, also for a number
    value: Cell | None = None  # the number in the step's unit, or the index of the choice
    fixed: bool = False  # a prediction that can no longer be changed
    revision: Count = 0
    writer: Word = ""  # the page that wrote it, and how many changes that had made
    turn: Count = 0
    # What another device had written, unseen by the one that replaced it.
    displaced: list[Text] = Field(default=[], max_length=DISPLACED_ANSWERS)


class Work(Input):
    name: PupilName
    dealt: Dealt = Dealt()
    answers: dict[StepIndex, Answer] = Field(default={})
    table: Table = Table(id=1)  # its `turn` counts the changes of its columns and plot
    comments: dict[StepIndex, Text] = Field(default={})
    changed: Moment = Field(default_factory=time.time)  # by the pupil

    @property
    def id(self) -> str:
        return pupil_id(self.name)

    def has_done(self, index: int, step: Step) -> bool:
        table, answer = self.table, self.answers.get(index, Answer())
        filled = sum(len(r.values) >= min(2, len(table.spec.entered)) for r in table.rows.values())
        if step.kind == "table":
            return filled >= step.rows
        if step.kind == "graph":
            return filled > 2 and table.spec.plot is not None
        if step.kind == "prediction":
            return answer.fixed
        is_number = step.kind == "number" or step.choices
        return answer.value is not None if is_number else bool(answer.text.strip())

    def expected(self, index: int, step: Step) -> float | None:
        """The right number, or the index of the right choice."""
        return step.correct if step.choices else self.dealt.expected.get(index)

    def is_right(self, index: int, step: Step) -> bool | None:
        """None for a step that only a teacher can mark."""
        if (expected := self.expected(index, step)) is None:
            return None
        given = self.answers.get(index, Answer()).value
        return given is not None and is_within(
            given, expected, 0 if step.choices else step.tolerance
        )

    def score(self, steps: list[Step]) -> tuple[int, int]:
        """How many are right, and of how many. A wrong prediction is no mistake."""
        marks = [
            self.is_right(i, step) for i, step in enumerate(steps) if step.kind != "prediction"
        ]
        return marks.count(True), len(marks) - marks.count(None)


class GuardedWork(Work):
    """With the ways into it, which never leave the server in a file."""

    code: str
    devices: list[str] = Field(default=[])  # fingerprints, the oldest first

    def unguarded(self) -> Work:
        return Work(**{name: getattr(self, name) for name in Work.model_fields})
