"""A class finds a law from its pooled points."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.experiment import Experimenter
from tests.web.classes import host_screen, open_class_panel, press, pupil_phone, pupil_screen
from tests.web.test_accessibility import audit  # noqa: F401 - a fixture

SCRIPTED_PUPILS = 10


def hurry(server, page):
    """Makes the page's own bench run four times as fast."""
    stored = page.evaluate("JSON.parse(localStorage['gustlab:bench'])")
    bench = server.host({"code": stored["code"], "host_key": stored["key"]}, "phone")
    bench.do("speed", speed=4)
    bench.close()


def test_a_class_finds_g_from_its_scattered_points(server, devices, finger, audit):  # noqa: F811
    room = server.create_room(preset="pendulum")
    teacher = host_screen(devices, server, room)
    phone, chromebook = pupil_phone(devices, server, room), pupil_screen(devices, server, room)
    others = [Experimenter(server, room["code"]) for _ in range(SCRIPTED_PUPILS)]
    open_class_panel(teacher, "Experiment")
    teacher.get_by_label("Pupils first sketch the graph").check()
    audit(teacher, "start", ".host-panel")
    press(teacher, "Start: Period against Length")

    pad, touch = phone.locator(".sketch-pad").bounding_box(), finger(phone)
    touch.down(pad["x"] + 2, pad["y"] + pad["height"] - 2)
    touch.move(pad["x"] + pad["width"] - 2, pad["y"] + 2)
    touch.up()
    chromebook.get_by_label("Height of the line at 3.5 m").press("End")
    host = server.host(room)
    host.do("ask", text="Ready?")  # which takes the page, but not the unsent sketch
    for pupil in (phone, chromebook):
        expect(pupil.get_by_role("button", name="Send my sketch")).to_be_hidden()
    host.do("dismiss")
    for pupil in (phone, chromebook):
        press(pupil, "Send my sketch")
    press(teacher, "Results")
    expect(teacher.locator("#panel-results .experiment-bar")).to_contain_text(
        "2 of 12 have sketched"
    )
    audit(phone, "sketch")
    press(teacher, "Sketches")
    expect(teacher.locator(".sketch path")).to_have_count(2)
    for shape in ("1 × rising evenly", "1 × rising ever faster"):
        expect(teacher.get_by_role("img", name=shape)).to_be_visible()
    press(teacher, "Start measuring")

    for pupil in (phone, chromebook):
        expect(pupil.get_by_role("button", name="Send my point")).to_be_disabled()
        hurry(server, pupil)
        press(pupil, "Play")
    for other in others:
        other.run().send()
    for pupil in (phone, chromebook):
        press(pupil, "Send my point")
        expect(pupil.locator(".own-points li")).to_have_count(1)
    phone.reload()
    press(phone, "Another value")
    press(phone, "Play")
    press(phone, "Send my point")
    expect(phone.locator(".own-points li")).to_have_count(2)
    audit(phone, "own runs")
    phone.get_by_role("button", name="Withdraw").first.click()
    expect(teacher.locator("#panel-results .experiment-bar")).to_contain_text(
        "12 points, from 12 of 12"
    )

    press(teacher, "Fit Period² against Length")
    press(teacher, "Reveal the theory")
    expect(phone.locator(".plot-key")).to_contain_text("Theory")
    audit(teacher, "class's graph", "#panel-results")
    found = teacher.locator(".fit-result").text_content()
    g, uncertainty = map(float, re.findall(r"[\d.]+", found))
    assert g == pytest.approx(9.81, rel=0.01)
    assert 0.001 < uncertainty < 0.05  # the points do scatter
    teacher.get_by_label("Up (y)").select_option(label="Period² (s²)")
    teacher.get_by_label("Fit", exact=True).select_option(label="Power")
    exponent = teacher.locator(".fit-term", has_text="exponent").text_content()
    assert float(re.findall(r"[\d.]+", exponent)[0]) == pytest.approx(1, abs=0.03)

    open_class_panel(teacher, "Ask")
    teacher.get_by_label("Question", exact=True).fill("What did we find?")
    for name in ("In words", "Ask the class"):
        press(teacher, name)
    phone.get_by_label("Your answer").fill("T² <goes> with L")
    press(phone, "Send")
    teacher.get_by_label("Read the answers here").check()
    teacher.get_by_role("button", name="T² <goes> with L").click()
    expect(chromebook.locator("blockquote")).to_have_text("T² <goes> with L")
    audit(teacher, "answers in words", "#panel-question")
    press(teacher, "Take down")
    expect(phone.locator(".own-points li")).to_have_count(1)

    for name in ("Results", "Readings", "Open the run of row 1"):
        press(teacher, name)
    expect(teacher.get_by_role("button", name="Back to class")).to_be_visible()
    expect(teacher.locator(".bottom-bar")).to_contain_text("8.000")
    for name in ("Back to class", "End the experiment"):
        press(teacher, name)
    expect(phone.locator("#pad-caption")).to_be_visible()
    audit.assert_clean()


def test_an_embedded_lesson_starts_with_the_simple_view(server, devices):
    scene = server.http.get("/api/presets/pendulum").json()
    saved = server.http.post("/api/scenes", json={"scene": scene}).json()
    outer = devices.desktop()
    address = f"{server.url}/s/{saved['id']}?embed=1"
    html = f'<iframe src="{address}" width="960" height="600"></iframe>'
    outer.route("**/slides", lambda route: route.fulfill(body=html, content_type="text/html"))
    outer.goto(f"{server.url}/slides")
    page = outer.locator("iframe").content_frame
    page.locator(".workbench").get_by_role("textbox", name="Length value").fill("0.3")
    outer.keyboard.press("Enter")
    press(page, "Play")
    expect(page.locator(".run-clock")).to_contain_text(re.compile("^[3-8]"))
    press(page, "Take a row")
    expect(page.locator(".results-plot")).to_be_visible()
    press(page, "All tools")
    expect(page.get_by_role("button", name="World")).to_be_visible()


def test_a_pupil_is_offered_no_download_of_a_hidden_value(server, devices):
    room = server.create_room(preset="pendulum")
    pupil = pupil_screen(devices, server, room)
    press(pupil, "More")
    expect(pupil.get_by_role("button", name="Download scene")).to_be_visible()
    server.host(room).do("open_lesson", name="planet-x")
    expect(pupil.get_by_role("button", name="Download scene")).to_be_hidden()
