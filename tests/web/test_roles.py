"""A lesson with a host, a display and pupils, in which things go wrong and are put right."""

import openpyxl
from playwright.sync_api import expect

from tests.web.classes import (
    YARD,
    host_screen,
    name_of,
    on_screen,
    open_class_panel,
    press,
    pupil_phone,
)

HOST_KEY = "(code) => localStorage.getItem('gustlab:host:' + code)"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def give_control(host, name, *, keep):
    open_class_panel(host, "Rules")
    press(host, "Move control to another device")
    host.get_by_label("The name on that device").select_option(label=name)
    host.get_by_role("switch", name="Keep control here too").set_checked(keep)
    press(host, "Give it control")


def test_a_phone_runs_a_question_while_the_projector_only_shows_it(server, devices):
    room = server.create_room(scene=YARD)
    projector, phone = host_screen(devices, server, room), pupil_phone(devices, server, room)
    pupil = server.join(room["code"], "phone")
    give_control(projector, name_of(phone), keep=False)
    open_class_panel(phone, "Ask")
    phone.get_by_role("textbox", name="Question").fill("-9.8 m/s²?")
    press(phone, "Ask the class")
    expect(projector.locator(".question")).to_contain_text("0 of 1 answered")
    pupil.do("answer", question=1, value=3)
    projector.reload()
    expect(projector.locator(".question")).to_contain_text("1 of 1 answered")
    expect(projector.locator(".question :is(button, input)")).to_have_count(0)

    measured = phone.get_by_label("Measured")
    measured.fill("4.25")
    expect(measured).to_have_css("-webkit-text-security", "disc")
    measured.press("Enter")
    press(projector, "Take control back")
    expect(projector.get_by_placeholder("Set, hidden")).to_have_value("")
    projector.get_by_label("Show the value here").check()
    expect(projector.get_by_label("Measured")).to_have_value("4.25")
    button(projector, "Reveal").dblclick(delay=120)
    expect(phone.locator(".measured dd")).to_have_text("4.25")
    button(projector, "Take down").dblclick(delay=120)
    expect(button(projector, "Lock room")).to_have_attribute("aria-pressed", "false")

    open_class_panel(projector, "Ask")
    with projector.expect_download() as download:
        press(projector, "Download .xlsx")
    with download.value.path().open("rb") as file:
        assert openpyxl.load_workbook(file).active["B2"].value == "-9.8 m/s²?"
    press(projector, "Past questions")
    projector.get_by_role("button", name="-9.8 m/s²?").click()
    expect(projector.locator(".measured dd")).to_have_text("4.25")

    pupil.close()
    six = server.join(room["code"], host_key=projector.evaluate(HOST_KEY, room["code"]))
    six.do("ask", text="Why? " * 50, choices=["Because " * 12] * 6)
    for page in (projector, phone):
        expect(button(page, "Reveal")).to_be_in_viewport(ratio=1)


def test_a_pupil_loses_control_given_by_mistake_and_stays_removed(server, devices):
    room = server.create_room(scene=YARD)
    host, phone = host_screen(devices, server, room), pupil_phone(devices, server, room)
    name, address = name_of(phone), phone.url
    give_control(host, name, keep=True)
    expect(button(phone, "Reset")).to_be_visible()
    with host.context.expect_page() as opened:
        host.get_by_role("link", name="Open a display window").click()
    expect(opened.value.locator(".seat-card")).to_contain_text("Display of room")
    opened.value.close()
    open_class_panel(host, "People")
    press(host, f"Take back control from {name}")
    expect(button(phone, "Reset")).to_be_hidden()

    press(phone, "Options")
    press(phone, "Try it yourself")
    expect(host.get_by_text("1 pupil in a private copy")).to_be_visible()
    expect(button(phone, "Back to class")).to_be_visible()
    button(host, f"Remove {name}").dblclick(delay=120)
    expect(phone.get_by_role("alertdialog")).to_contain_text("took you out")
    tab = phone.context.new_page()
    tab.goto(address)
    expect(tab.get_by_role("alertdialog")).to_contain_text("took you out")
    expect(host.get_by_text("in a private copy")).to_have_count(1)  # the rule's own label


def test_controls_claim_no_more_than_they_do(server, devices, eventually):
    room = server.create_room(scene=YARD | {"lesson": {"tools": ["wind"]}})
    screen, phone = host_screen(devices, server, room), pupil_phone(devices, server, room)
    host = server.host(room)
    press(screen, "Wind")
    screen.mouse.move(600, 300)
    screen.mouse.down()
    eventually(lambda: on_screen(screen, "room.winds.length"), "the wind")
    screen.mouse.down(button="right")
    screen.mouse.up()
    eventually(lambda: not on_screen(screen, "room.winds.length"), "calm")
    screen.mouse.up(button="right")

    host.do("rules", teams=True)
    press(phone, "Add disc")
    clear = phone.get_by_role("button", name="Clear my bodies")
    expect(clear).to_be_enabled()
    team = host.until(lambda: host.state["room"]["teams"])[0]
    assert team["color"] in phone.locator(".identity .swatch").get_attribute("style")
    host.do("rules", frozen=True)
    expect(clear).to_be_disabled()
    host.do("rules", frozen=False)
    host.do("seek", tick=1)
    expect(phone.locator("#pad-caption")).to_have_text("No wind while time is rewound")
