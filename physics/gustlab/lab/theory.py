"""The curve that a table's plot would show if its columns followed their `theory`."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from gustlab._errors import SceneError
from gustlab.formula import parse
from gustlab.lab.rows import LARGEST, Cells
from gustlab.lesson import TableColumn, TableSpec


class Theory:
    """One column is varied, and the rest follow by their formulas. So it suits any pair of axes."""

    def __init__(self, spec: TableSpec, x: str, y: str, rows: Sequence[Cells]) -> None:
        self._axes = x, y
        self._columns = {column.name: column for column in spec.columns}
        self._values = {name: [r[name] for r in rows if name in r] for name in self._columns}
        free = [c.name for c in self._behind(x) if not _rule(c)] or [spec.columns[0].name]
        self.varied = next((name for name in free if len(set(self._values[name])) > 1), free[0])
        self._needed = [c for c in self._behind(x, y) if c.name != self.varied]

    @property
    def values(self) -> list[float]:
        """Those of the varied column."""
        return self._values[self.varied]

    @property
    def columns(self) -> list[str]:
        """Those whose `theory` the curve rests on, or waits for."""
        return [c.name for c in self._needed if c.theory or not (c.formula or self._is_held(c))]

    def curve(
        self, sweep: Sequence[float], constants: Mapping[str, float]
    ) -> list[tuple[float, float]]:
        """A point for each value of the varied column at which the formulas have one."""
        held = {c.name: fmean(self._values[c.name]) for c in self._needed if self._is_held(c)}
        known, steps = {**constants, **held, self.varied: 0.0}, []
        for column in (c for c in self._needed if c.name not in held):
            if (text := _rule(column)) is None:
                raise SceneError.because(
                    "no_theory", "Give the theory's formula for {name}.", name=column.name
                )
            steps.append((column.name, formula := parse(text)))
            if missing := sorted(formula.names - known.keys()):
                raise SceneError.because(
                    "unknown_in_theory",
                    "The theory needs `{name}`, which is hidden or unknown. It can use: {known}.",
                    name=missing[0][:40],
                    known=", ".join(known),
                )
            known[column.name] = 0.0
        points = []
        for value in sweep:
            cells = {**constants, **held, self.varied: value}
            try:
                for name, formula in steps:
                    cells[name] = formula.evaluate(cells)
            except SceneError:
                continue
            points.append((cells[self._axes[0]], cells[self._axes[1]]))
        return [point for point in points if max(map(abs, point)) <= LARGEST]

    def _is_held(self, column: TableColumn) -> bool:
        """Whether it is a setting that was kept the same, rather than something measured."""
        values = self._values[column.name]
        is_same = len(set(values)) == 1 and (len(values) > 1 or column.parameter is not None)
        return is_same and not _rule(column) and column.name not in self._axes

    def _behind(self, *names: str) -> list[TableColumn]:
        """These columns and all that they follow from, in the table's order."""
        wanted, waiting = set[str](), list(names)
        while waiting:
            if (name := waiting.pop()) in self._columns and name not in wanted:
                wanted.add(name)
                if text := _rule(self._columns[name]):
                    waiting += parse(text).names
        return [column for name, column in self._columns.items() if name in wanted]


def _rule(column: TableColumn) -> str | None:
    return column.theory or column.formula
