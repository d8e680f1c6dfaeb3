"""Columns of numbers, as scripts are given them."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gustlab._errors import UnknownIdError, nearest

Column = NDArray[np.float64]

_MOST_NAMED = 12  # lines in a legend, and columns in a repr


class Table:
    """Named NumPy arrays of one length, as in `table["period"]`. `dict(table)` has them all."""

    def __init__(self, columns: dict[str, Column], units: Mapping[str, str], inputs: int) -> None:
        self._columns, self._inputs = columns, list(columns)[:inputs]
        self.units = dict(units)

    def __repr__(self) -> str:
        names = list(self._columns)
        more = ", …" if len(names) > _MOST_NAMED else ""
        return (
            f"<{type(self).__name__} of {len(self)} rows: {', '.join(names[:_MOST_NAMED])}{more}>"
        )

    def __len__(self) -> int:
        return len(next(iter(self._columns.values())))

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def keys(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def __getitem__(self, name: str) -> Column:
        if not isinstance(name, str) or name not in self._columns:
            meant = nearest(str(name), self._columns)
            raise UnknownIdError(f"there is no column {name!r:.80} (did you mean `{meant}`?)")
        return self._columns[name]

    def to_pandas(self) -> Any:
        """A `DataFrame` with these columns. It needs the extra `analysis`."""
        return _from_extra("pandas").DataFrame(self._columns)

    def plot(self, *names: str) -> Any:
        """A Matplotlib `Figure` of these columns, or all, with a chart for each unit.

        They are drawn against time, or the first parameter that varies. It needs the extra
        `analysis`.
        """
        pyplot = _from_extra("matplotlib.pyplot")
        varied = [name for name in self._inputs if np.ptp(self[name]) > 0] or self.keys()[:1]
        by_unit: dict[str, list[str]] = {}
        for name in names or [name for name in self if name not in self._inputs]:
            self[name]  # names the nearest, if it is misspelt
            by_unit.setdefault(self.units[name], []).append(name)
        figure, charts = pyplot.subplots(
            len(by_unit) or 1, sharex=True, squeeze=False, layout="constrained"
        )
        for chart, (unit, lines) in zip(charts[:, 0], by_unit.items(), strict=False):
            for name in lines:
                for note, rows in self._curves(varied[1:]):
                    chart.plot(
                        self[varied[0]][rows], self[name][rows], self._style, label=name + note
                    )
            chart.set_ylabel(_titled(lines[0], unit) if len(lines) == 1 else unit)
            if 1 < len(chart.lines) <= _MOST_NAMED:
                chart.legend()
        charts[-1, 0].set_xlabel(_titled(varied[0], self.units[varied[0]]))
        return figure

    _style = "o"

    def _curves(self, others: Sequence[str]) -> Iterator[tuple[str, NDArray[np.bool_]]]:
        """The rows of each combination of the other parameters."""
        for values in dict.fromkeys(zip(*(self[name] for name in others), strict=True)) or [()]:
            pairs = list(zip(others, values, strict=True))
            rows = np.all([np.ones(len(self), bool), *(self[n] == v for n, v in pairs)], axis=0)
            yield "".join(f", {name} = {value:g}" for name, value in pairs), rows


def _titled(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def _from_extra(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            f"this needs {module.partition('.')[0]}, which comes with the extra `analysis`"
            ' (gustlab[analysis]): run pip install ".[analysis]" in the project\'s folder'
        ) from error
