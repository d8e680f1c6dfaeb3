"""Instruments used out of order, by mouse on a projector and by touch on a 1024 x 768 tablet."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.server.lab.bench import scene_named
from tests.web.classes import on_screen
from tests.web.measure.bench import Bench, disc, graph_of, number, scene

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}


class Hand:
    """A host's bench, with its pointer and a socket that stands for edits made elsewhere."""

    def __init__(self, bench, host, finger):
        self.bench, self.host, self._finger = bench, host, finger

    def press(self, target):
        locator = self.bench.button(target) if isinstance(target, str) else target
        locator.tap() if self._finger else locator.click()

    def drag(self, start, end):
        mouse, finger = self.bench.page.mouse, self._finger
        finger.down(*start) if finger else (mouse.move(*start), mouse.down())
        for share in (0.3, 0.6, 1):
            (finger or mouse).move(*(a + share * (b - a) for a, b in zip(start, end, strict=True)))
        (finger or mouse).up()

    def drag_across(self, chart, start, end):
        box = chart.plot.bounding_box()
        self.drag(*((box["x"] + share * box["width"], box["y"] + 30) for share in (start, end)))

    def run(self, seconds):
        for _ in range(seconds):
            self.host.do("step", steps=60)

    def edit(self, body, **fields):
        self.host.do("edit", edits=[{"op": "update_body", "id": body, "fields": fields}])


@pytest.fixture(params=["mouse", "touch"])
def open_hand(request, open_bench, server, finger):
    def open_room(source):
        by_touch = request.param == "touch"
        bench = open_bench(source, **TABLET if by_touch else {})
        return Hand(bench, server.host(bench.room), finger(bench.page) if by_touch else None)

    return open_room


def test_a_range_is_read_by_the_server_and_kept_with_the_view(open_hand, server, devices):
    spring = {"id": "coil", "type": "spring", "a": "bob", "anchor_b": [4, 4], "length": 3}
    lesson = {
        "graphs": [{"title": "Place"} | graph_of("bob", "x")],
        "overlays": ["ruler", "forces"],
    }
    joints = [spring | {"stiffness": 20, "damping": 1}]
    hand = open_hand(
        scene(disc("bob", [8, 4], mass=2), joints=joints, gravity=[0, 0], lesson=lesson)
    )
    bench, page = hand.bench, hand.bench.page
    graph = bench.chart("Place")
    hand.run(10)
    expect(graph.caption).to_have_text("t = 10.000 s")
    hand.drag_across(graph, 0.2, 0.99)
    expect(graph.caption).to_contain_text("to 10.000 s")
    assert graph.fact("Bob", "period") == pytest.approx(math.tau / math.sqrt(10 - 1 / 16), abs=1e-3)
    caption = graph.caption.inner_text()

    box = bench.button("Far end of the ruler").bounding_box()
    hand.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), bench.point(12, 7))
    ruler = page.get_by_label("Reading of the ruler")
    expect(ruler).to_have_text(re.compile(r"^(?!\d\.00)\d+\.\d+"))
    bench.measure_panel().get_by_role("slider", name="Arrow length").fill("1")
    hand.press("Zoom in")
    hand.press("Zoom out on time")
    zoom, length = on_screen(page, "camera.scale"), number(ruler.text_content())
    hand.press("Keep this view with the scene")
    expect(page.get_by_text("The scene now opens with")).to_be_visible()

    kept = server.http.get(f"/api/rooms/{bench.room['code']}/scene").json()
    assert kept["lesson"]["arrow_length"] == 2
    for name in ("Share", "Permanent link", "Save the set-up"):
        hand.press(name)
    link = page.get_by_role("textbox", name="Permanent link", exact=True).input_value()
    hand.press("Close")
    visitor = Bench(devices.desktop(f"{server.url}/s/{link.rpartition('/')[2]}"))
    expect(visitor.chart("Place").figure).to_contain_text("The range is read at 10.000 s")
    shown = visitor.page.get_by_label("Reading of the ruler")
    expect(shown).to_have_text(re.compile(rf"^{length:.2f}"[:-1]))
    visitor.page.close()
    pupil = Bench(devices.desktop(page.url))
    for screen in (bench, pupil):
        expect(screen.chart("Place").caption).to_have_text(caption)
        shown = screen.page.get_by_label("Reading of the ruler").text_content()
        assert number(shown) == pytest.approx(length, abs=0.01)
        expect(screen.measure_panel().get_by_role("slider", name="Arrow length")).to_have_value("1")
    assert on_screen(page, "camera.scale") == zoom
    expect(graph.plot).to_have_attribute("aria-valuemax", "20")

    hand.press("Reset")
    expect(graph.figure).to_contain_text("The range is read at 10.000 s")
    hand.run(3)
    hand.edit("bob", mass=0.5)
    hand.run(7)
    expect(graph.figure).to_contain_text("Disturbed by wind, a hand or an edit")
    assert graph.fact("Bob", "period") == pytest.approx(math.tau / math.sqrt(40 - 1), abs=2e-3)


def test_forces_values_and_the_zero_follow_what_is_typed(open_hand, eventually):
    # A disc in a corner, which gravity presses against both the floor and the wall.
    lesson = {
        "graphs": [
            {"title": "Weight"} | graph_of("ball", "weight"),
            {"title": "Height"} | graph_of("ball", "potential_energy"),
        ],
        "overlays": ["forces"],
        "panels": ["energy"],
        "focus": ["ball"],
    }
    ball = disc("ball", [1, 1], radius=1, mass=12.5, friction=0)
    hand = open_hand(scene(ball, gravity=[-9.8, -9.81], lesson=lesson))
    bench, page = hand.bench, hand.bench.page
    apart = {"Normal (the left wall) 122.5 N", "Normal (the floor) 122.6 N"}
    eventually(lambda: apart <= bench.labels(), "a force for each contact")
    tails = [circle["at"] for circle in bench.picture()["circles"]]
    assert pytest.approx([0, 1], abs=0.01) in tails
    assert pytest.approx([1, 0], abs=0.01) in tails

    def label_place():
        texts = bench.picture()["texts"]
        return next(((t["x"], t["y"]) for t in texts if "left wall) 122" in t["text"]), None)

    hand.press("Zero here")
    bars = bench.chart("Energy")
    hand.press("Measure")
    row = page.get_by_role("row", name="Weight")
    expect(row).to_be_attached()
    usual = label_place()
    hand.run(1)
    hand.edit("ball", mass=2000)
    weight = 2000 * math.hypot(9.8, 9.81)
    graph = bench.chart("Weight")
    for reading in (row, graph.entry("Ball")):
        expect(reading).to_contain_text(f"{weight:.0f} N")
    eventually(lambda: any(f"Weight {weight:.0f}" in text for text in bench.labels()), "the arrow")
    assert list(graph.csv_columns().values())[1][-1] == pytest.approx(weight)
    assert bars.value("Potential") == 0
    hand.host.do("edit", edits=[{"op": "update_world", "fields": {"gravity": [0, -1.62]}}])
    expect(row).to_contain_text("3240 N")
    assert bars.value("Potential") == bars.value("At start") == 0
    height = bench.chart("Height")
    assert (
        height.value("Ball") == number(page.get_by_role("row", name="Potential").inner_text()) == 0
    )
    potentials = height.csv_columns()["ball: Potential energy from x = 1 m and y = 1 m (J)"]
    assert potentials == pytest.approx([0] * 61, abs=1e-6)

    hand.host.do("undo")
    hand.press("Play")
    eventually(lambda: bench.time() > 1.4, "some heavy readouts")
    hand.press("Reset")
    hand.edit("ball", mass=12.5)
    eventually(lambda: label_place() == pytest.approx(usual, abs=2), "arrows of the usual length")


def test_the_log_the_clock_and_fit_find_what_happened(open_hand, eventually):
    box = {"shape": "box", "size": [1, 1], "position": [4, 4], "bounciness": 1, "friction": 0}
    puck = {"shape": "disc", "radius": 0.5, "position": [2, 4], "velocity": [7, 0], "bounciness": 1}
    hand = open_hand(scene(box | {"mass": 1}, puck | {"mass": 1}, gravity=[0, 0], walls=False))
    bench, page = hand.bench, hand.bench.page
    bench.stop_at(0.37)
    hand.press("Play")
    bench.expect_time(22 / 60)
    expect(bench.button("Play")).to_be_visible()
    hand.run(4)

    def box_is_in_view():
        return on_screen(page, "camera.x([...room.bodies.values()][0].x) < camera.width")

    eventually(lambda: not box_is_in_view(), "the box to leave")
    hand.press("Fit the scene")
    eventually(box_is_in_view, "the box")

    hand.press("More")
    hand.press(page.get_by_role("switch", name="Collision log"))
    page.keyboard.press("Escape")
    line = page.get_by_role("region", name="Collision log").get_by_role("listitem")
    expect(line).to_have_text(re.compile(r"0\.143\ss Box \d and Disc \d 7\.00\sN·s"))
    hand.press(line.get_by_role("button"))
    bench.expect_time(9 / 60)
    names = set(re.findall(r"(?:Box|Disc) \d", line.inner_text()))
    eventually(lambda: names <= bench.labels(), "the names on the bodies")
    assert pytest.approx([3.5, 4], abs=0.01) in [c["at"] for c in bench.picture()["circles"]]
    hand.press("Step back")
    bench.expect_time(8 / 60)
    expect(line).to_have_count(1)
    hand.press("Reset")
    expect(page.get_by_text("Nothing has collided yet")).to_be_visible()


def test_a_long_run_keeps_its_start_in_the_graph_the_file_and_the_time_bar(open_hand):
    lesson = {"graphs": [{"title": "Fall"} | graph_of("ball", "speed")]}
    hand = open_hand(scene(disc("ball", [4, 8], bounciness=0), lesson=lesson))
    bench = hand.bench
    hand.run(135)
    bench.page.reload()
    graph = bench.chart("Fall")
    expect(graph.caption).to_have_text("t = 135.000 s")
    for _ in range(3):
        hand.press("Zoom out on time")
    expect(graph.plot).to_have_attribute("aria-valuemin", "0")
    graph.move_cursor(1)
    expect(graph.entry("Ball")).to_contain_text("9.810 m/s")
    times, speeds = graph.csv_columns().values()
    assert (times[60], speeds[60], times[-1]) == pytest.approx((1, 9.81, 135))
    bench.stop_at("500 ms")
    bench.expect_time(0.5)
    expect(bench.page.locator(".run-length")).to_have_text("135.000 s")


def test_readings_say_why_they_have_no_value_or_a_doubtful_one(open_hand, server):
    measure = {"body": "ball", "quantity": "speed", "take": "max"}
    lesson = {
        "graphs": [{"title": "Fall"} | graph_of("ball", "speed")],
        "class_questions": [{"text": "How fast?", "unit": "m/s", "measure": measure}],
    }
    hand = open_hand(scene(disc("ball", [4, 8], bounciness=0), lesson=lesson))
    page = hand.bench.page
    for name in ("Class", "Ask", page.get_by_role("button", name="How fast?"), "Reveal"):
        hand.press(name)
    card = page.locator(".question")
    expect(card).to_contain_text("the run has not shown it")
    hand.run(2)
    hand.press(card.get_by_role("heading"))  # or the next press would pass for a double one
    hand.press("Measure again")
    expect(card.locator(".measured dd")).to_have_text("12.3 m/s")
    hand.edit("ball", mass=2)
    hand.run(1)
    hand.press("Measure again")
    expect(card).to_contain_text("The run was disturbed")

    # A copy begins where the class is.
    copy = server.join(hand.bench.room["code"]).do("copy")
    page.evaluate(f"localStorage.setItem('gustlab:host:{copy['code']}', '{copy['host_key']}')")
    page.goto(page.url.replace(hand.bench.room["code"], copy["code"]))
    graph = hand.bench.chart("Fall")
    hand.press("Step forward")
    expect(graph.figure).to_contain_text("Not on record: 0.000 to 3.000 s")
    hand.drag_across(graph, 0.3, 0.99)
    expect(graph.figure).to_contain_text("Part of this range is not on record")


def test_every_reading_is_in_sight_on_small_screens(open_hand):
    hand = open_hand("tug-of-war")
    bench, host = hand.bench, hand.host
    bench.page.set_viewport_size(TABLET["viewport"])
    hand.edit("sledge", velocity=[1, 0], friction=0.02)
    hand.run(1)
    board = bench.page.get_by_role("region", name="Teams")
    expect(board).to_contain_text(re.compile(r"Net pull\s*0\sN.*Net force ←\s19\.6\sN"))

    for lesson, count in [("plain-spring", 3), ("plain-pucks", 2)]:
        host.do("open_scene", scene=scene_named(lesson))
        expect(bench.page.get_by_role("figure")).to_have_count(count)
        expect(bench.page.get_by_role("region", name="Lesson", exact=True)).to_be_visible()
        # A third is scrolled to, as the scene stays large.
        parts = ".chart:nth-child(-n + 2) :is(canvas, .chart-entries > li)"
        for part in bench.page.locator(parts).all():
            expect(part).to_be_in_viewport(ratio=0.99)

    bench.page.set_viewport_size({"width": 360, "height": 640})
    hand.press("Charts")
    hand.run(2)
    graph = bench.chart("Velocity")
    expect(graph.caption).to_have_text("t = 2.000 s")
    hand.drag_across(graph, 0.2, 0.6)
    assert graph.fact("1 kg", "mean") == 2
    assert graph.plot.bounding_box()["height"] >= 120
    for part in (
        graph.plot,
        graph.entry("3 kg"),
        bench.page.get_by_role("textbox", name="Stop at"),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
