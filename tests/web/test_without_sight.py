"""By keyboard alone, and through roles and names, as with a screen reader."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.classes import host_screen, pupil_phone
from tests.web.measure.bench import disc, graph_of, number, scene

MOST_TAB_STOPS = 80


class Listener:
    def __init__(self, page):
        self.page = page
        self.keyboard = page.keyboard
        self.voice = page.get_by_role("status", name="What happens").first
        self.dialog = page.get_by_role("dialog")

    def go(self, role, name, *, back=False):
        """Tab to it."""
        target = self.page.get_by_role(role, name=name).first
        handle = target.element_handle()
        for _ in range(MOST_TAB_STOPS):
            if handle.evaluate("one => one === document.activeElement"):
                return target
            self.keyboard.press("Shift+Tab" if back else "Tab")
        return pytest.fail(f"Tab never reaches {name}")

    def press(self, name, **how):
        self.go("button", re.compile(f"^{name}$"), **how)
        self.keyboard.press("Enter")

    def rows(self):
        table = self.dialog.get_by_role("table")
        expect(table).to_be_visible()
        return [row.split("\t") for row in table.get_by_role("row").all_inner_texts()]


def test_a_practical_from_its_set_up_to_its_result(server, devices):
    room = server.create_room(scene=server.http.get("/api/presets/hooke").json())
    user = Listener(host_screen(devices, server, room))
    expect(user.page.get_by_role("region", name="Lesson", exact=True)).to_be_visible()
    user.press("Describe the scene")
    hanger = user.dialog.get_by_role("listitem").first
    expect(hanger).to_contain_text(re.compile("Hanger: .*Spring holds it to a fixed point"))
    expect(user.dialog).not_to_contain_text("At x")  # which the rule is there to tell
    user.keyboard.press("Escape")

    heard = ""
    user.press("Play")
    for count in range(1, 4):
        if count > 1:
            user.go("slider", "Load m slider", back=True)
            user.keyboard.press("ArrowRight")
        expect(user.voice).to_have_text(re.compile(rf"^(?!{re.escape(heard)}$).*Hanger stops\.$"))
        heard = user.voice.text_content()
        pointer = user.go("img", "The pointer is between", back=count == 1)
        user.go("textbox", "Your reading")
        user.keyboard.type(pointer.get_attribute("aria-label").partition("nearer to ")[2])
        user.press("Take a row")
        expect(user.page.get_by_role("status").filter(has_text=f"{count} row")).to_be_attached()

    user.press("Results", back=True)
    user.press("Graph")
    user.press(".* as a table")
    _, *points = user.rows()
    assert [number(x) for x, _ in points] == [0.981, 1.962, 2.943]
    found = re.search(r"k \(?([\d.]+)", user.dialog.inner_text())
    assert float(found[1]) == pytest.approx(40, rel=0.03)


def test_a_run_is_told_calmly_on_a_phone_and_its_charts_are_tables(server, devices):
    ball = disc("ball", [4, 1.25], velocity=[0, 4.905], bounciness=0.5)
    lesson = {"graphs": [graph_of("ball", "y")], "panels": ["energy", "histogram"]}
    room = server.create_room(scene=scene(ball, lesson=lesson | {"overlays": ["ruler"]}))
    host = server.host(room)
    pupil = Listener(pupil_phone(devices, server, room))
    pupil.press("Describe the scene")
    expect(pupil.dialog.get_by_role("listitem")).to_have_text(
        "Ball: Disc, 0.5 m across. It is low down on the left. At x = 4 m, y = 1.25 m."
    )
    pupil.keyboard.press("Escape")
    pupil.voice.evaluate(
        """voice => new MutationObserver(() => (window.heard ??= []).push(voice.textContent))
             .observe(voice, { subtree: true, childList: true, characterData: true })"""
    )
    host.do("pause", paused=False)
    expect(pupil.voice).to_contain_text("Ball stops.")
    host.do("pause", paused=True)
    assert len(pupil.page.evaluate("heard.filter(Boolean)")) <= 3
    pupil.keyboard.press("Enter")
    told = pupil.dialog.get_by_role("list", name="What has happened").get_by_role("listitem")
    expect(pupil.dialog).to_contain_text("It touches the floor.")
    start, top, hit, *_, stop = reversed(told.all_inner_texts())
    assert "starts to move up" in start
    assert ("at its highest" in top, number(top)) == (True, pytest.approx(2.476, abs=0.1))
    assert hit.replace("\xa0", " ") == "1.17 s: Ball hits the floor."
    assert ("stops" in stop, number(stop)) == (True, 0.25)
    host.do("edit", edits=[{"op": "update_world", "fields": {"lesson": {"readouts": []}}}])
    expect(pupil.dialog).not_to_contain_text("At x")
    host.do("undo")

    user = Listener(host_screen(devices, server, room))
    expect(user.page.get_by_role("figure", name="Position y")).to_contain_text("0.2500")
    for handle, steps in (
        ("Zero end of the ruler", ["PageDown"]),
        ("Far end", ["PageDown", "ArrowUp"]),
    ):
        user.go("button", handle)
        for key in steps:
            user.keyboard.press(key)
    expect(user.page.get_by_text("Centre of Ball")).to_have_count(1)
    expect(user.page.get_by_role("status", name="Reading of the ruler")).to_contain_text("0.2")
    user.press("Position y as a table")
    _, *rows = user.rows()
    assert 3 < len(rows) <= 20
    time, height = map(number, rows[1])
    assert height == pytest.approx(1.25 + 4.905 * time * (1 - time), abs=0.001)
    user.keyboard.press("Escape")
    user.press("Energy as a table")
    total = {name: number(value) for name, value in user.rows()}["Total"]
    assert total == pytest.approx(9.81 * 1.25 + 4.905**2 / 2, abs=0.01)
    user.keyboard.press("Escape")
    user.press("Speeds as a table")
    assert [count for _, count in user.rows()[1:3]] == ["1", "0"]
