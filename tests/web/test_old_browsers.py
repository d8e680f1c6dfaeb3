"""The phone page in Safari's engine, as iOS 15 would have it, and on what is older still."""

import math
import re

from playwright.sync_api import expect

from tests.web.classes import YARD, link, pad_point, press, wait_until_higher, wait_until_live
from tests.web.webkit import open_webkit

# What came after iOS 15.0.
NEWER_SCRIPTING = """
for (const [owner, names] of [
  [window, "HTMLDialogElement structuredClone reportError"],
  [HTMLDialogElement.prototype, "showModal close"],
  [HTMLElement.prototype, "togglePopover"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [CanvasRenderingContext2D.prototype, "roundRect reset"],
  [Array.prototype, "at findLast findLastIndex toSorted toReversed"],
  [Object, "hasOwn groupBy"],
]) for (const name of names.split(" ")) delete owner[name];"""
NEWER_STYLING = r"(?<=\d)(dvh|cq[a-z]+)|:has\(|:focus-visible|container-type"


def without_styling(page, pattern):
    """Misspells it, so that the browser drops what an old one would."""

    def misspell(route):
        sheet = route.fetch()
        route.fulfill(
            response=sheet, body=re.sub(pattern, lambda m: f"{m[0][0]}x{m[0][1:]}", sheet.text())
        )

    page.route("**/*.css", misspell)


def blows(host, x, y):
    host.frame(lambda frame: math.dist(frame["wind"], (x, y)) < 0.05)


def test_a_pupil_joins_blows_and_answers_in_webkit(server, eventually):
    room = server.create_room(scene=YARD)
    host = server.host(room)
    with open_webkit() as browser:
        browser.go(server.url)
        browser.type("#code", f"{room['code']}\ue007")  # WebDriver's Enter
        eventually(lambda: browser.text(".status") == "Live", "the full view")
        browser.go(link(server, room, "?view=phone"))
        eventually(lambda: "Hold to blow" in browser.text("#pad-caption"), "the pad")

        browser.hold(".knob")
        blows(host, 1, 0)
        assert browser.text("#pad-caption") == "Your wind: 40\xa0N"
        browser.release()
        blows(host, 0, 0)

        host.do("ask", text="How far?", unit="m")
        browser.type(".number-entry input", "25 cm\ue007")
        eventually(lambda: "Sent: 0.25" in browser.text(".answer"), "the answer to be stored")
        host.do("reveal")
        host.until(lambda: host.state["question"]["question"]["revealed"])
        assert host.state["question"]["question"]["results"]["values"] == [0.25]


def test_the_phone_page_needs_nothing_newer_than_ios_15(server, devices, finger):
    room = server.create_room(scene=YARD)
    host, phone = server.host(room), devices.phone()
    phone.add_init_script(NEWER_SCRIPTING)
    without_styling(phone, NEWER_STYLING)
    phone.goto(link(server, room))
    expect(phone.locator("#pad-caption")).to_contain_text("Hold to blow")
    assert phone.locator(".ring").bounding_box()["width"] > 180
    wait_until_higher(phone.locator("#world"), 150)
    thumb = finger(phone)
    thumb.down(*pad_point(phone, 0, 1))
    blows(host, 0, 1)
    thumb.up()

    press(phone, "Options")
    expect(phone.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    press(phone, "Close")
    host.do("ask", text="Which?", choices=["This", "That"])
    press(phone, "B That")
    expect(phone.locator(".question")).to_contain_text("Sent")
    host.do("dismiss")

    press(phone, "Options")
    press(phone, "Try it yourself")
    expect(phone.get_by_role("button", name="Back to class")).to_be_visible()
    wait_until_higher(wait_until_live(phone).locator(".stage"), 150)


def test_an_older_browser_gets_a_notice_and_takes_no_seat(server, devices):
    page, sockets = devices.phone(), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    without_styling(page, "aspect-ratio")
    page.goto(link(server, server.create_room(scene=YARD)))
    expect(page.locator("body")).to_contain_text("needs iOS or Safari 15")
    expect(page.get_by_text("too old")).to_be_in_viewport(ratio=1)
    assert sockets == []
