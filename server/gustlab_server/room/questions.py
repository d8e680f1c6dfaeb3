"""Questions to the class, and the answers to them."""

from pydantic import BaseModel

from gustlab.lesson import ClassQuestion
from gustlab_server.errors import Refusal
from gustlab_server.room.people import Person
from gustlab_server.spreadsheet import csv_text
from gustlab_server.wire import Json

MAX_POLLS = 100  # the oldest gives way
_CSV_HEADER = ("Number", "Question", "Pupil", "Answer", "Unit", "Measured or correct")


class Answer(BaseModel):
    name: str  # kept here because a seat may be gone by the time of the export
    value: float


class Poll(BaseModel):
    """One asking of a question. For a choice, answers and `measured` are indices."""

    id: int
    question: ClassQuestion
    answers: dict[int, Answer] = {}
    revealed: bool = False
    measured: float | None = None

    def check(self, value: float) -> None:
        count = len(self.question.choices)
        if count and not (value.is_integer() and 0 <= value < count):
            raise Refusal("invalid", f"Expected a choice from 0 to {count - 1}, got {value:g}.")

    def answer_of(self, person: Person) -> float | None:
        answer = self.answers.get(person.id)
        return None if answer is None else answer.value

    def describe(self) -> Json:
        """What everyone may know: no answer before the reveal, and no name after it."""
        return {
            "id": self.id,
            "text": self.question.text,
            "choices": self.question.choices or None,
            "unit": self.question.unit,
            "answered": len(self.answers),
            "revealed": self.revealed,
            "results": self._results() if self.revealed else None,
        }

    def cell(self, value: float | None) -> str | float | None:
        choices = self.question.choices
        return choices[int(value)] if choices and value is not None else value

    def _results(self) -> Json:
        values = sorted(answer.value for answer in self.answers.values())
        counts = [values.count(index) for index in range(len(self.question.choices))]
        return {
            "counts": counts or None,
            "values": None if counts else values,
            "measured": self.measured,
        }


class Questions(BaseModel):
    polls: list[Poll] = []
    showing: bool = False

    @property
    def current(self) -> Poll | None:
        return self.polls[-1] if self.showing else None

    def require_current(self) -> Poll:
        if self.current is None:
            raise Refusal("not_found", "No question is being asked.")
        return self.current

    def ask(self, question: ClassQuestion) -> None:
        number = self.polls[-1].id + 1 if self.polls else 1
        self.polls = [*self.polls, Poll(id=number, question=question)][-MAX_POLLS:]
        self.showing = True

    def answer(self, person: Person, poll_id: int, value: float) -> None:
        poll = self.require_current()
        if poll.id != poll_id or poll.revealed:
            raise Refusal("forbidden", "That question is closed.")
        poll.check(value)
        poll.answers[person.id] = Answer(name=person.name, value=value)

    def reveal(self, measured: float | None) -> None:
        poll = self.require_current()
        if measured is not None:
            poll.check(measured)
        poll.revealed = True
        poll.measured = measured

    def to_csv(self, *, decimal_comma: bool) -> str:
        rows = [
            (
                poll.id,
                poll.question.text,
                answer.name,
                poll.cell(answer.value),
                poll.question.unit,
                poll.cell(poll.measured),
            )
            for poll in self.polls
            for answer in poll.answers.values()
        ]
        return csv_text(_CSV_HEADER, rows, decimal_comma=decimal_comma)
