"""A sketch of one column against another, laid over a table's plot.

It is drawn before there is a number for its vertical axis, so it gives only a shape.
"""

from collections.abc import Sequence

import numpy as np

from gustlab.lab.rows import LARGEST, Cells, completed
from gustlab.lesson import TableSpec

SKETCH_HEIGHTS = 21  # at even steps from the left edge to the right


def laid_over(
    heights: Sequence[float | None],
    edges: tuple[float, float],
    axes: tuple[str, str],
    spec: TableSpec,
    rows: Sequence[Cells],
) -> list[tuple[float, float]]:
    """On the axes of the spec's plot, stretched to the mean height of the rows that it spans."""
    (x, y), plot = axes, spec.plot
    places = np.linspace(*edges, len(heights)).tolist()
    drawn = [(at, height) for at, height in zip(places, heights, strict=True) if height is not None]
    rows = [row for row in rows if x in row and y in row]
    if plot is None or not rows or not drawn:
        return []
    floor = min(0.0, *(row[y] for row in rows))
    spanned = [row for row in rows if drawn[0][0] <= row[x] <= drawn[-1][0]] or rows
    xs, ys = zip(*drawn, strict=True)
    sketched = float(np.interp([row[x] for row in spanned], xs, ys).sum())
    stretch = sum(row[y] - floor for row in spanned) / sketched if sketched > 1 / LARGEST else 0.0
    given = [c.model_copy(update={"formula": None}) if c.name == y else c for c in spec.columns]
    spec = spec.model_copy(update={"columns": given})
    # The other sliders are the same in every row.
    held = {c.name: rows[0][c.name] for c in given if c.parameter and c.name in rows[0]}
    cells = (completed(spec, held | {x: at, y: floor + stretch * height}) for at, height in drawn)
    return [(one[plot.x], one[plot.y]) for one in cells if plot.x in one and plot.y in one]
