"""The charts' arithmetic, run in the browser against independent answers."""

import math
import random
import statistics

import pytest

from tests.web.measure.bench import number


@pytest.fixture
def call(open_modules):
    """Calls a function of web/measure/ once for each list of arguments."""
    page = open_modules()
    script = """async ([module, name, cases]) => {
      const exports = await import(`/modules/measure/${module}.js`);
      return cases.map((args) => exports[name](...args));
    }"""
    return lambda module, name, *cases: page.evaluate(script, [module, name, list(cases)])


def test_axes_hold_their_data_and_have_distinct_round_marks(call):
    rng = random.Random(4)
    cases = [[0, 0, 5], [7.0, 7.0 + 1e-12, 5], [-3, -3, 2]]
    for _ in range(300):
        low = rng.uniform(-1, 1) * 10 ** rng.uniform(-2, 8)
        cases.append([low, low + 10 ** rng.uniform(-4, 8), rng.randint(2, 12)])
    axes = call("chart/axis", "fittedAxis", *cases)
    for (low, high, _), axis in zip(cases, axes, strict=True):
        assert axis["min"] <= low <= high <= axis["max"]
        assert 2 <= len(axis["marks"]) <= 15, (low, high, axis)
        assert f"{axis['step']:e}"[:8] in {"1.000000", "2.000000", "5.000000"}
    assert axes[1]["min"] == 0, "rounding noise must look like a flat line"

    marks = [[axis, mark] for axis in axes for mark in axis["marks"]]
    for (axis, mark), text in zip(marks, call("chart/axis", "markText", *marks), strict=True):
        assert number(text) == pytest.approx(mark, abs=axis["step"] / 100)


def test_the_slope_survives_gaps_and_a_late_start(call):
    rng = random.Random(5)
    times = [1e7 + tick / 60 for tick in range(30)]
    values = [3 * (time - 1e7) + rng.gauss(0, 0.1) for time in times]
    gappy = [math.nan] * 10 + values[10:]
    fit, lone = call("chart/statistics", "fitLine", [times, gappy], [[1, 2], [math.nan, 5]])
    assert fit["slope"] == pytest.approx(statistics.linear_regression(times[10:], values[10:])[0])
    assert lone is None


def test_only_an_even_oscillation_has_a_period(call):
    times = [tick / 60 for tick in range(600)]
    signals = [
        lambda t: 5 + math.cos(2 * math.pi * t / 1.37),
        lambda t: math.sin(t * t),
        lambda t: 5 + 1e-9 * math.sin(9 * t),
        lambda t: t,
    ]
    cases = [[times, [signal(time) for time in times]] for signal in signals]
    periods = call("chart/statistics", "findPeriod", *cases)
    assert periods == [pytest.approx(1.37, rel=1e-4), None, None, None]


def test_a_cycle_and_a_half_is_enough_wherever_it_starts(call):
    spans = [[(start + tick) / 60 for tick in range(183)] for start in range(0, 120, 7)]
    cases = [[times, [math.cos(math.pi * time) for time in times]] for times in spans]
    uneven = [spans[0], [math.cos(time * time) for time in spans[0]]]
    periods = call("chart/statistics", "findPeriod", *cases, uneven)
    assert periods == [pytest.approx(2, rel=1e-3)] * len(cases) + [None]


def test_slopes_get_the_units_of_the_textbook(call):
    units = {
        ("m", "s"): "m/s",
        ("m/s", "s"): "m/s²",
        ("°/s", "s"): "°/s²",
        ("kg·m/s", "s"): "N",
        ("J", "s"): "W",
        ("N", "m"): "N/m",
        ("N", "m/s²"): "kg",
        ("N", "m/s"): "N/(m/s)",
    }
    assert call("data/units", "slopeUnit", *map(list, units)) == list(units.values())


def test_the_time_window_waits_only_for_motion_that_is_on_record(open_modules):
    script = """async (first) => {
      const { TimeWindow } = await import("/modules/measure/chart/time-window.js");
      const time = new TimeWindow();
      time.watchForRest({ tick: 60, bodies: [0, 1, 2, 3], lab: { history: [0, 60] } }, false);
      time.watchForRest({ tick: 100, bodies: [], lab: { history: [0, 100] } }, false);
      time.advance(first, 3000, 3000);
      return [time.from, time.to];
    }"""
    page = open_modules()
    assert page.evaluate(script, 0) == [0, 120]
    assert page.evaluate(script, 2000) == [1800, 3000]
