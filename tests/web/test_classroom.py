"""The host's panel, and what each of its controls does to pupils' pages."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.server.lab.bench import scene_named
from tests.web.classes import (
    YARD,
    bodies_of,
    host_screen,
    link,
    name_of,
    open_class_panel,
    pad_point,
    press,
    pupil_phone,
    pupil_screen,
    wait_until_live,
)


def test_rules_and_freezing_reach_phones_and_chromebooks(server, devices, finger):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    chromebook = pupil_screen(devices, server, room)
    caption = phone.locator("#pad-caption")
    expect(chromebook.get_by_role("region", name="You")).to_be_visible()
    expect(chromebook.get_by_role("button", name="Class", exact=True)).to_be_hidden()

    open_class_panel(host, "Rules")
    finger(phone).down(*pad_point(phone))
    expect(caption).to_contain_text("Your wind")
    press(host, "Freeze all")
    expect(caption).to_contain_text("Frozen")
    expect(phone.get_by_role("button", name="Add disc")).to_be_disabled()
    expect(chromebook.get_by_text("your teacher froze")).to_be_visible()
    press(host, "Unfreeze")
    expect(caption).to_contain_text("Hold to blow")

    host.get_by_role("switch", name="Blow wind").click()
    expect(caption).to_have_text("The wind is switched off")
    expect(phone.get_by_role("button", name="Add disc")).to_be_enabled()
    quota = host.get_by_label("Bodies for each pupil")
    quota.fill("9")
    quota.press("Enter")
    expect(phone.get_by_role("button", name="Clear my bodies")).to_contain_text("0 of 9")
    quota.fill("5000")
    quota.press("Enter")
    expect(quota).to_have_attribute("aria-invalid", "true")


def test_the_host_clears_removes_lets_back_and_locks(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    open_class_panel(host, "People")
    expect(host.get_by_text("Nobody has joined yet. Pupils")).to_be_visible()
    phone = pupil_phone(devices, server, room)
    name = name_of(phone)

    press(phone, "Add disc")
    expect(host.locator(".people li")).to_contain_text([f"{name}1 body"])
    press(host, f"Clear the bodies of {name}")
    expect(host.locator(".people li")).not_to_contain_text("1 body")
    assert list(bodies_of(server, room)) == ["ball"]

    press(host, "Lock room")
    press(host, f"Remove {name}")
    expect(phone.get_by_role("alertdialog")).to_contain_text("took you out")
    phone.reload()
    expect(phone.get_by_role("alertdialog")).to_contain_text("took you out")
    latecomer = devices.phone(link(server, room))
    expect(latecomer.get_by_role("alertdialog")).to_contain_text("locked")

    press(host, f"Let back {name}")
    press(host, "Lock room")
    for page in (phone, latecomer):
        expect(page.get_by_role("alertdialog")).to_be_hidden()
        wait_until_live(page)
    assert name_of(phone) == name
    expect(host.locator(".host-panel")).to_contain_text("2 pupils here")


def test_control_moves_to_a_phone_without_showing_a_key(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    open_class_panel(host, "Rules")
    press(host, "Move control to another device")
    host.get_by_label("The name on that device").select_option(label=name_of(phone))
    host.get_by_role("switch", name="Keep control here too").uncheck()
    assert room["host_key"] not in host.content() + host.url
    press(host, "Give it control")

    expect(host.get_by_role("button", name="Class", exact=True)).to_be_hidden()
    expect(phone.get_by_role("button", name="Pause")).to_be_visible()
    phone.reload()
    press(phone, "Pause")
    expect(phone.locator(".view-note")).to_have_text("Paused")
    places = []
    for tab in ("Rules", "People"):
        open_class_panel(phone, tab)
        places.append(phone.get_by_role("button", name="Freeze all").bounding_box())
    assert places[0] == places[1]
    press(phone, "Freeze all")
    expect(phone.get_by_role("button", name="Freeze all")).to_have_attribute("aria-pressed", "true")
    expect(host.locator(".seat-card")).to_contain_text("Display of room")


def test_teams_pull_their_own_way_and_the_forces_add_up(server, devices, finger):
    room = server.create_room(scene=YARD | {"wind": {"force": 30, "limit": None}})
    host = host_screen(devices, server, room)
    phones = [pupil_phone(devices, server, room) for _ in range(3)]
    open_class_panel(host, "Rules")
    host.get_by_role("switch", name="Two even teams").click()

    leftward = 0
    for phone in phones:
        expect(phone.locator(".identity")).to_contain_text("Team")
        leftward += "←" in phone.locator(".identity").inner_text()
        finger(phone).down(*pad_point(phone, 0, 0.6))
    assert leftward in {1, 2}
    net = "← 30 N" if leftward == 2 else "30 N →"
    for page in (host, phones[0]):
        expect(page.locator(".team-board strong")).to_have_text(
            [f"← {30 * leftward} N", net, f"{30 * (3 - leftward)} N →"]
        )


def test_pupils_try_it_in_private_copies_until_they_are_called_back(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    chromebook = pupil_screen(devices, server, room)
    seats = [(page, page.url, name_of(page)) for page in (phone, chromebook)]

    press(phone, "Options")
    for page, _, _ in seats:
        press(page, "Try it yourself")
        expect(page.get_by_role("button", name="Back to class")).to_be_visible()
        expect(page).not_to_have_url(re.compile(room["code"]))
    copies = {page: page.url for page, _, _ in seats}
    press(chromebook, "Pause")
    expect(chromebook.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(host.get_by_role("button", name="Pause", exact=True)).to_be_visible()
    open_class_panel(host, "People")
    expect(host.get_by_text("2 pupils in a private copy")).to_be_visible()

    press(host, "Call everyone back")
    for page, address, name in seats:
        expect(page).to_have_url(address)
        assert name_of(page) == name
    expect(chromebook.get_by_role("button", name="Try it yourself")).to_be_hidden()
    expect(host.get_by_role("button", name="Call everyone back")).to_be_hidden()

    open_class_panel(host, "Rules")
    host.get_by_role("switch", name=re.compile("cop")).click()
    press(phone, "Options")
    for page in (phone, chromebook):
        for name in ("Try it yourself", "Go on with my copy"):
            page.get_by_role("button", name=name).tap() if page is phone else press(page, name)
        expect(page).to_have_url(copies[page])
    expect(chromebook.get_by_role("button", name="Play", exact=True)).to_be_visible()
    open_class_panel(host, "People")
    expect(host.get_by_text("2 pupils in a private copy")).to_be_visible()
    for name in ("Back to class", "Try it yourself", "Make a fresh copy"):
        press(chromebook, name)
    expect(chromebook.get_by_role("button", name="Back to class")).to_be_visible()
    assert chromebook.url != copies[chromebook]
    assert phone.url == copies[phone]  # the call that is over has not sent it back again
    phone.close()
    expect(host.get_by_text("1 pupil in a private copy")).to_be_visible()


@pytest.mark.parametrize(("width", "height", "rows"), [(360, 640, 2), (640, 360, 1)])
def test_a_pupils_bar_fits_the_full_view_on_a_phone(server, devices, width, height, rows):
    room = server.create_room(scene=scene_named("plain-pendulum"))
    phone = pupil_phone(devices, server, room, viewport={"width": width, "height": height})
    press(phone, "Add disc")
    expect(phone.locator(".clear")).to_contain_text("1 of 8")
    press(phone, "Options")
    phone.get_by_text("Open the full view").click()
    expect(phone.locator(".seat-card")).to_contain_text("1 of 8")
    expect(phone.locator(".time-note")).to_have_text("Paused")

    parts = phone.locator(".clock, .time-note, .seat-card > *, .chart-toggle")
    boxes = parts.evaluate_all("all => all.map((part) => part.getBoundingClientRect().toJSON())")
    boxes = [box for box in boxes if box["width"] > 1]
    # Upright and under a graph, the name is there for screen readers alone.
    assert len(boxes) == (6 if rows == 1 else 5)
    assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 0
    tallest = max(box["height"] for box in boxes)
    assert phone.locator(".bottom-bar").bounding_box()["height"] < (rows + 0.5) * tallest
    # Select is this pupil's only tool, and upright its row is worth more to the graph.
    expect(phone.get_by_role("group", name="Tools", exact=True)).to_be_visible(visible=rows == 1)
