"""A teacher puts instruments on the bench, and works them."""

import re

from playwright.sync_api import expect

from tests.web.measure.bench import number
from tests.web.screen.stage import box, disc, near


def test_instruments_are_placed_set_and_read(open_either):
    stage = open_either(
        box("block", [3, 0.5], mass=2, friction=0.25, static_friction=0.4),
        disc("ball", [12, 8], bounciness=0),
        box("beam", [6, 6], size=[6, 0.25]),
        joints=[{"type": "hinge", "a": "beam"}],
    )
    page = stage.page

    def card(name):
        return page.get_by_role("region", name=name, exact=True)

    stage.click("Build", "Light gate")
    stage.drag([11, 6], [13, 6])
    stage.until("room.settings.gates.length === 1")
    stage.drag([11, 4], [13, 4])
    stage.until("room.settings.gates.length === 2")
    stage.click("Select")
    stage.drag([12, 4], [12, 3])
    stage.until("room.settings.gates[1].ends[0][1] === 3")
    stage.click("Settings of Light gates")
    stage.type("Resolution (s)", "1 ms")
    stage.click("Close")
    for tool, place in [("Ticker tape", [12, 8]), ("Stopwatch", [8, 3])]:
        stage.click(tool)
        stage.tap(place)
        expect(card(tool)).to_be_visible()

    stage.click("Start")
    stage.type("Stop at (s)", "1.2")
    stage.click("Play")
    expect(page.get_by_role("timer", name="Time on the stopwatch")).to_have_text("1.20 s")
    stage.click("Stop")
    # Falls of 1.5 to 2.5 m, and of 4.5 to 5.5 m.
    times = [re.compile(text) for text in (r"Gate 1\s*0.161\ss\s*6.211", "Gate 2", r"0.405\ss")]
    expect(card("Light gates").locator("tbody tr")).to_have_text(times)
    for _ in range(2):
        stage.click("Later strip")
    expect(page.get_by_label("Length of the strip")).to_have_text("24.5 cm")

    stage.type("Stop at (s)", "")
    stage.click("Reset")
    expect(page.get_by_role("timer", name="Time on the stopwatch")).to_have_text("0.00 s")
    for name in ("Ticker tape", "Stopwatch"):
        stage.click(f"Settings of {name}", "Take it away")
        expect(card(name)).to_be_hidden()
    stage.click("Metre rule")
    stage.drag([3, 6], [9, 6])
    stage.until("room.lesson.instruments.rule?.on === 'beam'")
    page.get_by_label("Read the rule at").select_option(label="Block")
    stage.click("Newton meter")
    stage.tap([3, 0.5])
    page.get_by_label("Playback speed").select_option(label="4×")
    stage.click("Pull right")
    stage.until("room.time > 3")
    force = page.get_by_role("timer", name="Force on the meter")
    expect(force).to_have_text("5.0 N")
    stage.click("Let go")
    assert number(card("Newton meter").locator(".meter-peak").inner_text()) == near(7.85, 0.4)
    stage.until("room.joints.size === 1")
    stage.click("Step forward")
    stage.until("room.paused")

    def pointer_is_at_the_block():
        label = card("Metre rule").get_by_role("img").get_attribute("aria-label")
        return number(label) / 100 == near(stage.parts()["block"]["position"][0] - 3, 0.006)

    stage.eventually(pointer_is_at_the_block, "the rule")
    page.reload()
    expect(force).to_have_text("5.0 N")
