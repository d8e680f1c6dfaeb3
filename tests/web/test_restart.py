"""Open pages find their way back after the server stops, cleanly or not."""

from playwright.sync_api import expect

from tests.support.disk import full_disk
from tests.web.classes import (
    YARD,
    host_screen,
    link,
    name_of,
    on_screen,
    open_class_panel,
    pad_point,
    press,
    pupil_phone,
    wait_until_live,
)


def test_pages_reconnect_with_their_seats_rights_and_bodies(
    start_server, devices, finger, eventually
):
    server = start_server()
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    name = name_of(phone)
    press(phone, "Add disc")
    clear = phone.get_by_role("button", name="Clear my bodies")
    expect(clear).to_contain_text("1 of")
    caption = phone.locator("#pad-caption")
    thumb = finger(phone)

    for halt in (server.stop, server.kill):
        thumb.down(*pad_point(phone))
        eventually(lambda: on_screen(host, "room.wind[0]") == 1, "the wind")
        halt()
        expect(caption).to_contain_text("No connection")
        expect(host.locator(".status")).to_have_text("Reconnecting…")

        server.start()
        wait_until_live(phone)
        wait_until_live(host)
        # The thumb is still down, but its wind ended with the old connection.
        expect(caption).to_contain_text("Hold to blow")
        eventually(lambda: on_screen(host, "room.frame?.wind") == [0, 0], "a calm frame")
        thumb.up()
        assert name_of(phone) == name
        expect(clear).to_contain_text("1 of")
        assert on_screen(host, "room.bodies.size") == 2
        open_class_panel(host, "People")
        expect(host.locator(".people li")).to_contain_text([f"{name}1 body"])


def test_a_phone_sends_its_latest_answer_again_until_it_is_stored(start_server, devices):
    server = start_server()
    room = server.create_room(scene=YARD)
    host, phone = server.host(room), pupil_phone(devices, server, room)
    host.do("ask", text="How far?")
    question = phone.locator(".question")

    with full_disk(server.pid):
        for answer in ("1", "2"):
            phone.get_by_label("Your answer").fill(answer)
            press(phone, "Send")
            expect(question).to_contain_text("Not sent yet")

    expect(question).to_contain_text("Sent: 2")
    expect(question).not_to_contain_text("Not sent")
    assert ",2.0," in host.do("export_answers")["text"]


def test_a_page_behind_a_filter_names_it_and_joins_once_it_is_lifted(server, devices):
    page = devices.desktop()
    page.add_init_script("""
      globalThis.WebSocket = class extends WebSocket {
        constructor(url) { super(globalThis.lifted ? url : url.replace("/ws/", "/blocked/")); }
      };""")
    page.goto(devices.insecure(link(server, server.create_room())))
    expect(page.get_by_text("may be blocking websockets")).to_be_visible()
    expect(page.locator(".status")).to_have_text("Connecting…")
    page.evaluate("globalThis.lifted = true")
    wait_until_live(page)
    expect(page.get_by_text("may be blocking websockets")).to_be_hidden()
