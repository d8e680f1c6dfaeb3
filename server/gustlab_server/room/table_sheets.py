"""A results table as the sheets of a file."""

from gustlab.lab import Analysis
from gustlab.lesson import TableColumn
from gustlab_server.room.tables import Table
from gustlab_server.spreadsheet import Cell, Sheet, tidy


def sheets_of(table: Table, analysis: Analysis) -> list[Sheet]:
    columns, plot = table.spec.columns, table.spec.plot
    readings: list[list[Cell]] = [
        [
            *(_number(cells.get(column.name)) for column in columns),
            _source(row.real),
            "left out" if row.left_out else "disturbed" if row.disturbed else None,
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
    pairs = [_heading(column, part) for column in columns for part in (", mean", ", half-range")]
    sheets = [
        Sheet("Readings", [*map(_heading, columns), "Source", "Note"], readings),
        Sheet("Means", [*pairs, "Repeats", "Source"], means),
    ]
    if plot is not None and analysis.fits:
        found: list[list[Cell]] = []
        for fit in analysis.fits:
            named = [(term.name, "", term.value, term.uncertainty) for term in fit.terms]
            found += [
                [name, _number(value), _number(error), unit, fit.count, _source(fit.real)]
                for name, unit, value, error in [
                    *named,
                    *((one.label, one.unit, one.value, one.uncertainty) for one in fit.results),
                ]
            ]
        title = f"{plot.y} against {plot.x}: {plot.fit}"
        header = [title, "Value", "Standard error", "Unit", "Points", "Source"]
        sheets.append(Sheet("Fit", header, found))
    return sheets


def _heading(column: TableColumn, part: str = "") -> str:
    return column.title + part + (f" ({column.unit})" if column.unit else "")


def _number(value: float | None) -> float | None:
    return value and tidy(value)


def _source(real: bool) -> str:
    return "real bench" if real else "simulation"
