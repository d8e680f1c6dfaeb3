"""A class's work as the sheets of a file. The first has all of it, as a CSV holds no other."""

from collections.abc import Sequence
from datetime import UTC, datetime

from gustlab.lab import Analysis, filled_text, with_figures
from gustlab.lesson import Step
from gustlab_server.homework.plan import Plan, worded
from gustlab_server.homework.terms import Terms
from gustlab_server.homework.views import analysis_of, in_order, shared_figures
from gustlab_server.homework.work import Answer, GuardedWork, Work
from gustlab_server.room.table_sheets import sheets_of
from gustlab_server.spreadsheet import Cell, Sheet, tidy
from gustlab_server.words import of_lesson, say

Line = dict[str, Cell]  # by heading


def class_sheets(terms: Terms, plan: Plan, works: list[GuardedWork]) -> list[Sheet]:
    pupils: list[Line] = []
    readings: list[Line] = []
    fits: list[Line] = []
    figures = shared_figures(terms, plan)
    asked = [with_figures(of_lesson(worded(step)), figures) for step in plan.steps]
    for name, work in in_order(terms, works):
        if work is None:
            pupils.append({say("Name"): name})
            continue
        analysis = analysis_of(work)
        table = sheets_of(work.table, analysis)[0]
        own = [dict(zip(_distinct(table.header), row, strict=True)) for row in table.rows]
        found = _fit_lines(work, analysis)
        readings += [{say("Pupil"): name, **line} for line in own]
        fits += [{say("Pupil"): name, **line} for line in found]
        pupils.append({say("Name"): name} | _line(plan, asked, work, own, found))
    named = {
        say("Work"): pupils or [{say("Name"): None}],
        say("Readings"): readings,
        say("Fits"): fits,
    }
    return [_sheet(name, lines) for name, lines in named.items() if lines]


def _line(plan: Plan, asked: list[str], work: Work, readings: list[Line], fits: list[Line]) -> Line:
    right, marked = work.score(plan.steps)
    line: Line = {
        say("Last change (UTC)"): datetime.fromtimestamp(work.changed, UTC).strftime(
            "%Y-%m-%d %H:%M"
        ),
        say("Steps done"): sum(work.has_done(*step) for step in enumerate(plan.steps)),
        say("Right answers"): right,
        say("Out of"): marked,
    }
    parameters = plan.parameters_with(work.dealt.values)
    for p in parameters:
        line[_with_unit(say("Value of {name}", name=of_lesson(p.label or p.name)), p.unit)] = (
            p.value
        )
    for index, step in enumerate(plan.steps):
        heading = _of_step(index, _with_unit(asked[index], step.unit))
        if step.kind in {"table", "graph"}:
            line[heading] = _as_text(readings if step.kind == "table" else fits)
        else:
            choices = [filled_text(of_lesson(choice), parameters) for choice in step.choices]
            line |= _answer_cells(work, index, step, heading, choices)
        line[_of_step(index, say("Comment"))] = work.comments.get(index)
    return line | {say("Comment"): work.comments.get(len(plan.steps))}


def _answer_cells(work: Work, index: int, step: Step, heading: str, choices: list[str]) -> Line:
    answer, expected = work.answers.get(index, Answer()), work.expected(index, step)
    given: Cell = answer.text if answer.value is None else answer.value
    if answer.value is not None and answer.value in range(len(choices)):
        given = choices[int(answer.value)]
    cells: Line = {heading: given}
    if expected is not None:
        right = choices[int(expected)] if choices else tidy(expected)
        cells[_of_step(index, say("Right answer"))] = right
        mark = say("Correct") if work.is_right(index, step) else say("Not correct")
        cells[_of_step(index, say("Marking"))] = mark if given != "" else None
    if answer.displaced:
        cells[_of_step(index, say("From another device"))] = "\n".join(answer.displaced)
    return cells


def _fit_lines(work: Work, analysis: Analysis) -> list[Line]:
    return [
        {
            say("Plot"): sheet.header[0],
            **dict(zip([say("Quantity"), *sheet.header[1:]], row, strict=True)),
        }
        for sheet in sheets_of(work.table, analysis)
        if sheet.name == say("Best fit")
        for row in sheet.rows
    ]


def _of_step(index: int, heading: str) -> str:
    return f"{index + 1}. {heading}"


def _with_unit(heading: str, unit: str) -> str:
    return f"{heading} ({unit})" if unit else heading


def _as_text(lines: list[Line]) -> str:
    """A table in one cell."""
    rows = [list(lines[0]), *(line.values() for line in lines)] if lines else []
    return "\n".join(" | ".join("" if c is None else str(c) for c in row) for row in rows)


def _distinct(header: Sequence[str]) -> list[str]:
    """A pupil may give two columns one heading."""
    taken = [say("Pupil")]
    for index, heading in enumerate(header, 1):
        taken.append(f"{heading} [{index}]" if heading in taken else heading)
    return taken[1:]


def _sheet(name: str, lines: list[Line]) -> Sheet:
    header = list(dict.fromkeys(heading for line in lines for heading in line))
    return Sheet(name, header, [[line.get(heading) for heading in header] for line in lines])
