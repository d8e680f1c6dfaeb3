"""A results table as the sheets of a file."""

from gustlab.lab import Analysis
from gustlab.lesson import TableColumn
from gustlab_server.errors import t
from gustlab_server.room.tables import Table
from gustlab_server.spreadsheet import Cell, Sheet, tidy
from gustlab_server.words import of_lesson, say

_FITS = {"line": t("line"), "parabola": t("parabola"), "power": t("power law"), "sine": t("sine")}
_TERMS = (
    t("gradient"), t("intercept"), t("factor"), t("exponent"),
    t("amplitude"), t("period"), t("phase"), t("offset"),
)  # fmt: skip


def sheets_of(table: Table, analysis: Analysis) -> list[Sheet]:
    columns, plot = table.spec.columns, table.spec.plot
    readings: list[list[Cell]] = [
        [
            *(_number(cells.get(column.name)) for column in columns),
            _source(row.real),
            say("left out") if row.left_out else say("disturbed") if row.disturbed else None,
        ]
        for row, cells in zip(table.rows.values(), analysis.cells, strict=True)
    ]
    means: list[list[Cell]] = [
        [
            *(_number(part.get(c.name)) for c in columns for part in (one.means, one.half_ranges)),
            one.count,
            _source(one.real),
        ]
        for one in analysis.groups
    ]
    parts = (t("{name}, mean"), t("{name}, half-range"))
    pairs = [_heading(column, part) for column in columns for part in parts]
    sheets = [
        Sheet(say("Readings"), [*map(_heading, columns), say("Source"), say("Note")], readings),
        Sheet(say("Means"), [*pairs, say("Repeats"), say("Source")], means),
    ]
    if plot is not None and plot.fit and analysis.fits:
        found: list[list[Cell]] = []
        for fit in analysis.fits:
            named = [(_term(term.name), "", term.value, term.uncertainty) for term in fit.terms]
            found += [
                [name, _number(value), _number(error), unit, fit.count, _source(fit.real)]
                for name, unit, value, error in [
                    *named,
                    *(
                        (of_lesson(one.label), one.unit, one.value, one.uncertainty)
                        for one in fit.results
                    ),
                ]
            ]
        title = say("{y} against {x}: {fit}", y=plot.y, x=plot.x, fit=say(_FITS[plot.fit]))
        header = [title, say("Value"), say("Standard error"), say("Unit"), say("Points")]
        sheets.append(Sheet(say("Best fit"), [*header, say("Source")], found))
    return sheets


def _heading(column: TableColumn, part: str = "{name}") -> str:
    return say(part, name=of_lesson(column.title)) + (f" ({column.unit})" if column.unit else "")


def _term(name: str) -> str:
    return say(name) if name in _TERMS else name


def _number(value: float | None) -> float | None:
    return value and tidy(value)


def _source(real: bool) -> str:
    return say("real bench") if real else say("simulation")
