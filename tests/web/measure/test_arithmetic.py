"""The charts' arithmetic, run in the browser against independent answers."""

import random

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


def test_a_column_holds_what_was_written_and_not_erased(open_modules):
    script = """async () => {
      const { Column } = await import("/modules/measure/data/column.js");
      const column = new Column();
      column.write(1000, Array.from({ length: 4000 }, (_, i) => (i === 5 ? null : 1000 + i)));
      column.erase(1500, 4100);
      return [...column.read(-2000, 6000)].map((value) => (Number.isNaN(value) ? null : value));
    }"""
    kept = {*range(1000, 1500), *range(4100, 5000)} - {1005}
    expected = [tick if tick in kept else None for tick in range(-2000, 6001)]
    assert open_modules().evaluate(script) == expected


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
