"""axe-core on every page and every open panel, in light and in dark."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.server.lab.bench import scene_named
from tests.support.desk import Desk
from tests.web.classes import (
    YARD,
    at_desk,
    host_screen,
    link,
    open_class_panel,
    press,
    pupil_phone,
    pupil_screen,
    wait_until_live,
)
from tests.web.conftest import PHONE

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
COURSE = Path(__file__).parents[1] / "physics" / "fixtures" / "version-1-course.json"
NO_AXE = "THE ACCESSIBILITY TESTS DID NOT RUN: axe-core is missing. Run `npm install`."

# The themes differ in colour alone, so the dark one needs only the rules about colour.
RUN_AXE = """async ([within, dark]) => {
  const scheme = () => getComputedStyle(document.documentElement).colorScheme;
  while (scheme() !== (dark ? "dark" : "light")) await new Promise(requestAnimationFrame);
  const { violations, passes } = await axe.run(within ?? document, {
    preload: false,
    resultTypes: ["violations"],
    rules: { "target-size": { enabled: !dark } },
    ...(dark && { runOnly: ["color-contrast", "link-in-text-block"] }),
  });
  if (passes.length === 0) return ["axe-core found nothing to check"];
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)}\\n${failureSummary}`));
}"""


class Audit:
    def __init__(self):
        self.findings = []

    def __call__(self, page, what, within=None):
        if within is not None:
            expect(page.locator(within).last).to_be_visible()
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            found = page.evaluate(RUN_AXE, [within, theme == "dark"])
            self.findings += [f"[{what}, {theme}] {finding}" for finding in found]

    def assert_clean(self):
        assert not self.findings, "\n\n".join(self.findings)


@pytest.fixture
def audit():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_AXE)
    return Audit()


def test_the_audit_finds_a_planted_fault(server, devices, audit):
    page = devices.desktop(f"{server.url}/nowhere")
    page.evaluate("document.querySelector('h1').style.color = '#17233b'")
    audit(page, "planted")
    assert [finding.split(":")[0] for finding in audit.findings] == [
        "[planted, dark] color-contrast"
    ]


def test_the_small_pages(server, devices, audit):
    page = devices.desktop(f"{server.url}/nowhere")
    press(page, "Join")
    audit(page, "unknown address")

    desk = Desk(server)
    desk.start_room()
    desk.save(YARD)
    page = at_desk(devices, desk)
    press(page, "More for Yard")
    audit(page, "home")
    press(page, "Desk")
    press(page, "Show the link")
    audit(page, "desk", "dialog[open]")
    press(page, "Close")

    refusal = {"code": "passphrase", "message": "That is not the passphrase."}
    page.route("**/api/rooms", lambda route: route.fulfill(status=403, json=refusal))
    press(page, "Start a room")
    audit(page, "passphrase", "dialog[open]")

    saved = server.http.post("/api/scenes", json={"scene": YARD}).json()
    page.goto(devices.insecure(f"{server.url}/s/{saved['id']}"))
    expect(page.get_by_role("button", name="Open it just for me")).to_be_visible()
    audit(page, "saved scene")
    audit.assert_clean()


def test_a_pupils_pages(server, devices, audit):
    room = server.create_room(scene=YARD | {"paused": True})
    host = server.host(room)
    host.do("rules", teams=True)
    phone = pupil_phone(devices, server, room)
    chromebook = pupil_screen(devices, server, room)
    audit(phone, "phone")
    press(phone, "Options")
    audit(phone, "options", "dialog[open]")
    press(phone, "Close")

    host.do("rules", frozen=True)
    expect(phone.locator("#pad-caption")).to_contain_text("Frozen")
    host.do("ask", text="How far?", unit="m")
    phone.get_by_label("Your answer").fill("3")
    press(phone, "Send")
    expect(phone.locator(".question")).to_contain_text("Sent")
    audit(chromebook, "pupil's screen")
    audit(wait_until_live(devices.desktop(link(server, room, "?embed=1"))), "embedded")
    host.do("reveal", measured=4)
    audit(phone, "revealed number", ".number-results")
    host.do("ask", text="Which?", choices=["This", "That"])
    press(phone, "A This")
    expect(phone.locator(".question")).to_contain_text("Sent")
    audit(phone, "choice question")
    host.do("reveal", measured=0)
    audit(phone, "revealed choice", ".choice-result")

    host.do("rules", locked=True, frozen=False)
    press(phone, "Options")
    press(phone, "Try it yourself")
    expect(phone.get_by_role("button", name="Back to class")).to_be_visible()
    expect(phone.locator("#panel-question")).to_be_visible()
    audit(phone, "private copy")
    audit(devices.phone(link(server, room)), "locked", "dialog[open]")
    audit.assert_clean()


def test_the_hosts_phone(server, devices, audit):
    room = server.create_room(preset="pendulum")
    server.join(room["code"], view="phone")
    phone = host_screen(devices, server, room, **PHONE)
    expect(phone.locator(".host-bar")).to_be_visible()
    audit(phone, "host's phone")
    for name in ("People", "Rules", "Ask"):
        open_class_panel(phone, name)
        audit(phone, name, "dialog[open]")
    press(phone, "Close")
    press(phone, "Share")
    audit(phone, "share", "dialog[open]")
    audit.assert_clean()


def test_the_hosts_screen_with_each_panel_open(server, devices, audit):
    room = server.create_room(preset="pendulum")
    host = host_screen(devices, server, room, reduced_motion="reduce")
    pupil = server.join(room["code"], view="phone")
    pupil.do("spawn", shape="disc")
    expect(host.locator("#panel-lesson")).to_be_visible()
    audit(host, "screen")

    host.evaluate("async () => (await import('/static/screen.js')).app.selection.set(['bob'])")
    tabs = host.get_by_role("navigation", name="Panels").get_by_role("button")
    for tab in tabs.all():
        if tab.get_attribute("aria-expanded") == "false":
            tab.click()
        audit(host, tab.text_content(), f"#{tab.get_attribute('aria-controls')}")
    for name in ("Rules", "Ask"):
        open_class_panel(host, name)
        audit(host, name, ".host-panel")
    host.locator(".host-panel .choice").first.click()
    audit(host, "host's question", "#panel-question")

    press(host, "Lesson")
    for name in ("Change lesson", "Edit lesson"):
        press(host, name)
        expect(host.locator("dialog[open] :is(canvas, textarea)").first).to_be_visible()
        audit(host, name, "dialog[open]")
        host.keyboard.press("Escape")

    press(host, "Share")
    host.get_by_text("No phone gets through?").click()
    for name in ("Join now", "Permanent link", "Embed"):
        press(host, name)
        if name == "Permanent link":
            press(host, "Save the set-up")
            expect(host.locator(".lasting").get_by_role("img")).to_be_visible()
        audit(host, name, "dialog[open]")
    host.keyboard.press("Escape")
    open_class_panel(host, "Rules")
    press(host, "Move control to another device")
    audit(host, "move control", "dialog[open]")
    host.keyboard.press("Escape")

    press(host, "More")
    audit(host, "menu", "#menu")
    press(host, "Keyboard")
    audit(host, "keyboard", "dialog[open]")
    audit.assert_clean()


def test_the_building_tools_instruments_and_charts(server, devices, audit):
    scene = scene_named("plain-spring")
    scene["lesson"] |= {
        "overlays": ["ruler", "protractor"],
        "panels": ["energy", "histogram", "collisions"],
    }
    room = server.create_room(scene=scene)
    host = host_screen(devices, server, room, reduced_motion="reduce")
    expect(host.get_by_role("figure")).to_have_count(4)
    for name in ("Describe the scene", "Energy as a table"):
        host.get_by_role("button", name=name).press("Enter")
        audit(host, name, "dialog[open]")
        host.keyboard.press("Escape")
    press(host, "Build")
    host.get_by_label("Selected body or joint").select_option(label="Spring")
    host.get_by_label("Stiffness (N/m)").fill("soft")
    host.keyboard.press("Enter")
    audit(host, "building")

    broken = {"name": "broken.json", "mimeType": "application/json", "buffer": b"{"}
    host.locator("input[type=file]").set_input_files(broken)
    audit(host, "refused file", "dialog[open]")
    audit.assert_clean()


def test_the_lesson_editor(server, devices, audit):
    scene = json.loads(COURSE.read_text())
    scene["lesson"]["focus"] = ["stones"]
    page = host_screen(devices, server, server.create_room(scene=scene | {"paused": True}))
    press(page, "Lesson")
    press(page, "Edit lesson")
    editor = page.get_by_role("dialog")
    cards = {"Questions": 0, "Sliders": 0, "Experiment": 1, "Homework": 0}
    for name, card in cards.items():
        editor.get_by_role("button", name=name, exact=True).click()
        editor.locator(".author-gist").nth(card).click()
        audit(page, name, "dialog[open]")
    press(page, "Teams and view")
    editor.get_by_label("two teams").check()
    audit(page, "teams", "dialog[open]")
    audit.assert_clean()


def test_the_simple_views_that_no_other_story_passes(server, devices, audit):
    scene = json.loads(COURSE.read_text()) | {"paused": True}
    room = server.create_room(scene=scene)
    teacher, phone = host_screen(devices, server, room), pupil_phone(devices, server, room)
    open_class_panel(teacher, "Experiment")
    press(teacher, "Choose what to measure…")
    audit(teacher, "own experiment", "dialog[open]")
    press(teacher, "Close")
    teacher.get_by_role("switch", name="themselves").check()
    teacher.get_by_role("button", name="Start: ").click()
    press(phone, "Play")
    expect(phone.get_by_role("button", name="Run again")).to_be_visible()
    audit(phone, "reading from a graph")
    phone.locator(".trace").get_by_role("button", name="as a table").press("Enter")
    expect(phone.get_by_role("dialog").get_by_role("row").nth(2)).to_contain_text("1.962")

    # As a frame remembers its copy of a saved scene. axe-core needs a page of its own.
    copy = server.create_room(scene=scene)
    visitor = host_screen(devices, server, copy)
    visitor.evaluate(
        """(code) => localStorage.setItem(`gustlab:source-of:${code}`, '"/s/x"')""", copy["code"]
    )
    visitor.goto(devices.insecure(link(server, copy, "?embed=1")))
    expect(visitor.locator(".workbench")).to_be_visible()
    audit(visitor, "embedded experiment")
    audit.assert_clean()


def test_the_instruments(server, devices, audit):
    masses = {"body": "ball", "hanger": 1}
    rule = {"ends": [[1, 0], [1, 4]], "body": "ball"}
    held = {name: {"body": "ball"} for name in ("tape", "meter")}
    lesson = {"instruments": held | {"stopwatch": {}, "masses": masses, "rule": rule}}
    scene = YARD | {"paused": True, "gates": [{"ends": [[1, 1], [9, 1]]}], "lesson": lesson}
    page = host_screen(devices, server, server.create_room(scene=scene))
    expect(page.get_by_role("img", name="The pointer is between")).to_be_attached()
    audit(page, "instruments", ".rack")
    press(page, "Settings of Light gates")
    audit(page, "gates' settings", "dialog[open]")
    audit.assert_clean()
