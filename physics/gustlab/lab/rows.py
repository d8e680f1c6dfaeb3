"""The rows of a results table: their derived values, and the means of their repeats."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from gustlab._errors import SceneError
from gustlab.formula import parse
from gustlab.lesson import MAX_COLUMNS, TableSpec

LARGEST = 1e150  # so that a sum of squares stays finite

Cell = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Cells = dict[str, float]
"""A row's values by the names of their columns, each in its column's unit. Some may be missing."""


class Row(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    values: dict[str, Cell] = Field(default={}, max_length=MAX_COLUMNS)
    resolutions: dict[str, Annotated[Cell, Field(ge=0)]] = Field(
        default={}, max_length=MAX_COLUMNS, description="Of the values that an instrument gave"
    )
    real: bool = Field(default=False, description="It was read on a real bench")
    left_out: bool = False
    disturbed: bool = Field(default=False, description="By wind, a hand or an edit")


@dataclass(frozen=True)
class Repeats:
    """Rows that were taken with the same settings. One value has no half-range."""

    real: bool
    count: int
    means: Cells
    half_ranges: Cells


def completed(spec: TableSpec, values: Mapping[str, float]) -> Cells:
    """With each derived value that can be worked out."""
    cells: Cells = {}
    for column in spec.columns:
        if column.formula is None and column.name in values:
            cells[column.name] = values[column.name]
        elif column.formula is not None and (formula := parse(column.formula)).names <= set(cells):
            with suppress(SceneError):
                if abs(value := formula.evaluate(cells)) <= LARGEST:
                    cells[column.name] = value
    return cells


def rounding_error(spec: TableSpec, row: Row, name: str) -> float:
    """The standard deviation of a cell that comes of its readings' resolutions alone.

    A true value is as likely anywhere within one step, which gives that step over √12.
    """
    if not row.resolutions:
        return 0.0
    cell = completed(spec, row.values).get(name, 0.0)
    nudged = (
        row.values | {read: row.values[read] + step}
        for read, step in row.resolutions.items()
        if read in row.values
    )
    shifts = (completed(spec, values).get(name, cell) - cell for values in nudged)
    return math.hypot(*shifts) / math.sqrt(12)


def repeats(spec: TableSpec, rows: Sequence[Cells], *, real: bool) -> list[Repeats]:
    """Rows are repeats if they agree in the first column, and in each that is a parameter's."""
    settings = [c.name for index, c in enumerate(spec.columns) if index == 0 or c.parameter]
    groups: dict[object, list[Cells]] = {}
    for index, row in enumerate(filter(None, rows)):
        key = tuple(map(row.get, settings)) if settings[0] in row else index
        groups.setdefault(key, []).append(row)
    found = []
    for group in groups.values():
        columns = {c.name: [row[c.name] for row in group if c.name in row] for c in spec.columns}
        means = {name: fmean(values) for name, values in columns.items() if values}
        halves = {name: (max(v) - min(v)) / 2 for name, v in columns.items() if len(v) > 1}
        found.append(Repeats(real, len(group), means, halves))
    return sorted(found, key=lambda one: [one.means.get(name, LARGEST) for name in settings])
