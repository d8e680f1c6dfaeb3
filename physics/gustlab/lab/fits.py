"""Least-squares fits. Uncertainties are standard errors, from the scatter about the curve."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gustlab._errors import SceneError
from gustlab.lesson import FIT_TERMS, FitKind

Array = NDArray[np.float64]

# A dip in the sine's misfit is about one cycle over the data wide, so several trials fall in each.
_TRIALS_PER_CYCLE = 8
_FEWEST_CYCLES = 0.25  # less of a swing cannot be told from a parabola
_MOST_CYCLES = 250  # which bounds the search's cost
_GOLDEN = (math.sqrt(5) - 1) / 2
_NARROWINGS = 60  # of the bracket, to 3e-13 of its width


class Fit(NamedTuple):
    terms: dict[str, float]
    covariance: Array | None
    """Of the terms, in their order. None if the curve must pass through every point."""
    curve: Callable[[Array], Array]

    @property
    def uncertainties(self) -> dict[str, float | None]:
        if self.covariance is None:
            return dict.fromkeys(self.terms)
        return dict(zip(self.terms, np.sqrt(self.covariance.diagonal()).tolist(), strict=True))


class _Solution(NamedTuple):
    terms: Array
    unit_covariance: Array  # if the residuals' variance were 1
    residuals: Array
    curve: Callable[[Array], Array]


def fit(
    kind: FitKind, xs: Sequence[float], ys: Sequence[float], known_errors: Sequence[float] = (0.0,)
) -> Fit:
    """Of y against x, with every point weighted alike.

    The scatter counts as no less than the `known_errors` of the ys: coarse readings can lie
    exactly on a curve.
    """
    x, y, names = np.array(xs, dtype=float), np.array(ys, dtype=float), FIT_TERMS[kind]
    if len(set(xs)) < len(names):
        raise SceneError.because(
            "too_few_points",
            "This fit needs points at {count} or more places along the horizontal axis.",
            count=len(names),
        )
    with np.errstate(all="ignore"):
        try:
            terms, unit_covariance, residuals, curve = _SOLVERS[kind](x, y)
        except np.linalg.LinAlgError:
            raise _undecided() from None
        covariance = None
        if freedom := len(x) - len(names):
            known = np.array(known_errors) / (y if kind == "power" else 1)  # which fits log y
            covariance = unit_covariance * max(residuals @ residuals / freedom, np.mean(known**2))
    if not np.isfinite(terms).all() or not (covariance is None or np.isfinite(covariance).all()):
        raise _undecided()
    return Fit(dict(zip(names, terms.tolist(), strict=True)), covariance, curve)


def _undecided() -> SceneError:
    return SceneError.because("undecided_fit", "These points do not decide such a curve.")


def _unit_covariance(jacobian: Array, outward: Array) -> Array:
    """(JᵀJ)⁻¹, carried to other terms whose derivatives by these are `outward`."""
    root = outward @ np.linalg.inv(np.linalg.qr(jacobian).R)
    covariance: Array = root @ root.T
    return covariance


def _polynomial(x: Array, y: Array, degree: int) -> _Solution:
    """It is solved in an x from -1 to 1, so that data far from the origin keep their digits."""
    middle, reach = (x.max() + x.min()) / 2, np.ptp(x) / 2
    design = np.vander((x - middle) / reach, degree + 1)
    inner = np.linalg.lstsq(design, y)[0]
    falling = range(degree, -1, -1)
    outward = np.array(
        [
            [
                math.comb(n, k) * (-middle / reach) ** (n - k) / reach**k if k <= n else 0.0
                for n in falling
            ]
            for k in falling
        ]
    )
    return _Solution(
        outward @ inner,
        _unit_covariance(design, outward),
        y - design @ inner,
        lambda at: np.vander((at - middle) / reach, degree + 1) @ inner,
    )


def _power(x: Array, y: Array) -> _Solution:
    """The straight line through the logarithms, as it is drawn on log axes."""
    if x.min() <= 0 or y.min() <= 0:
        raise SceneError.because(
            "power_of_negative", "A power fit needs values above zero. Leave the other rows out."
        )
    line = _polynomial(np.log(x), np.log(y), 1)
    exponent, factor = line.terms[0], np.exp(line.terms[1])
    outward = np.array([[0, factor], [1, 0]])
    return _Solution(
        np.array([factor, exponent]),
        outward @ line.unit_covariance @ outward.T,
        line.residuals,
        lambda at: factor * at**exponent,
    )


def _sine(x: Array, y: Array) -> _Solution:
    """At any one frequency the fit is linear, so only the frequency is searched for.

    That is variable projection (Golub and Pereyra 1973). The search ends at the Nyquist frequency
    of the points' usual spacing, beyond which even spacing makes other sines fit as well.
    """
    middle, span = (x.max() + x.min()) / 2, np.ptp(x)
    turn = 2 * math.pi * (x - middle) / span

    def solve(cycles: float) -> tuple[Array, Array]:
        design = np.column_stack([np.sin(cycles * turn), np.cos(cycles * turn), np.ones_like(x)])
        weights = np.linalg.lstsq(design, y)[0].astype(float)
        return weights, y - design @ weights

    def misfit(cycles: float) -> float:
        return float(np.linalg.norm(solve(cycles)[1]))

    most = min(span / np.median(np.diff(np.unique(x))) / 2, _MOST_CYCLES)
    gap = 1 / _TRIALS_PER_CYCLE
    best = min(np.arange(_FEWEST_CYCLES, most, gap).tolist(), key=misfit)
    cycles = _least(misfit, best - gap, min(best + gap, most))
    (sine, cosine, offset), residuals = solve(cycles)
    if cycles < _FEWEST_CYCLES or np.ptp(y) == 0:
        raise SceneError.because("no_swing", "These points show too little of a swing for a sine.")
    amplitude, period = math.hypot(sine, cosine), span / cycles
    angle = cycles * turn + math.atan2(cosine, sine)
    phase = math.remainder(math.atan2(cosine, sine) - 2 * math.pi * middle / period, 2 * math.pi)
    # By the amplitude, the cycles, the phase in the middle and the offset.
    swing = amplitude * np.cos(angle)
    jacobian = np.column_stack([np.sin(angle), swing * turn, swing, np.ones_like(x)])
    outward = np.diag([1, -period / cycles, 1, 1])
    outward[2, 1] = -2 * math.pi * middle / span
    return _Solution(
        np.array([amplitude, period, phase, offset]),
        _unit_covariance(jacobian, outward),
        residuals,
        lambda at: amplitude * np.sin(2 * math.pi * at / period + phase) + offset,
    )


def _least(cost: Callable[[float], float], low: float, high: float) -> float:
    """A golden-section search."""
    for _ in range(_NARROWINGS):
        left, right = high - _GOLDEN * (high - low), low + _GOLDEN * (high - low)
        low, high = (low, right) if cost(left) < cost(right) else (left, high)
    return (low + high) / 2


_SOLVERS: dict[FitKind, Callable[[Array, Array], _Solution]] = {
    "line": lambda x, y: _polynomial(x, y, 1),
    "parabola": lambda x, y: _polynomial(x, y, 2),
    "power": _power,
    "sine": _sine,
}
