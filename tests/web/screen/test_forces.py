"""Forces, built and measured through the page alone."""

import math
import re

from playwright.sync_api import expect

from tests.web.measure.bench import Bench, number
from tests.web.screen.stage import box, disc, near

G, EARTH, MOON, DISTANCE = 6.6743e-11, 5.972e24, 7.342e22, 3.844e8


def choose(stage, label, option):
    stage.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)


def inspect(stage):
    if stage.ask("app.panels.open") != "inspect":
        stage.button("Inspect").first.click()


def shows(stage, *texts):
    stage.eventually(lambda: set(texts) <= set(stage.texts()), f"the labels {texts}")


def test_the_moon_goes_round_in_its_month(open_stage):
    stage = open_stage(disc("left over", [3, 3]))
    page, bench = stage.page, Bench(stage.page)
    stage.click("Build", "World")
    choose(stage, "Scale", "Planet")
    stage.click("Remove them and go on")
    stage.expect_world(size=[1.6e9, 9e8], walls=False, gravity=[0, 0], bodies=[])

    inspect(stage)
    for name, x, mass, radius in (
        ("Earth", 8e8, EARTH, 6371),
        ("Moon", 8e8 + DISTANCE, MOON, 1737),
    ):
        stage.click("Disc")
        stage.tap([x, 4.5e8])
        expect(page.get_by_role("textbox", name="Label", exact=True)).to_have_value("")
        stage.type("Position x (km)", f"{x / 1000:.0f}")
        for label, text in {"Radius (km)": radius, "Mass (kg)": mass, "Label": name}.items():
            stage.type(label, str(text))
        shows(stage, name)
    stage.click("Orbit")
    stage.tap([8e8 + DISTANCE, 4.5e8])
    expect(page.locator(".toasts")).to_contain_text(
        re.compile(r"Moon now goes round Earth in 27\.3")
    )

    bench.show("Trails", "Velocity")
    choose(stage, "Seen from", "Earth")
    speed = math.sqrt(G * (EARTH + MOON) / DISTANCE)
    shows(stage, f"v = {speed / 1000:.2f} km/s")
    bench.add_graph("Moon", "Distance (km)")
    bench.add_graph("Moon", "Position y (km)")
    bench.run_past(5)
    page.get_by_role("slider", name="Time", exact=True).fill("300")
    height = bench.chart("Position y")
    expect(height.caption).to_have_text("t = 5.000 days")
    assert bench.chart("Distance").value("Moon from Earth") == near(DISTANCE / 1000, 100)
    turn = 5 * 86400 * speed / DISTANCE
    assert height.value("Moon from Earth") == near(DISTANCE * math.sin(turn) / 1000, 100)
    middle = "camera.toWorld(camera.width / 2, camera.height / 2)"
    [earth] = (key for key, body in stage.parts().items() if body["label"] == "Earth")
    stage.drawn(earth, f"Math.hypot(x - {middle}[0], y - {middle}[1]) < 1")
    choose(stage, "Seen from", "Moon")
    shows(stage, "Moon")
    stage.click("Delete")
    expect(page.get_by_role("combobox", name="Seen from")).to_have_value("null")


def test_a_block_floats_as_deep_as_its_density_says(open_either):
    stage = open_either()
    bench = Bench(stage.page)
    stage.click("Build", "Water level")
    stage.tap([3, 2])
    stage.expect("liquid-1", "forces", level=2)
    stage.click("Select")
    stage.drag([3, 2], [3, 4])
    stage.expect("liquid-1", "forces", level=4)
    assert stage.color_at([3.1, 3.1]) != stage.color_at([3.1, 5.1])

    stage.click("Box")
    stage.drag([7, 4], [9, 5])
    [block] = stage.expect_count(1)
    inspect(stage)
    stage.type("Volume (m³)", "10 L")
    stage.type("Mass (kg)", "6")
    stage.expect(block["id"], mass=6, volume=0.01)

    stage.click("World")
    stage.type("Damping (1/s)", "8")
    bench.show("Forces", "Energy bars")
    bench.run_past(7)
    stage.expect(block["id"], position=near([8, 4.5 - 0.6], 1e-3))
    shows(stage, "Buoyancy 58.9 N", "Weight 58.9 N")
    energy = bench.chart("Energy")
    assert energy.value("Heat") == near(0.5 * 6 * 9.81 * 0.6, 0.01)
    assert energy.value("Total") == near(energy.value("At start"), 0.1)


def test_a_push_is_drawn_timed_and_felt(open_stage):
    stage = open_stage(box("cart", [4, 0.5], mass=2, friction=0))
    page, bench = stage.page, Bench(stage.page)
    stage.click("Build")
    stage.keys("n")
    stage.click("Push")
    stage.keys("Enter", "Enter", *["Shift+ArrowRight"] * 2, "Enter")
    stage.expect("push-1", "forces", force=[12, 0], point=None)
    stage.click("Select")
    stage.drag([6, 0.5], [5.5, 0.5])
    stage.expect("push-1", "forces", force=[6, 0])

    choose(stage, "When it acts", "For a time")
    stage.type("Until (s)", "870 ms")
    stage.type("From (s)", "0,5")
    shows(stage, "6 N, 0.5 s to 0.87 s")
    stage.type("Until (s)", "0.2")
    expect(page.locator(".field-error").filter(has_text="in order")).to_be_visible()
    stage.type("Until (s)", "0.87")

    choose(stage, "When it acts", "By a graph")
    stage.type("Factor of point 3", "0")
    stage.click("Remove point 4")
    triangle = {"points": [[0.5, 0], [0.5, 1], [0.87, 0]], "frequency": None, "phase": None}
    stage.expect("push-1", "forces", schedule=triangle)
    bench.add_graph("Cart", "Momentum x (kg·m/s)")
    bench.add_graph("The floor", "Load (N)")
    bench.run_to(1)
    assert bench.chart("Momentum x").value("Cart") == near(6 * 0.37 / 2, 1e-3)
    assert bench.chart("Load").value("The floor") == near(2 * 9.81, 0.01)

    stage.click("Reset")
    inspect(stage)
    choose(stage, "When it acts", "As a sine wave")
    assert number(stage.type("Frequency (Hz)", "2").input_value()) == 2
    shows(stage, "6 N, 2 Hz")
    stage.click("Remove Push")
    stage.expect_world(forces=[])
