import pytest
from playwright.sync_api import expect

from tests.web.measure.bench import Bench, disc, graph_of, scene

GLIDER = scene(
    disc("puck", [1, 4], velocity=[0.6, 0]),
    walls=False,
    gravity=[0, 0],
    lesson={"graphs": [{"title": "Place"} | graph_of("puck", "x")]},
)


def test_stepping_and_resetting_by_button_and_key(open_bench):
    bench = open_bench(GLIDER)
    place = bench.chart("Place").entry("Puck")
    for _ in range(3):
        bench.button("Step forward").click()
    expect(place).to_contain_text("1.030 m")
    bench.expect_time(3 / 60)

    bench.button("Step back").click()
    expect(place).to_contain_text("1.020 m")
    scene_canvas = bench.page.get_by_label("The scene", exact=True)
    scene_canvas.press(",")
    expect(place).to_contain_text("1.010 m")
    scene_canvas.press(".")
    expect(place).to_contain_text("1.020 m")
    scene_canvas.press(" ")
    expect(bench.button("Pause")).to_be_visible()
    scene_canvas.press("r")
    expect(bench.button("Play")).to_be_visible()
    expect(place).to_contain_text("1.000 m")
    bench.expect_time(0)


def test_the_run_goes_on_from_where_it_was_scrubbed_to(open_bench):
    bench = open_bench(GLIDER)
    graph = bench.chart("Place")
    scrubber = bench.page.get_by_role("slider", name="Time", exact=True)
    bench.run_to(3)
    scrubber.press("PageDown")
    scrubber.press("PageDown")
    bench.expect_time(1)
    expect(graph.entry("Puck")).to_contain_text("1.600 m")
    graph.move_cursor(3)
    assert graph.value("Puck") == pytest.approx(2.8), "the later run can still be read"

    bench.button("Step forward").click()
    expect(scrubber).to_have_attribute("max", "61")
    expect(graph.caption).to_have_text("t = 1.017 s")
    times, _ = graph.csv_columns().values()
    assert times == pytest.approx([tick / 60 for tick in range(62)])


def test_dragging_the_scrubber_pauses_and_follows_the_pointer(open_bench):
    bench = open_bench(GLIDER)
    bench.run_past(1)
    bench.button("Play").click()
    box = bench.page.get_by_role("slider", name="Time", exact=True).bounding_box()
    y = box["y"] + box["height"] / 2
    bench.page.mouse.move(box["x"] + box["width"] * 0.6, y)
    bench.page.mouse.down()
    bench.page.mouse.move(box["x"], y, steps=12)
    bench.page.mouse.up()
    bench.expect_time(0)
    expect(bench.button("Play")).to_be_visible()


def test_a_pupil_sees_the_clock_and_measures_but_cannot_touch_time(open_bench, devices):
    teacher = open_bench(GLIDER)
    pupil = Bench(devices.desktop(teacher.page.url))
    expect(pupil.page.get_by_text("Paused", exact=True)).to_be_visible()
    expect(pupil.button("Play")).to_be_hidden()
    expect(pupil.page.get_by_role("slider", name="Time", exact=True)).to_be_hidden()

    teacher.run_to(1)
    pupil.expect_time(1)
    expect(pupil.chart("Place").entry("Puck")).to_contain_text("1.600 m")
    teacher.page.get_by_label("Playback speed").select_option(label="0.1×")
    teacher.button("Play").click()
    expect(pupil.page.get_by_text("0.1× speed")).to_be_visible()


def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(open_bench):
    bench = open_bench(GLIDER)
    scrubber = bench.page.get_by_role("slider", name="Time", exact=True)
    for control in (bench.button("Reset"), scrubber):
        control.click()
        expect(bench.button("Play")).to_be_visible()
        bench.page.keyboard.press(" ")
        expect(bench.button("Pause")).to_be_visible()
        expect(scrubber).to_be_enabled()

    bench.button("Step back").press("Shift+Tab")
    bench.page.keyboard.press(" ")
    bench.expect_time(0)
    expect(bench.button("Play")).to_be_visible()
