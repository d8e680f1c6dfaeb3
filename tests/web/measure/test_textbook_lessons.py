"""Three lessons done through the page alone, from the gallery to the textbook's number."""

import math
import re
import statistics

import pytest
from playwright.sync_api import expect

from tests.web.measure.bench import Bench

G = 9.81


@pytest.fixture
def start_lesson(server, devices):
    def start(title):
        page = devices.desktop(server.url)
        page.get_by_role("button", name=re.compile(f"^{title}")).click()
        expect(page.get_by_role("region", name="Lesson", exact=True)).to_be_visible()
        bench = Bench(page)
        bench.expect_time(0)
        return bench

    return start


def stated(bench, pattern):
    """A number that the lesson card gives the pupil."""
    card = bench.page.get_by_role("region", name="Lesson", exact=True)
    return float(re.search(pattern, card.inner_text())[1])


def test_g_from_a_pendulum(start_lesson):
    bench = start_lesson("Pendulum")
    length = stated(bench, r"([\d.]+)\sm long")
    graph = bench.chart("Angle")
    amplitude = math.radians(graph.value("Rod"))
    bench.run_to(10)

    def g_from(period):
        small_swing_period = period / (1 + amplitude**2 / 16)
        return 4 * math.pi**2 * length / small_swing_period**2

    graph.select(0, 2)
    expect(graph.entry("Rod")).to_contain_text("slope")
    for _ in range(8):
        graph.plot.press("Shift+PageUp")
    expect(graph.caption).to_contain_text("0.000 to 10.000 s")
    assert g_from(graph.fact("Rod", "period")) == pytest.approx(G, rel=1e-3)

    times, angles = graph.csv_columns().values()
    rises = [
        times[i] - angles[i] * (times[i] - times[i - 1]) / (angles[i] - angles[i - 1])
        for i in range(1, len(times))
        if angles[i - 1] < 0 <= angles[i]
    ]
    assert g_from((rises[-1] - rises[0]) / (len(rises) - 1)) == pytest.approx(G, rel=2e-4)


def test_velocities_after_a_collision(start_lesson):
    bench = start_lesson("Collisions and momentum")
    graph = bench.chart("Velocity")
    m1, m2, before = 1, 3, graph.value("1 kg")
    assert (before, graph.value("3 kg")) == (stated(bench, r"at ([\d.]+)\sm/s"), 0)
    after = [before * (m1 - m2) / (m1 + m2), before * 2 * m1 / (m1 + m2)]
    bench.run_to(2.5)

    graph.move_cursor(2.5)
    assert [graph.value("1 kg"), graph.value("3 kg")] == pytest.approx(after, abs=1e-3)
    assert bench.chart("Momentum").value("Whole system") == pytest.approx(m1 * before, abs=1e-3)

    times, light, heavy = graph.csv_columns().values()
    row = times.index(2.5)
    assert [light[row], heavy[row]] == pytest.approx(after, rel=1e-6)


def test_friction_from_a_ramp(start_lesson, server):
    bench = start_lesson("Ramp and friction")
    block = server.http.get("/api/presets/ramp").json()["bodies"][0]
    bench.show("Protractor")
    reading = bench.page.get_by_label("Reading of the protractor")
    expect(reading).to_have_text("30.0°")
    angle = math.radians(30)
    bench.run_to(2)

    def friction_from(acceleration):
        return (G * math.sin(angle) - acceleration) / (G * math.cos(angle))

    graph = bench.chart("Speed")
    graph.select(0.5, 2)
    expect(graph.entry("Block")).to_contain_text("m/s²")
    assert friction_from(graph.fact("Block", "slope")) == pytest.approx(block["friction"], rel=1e-3)

    times, speeds = graph.csv_columns().values()
    slope, _ = statistics.linear_regression(times[30:121], speeds[30:121])
    assert friction_from(slope) == pytest.approx(block["friction"], rel=1e-3)
