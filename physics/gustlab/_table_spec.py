"""The columns, plot and results of a results table, as a lesson or a room has them."""

from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    StrictFloat,
    StringConstraints,
    model_validator,
)

from gustlab._channels import Measurement, Name, Part
from gustlab._errors import SceneError
from gustlab._fields import VAST, WORD
from gustlab.formula import as_name, parse

FitKind = Literal["line", "parabola", "power", "sine"]
FIT_TERMS: dict[FitKind, tuple[str, ...]] = {
    "line": ("gradient", "intercept"),
    "parabola": ("a", "b", "c"),
    "power": ("factor", "exponent"),
    "sine": ("amplitude", "period", "phase", "offset"),
}
MAX_COLUMNS = 12
_TABLE_FORMULAS = 1000  # characters in all, as each is worked out for every row


def _as_symbol(typed: str) -> str:
    if (name := as_name(typed)) is None:
        raise SceneError.because(
            "bad_column_name",
            "`{got}` cannot name a column: use letters, digits and _, begin with a letter,"
            " and avoid pi and the functions",
            got=typed,
        )
    return name


Symbol = Annotated[str, StringConstraints(max_length=40), AfterValidator(_as_symbol)]
Formula = Annotated[str, AfterValidator(lambda text: parse(text).text)]
_Unit = Annotated[str, StringConstraints(max_length=20)]


class TableColumn(Part):
    """A column of a results table. One that names no source is typed."""

    name: Symbol
    label: Name | None = None
    unit: _Unit = ""
    size: StrictFloat = Field(default=1, ge=1 / VAST, le=VAST, description="Of its unit, in SI")
    parameter: Name | None = None
    measure: Measurement | None = None
    reading: Annotated[str, StringConstraints(min_length=1, max_length=120)] | None = None
    formula: Formula | None = Field(default=None, description="Of the columns before it")
    theory: Formula | None = Field(default=None, description="What it should be")

    @property
    def title(self) -> str:
        return self.label or self.name

    @property
    def is_measured(self) -> bool:
        return self.measure is not None or self.reading is not None

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if sum(map(bool, (self.parameter, self.measure, self.reading, self.formula))) > 1:
            raise SceneError.because(
                "two_sources", "give one of `parameter`, `measure`, `reading` and `formula` at most"
            )
        return self


class TablePlot(Part):
    """One column against another."""

    x: Symbol
    y: Symbol
    log_x: bool = False
    log_y: bool = False
    fit: Annotated[FitKind, WORD] | None = None
    theory: bool = False


class TableResult(Part):
    """What is worked out from the terms of a fit of `y` against `x`."""

    label: Name
    unit: _Unit = ""
    formula: Formula
    x: Symbol
    y: Symbol
    fit: Annotated[FitKind, WORD] = "line"

    def suits(self, plot: TablePlot) -> bool:
        return (self.x, self.y, self.fit) == (plot.x, plot.y, plot.fit)


class TableSpec(Part):
    """A results table without its rows."""

    title: Name | None = None
    columns: list[TableColumn] = Field(default=[], max_length=MAX_COLUMNS)
    plot: TablePlot | None = None
    results: list[TableResult] = Field(default=[], max_length=8)

    @property
    def entered(self) -> set[str]:
        """The columns for which a row holds a value."""
        return {column.name for column in self.columns if column.formula is None}

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if sum(len(c.formula or "") + len(c.theory or "") for c in self.columns) > _TABLE_FORMULAS:
            raise SceneError.because(
                "long_table_formulas",
                "a table's formulas may have {most:,} characters in all",
                most=_TABLE_FORMULAS,
            )
        names: list[str] = []
        for index, column in enumerate(self.columns):
            if column.name in names:
                raise SceneError.because(
                    "repeated_column", "two columns are named `{name}`", name=column.name
                ).at("columns", index, "name")
            try:
                parse(column.formula or "0").check_names(names)
            except SceneError as error:
                raise error.at("columns", index, "formula") from None
            names.append(column.name)
        axes = {name for result in self.results for name in (result.x, result.y)}
        axes |= {self.plot.x, self.plot.y} if self.plot else set()
        if missing := sorted(axes.difference(names)):
            raise SceneError.because(
                "unplotted_column", "there is no column `{name}` to plot", name=missing[0]
            )
        return self
