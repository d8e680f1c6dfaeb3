"""What a lesson asks pupils to do: answer a question, send a point, or work through steps."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictFloat, StrictInt, StringConstraints, model_validator

from gustlab._channels import Measurement, Name, Part
from gustlab._errors import SceneError
from gustlab._fields import VAST, WHOLE, WORD, Index
from gustlab._table_spec import Formula, Symbol

Sentence = Annotated[str, StringConstraints(min_length=1, max_length=300)]


class ClassQuestion(Part):
    """A question for the phones: a choice if it has `choices`, else a number or `in_words`."""

    text: Sentence
    choices: list[Name] = Field(default=[], max_length=6)
    correct: Index | None = Field(default=None, description="Index of the right choice")
    unit: Annotated[str, StringConstraints(max_length=20)] = ""
    measure: Measurement | None = None
    expected: Formula | None = Field(default=None, description="The number, from the sliders")
    tolerance: StrictFloat = Field(default=0.05, gt=0, le=1, description="A share of `expected`")
    in_words: bool = False

    @model_validator(mode="after")
    def _check_choices(self) -> Self:
        if len(self.choices) == 1:
            raise SceneError.because(
                "too_few_choices", "a choice question needs at least two choices"
            )
        if self.correct is not None and not self.choices:
            raise SceneError.because(
                "correct_without_choices",
                "`correct` is the index of a choice, so it needs `choices`",
            )
        if self.correct is not None and self.correct >= len(self.choices):
            raise SceneError.because(
                "no_such_correct",
                "correct must be the index of one of the {count} choices,"
                " counted from 0, got {got}",
                count=len(self.choices),
                got=self.correct,
            )
        return self


class Experiment(Part):
    """A class experiment: each pupil's own run gives one row of the lesson's table."""

    vary: Symbol = Field(description="The column of the slider")
    find: Symbol = Field(description="The column that is measured or read")
    seconds: StrictFloat = Field(gt=0, le=VAST, description="How long one run lasts")


class Step(ClassQuestion):
    """One step of an assignment. A prediction without `choices` is in words, like a conclusion."""

    kind: Annotated[Literal["prediction", "table", "graph", "number", "conclusion"], WORD]
    rows: Annotated[StrictInt, Field(ge=1, le=30), WHOLE] = Field(
        default=5, description="That a table needs"
    )


class Assignment(Part):
    """The lesson as homework."""

    steps: list[Step] = Field(min_length=1, max_length=12)
    vary: list[Name] = Field(
        default=[], max_length=6, description="Parameters of which each pupil may get own values"
    )
