"""Scenes of other sizes than a classroom's."""

import math
import re

from playwright.sync_api import expect

from tests.web.measure.bench import Bench
from tests.web.screen.stage import disc, near

G, EARTH, DISTANCE = 6.6743e-11, 5.97e24, 3.84e8
SPEED = math.sqrt(G * EARTH / DISTANCE)
CENTRE = [8e8, 4.5e8]


def test_the_moons_orbit_is_read_in_days_and_kilometres(open_stage):
    earth = disc("earth", CENTRE, radius=6.37e6, mass=EARTH, fixed=True, label="Earth")
    start = [CENTRE[0] + DISTANCE, CENTRE[1]]
    moon = disc("moon", start, radius=1.74e6, mass=7.35e22, velocity=[0, SPEED], label="Moon")
    graph = {"title": "Height", "channels": [{"body": "moon", "quantity": "y"}]}
    stage = open_stage(
        earth, moon, scale={"length": 1e8, "time": 86400}, gravity=[0, 0], walls=False,
        forces=[{"type": "gravitation"}],
        lesson={"graphs": [graph], "overlays": ["forces", "trails", "labels"]},
    )  # fmt: skip
    page, bench = stage.page, Bench(stage.page)
    pull = f"Gravitation {G * EARTH * 7.35e22 / DISTANCE**2 / 1e20:.2f} × 10²⁰ N"
    stage.eventually(lambda: {pull, "100000 km"} <= set(stage.texts()), "the arrow and the bar")

    bench.run_past(7)
    page.get_by_role("slider", name="Time", exact=True).fill("360")
    expect(bench.clock).to_have_text("6.000 days")
    turn = 6 * 86400 * SPEED / DISTANCE
    stage.drawn("moon", f"Math.abs(y - {CENTRE[1] + DISTANCE * math.sin(turn)}) < 1e6")
    height = bench.chart("Height")
    expect(height.caption).to_have_text("t = 6.000 days")
    expect(height.entry("Moon")).to_contain_text(re.compile(r"\d{6}\skm"))
    assert height.value("Moon") == near((CENTRE[1] + DISTANCE * math.sin(turn)) / 1000, 50)

    stage.click("Reset", "Inspect")
    page.get_by_label("Selected body or joint").select_option(label="Moon")
    expect(page.get_by_label("Mass (kg)")).to_have_value("7.35\xa0×\xa010²²")
    stage.type("Radius (km)", "2000")
    stage.type("Velocity y (km/s)", "900 m/s")
    stage.expect("moon", radius=2e6, velocity=[0, 900])
    stage.type("Radius (km)", "1")
    expect(page.locator(".field-error")).to_contain_text("Radius must be from 500 km")

    stage.click("World")
    constant = page.get_by_label("Constant G")
    expect(constant).to_have_value("6.6743\xa0×\xa010⁻¹¹")
    constant.fill("1.3e-10")
    constant.press("Enter")
    stage.eventually(lambda: stage.scene()["forces"][0]["constant"] == 1.3e-10)
    stage.keys("Control+z")
    expect(constant).to_have_value("6.6743\xa0×\xa010⁻¹¹")
    page.get_by_role("switch", name="Bodies attract").click()
    stage.expect_world(forces=[])

    stage.click("Disc")
    stage.tap([2e8, 2e8])
    assert stage.expect_count(3)[-1]["radius"] == near(2.5e7)


def test_a_fast_event_is_timed_in_milliseconds(open_stage):
    stage = open_stage(disc("ball", [4, 4], velocity=[50, 0]), scale={"time": 0.001})
    stage.keys(*"......")
    expect(Bench(stage.page).clock).to_have_text("0.100 ms")
    stage.expect("ball", position=near([4.005, 4]))


def test_new_bodies_fit_a_bench_and_its_scale_bar_is_in_centimetres(open_stage):
    stage = open_stage(size=[1.6, 0.9])
    assert "10 cm" in stage.texts()
    stage.click("Box")
    stage.tap([0.4, 0.4])
    pupil = stage.server.join(stage.room["code"], "phone")
    pupil.do("spawn", shape="disc")
    box, disc = sorted(stage.expect_count(2), key=lambda body: body["shape"])
    assert (box["size"], disc["radius"]) == (near([0.045, 0.045]), near(0.025))
