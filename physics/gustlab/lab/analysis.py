"""From a table's rows to its result. Simulated rows and real ones are never mixed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from gustlab._errors import SceneError
from gustlab.formula import parse
from gustlab.lab.fits import Array, Fit, fit
from gustlab.lab.rows import LARGEST, Cells, Repeats, Row, completed, repeats, rounding_error
from gustlab.lab.takes import ROUNDING
from gustlab.lab.theory import Theory
from gustlab.lesson import FitKind, TablePlot, TableResult, TableSpec

Curve = list[tuple[float, float]]

_CURVE_POINTS = 240
_POINTS_PER_ROW = 4  # so that a sine is smooth wherever the rows can show it
_MOST_POINTS = 1000  # more than a plot has pixels
_NUDGE = 1e-3  # of a term's uncertainty, for a derivative: small, but far above rounding
_UNSEEN = 1e-5  # of the points' spread in y: beyond the five digits that a fit is shown with


@dataclass(frozen=True)
class Problem:
    """An error as plain values, which keep no stack alive."""

    message: str
    reason: str
    values: dict[str, str | float]

    @classmethod
    def of(cls, error: SceneError) -> Self:
        return cls(str(error), error.reason, dict(error.values))


@dataclass(frozen=True)
class Estimate:
    name: str
    value: float
    uncertainty: float | None


@dataclass(frozen=True)
class Outcome:
    """One of the table's `results`."""

    label: str
    unit: str
    value: float | None
    uncertainty: float | None
    problem: Problem | None


@dataclass(frozen=True)
class FittedCurve:
    real: bool
    count: int
    terms: list[Estimate]
    results: list[Outcome]
    curve: Curve
    problem: Problem | None


@dataclass(frozen=True)
class TheoryCurve:
    columns: list[str]
    curve: Curve
    problem: Problem | None


@dataclass(frozen=True)
class Analysis:
    cells: list[Cells]
    groups: list[Repeats]
    fits: list[FittedCurve]
    theory: TheoryCurve | None


def analyse(spec: TableSpec, rows: Sequence[Row], constants: Mapping[str, float]) -> Analysis:
    """The `constants` are further names for the formulas of the theory and the results."""
    cells = [completed(spec, row.values) for row in rows]
    kept = [(row, own) for row, own in zip(rows, cells, strict=True) if not row.left_out]
    series = {real: [own for row, own in kept if row.real == real] for real in (False, True)}
    groups = [group for real, own in series.items() for group in repeats(spec, own, real=real)]
    plot, fits, theory = spec.plot, [], None
    if plot is not None and plot.fit is not None:
        wanted = [result for result in spec.results if result.suits(plot)]
        plotted = [(row, own) for row, own in kept if plot.x in own and plot.y in own]
        for real in series:
            if points := [(own[plot.x], own[plot.y]) for row, own in plotted if row.real == real]:
                errors = _errors(
                    spec, plot, [row for row, _ in plotted if row.real == real], points
                )
                fits.append(_fitted(plot.fit, plot, points, errors, wanted, constants, real=real))
    if plot is not None and plot.theory:
        theory = _theory(Theory(spec, plot.x, plot.y, [own for _, own in kept]), plot, constants)
    return Analysis(cells, groups, fits, theory)


def _errors(spec: TableSpec, plot: TablePlot, rows: list[Row], points: Curve) -> list[float]:
    """What rounding does to each y. That of x counts by the mean slope."""
    width, height = np.ptp(points, axis=0).tolist()
    slope = height / width if width else 0.0
    return [
        math.hypot(rounding_error(spec, row, plot.y), slope * rounding_error(spec, row, plot.x))
        for row in rows
    ]


def _fitted(
    kind: FitKind,
    plot: TablePlot,
    points: Curve,
    errors: list[float],
    wanted: list[TableResult],
    constants: Mapping[str, float],
    *,
    real: bool,
) -> FittedCurve:
    xs, ys = zip(*points, strict=True)
    try:
        found = _without_rounding(fit(kind, xs, ys, errors), xs, ys)
    except SceneError as error:
        return FittedCurve(real, len(points), [], [], [], Problem.of(error))
    terms = [Estimate(name, found.terms[name], u) for name, u in found.uncertainties.items()]
    sweep = _sweep(xs, is_log=plot.log_x)
    with np.errstate(all="ignore"):
        pairs = zip(sweep.tolist(), found.curve(sweep).tolist(), strict=True)
    curve = [(x, y) for x, y in pairs if abs(y) <= LARGEST]
    results = [_outcome(result, found, constants) for result in wanted]
    return FittedCurve(real, len(points), terms, results, curve, None)


def _without_rounding(found: Fit, xs: Sequence[float], ys: Sequence[float]) -> Fit:
    """A term is zero if, with its uncertainty, it adds nothing to the curve that can be seen."""
    reach, height = max(map(abs, xs)), max(map(abs, ys))
    unseen = max(_UNSEEN * (max(ys) - min(ys)), ROUNDING * height)
    # What one unit of each adds to y, at most or about. The others scale the whole curve.
    effects = {"intercept": 1, "c": 1, "offset": 1, "gradient": reach, "b": reach}
    effects |= {"a": reach * reach, "exponent": height, "phase": found.terms.get("amplitude", 0)}
    is_seen = {
        name: (abs(found.terms[name]) + (u or 0)) * effects.get(name, math.inf) > unseen
        for name, u in found.uncertainties.items()
    }
    kept = np.array(list(is_seen.values()))
    return found._replace(
        terms={name: value if is_seen[name] else 0.0 for name, value in found.terms.items()},
        covariance=None if found.covariance is None else found.covariance * np.outer(kept, kept),
    )


def _outcome(result: TableResult, found: Fit, constants: Mapping[str, float]) -> Outcome:
    """Its uncertainty is carried from the terms' to first order, with their correlations."""
    formula, known = parse(result.formula), {**constants, **found.terms}

    def slope(name: str, step: float) -> float:
        above, below = (formula.evaluate(known | {name: known[name] + s}) for s in (step, -step))
        return (above - below) / (2 * step)

    try:
        value = formula.evaluate(known)
        slopes = [slope(n, u * _NUDGE) if u else 0.0 for n, u in found.uncertainties.items()]
    except SceneError as error:
        return Outcome(result.label, result.unit, None, None, Problem.of(error))
    uncertainty = None
    if found.covariance is not None:
        with np.errstate(all="ignore"):
            variance = float(np.array(slopes) @ found.covariance @ np.array(slopes))
        uncertainty = math.sqrt(max(variance, 0.0)) if math.isfinite(variance) else None
    return Outcome(result.label, result.unit, value, uncertainty, None)


def _theory(theory: Theory, plot: TablePlot, constants: Mapping[str, float]) -> TheoryCurve:
    sweep = _sweep(theory.values, is_log=plot.log_x).tolist() if theory.values else []
    try:
        return TheoryCurve(theory.columns, theory.curve(sweep, constants), None)
    except SceneError as error:
        return TheoryCurve(theory.columns, [], Problem.of(error))


def _sweep(values: Sequence[float], *, is_log: bool) -> Array:
    """Over the values and as far beyond them as a plot's axis goes, but not across zero."""
    count = min(max(_CURVE_POINTS, _POINTS_PER_ROW * len(values)), _MOST_POINTS)
    if is_log and (positive := [value for value in values if value > 0]):
        ends = math.log(min(positive)) - math.log(2), math.log(max(positive)) + math.log(2)
        return np.exp(np.linspace(*ends, count))
    low, high = min(values), max(values)
    span = high - low or abs(high) or 1.0
    start = low - span / 4 if low < 0 or low > 2 * span else 0.0
    return np.linspace(start, high + span / 4, count, dtype=float)
