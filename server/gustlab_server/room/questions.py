"""Questions to the class and the answers to them, each of which is stored as an entry."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from gustlab.lab import Measured, Note
from gustlab.lesson import ClassQuestion
from gustlab_server.errors import Refusal
from gustlab_server.limits import QUESTIONS_PER_ROOM
from gustlab_server.room.people import Person
from gustlab_server.spreadsheet import Sheet, tidy
from gustlab_server.wire import Json

_HEADER = ("Number", "Question", "Pupil", "Answer", "Unit", "Measured or correct")
_PAGE = 20  # past questions in one reply


class Answer(BaseModel):
    """It names its pupil, whose seat may be gone by the export, or not yet saved at a crash."""

    kind: Literal["answer"] = "answer"
    poll: int
    person: int
    seat: str = ""
    name: str
    value: float
    withdrawn: bool = False

    @property
    def key(self) -> str:
        return f"answer:{self.poll}:{self.person}"


class Poll(BaseModel):
    """One asking of a question. For a choice, answers and `measured` are indices."""

    kind: Literal["poll"] = "poll"
    id: int
    question: ClassQuestion
    turn: int = 0  # rises with each question that is put up
    showing: bool = True  # counts only for the one that was put up last
    revealed: bool = False
    measured: float | None = None  # before the reveal, what the host has typed
    note: Note | None = None
    expected: float | None = None  # by the question's formula
    answers: dict[int, Answer] = Field(default={}, exclude=True)  # by person

    @property
    def key(self) -> str:
        return f"poll:{self.id}"

    @property
    def right_answer(self) -> float | None:
        return self.expected if self.measured is None else self.measured

    def check(self, value: float) -> None:
        count = len(self.question.choices)
        if count and not (value.is_integer() and 0 <= value < count):
            raise Refusal(
                "invalid",
                "no_such_choice",
                "Expected a choice from 0 to {last}, got {got:g}.",
                last=count - 1,
                got=value,
            )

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
            "expected": self.expected,
            "note": self.note,
        }


Entry = Annotated[Poll | Answer, Field(discriminator="kind")]
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


def encode_entry(entry: Entry) -> bytes:
    return _ENTRY.dump_json(entry)


class Questions:
    """`stored` are the room's entries, and `unstored` any that the store does not have yet."""

    def __init__(self, stored: Mapping[str, bytes], unstored: list[Entry]) -> None:
        self._unstored = [entry for entry in unstored if entry.key not in stored]
        own = (entry for key, entry in stored.items() if key.startswith(("poll:", "answer:")))
        entries = [*self._unstored, *map(_ENTRY.validate_json, own)]
        self._polls = {entry.id: entry for entry in entries if isinstance(entry, Poll)}
        self._latest = max(self._polls.values(), key=lambda p: (p.turn, p.id), default=None)
        for entry in entries:
            if isinstance(entry, Answer):
                self.accept(entry)

    @property
    def current(self) -> Poll | None:
        poll = self._latest
        return poll if poll is not None and poll.showing else None

    def require_current(self) -> Poll:
        if (poll := self.current) is None:
            raise Refusal("not_found", "no_question", "No question is being asked.")
        return poll

    def answers(self) -> Iterator[tuple[Poll, Answer]]:
        """All of them, by question and then by seat."""
        for _, poll in sorted(self._polls.items()):
            for _, answer in sorted(poll.answers.items()):
                yield poll, answer

    def entries(self) -> list[Entry]:
        polls = [poll for _, poll in sorted(self._polls.items())]
        return [*polls, *(answer for _, answer in self.answers())]

    def take_entries(self) -> dict[str, bytes]:
        """What the store has not been given. Another thread may be adding to it."""
        taken = [self._unstored.pop() for _ in range(len(self._unstored))]
        return {entry.key: encode_entry(entry) for entry in taken}

    def ask(self, question: ClassQuestion, expected: float | None = None) -> None:
        if len(self._polls) >= QUESTIONS_PER_ROOM:
            raise Refusal(
                "full",
                "too_many_questions",
                "This room holds {most:,} questions. Start a new room for more.",
                most=QUESTIONS_PER_ROOM,
            )
        number = max(self._polls, default=0) + 1
        self._polls[number] = Poll(id=number, question=question, expected=expected)
        self.show(number)

    def show(self, poll_id: int) -> None:
        """Put a question up as it was left: with its results, or still open."""
        poll = self._get(poll_id)
        poll.showing, poll.turn = True, self._latest.turn + 1 if self._latest else 1
        self._latest = poll
        self._unstored.append(poll)

    def past(self, before: int | None) -> Json:
        """A page of the questions, the latest first."""
        ids = sorted((n for n in self._polls if before is None or n < before), reverse=True)
        questions = [self._polls[n].describe() for n in ids[:_PAGE]]
        return {"type": "past_questions", "questions": questions, "more": len(ids) > _PAGE}

    def propose(self, person: Person, poll_id: int, value: float) -> Answer:
        """An answer that may be accepted once it is stored."""
        if not person.is_pupil:
            raise Refusal("forbidden", "pupils_only", "Only pupils answer questions.")
        poll = self.require_current()
        if poll.id != poll_id or poll.revealed:
            raise Refusal("forbidden", "question_closed", "That question is closed.")
        poll.check(value)
        return Answer(
            poll=poll.id, person=person.id, seat=person.seat, name=person.name, value=value
        )

    def accept(self, answer: Answer) -> None:
        if not answer.withdrawn:
            self._polls[answer.poll].answers[answer.person] = answer

    def withdraw(self, people: Iterable[int]) -> None:
        """Take their answers out of the question that is open."""
        if (poll := self.current) is not None and not poll.revealed:
            for person in poll.answers.keys() & set(people):
                answer = poll.answers.pop(person)
                self._unstored.append(answer.model_copy(update={"withdrawn": True}))

    def set_measured(self, poll_id: int, measured: Measured) -> None:
        poll = self._get(poll_id)
        if (value := measured.value) is not None:
            poll.check(value := float(value))
        poll.measured, poll.note = value, measured.note
        self._unstored.append(poll)

    def reveal(self, measured: Measured) -> None:
        poll = self.require_current()
        self.set_measured(poll.id, measured)
        poll.revealed = True
        self._unstored.append(poll)  # again, as it may just have been taken

    def dismiss(self) -> None:
        if (poll := self.current) is not None:
            poll.showing = False
            self._unstored.append(poll)

    def sheet(self) -> Sheet:
        rows = [
            (
                poll.id,
                poll.question.text,
                answer.name,
                poll.cell(answer.value),
                poll.question.unit,
                poll.cell(poll.right_answer and tidy(poll.right_answer)),
            )
            for poll, answer in self.answers()
        ]
        return Sheet("Answers", _HEADER, rows)

    def _get(self, poll_id: int) -> Poll:
        if poll_id not in self._polls:
            raise Refusal(
                "not_found", "never_asked", "This room has asked no question {id}.", id=poll_id
            )
        return self._polls[poll_id]
