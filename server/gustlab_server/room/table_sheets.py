"""A results table as the sheets of a file."""

from collections.abc import Mapping

from gustlab.lab import SKETCH_HEIGHTS, Analysis
from gustlab.lesson import TableColumn
from gustlab_server.errors import t
from gustlab_server.room.experiments import ClassExperiment, Point
from gustlab_server.room.tables import Table
from gustlab_server.spreadsheet import Cell, Sheet, tidy
from gustlab_server.words import of_lesson, of_name, say

_FITS = {"line": t("line"), "parabola": t("parabola"), "power": t("power law"), "sine": t("sine")}
_TERMS = (
    t("gradient"), t("intercept"), t("factor"), t("exponent"),
    t("amplitude"), t("period"), t("phase"), t("offset"),
)  # fmt: skip


def sheets_of(
    table: Table, analysis: Analysis, points: Mapping[int, Point] = {}, *, named: bool = False
) -> list[Sheet]:
    """`points` are those of its rows that pupils sent."""
    columns, plot = table.spec.columns, table.spec.plot
    of_points = [say("How it was taken"), *[say("Pupil")] * named] if points else []
    readings: list[list[Cell]] = [
        [
            *(_number(cells.get(column.name)) for column in columns),
            _source(row.real),
            say("left out") if row.left_out else say("disturbed") if row.disturbed else None,
            *_origin(points.get(number))[: len(of_points)],
        ]
        for (number, row), cells in zip(table.rows.items(), analysis.cells, strict=True)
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
        Sheet(
            say("Readings"),
            [*map(_heading, columns), say("Source"), say("Note"), *of_points],
            readings,
        ),
        Sheet(say("Means"), [*pairs, say("Repeats"), say("Source")], means),
    ]
    if plot is not None and plot.fit and analysis.fits:
        found: list[list[Cell]] = []
        for fit in analysis.fits:
            terms = [(_term(term.name), "", term.value, term.uncertainty) for term in fit.terms]
            found += [
                [name, _number(value), _number(error), unit, fit.count, _source(fit.real)]
                for name, unit, value, error in [
                    *terms,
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


def sketch_sheet(experiment: ClassExperiment) -> Sheet:
    """A column for each pupil, with heights from 0 to 1."""
    left, right = experiment.plan.sketch_edges
    sketches = sorted(experiment.sketches, key=lambda one: one.name)
    step = (right - left) / (SKETCH_HEIGHTS - 1)
    rows = [
        [_number(left + n * step), *(one.heights[n] for one in sketches)]
        for n in range(SKETCH_HEIGHTS)
    ]
    header = [_heading(experiment.plan.vary), *(of_name(one.name) for one in sketches)]
    return Sheet(say("Sketches"), header, rows)


def _origin(point: Point | None) -> list[Cell]:
    if point is None:
        return [None, None]
    return [say("measured") if point.measured else say("read off"), of_name(point.name)]


def _heading(column: TableColumn, part: str = "{name}") -> str:
    return say(part, name=of_lesson(column.title)) + (f" ({column.unit})" if column.unit else "")


def _term(name: str) -> str:
    return say(name) if name in _TERMS else name


def _number(value: float | None) -> float | None:
    return value and tidy(value)


def _source(real: bool) -> str:
    return say("real bench") if real else say("simulation")
