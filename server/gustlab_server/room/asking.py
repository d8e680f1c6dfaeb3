"""What the commands for the class's questions do."""

from typing import assert_never

from gustlab.lab import Measured, expected_answer, figures_in, filled_question
from gustlab.lesson import ClassQuestion
from gustlab_server.errors import Refusal
from gustlab_server.room import commands as c
from gustlab_server.room.questions import Wording
from gustlab_server.room.room import Room
from gustlab_server.spreadsheet import file_reply
from gustlab_server.wire import Json


def put_question(room: Room, command: c.QuestionCommand) -> Json | None:
    questions = room.questions
    match command:
        case c.Ask():
            fields = command.model_dump(exclude={"type", "ref"}, exclude_none=True)
            questions.ask(ClassQuestion(**fields))
        case c.AskLesson():
            _ask_lessons(room, command.index)
        case c.ReadAnswers():
            return {
                "type": "answers",
                "texts": questions.current.texts if questions.current else [],
            }
        case c.ShowAnswer():
            questions.show_answer(command.text)
        case c.Reveal():
            _reveal(room, command)
        case c.SetRightAnswer():
            questions.set_measured(command.question, Measured(command.value))
        case c.ShowQuestion():
            questions.show(command.question)
        case c.PastQuestions():
            return questions.past(command.before)
        case c.Dismiss():
            questions.dismiss()
        case c.ExportAnswers():
            stem, comma = f"answers-{room.code}", command.decimal_comma
            return file_reply(stem, [questions.sheet()], command.format, decimal_comma=comma)
        case _:
            assert_never(command)
    room.touch()
    return None


def _reveal(room: Room, command: c.Reveal) -> None:
    """Once it has been shown, the expected value changes only along with the measured one."""
    poll, answer = room.questions.require_current(), _answer_to_reveal(room, command)
    is_fresh = not poll.revealed or answer.value != poll.measured
    if is_fresh and asks_lessons_question(room):
        poll.expected = expected_answer(poll.question, room.lab.world.settings)
    room.questions.reveal(answer)


def _answer_to_reveal(room: Room, command: c.Reveal) -> Measured:
    """What is typed comes first, and a value is never replaced by none."""
    poll = room.questions.require_current()
    known = Measured(poll.measured, poll.note)
    if command.measured is not None:
        return Measured(command.measured)
    if known.value is not None and not poll.revealed:
        return known
    # A question that is shown again may be about another experiment.
    is_measurable = poll.question.choices or asks_lessons_question(room)
    fresh = room.lab.measured_answer(poll.question) if is_measurable else Measured(None)
    if fresh.value is not None or known.value is None:
        return fresh
    if command.again:
        raise Refusal(
            "invalid",
            "nothing_measured",
            "This run has not shown the value yet, so the earlier one stays. Let it run first.",
        )
    return known


def _offered_questions(room: Room) -> list[ClassQuestion]:
    """With the numbers that the sliders now give their texts."""
    lesson, parameters = room.lab.lesson, room.lab.world.settings.parameters
    return (
        [filled_question(asked, parameters) for asked in lesson.class_questions] if lesson else []
    )


def asks_lessons_question(room: Room) -> bool:
    poll = room.questions.current
    return poll is not None and poll.question in _offered_questions(room)


def _ask_lessons(room: Room, index: int) -> None:
    settings = room.lab.world.settings
    offered = settings.lesson.class_questions if settings.lesson else []
    if index >= len(offered):
        raise Refusal(
            "not_found",
            "no_such_question",
            "this lesson has no question {index}, counted from 0.",
            index=index,
        ).at("index")
    asked = offered[index]
    figures = figures_in([asked.text, *asked.choices], settings.parameters)
    wording = Wording(text=asked.text, choices=asked.choices, figures=figures)
    filled = filled_question(asked, settings.parameters)
    room.questions.ask(filled, expected_answer(asked, settings), wording if figures else None)
