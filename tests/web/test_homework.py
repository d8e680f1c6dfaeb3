"""An assignment from setting it to handing it back, and what goes on paper."""

import csv
import io
import math
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.desk import Desk
from tests.support.homework import SWING, Pupil, set_homework
from tests.web.classes import confirm, host_screen, press
from tests.web.test_accessibility import audit  # noqa: F401 - a fixture

REGISTER = "Class 9B\nSurname\tFirst name\tForm\nRuiz\tAna\t9B\nLi\t<b>Ben</b>\t9B\n"


def printed(page, paper="A4"):
    pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    text = " ".join(one.extract_text() for one in pages)
    return " ".join(text.replace("ﬄ", "ffl").split())


def saved(page):
    expect(page.locator(".saving")).to_have_text("Saved")


def test_an_assignment_is_done_on_two_devices_across_a_restart(start_server, devices, audit):  # noqa: F811
    server = start_server()
    lesson = SWING["lesson"] | {"experiment": {"vary": "L", "find": "T", "seconds": 3}}
    # So that two swings take a second or two, whatever is drawn.
    length, pull = SWING["parameters"]
    quick = [length | {"min": 0.25, "max": 1}, pull | {"value": 19, "min": 18}]
    room = server.create_room(scene=SWING | {"lesson": lesson, "parameters": quick})
    teacher = host_screen(devices, server, room, timezone_id="America/New_York")
    press(teacher, "Share")
    press(teacher, "Homework")
    press(teacher, "Set as homework")
    teacher.get_by_label("Closing date").fill("2090-07-01T18:00")
    teacher.get_by_label("Class list").fill(REGISTER)
    expect(teacher.locator(".name-list li")).to_have_text(["Ana Ruiz", "<b>Ben</b> Li"])
    audit(teacher, "setting homework", "dialog[open]:last-of-type")
    press(teacher, "Make the link")
    task = teacher.get_by_label("Link for pupils", exact=True).input_value().rpartition("/")[2]
    closes = server.http.get(f"/api/assignments/{task}").json()["closes"]
    assert closes == datetime(2090, 7, 1, 22, tzinfo=UTC).timestamp()
    teacher.goto(devices.insecure(f"{server.url}/a/{task}?view=desk"))

    phone = devices.phone(f"{server.url}/a/{task}.")
    phone.get_by_label("Your full name").fill("ruiz ana")
    press(phone, "Open my work")
    code = phone.locator(".own-code code").text_content()
    expect(phone.get_by_text("Time three lengths.")).to_be_hidden()
    phone.get_by_label("Slower").check()
    press(phone, "That is my prediction")
    press(phone, "Play")
    expect(phone.get_by_role("button", name="Run again")).to_be_visible()
    press(phone, "Take a row")
    first = [float(phone.get_by_label(f"{name}, row 1").input_value()) for name in "LT"]
    press(phone, "Take a row")
    expect(phone.get_by_text("These readings are in the table already")).to_be_visible()
    audit(phone, "an assignment")
    press(phone, "Type a row")
    phone.get_by_label("L, row 2").fill("200 cm")
    phone.get_by_label("What did you find?").fill("Longer is slower")
    saved(phone)

    server.kill()
    phone.get_by_label("T, row 2").fill(str(first[1] * math.sqrt(2 / first[0])))
    phone.get_by_label("What did you find?").fill("Longer is slower, typed offline")
    expect(phone.locator(".saving")).to_contain_text("kept on this device")
    phone.goto("about:blank")
    server.start()

    press(teacher, "Date and class list")
    teacher.get_by_label("Show the list").check()
    press(teacher, "Save")
    expect(teacher.get_by_role("dialog")).to_be_hidden()
    laptop = devices.desktop(f"{server.url}/a/{task}")
    laptop.get_by_label("Your name").select_option("Ana Ruiz")
    press(laptop, "Open my work")
    laptop.get_by_label("Your code").fill("BBB BBB")
    press(laptop, "Open my work")
    expect(laptop.get_by_text("That is not the code")).to_be_visible()
    audit(laptop, "signing in")
    laptop.get_by_label("Your code").fill(code.lower())
    press(laptop, "Open my work")
    expect(laptop.get_by_label("Slower")).to_be_checked()
    expect(laptop.get_by_label("What did you find?")).to_have_value("Longer is slower")
    laptop.get_by_label("What did you find?").fill("From the laptop")
    saved(laptop)
    phone.goto(devices.insecure(f"{server.url}/a/{task}"))
    expect(phone.locator(".displaced")).to_contain_text("From the laptop")
    expect(phone.get_by_label("What did you find?")).to_have_value(re.compile("typed offline"))
    saved(phone)
    phone.close()

    press(laptop, "Paste readings")
    laptop.get_by_label("paste them here").fill(
        f"L (cm)\tT\n300\t{first[1] * math.sqrt(3 / first[0])}"
    )
    laptop.get_by_label("They are from a real bench").uncheck()
    press(laptop, "Add 1 row")
    expect(laptop.locator(".fit")).to_contain_text("3 rows")
    found = re.search(r"g = ([\d.]+)", laptop.locator(".fit-result").text_content())[1]
    laptop.get_by_label("What is g").fill(f"{float(found) * 100:.1f} cm/s²".replace(".", ","))
    expect(laptop.get_by_text("Every step is done")).to_be_visible()
    expect(laptop.get_by_text("Right answer")).to_be_hidden()

    teacher.reload()
    expect(teacher.locator(".progress tbody tr")).to_contain_text(["1 / 1", "Not begun"])
    audit(teacher, "who has done what")
    with teacher.expect_download() as download:
        press(teacher, "Download CSV")
    line = next(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines(True)))
    assert float(found) == pytest.approx(float(line["Value of pull"]), rel=0.005)
    press(teacher, "Hand back")
    confirm(teacher, "Hand back")
    teacher.get_by_role("link", name="Ana Ruiz").click()
    teacher.get_by_label("Comment on step 5").fill("Say by how much.")
    expect(teacher.get_by_text("Saved. The pupil sees it.")).to_be_visible()
    audit(teacher, "a pupil's work")
    # Printing may begin before any further download has come.
    laptop.route("**/static/typesetter.js", lambda route: route.abort())
    laptop.reload()
    expect(laptop.locator(".comment")).to_contain_text("Say by how much.")
    report = printed(laptop)
    for part in ("Ana Ruiz", "typed offline", "Say by how much.", "1 of 1 right", "gradient"):
        assert part in report
    assert not re.search(r"Sign out|\\sqrt", report)
    assert code[:3] not in report
    audit.assert_clean()


def test_a_room_prints_as_a_worksheet_in_light_colours_without_answers(server, devices):
    lesson = SWING["lesson"] | {"formula": "T = {2*pi*sqrt(length/9.8):3} s for {length:2} m"}
    room = server.create_room(scene=SWING | {"lesson": lesson})
    page = host_screen(devices, server, room, color_scheme="dark")
    expect(page.get_by_text("How strong is gravity here?")).to_be_visible()
    page.evaluate("""() => addEventListener("beforeprint", () => {
      const canvas = document.querySelector(".paper canvas");
      globalThis.corner = [...canvas.getContext("2d").getImageData(2, 2, 1, 1).data];
    })""")
    text = printed(page, "Letter")
    for part in (
        "T = ? s for 1.0 m",
        "Time a few swings.",
        "Slower",
        "by the 1.00 m rod",
        "T2 (s²)",
        "m/s²",
    ):
        assert part in text
    for part in ("Share", "Play", "7.65", "no planet"):
        assert part not in text
    assert min(page.evaluate("corner")) > 200
    expect(page.locator(".paper")).to_have_count(0)
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def test_a_table_outlasts_the_room_that_it_was_taken_in(server, devices):
    lesson = SWING["lesson"] | {"formula": "L = {length:2} m"}
    task = set_homework(Desk(server), SWING | {"lesson": lesson})
    pupil = Pupil(server, task, "Ana")
    pupil.write(0, "Slower", value=1, fixed=True)
    pupil.edit_table("add_rows", rows=[{"values": {"L": 1.5}}])
    page = devices.phone(f"{server.url}/nowhere")
    shelf = f"gustlab:homework:{task}"
    stored = {
        shelf: {"pupil": pupil.id, "device": pupil.device},
        f"{shelf}:{pupil.id}:bench": {"code": "ZZZZZ", "host_key": "expired"},
    }
    page.evaluate(
        "all => all.forEach(([k, v]) => (localStorage[k] = JSON.stringify(v)))", [*stored.items()]
    )
    page.goto(devices.insecure(f"{server.url}/a/{task}"))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.get_by_label("L, row 1")).to_have_value("1.5")

    # The formula under the sliders follows them.
    page.get_by_label("value").fill("0.75")
    page.keyboard.press("Enter")
    expect(page.locator(".formula")).to_have_text("L = 0.75 m")
