import math

import pytest
from playwright.sync_api import expect

from tests.web.classes import on_screen
from tests.web.measure.bench import disc, number, scene


def test_the_free_body_diagram_shows_the_forces_on_a_sliding_block(open_bench, eventually):
    bench = open_bench("ramp")
    bench.run_to(1)
    weight = 2 * 9.81
    normal = weight * math.cos(math.radians(30))
    forces = {f"Weight {weight:.1f} N", f"Normal {normal:.1f} N", f"Friction {0.3 * normal:.2f} N"}
    eventually(lambda: forces <= bench.labels(), f"the labels {forces}")


def test_arrows_point_along_their_vectors_and_follow_the_selection(open_bench, eventually):
    bodies = disc("east", [4, 5], velocity=[3, 0], mass=2), disc("west", [12, 5], velocity=[-4, 0])
    bench = open_bench(scene(*bodies))
    bench.show("Velocity", "Momentum")
    both = {"v = 3.00 m/s", "p = 6.00 kg·m/s", "v = 4.00 m/s", "p = 4.00 kg·m/s"}
    eventually(lambda: both <= bench.labels(), "arrows on both bodies")
    left = bench.page.get_by_label("The scene", exact=True).bounding_box()["x"]
    places = {item["text"][:8]: left + item["x"] for item in bench.picture()["texts"]}
    assert bench.point(4, 5)[0] < places["v = 3.00"] < bench.point(8, 5)[0]
    assert bench.point(8, 5)[0] < places["v = 4.00"] < bench.point(12, 5)[0]

    bench.button("Grab").click()
    bench.page.mouse.click(*bench.point(4, 5))
    eventually(lambda: both & bench.labels() == {"v = 3.00 m/s", "p = 6.00 kg·m/s"}, "one body's")
    table = bench.page.get_by_role("table", name="Present values")
    expect(table.get_by_role("columnheader")).to_have_text(["Quantity", "East"])
    expect(table.get_by_role("row", name="Kinetic energy")).to_contain_text("9.000 J")

    bench.show("Acceleration")
    bench.button("Step forward").click()
    eventually(lambda: "a = 9.81 m/s²" in bench.labels(), "the acceleration")


def test_an_arrows_label_keeps_clear_of_another_bodys_name(open_bench, eventually):
    mover = disc("mover", [4, 5], velocity=[3, 0])
    row = [disc(f"d{x}", [x, 5], radius=0.7, label="3 kg") for x in (6, 7.5, 9)]
    bench = open_bench(scene(mover, *row, lesson={"overlays": ["velocity", "labels"]}))
    eventually(lambda: "v = 3.00 m/s" in bench.labels(), "the arrow")
    heights = {item["text"][0]: item["y"] for item in bench.picture()["texts"]}
    assert abs(heights["v"] - heights["3"]) > 14


def test_an_arrows_label_keeps_clear_of_the_winds_reading(open_bench, eventually):
    lesson = {"overlays": ["velocity"], "focus": ["ball"]}
    bench = open_bench(scene(disc("ball", [12, 6.5], velocity=[1, 0]), lesson=lesson))
    bench.page.get_by_label("The scene", exact=True).focus()
    bench.page.keyboard.down("ArrowRight")
    eventually(lambda: {"v = 1.00 m/s", "Wind 40 N"} <= bench.labels(), "both labels")
    places = {item["text"][0]: item for item in bench.picture()["texts"]}
    across, up = (abs(places["v"][axis] - places["W"][axis]) for axis in "xy")
    assert across > 95 or up > 21


def test_strobe_marks_stand_where_the_body_was_at_each_flash(open_bench, eventually):
    bench = open_bench(scene(disc("ball", [2, 8], velocity=[3, 0], radius=0.31)))
    bench.run_to(1.1)
    bench.show("Strobe marks", "Trails")
    interval = bench.page.get_by_label("Strobe every (s)")
    interval.fill("0,25")
    interval.press("Enter")

    def marks():
        circles = bench.picture()["circles"]
        return [c["at"] for c in circles if c["radius"] == pytest.approx(0.31, abs=1e-9)][:5]

    flashes = [0, 0.25, 0.5, 0.75, 1]
    parabola = [pytest.approx([2 + 3 * t, 8 - 9.81 * t**2 / 2], abs=1e-4) for t in flashes]
    eventually(lambda: marks() == parabola, "five marks on the parabola")


def test_the_centre_of_mass_lies_nearer_the_heavier_body(open_bench, eventually):
    bodies = disc("light", [2, 3]), disc("heavy", [10, 7], mass=3)
    bench = open_bench(scene(*bodies, lesson={"overlays": ["center_of_mass"]}))
    eventually(lambda: "Centre of mass" in bench.labels(), "the mark")
    assert pytest.approx([8, 6]) in [circle["at"] for circle in bench.picture()["circles"]]


def test_the_view_from_a_body_waits_while_that_body_is_dragged(open_bench, eventually):
    bench = open_bench(scene(disc("ball", [4, 4], radius=1), lesson={"seen_from": "ball"}))
    bench.button("Select").click()
    box = bench.page.locator(".stage > canvas").bounding_box()
    middle = pytest.approx(box["x"] + box["width"] / 2, abs=1)
    eventually(lambda: bench.point(4, 4)[0] == middle, "the view on the ball")
    bench.page.mouse.move(*bench.point(4, 4))
    bench.page.mouse.down()
    bench.page.mouse.move(*bench.point(7, 4), steps=3)
    eventually(lambda: on_screen(bench.page, "room.bodies.get('ball').x > 6.9"), "the drag")
    assert bench.point(4, 4)[0] == middle


def drag(bench, handle, x, y):
    bench.button(handle).hover()
    bench.page.mouse.down()
    target_x, target_y = bench.point(x, y)
    bench.page.mouse.move(target_x + 3, target_y - 3, steps=3)
    bench.page.mouse.up()


def test_the_ruler_snaps_to_bodies_follows_them_and_moves_by_key(open_bench):
    bodies = disc("still", [3, 2]), disc("mover", [6, 6], velocity=[3, 4])
    bench = open_bench(scene(*bodies, gravity=[0, 0], walls=False, lesson={"overlays": ["ruler"]}))
    reading = bench.page.get_by_label("Reading of the ruler")
    expect(reading).to_contain_text("m")
    drag(bench, "Zero end of the ruler", 3, 2)
    drag(bench, "Far end of the ruler", 6, 6)
    expect(reading).to_have_text("5.00 m")
    bench.run_to(0.2)
    expect(reading).to_have_text("6.00 m")

    bench.button("Zero end of the ruler").press("ArrowDown")
    expect(reading).not_to_have_text("6.00 m")
    assert number(reading.text_content()) > 6
    bench.button("Zero end of the ruler").press("Enter")
    expect(reading).to_have_text("6.00 m")


def test_the_protractor_lays_itself_on_a_pendulum(open_bench):
    rod = {"type": "rod", "a": "bob", "anchor_b": [8, 8]}
    bodies = disc("bob", [11, 4]), disc("peg", [4, 8], fixed=True)
    bench = open_bench(scene(*bodies, joints=[rod], lesson={"overlays": ["protractor"]}))
    reading = bench.page.get_by_label("Reading of the protractor")
    expect(reading).to_have_text(f"{math.degrees(math.atan2(3, 4)):.1f}°")
    drag(bench, "Measuring arm of the protractor", 4, 8)
    expect(reading).to_have_text("90.0°")


def test_scenery_follows_the_sliders_and_joins_the_forces_that_it_hides(open_bench, eventually):
    bench = open_bench("ladder")
    eventually(lambda: "Painter 687 N" in bench.labels(), "her weight, as one force on the ladder")
    bench.button("World").click()
    bench.button("Remove the scenery").click()
    eventually(
        lambda: {"Slider 343 N", "Compression 595 N"} <= bench.labels(), "each joint's force"
    )

    bench = open_bench("skate-bowl")
    eventually(lambda: "h = 2.5 m" in bench.labels(), "the height's label")
    field = bench.page.get_by_role("textbox", name="Height value", exact=True)
    field.fill("1")
    field.press("Enter")
    eventually(lambda: "h = 1.0 m" in bench.labels(), "the new height")
