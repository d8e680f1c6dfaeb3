"""The fits give SciPy's values and uncertainties, and those cover the truth as they should."""

import math

import numpy as np
import pytest
from scipy import optimize, stats

from gustlab import SceneError
from gustlab.lab import Row, analyse, fit
from gustlab.lesson import TableSpec


def sine(x, amplitude, period, phase, offset):
    return amplitude * np.sin(2 * np.pi * x / period + phase) + offset


CURVES = {
    "line": (lambda x, gradient, intercept: gradient * x + intercept, [-4.9, 2]),
    "parabola": (lambda x, a, b, c: a * x**2 + b * x + c, [-4.9, 3, 1]),
    "sine": (sine, [1.5, 0.83, -2, 7]),
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", CURVES)
def test_terms_and_covariances_are_scipys(kind, seed):
    rng, (curve, truth) = np.random.default_rng(seed), CURVES[kind]
    x = rng.uniform(2, 6, 40)
    y = curve(x, *truth) + rng.normal(0, 0.2, len(x))
    terms, covariance = optimize.curve_fit(curve, x, y, truth, xtol=1e-14, ftol=1e-14)
    found = fit(kind, x, y)
    assert list(found.terms.values()) == pytest.approx(terms, rel=1e-6)
    errors = np.sqrt(np.diag(covariance))
    assert found.covariance / np.outer(errors, errors) == pytest.approx(
        covariance / np.outer(errors, errors), abs=1e-5
    )
    assert found.curve(x) == pytest.approx(curve(x, *terms), abs=1e-5)


def test_a_power_is_scipys_line_through_the_logarithms():
    x = np.geomspace(5.8e10, 4.5e12, 8)
    y = 5.4e-10 * x**1.5 * np.random.default_rng(0).normal(1, 0.02, 8)
    line, found = stats.linregress(np.log(x), np.log(y)), fit("power", x, y)
    factor = math.exp(line.intercept)
    assert list(found.terms.values()) == pytest.approx([factor, line.slope], rel=1e-9, abs=0)
    assert list(found.uncertainties.values()) == pytest.approx(
        [factor * line.intercept_stderr, line.stderr], rel=1e-9, abs=0
    )


def test_data_far_from_the_origin_keep_their_digits():
    steps = np.arange(8.0)
    assert fit("parabola", 1e9 + steps, 3 * steps**2).terms["a"] == pytest.approx(3, rel=1e-12)
    found = fit("sine", 1e6 + steps, sine(steps, 2, 3.3, 1, 0))
    assert found.terms["period"] == pytest.approx(3.3, rel=1e-9)


@pytest.mark.parametrize(
    ("kind", "x", "y", "reason"),
    [
        ("line", [1, 1, 1], [1, 2, 3], "too_few_points"),
        ("power", [0, 1, 2], [1, 2, 3], "power_of_negative"),
        ("sine", [1, 2, 3, 4, 5], [1, 2, 3, 4, 5], "no_swing"),
        ("sine", [1, 2, 3, 4, 5], [1, 1, 1, 1, 1], "no_swing"),
        ("parabola", [0, 1e-300, 2e-300], [0, 1e150, 0], "undecided_fit"),
    ],
)
def test_a_fit_that_the_points_do_not_decide_says_why(kind, x, y, reason):
    with pytest.raises(SceneError) as refused:
        fit(kind, x, y)
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    ("kind", "law", "zeros"),
    [
        ("line", lambda x: 0.7 * x + 1e-11, {"intercept"}),
        ("line", lambda x: 0.3 * (x + 0.1) / (x + 0.1), {"gradient"}),
        ("line", lambda x: 1000 + 1e-4 * x, set()),
        ("line", lambda x: 1e-20 * (x + 0.001), set()),
        ("parabola", lambda x: 4.905 * x * x, {"b", "c"}),
        ("power", lambda x: 0.3 * (x + 0.1) / (x + 0.1), {"exponent"}),
        ("sine", math.sin, {"phase", "offset"}),
    ],
)
def test_exact_rows_show_no_rounding_and_lose_no_small_term(kind, law, zeros):
    spec = TableSpec(columns=[{"name": "x"}, {"name": "y"}], plot={"x": "x", "y": "y", "fit": kind})
    rows = [Row(values={"x": x / 1.3, "y": law(x / 1.3)}) for x in range(1, 12)]
    terms = analyse(spec, rows, {}).fits[0].terms
    assert {term.name for term in terms if term.value == term.uncertainty == 0} == zeros


def test_a_result_lies_within_its_uncertainty_as_often_as_students_t_says():
    spec = TableSpec(
        columns=[{"name": "x"}, {"name": "y"}],
        plot={"x": "x", "y": "y", "fit": "line"},
        results=[{"label": "root", "formula": "-intercept/gradient", "x": "x", "y": "y"}],
    )
    rng, trials, hits = np.random.default_rng(1), 600, 0
    for _ in range(trials):
        rows = [Row(values={"x": x, "y": 2 * x - 8 + rng.normal(0, 0.1)}) for x in range(8)]
        [root] = analyse(spec, rows, {}).fits[0].results
        hits += abs(root.value - 4) < root.uncertainty
    share = 1 - 2 * stats.t.sf(1, df=6)
    assert stats.binomtest(hits, trials, share).pvalue > 0.01
