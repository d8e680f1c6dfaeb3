"""What a pupil can do to their work. Two devices may do so at once, and neither loses anything."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from gustlab.lab import Cell
from gustlab.lesson import Step
from gustlab_server.errors import Refusal
from gustlab_server.homework.work import Answer, StepIndex, Text, Work
from gustlab_server.inputs import Count, Input, Word
from gustlab_server.limits import DISPLACED_ANSWERS, ROWS_PER_WORK
from gustlab_server.room import table_commands as c
from gustlab_server.room.table_edits import edited
from gustlab_server.room.tables import Table


class Write(Input):
    type: Literal["write"]
    step: StepIndex
    text: Text = ""
    value: Cell | None = None
    fixed: bool = False
    seen: Count = Field(description="The answer's `revision` that the writer began from")
    writer: Word
    turn: Count = Field(description="Rises with each change that the writer makes")


class Dismiss(Input):
    type: Literal["dismiss"]
    step: StepIndex
    text: Text


class EditTable(Input):
    type: Literal["edit_table"]
    edit: Annotated[c.SetTable | c.AddRows | c.UpdateRow | c.RemoveRow, Field(discriminator="type")]
    seen: Count = Field(default=0, description="The `turn` of the table that it was made from")


Change = Write | Dismiss | EditTable


class AnyChange(RootModel[Annotated[Change, Field(discriminator="type")]]):
    """For parsing."""


def fields_after(change: Change, work: Work, steps: list[Step]) -> dict[str, object]:
    if isinstance(change, EditTable):
        return {"table": _table_after(change, work.table)}
    if change.step >= len(steps) or steps[change.step].kind in {"table", "graph"}:
        raise Refusal("invalid", "no_such_step", "That step takes no answer.")
    answer = work.answers.get(change.step, Answer())
    if isinstance(change, Write):
        answer = _written(change, answer, steps[change.step])
    else:
        kept = [text for text in answer.displaced if text != change.text]
        answer = answer.model_copy(update={"displaced": kept})
    return {"answers": work.answers | {change.step: answer}}


def _written(write: Write, old: Answer, step: Step) -> Answer:
    is_own = write.writer == old.writer
    if is_own and write.turn <= old.turn:  # it was sent again, or overtaken
        return old
    if step.choices and write.value not in {None, *range(len(step.choices))}:
        raise Refusal("invalid", "not_a_choice", "That is not one of the choices.")
    if old.fixed:  # on another device, before this one had heard of it
        return old.model_copy(update={"displaced": _keeping(write.text, old.displaced, old.text)})
    has_content = write.value is not None if step.choices else bool(write.text.strip())
    unseen = "" if is_own or write.seen == old.revision else old.text
    return Answer(
        **write.model_dump(include={"text", "value", "writer", "turn"}),
        fixed=write.fixed and has_content and step.kind == "prediction",
        revision=old.revision + 1,
        displaced=_keeping(unseen, old.displaced, write.text),
    )


def _keeping(text: str, displaced: list[str], answer: str) -> list[str]:
    """A text takes the place of its own beginnings, which were sent while it was typed."""
    if not text.strip() or text == answer:
        return displaced
    return [*(one for one in displaced if not text.startswith(one)), text][-DISPLACED_ANSWERS:]


def _table_after(change: EditTable, old: Table) -> Table:
    table = edited(old, change.edit)
    if len(table.rows) > ROWS_PER_WORK:
        raise Refusal(
            "full", "table_full", "A table holds {most:,} rows at most.", most=ROWS_PER_WORK
        )
    if table.spec == old.spec:
        return table
    # It would take away the columns that it does not know of, with their values.
    if change.seen != old.turn:
        raise Refusal(
            "invalid",
            "columns_changed",
            "The table has just been changed on another device. Look at it, and try again.",
        )
    return table.model_copy(update={"turn": old.turn + 1})
