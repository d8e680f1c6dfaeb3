"""Machines from the book, built through the page alone."""

import math

import pytest
from playwright.sync_api import expect

from tests.web.measure.bench import Bench
from tests.web.screen.stage import box, disc, near

G = 9.81


def inspect(stage, name):
    stage.ask("app.panels.show('inspect')")
    stage.page.get_by_label("Selected body or joint").select_option(label=name)


def test_an_atwood_machine_is_built_and_gives_its_formulas_numbers(open_either):
    stage = open_either()
    stage.click("Build", "Pulley")
    stage.drag([8, 7], [9, 7])
    stage.click("Box")
    stage.tap([7, 4])
    stage.tap([9, 4])
    stage.expect_count(3)
    stage.click("Rope")
    for stop in ([7, 4], [8, 7], [9, 4], [9, 4]):
        stage.tap(stop)
    _, rope = stage.expect_count(2, "joints")
    assert rope["length"] == near(6 + math.pi)

    inspect(stage, "Pulley 1")
    stage.page.get_by_label("Fixed in place").uncheck()
    for name, key, mass in [
        ("Pulley 1", "pulley-1", 4),
        ("Box 2", "box-2", 3),
        ("Box 3", "box-3", 1),
    ]:
        inspect(stage, name)
        stage.type("Mass (kg)", str(mass))
        stage.expect(key, mass=mass)
    bench = Bench(stage.page)
    bench.add_graph("Box 3", "Acceleration y (m/s²)")
    bench.add_graph("Rope 2, every span", "Force (N)")
    for _ in range(3):
        stage.click("Step forward")
    rise = (3 - 1) * G / (3 + 1 + 4 / 2)
    assert bench.chart("Acceleration y").value("Box 3") == pytest.approx(rise, rel=1e-3)
    tensions = [bench.chart("Force").value(f"span {number}") for number in (1, 2)]
    assert tensions == pytest.approx([3 * (G - rise), G + rise], rel=1e-3)


def test_a_slider_a_weld_and_a_spool_are_placed_and_edited_and_a_rope_is_cut(open_stage):
    stage = open_stage(box("cart", [4, 6]), disc("lamp", [4, 7]), disc("reel", [12, 5]))
    stage.click("Build", "Slider")
    stage.drag([4, 6], [7, 6.1])
    stage.expect("slider-1", "joints", a="cart", axis=[1, 0])
    stage.type("Upper stop (m)", "2")
    stage.expect("slider-1", "joints", range=[-2, 2])
    stage.click("Select")
    stage.drag([2, 6], [3, 6])
    stage.expect("slider-1", "joints", range=[-1, 2])
    stage.click("Weld")
    stage.tap([4, 6.5])
    stage.expect("weld-2", "joints", a="lamp", b="cart")

    # By keyboard: the pointer starts on the selected body. A wrong stop is taken back.
    inspect(stage, "Reel")
    stage.click("Spool")
    press = "Enter", "Enter"
    stage.keys("Enter", *press, "Shift+ArrowDown", *press, "Backspace")
    stage.keys(*["Shift+ArrowUp"] * 3, *press, *press)
    stage.expect("rope-3", "joints", a="reel", spool_a=0.5, via=None)
    stage.click("Clockwise")
    stage.expect("rope-3", "joints", spool_a=-0.5)
    stage.type("Unwound length (m)", "-1")
    expect(stage.page.get_by_text("0.005")).to_be_visible()

    stage.keys("Escape")
    stage.type("Spool radius (m)", "")
    stage.page.get_by_label("Has this length").select_option(label="By a graph")
    stage.eventually(lambda: stage.parts("joints")["rope-3"]["schedule"])
    stage.type("Factor of point 2", "0.8")
    stage.eventually(lambda: stage.parts("joints")["rope-3"]["schedule"]["points"][1] == [2, 0.8])

    stage.click("Step forward", "Cut for this run")
    stage.expect_count(2, "joints")
    stage.click("Reset")
    stage.expect_count(3, "joints")
    stage.click("Spring")
    stage.drag([12, 5], [14, 5])
    expect(stage.page.get_by_label("It can")).to_have_value('"both"')
