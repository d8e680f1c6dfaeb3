"""Questions to the class and the answers to them, each of which is stored as an entry."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, model_validator

from gustlab.lab import Figure, Measured, Note, with_figures
from gustlab.lesson import ClassQuestion
from gustlab_server.errors import Refusal, t
from gustlab_server.limits import ANSWER_LENGTH, QUESTIONS_PER_ROOM
from gustlab_server.room.people import Person
from gustlab_server.spreadsheet import Sheet, tidy
from gustlab_server.wire import Json
from gustlab_server.words import of_lesson, of_name, say

_HEADER = (t("Number"), t("Question"), t("Pupil"), t("Answer"), t("Unit"), t("Measured or correct"))
_PAGE = 20  # past questions in one reply


class Answer(BaseModel):
    """It names its pupil, whose seat may be gone by the export, or not yet saved at a crash."""

    kind: Literal["answer"] = "answer"
    poll: int
    person: int
    seat: str = ""
    name: str
    value: float = 0.0
    text: str | None = Field(default=None, max_length=ANSWER_LENGTH)  # in place of a value
    turn: int = 0  # rises with each answer to its question
    withdrawn: bool = False

    @property
    def key(self) -> str:
        return f"answer:{self.poll}:{self.person}"


class Wording(BaseModel):
    """A question's texts before their numbers were filled in, which each page can translate."""

    text: str
    choices: list[str]
    figures: dict[str, Figure]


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
    wording: Wording | None = None
    shown: str | None = Field(default=None, max_length=ANSWER_LENGTH)  # an answer in words
    answers: dict[int, Answer] = Field(default={}, exclude=True)  # by person
    changes: int = Field(default=0, exclude=True)  # rises with each answer

    @model_validator(mode="after")
    def _check_wording(self) -> Self:
        if self.wording and len(self.wording.choices) != len(self.question.choices):
            raise ValueError("`wording` must have as many choices as the question")
        return self

    @property
    def key(self) -> str:
        return f"poll:{self.id}"

    @property
    def right_answer(self) -> float | None:
        return self.expected if self.measured is None else self.measured

    @property
    def in_words(self) -> bool:
        return self.question.in_words and not self.question.choices

    @property
    def texts(self) -> list[str]:
        """The answers in words, as they came."""
        answers = sorted(self.answers.values(), key=lambda answer: answer.turn)
        return [answer.text for answer in answers if answer.text]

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

    def answer_of(self, person: Person) -> float | str | None:
        answer = self.answers.get(person.id)
        return None if answer is None else answer.text or answer.value

    def describe(self) -> Json:
        """What everyone may know: no answer before the reveal, and no name after it."""
        return {
            "id": self.id,
            "text": self.question.text,
            "choices": self.question.choices or None,
            "unit": self.question.unit,
            "in_words": self.in_words,
            "wording": self.wording and self.wording.model_dump(),
            "answered": len(self.answers),
            "changes": self.changes,
            "shown": self.shown,
            "revealed": self.revealed,
            "results": self._results() if self.revealed and not self.in_words else None,
        }

    def worded(self) -> list[str]:
        """Its text and its choices, in the reader's language."""
        source, figures = (
            self.wording or self.question,
            self.wording.figures if self.wording else {},
        )
        return [with_figures(of_lesson(text), figures) for text in (source.text, *source.choices)]

    def cell(self, value: float | None) -> str | float | None:
        choices = self.worded()[1:]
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

    def ask(
        self, question: ClassQuestion, expected: float | None = None, wording: Wording | None = None
    ) -> None:
        if len(self._polls) >= QUESTIONS_PER_ROOM:
            raise Refusal(
                "full",
                "too_many_questions",
                "This room holds {most:,} questions. Start a new room for more.",
                most=QUESTIONS_PER_ROOM,
            )
        number = max(self._polls, default=0) + 1
        self._polls[number] = Poll(id=number, question=question, expected=expected, wording=wording)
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

    def propose(
        self, person: Person, poll_id: int, value: float | None, text: str | None
    ) -> Answer:
        """An answer that may be accepted once it is stored."""
        if not person.is_pupil:
            raise Refusal("forbidden", "pupils_only", "Only pupils answer questions.")
        poll = self.require_current()
        if poll.id != poll_id or poll.revealed:
            raise Refusal("forbidden", "question_closed", "That question is closed.")
        if poll.in_words and (not text or value is not None):
            raise Refusal("invalid", "words_expected", "Write your answer in words.")
        if not poll.in_words and (value is None or text is not None):
            raise Refusal("invalid", "missing_field", "this field is required").at("value")
        poll.check(value or 0.0)
        return Answer(
            poll=poll.id,
            person=person.id,
            seat=person.seat,
            name=person.name,
            value=value or 0.0,
            text=text,
            turn=poll.changes + 1,
        )

    def show_answer(self, text: str | None) -> None:
        """It goes by its words, so a pupil cannot change what the host has chosen."""
        poll = self.require_current()
        if text is not None and text not in poll.texts:
            raise Refusal("not_found", "no_such_answer", "That answer has just been changed.")
        poll.shown = text
        self._unstored.append(poll)

    def accept(self, answer: Answer) -> None:
        if not answer.withdrawn:
            poll = self._polls[answer.poll]
            poll.answers[answer.person] = answer
            poll.changes = max(poll.changes + 1, answer.turn)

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
                poll.worded()[0],
                of_name(answer.name),
                answer.text or poll.cell(answer.value),
                poll.question.unit,
                poll.cell(poll.right_answer and tidy(poll.right_answer)),
            )
            for poll, answer in self.answers()
        ]
        return Sheet(say("Answers"), [*map(say, _HEADER)], rows)

    def _get(self, poll_id: int) -> Poll:
        if poll_id not in self._polls:
            raise Refusal(
                "not_found", "never_asked", "This room has asked no question {id}.", id=poll_id
            )
        return self._polls[poll_id]
