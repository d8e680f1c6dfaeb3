"""A teacher's desk in real browsers: finding, changing and moving a year's work."""

import json
import re
import shutil
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.server.store.test_version_1 import FIXTURES
from tests.support.desk import Desk
from tests.support.server import noting_its_link
from tests.web.classes import YARD, at_desk, confirm, link, press, pupil_phone, wait_until_live

# Types each name into the open Share dialog and saves, without a round trip to the test for each.
SAVE_AS = """async (names) => {
  const form = document.querySelector(".lasting");
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  for (const name of names) {
    Object.assign(form.querySelector("input"), { value: name }).dispatchEvent(new Event("input"));
    await pause();
    form.querySelector(".button.primary").click();
    while (!form.textContent.includes(`“${name}” is on your desk`)) await pause();
  }
}"""


def names_on(page):
    return page.locator("#desk h3")


def choose(page, name, action, clicks=1):
    press(page, f"More for {name}")
    page.locator(".thing-menu").get_by_role("button", name=action).click(click_count=clicks)


def private_link(page):
    press(page, "Desk")
    press(page, "Show the link")
    return page.get_by_label("Private link", exact=True).input_value()


def expect_host(page):
    expect(page.get_by_role("button", name="Class", exact=True)).to_be_visible()


def test_a_year_of_work_opens_on_another_port_in_a_new_browser(start_server, devices, tmp_path):
    server = start_server(data=tmp_path)
    page = devices.desktop(server.url)
    press(page, "Pendulum")
    press(wait_until_live(page), "Class")
    press(page, "Lock room")
    code = page.url[-5:]
    press(page, "Share")
    press(page, "Permanent link")
    names = [f"Week {number // 5 + 1}, class {'ABCDE'[number % 5]}" for number in range(150)]
    names[11] = "Pendule à l’école"
    page.evaluate(SAVE_AS, names)
    page.goto(devices.insecure(server.url))
    expect(page.locator(".desk-foot")).to_contain_text("8 of 151")
    fragment = private_link(page).partition("#")[2]
    page.context.close()

    server.kill()
    # By now, any room that can expire has done so.
    later = start_server("--room-days", 1e-7, data=tmp_path)
    assert later.port != server.port
    page = devices.desktop()
    page.clock.set_system_time(datetime.now(UTC) + timedelta(days=35))
    page.goto(devices.insecure(f"{later.url}/#{fragment}."))
    confirm(page, "Open this desk")
    assert "#" not in page.url
    page.get_by_label("Search your desk").fill("ECOLE pendule")
    expect(names_on(page)).to_have_text([names[11]])
    press(page, names[11])
    expect(page.get_by_role("heading", level=1)).to_have_text(names[11])
    expect_host(page)

    page.goto(devices.insecure(later.url))
    page.get_by_label("Search your desk").fill(code)
    assert later.connect(code).hello().closed() == 4005
    page.get_by_role("link", name="Pendulum").click()
    press(wait_until_live(page), "Class")
    press(page, "Lock room")
    pupil_phone(devices, later, {"code": code})
    press(page, "Play")
    later.join(code).frame(lambda frame: frame["tick"] > 0)


def test_things_are_changed_with_undo_and_move_in_a_file(server, devices):
    desk = Desk(server)
    room, saved = desk.start_room(scene=YARD), desk.save(YARD, "<b>Homework")
    page = at_desk(devices, desk)
    choose(page, "Yard", "Rename")
    page.keyboard.type("9B\n")
    expect(names_on(page)).to_have_text(["<b>Homework", "9B"])
    choose(page, "9B", "Duplicate", clicks=2)
    expect(names_on(page)).to_have_text(["Copy of 9B", "<b>Homework", "9B"])
    choose(page, "<b>Homework", "Delete")
    expect(names_on(page)).to_have_text(["Copy of 9B", "9B"])
    press(page.locator(".toast", has_text="Deleted"), "Undo")
    press(page, "Hand out <b>Homework")
    expect(page.get_by_label("Permanent link", exact=True)).to_have_value(re.compile(f"{saved}$"))
    expect(page.get_by_role("dialog")).to_contain_text("will not work from home")
    press(page, "Close")
    choose(page, "Copy of 9B", "Delete")
    press(page, "Deleted")
    choose(page, "Copy of 9B", "Delete for good")
    confirm(page, "Delete for good")
    expect(names_on(page)).to_have_text(["<b>Homework", "9B"])

    press(page, "Desk")
    with page.expect_download() as download:
        press(page, "Export")
    text = download.value.path().read_text("utf-8")
    other = devices.phone(server.url)
    press(other, "Desk")
    for content, outcome in [
        (text[:-9].encode(), "cut short"),
        (text.replace('"radius":1', '"radius":0', 1).encode(), "<b>Homework: scene"),
        (text.encode("utf-16"), "Imported 1 thing. 1 was here already."),
    ]:
        file = {"name": "desk.json", "mimeType": "text/plain", "buffer": content}
        other.locator(".desk-dialog input[type=file]").set_input_files(file)
        expect(other.locator("body")).to_contain_text(outcome)
    expect(names_on(other)).to_have_text(["<b>Homework", "9B"])

    left_behind = at_desk(devices, desk)
    left_behind.get_by_role("link", name="9B").click()
    expect_host(left_behind)
    press(page, "Replace the link")
    confirm(page, "Replace the link")
    expect(left_behind.get_by_role("button", name="Class", exact=True)).to_be_hidden()
    left_behind.goto(devices.insecure(server.url))
    expect(left_behind.get_by_role("alert").last).to_contain_text("no longer works")
    new_link = page.get_by_label("Private link", exact=True).input_value()
    left_behind.get_by_label("Join with a room code").fill(f"My desk: {new_link}. Keep it!")
    press(left_behind, "Join")
    left_behind.get_by_role("link", name="9B").click()
    expect_host(left_behind)

    left_behind.goto(devices.insecure(server.url))
    expect(names_on(left_behind)).to_have_count(2)
    for button in ("Desk", "Forget on this computer"):
        press(left_behind, button)
    confirm(left_behind, "Forget on this computer")
    expect(names_on(left_behind)).to_have_count(0)
    left_behind.goto(devices.insecure(link(server, room)))
    expect(left_behind.get_by_role("region", name="You")).to_be_visible()


def test_the_command_moves_what_a_browser_remembered_under_1_0_onto_its_desk(
    start_server, devices, tmp_path, eventually
):
    shutil.copy(FIXTURES / "version-1.db", tmp_path / "gustlab.db")
    keys = json.loads((FIXTURES / "version-1.json").read_text("utf-8"))["keys"]
    opened = tmp_path / "opened"
    server = start_server(data=tmp_path, command=noting_its_link(opened), browser=True)
    # The class, which is locked, has dropped off the list, and only its key is left.
    entries = [
        {"path": f"/s/{keys['saved'][1]}", "title": "Pendulum at 2 s", "time": 1.7e12},
        {"path": "/r/BBBBB", "title": "Expired", "time": 1.6e12},
    ]
    stored = {
        f"gustlab:host:{keys['room']['code']}": keys["room"]["host_key"],
        "gustlab:host:BBBBB": "old",
        "gustlab:made-here": json.dumps(entries),
    }
    page = devices.desktop(f"{server.url}/nowhere")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.goto(devices.insecure(eventually(lambda: opened.exists() and opened.read_text())))
    expect_host(page)
    for _ in range(2):
        page.goto(devices.insecure(server.url))
        expect(names_on(page)).to_have_text(["Playground", "Pendulum at 2 s", "Année 9 – forces"])
    elsewhere = at_desk(devices, Desk(server, private_link(page).partition("=")[2]))
    elsewhere.get_by_role("link", name="Année 9").click()
    expect_host(elsewhere)
