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


def test_g_from_a_pendulum(start_lesson, server):
    bench = start_lesson("Pendulum")
    code = bench.page.url.partition("/r/")[2].partition("?")[0]
    length = server.scene(code)["joints"][0]["length"]  # as it has scattered
    assert length == pytest.approx(stated(bench, r"([\d.]+)\sm long"), abs=0.025)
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


def test_momentum_after_a_collision(start_lesson):
    bench = start_lesson("Collisions and momentum")
    both = 1 + stated(bench, r"hits a ([\d.]+)\skg")
    bench.run_to(3)

    def speed_at(gate):
        cell = (
            bench.page.get_by_role("row", name=re.compile(f"^{gate} ")).get_by_role("cell").nth(1)
        )
        expect(cell).to_have_text(re.compile(r"\d"))
        return float(cell.inner_text().split()[0])

    # The second mass scatters by 20 g, of which this is five times.
    assert speed_at("A") / speed_at("B") == pytest.approx(both, abs=0.1)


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
