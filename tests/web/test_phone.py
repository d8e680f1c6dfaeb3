"""The phone page, by touch, on plain http."""

import math

import pytest
from playwright.sync_api import expect

from tests.web.classes import (
    TRACK,
    YARD,
    bodies_of,
    link,
    name_of,
    on_screen,
    pad_point,
    press,
    pupil_phone,
    pupil_screen,
    wait_until_live,
)

HIDE_PAGE = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
TILT = """([beta, gamma]) => dispatchEvent(
  new DeviceOrientationEvent("deviceorientation", { beta, gamma }))"""


def wait_for_wind(host, x, y):
    host.frame(lambda frame: math.dist(frame["wind"], (x, y)) < 0.05)


def test_a_phone_blows_and_spawns_in_the_world_on_the_screen(server, devices, finger, eventually):
    room = server.create_room(scene=TRACK)
    screen = pupil_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    assert not phone.evaluate("isSecureContext")

    def speeds():
        bodies = bodies_of(server, room)
        return [bodies[name].get("velocity", [0, 0])[0] for name in ("light", "heavy")]

    thumb = finger(phone)
    thumb.down(*pad_point(phone))
    eventually(lambda: on_screen(screen, "room.bodies.get('heavy')?.x > 2.1"), "the box to move")
    assert on_screen(screen, "room.bodies.get('light').x > room.bodies.get('heavy').x")
    assert on_screen(screen, "room.winds.map((wind) => wind.name)") == [name_of(phone)]

    thumb.up()
    eventually(lambda: on_screen(screen, "room.wind") == [0, 0], "the wind to stop")
    light, heavy = speeds()
    assert light == pytest.approx(4 * heavy)
    tick = on_screen(screen, "room.tick")
    eventually(lambda: on_screen(screen, "room.tick") > tick + 20, "more steps")
    assert speeds() == [light, heavy]

    phone.get_by_role("button", name="Add box").tap()
    owned = "[...room.bodies.values()].filter((b) => b.owner).map((b) => [b.fields.shape, b.color])"
    color = phone.locator(".identity .swatch").evaluate("e => e.style.getPropertyValue('--swatch')")
    assert eventually(lambda: on_screen(screen, owned), "the new box") == [["box", color]]


def test_the_pad_steers_and_lets_go_however_the_touch_ends(server, devices, finger):
    room = server.create_room(scene=YARD)
    host = server.host(room)
    phone = pupil_phone(devices, server, room)
    thumb = finger(phone)
    caption = phone.locator("#pad-caption")

    thumb.down(*pad_point(phone, -0.5, 0))
    wait_for_wind(host, -0.5, 0)
    thumb.move(*pad_point(phone, 0, 1.2))
    wait_for_wind(host, 0, 1)
    expect(caption).to_have_text("Your wind: 40 N")
    thumb.cancel()
    expect(caption).to_contain_text("Hold to blow")
    wait_for_wind(host, 0, 0)

    phone.keyboard.down("ArrowDown")
    wait_for_wind(host, 0, -1)
    phone.keyboard.up("ArrowDown")
    wait_for_wind(host, 0, 0)

    thumb.down(*pad_point(phone))
    wait_for_wind(host, 1, 0)
    phone.evaluate(HIDE_PAGE)
    expect(caption).to_contain_text("Hold to blow")
    wait_for_wind(host, 0, 0)


def test_the_pad_answers_within_the_touch_event_itself(server, devices, finger):
    phone = pupil_phone(devices, server, server.create_room(scene=YARD))
    phone.evaluate("""() => addEventListener("pointerdown", () => {
      const middle = (name) => {
        const box = document.querySelector(name).getBoundingClientRect();
        return box.left + box.width / 2;
      };
      window.knobOffset = middle(".knob") - middle(".ring");
    })""")
    x, y = pad_point(phone, -0.8, 0)
    finger(phone).down(x, y)
    phone.wait_for_function("() => 'knobOffset' in window")
    assert phone.evaluate("knobOffset") == pytest.approx(x - pad_point(phone)[0], abs=3)


def test_one_thumb_adds_a_body_while_the_other_blows(server, devices, finger):
    room = server.create_room(scene=YARD)
    host = server.host(room)
    phone = pupil_phone(devices, server, room)
    thumb, held = finger(phone), pad_point(phone, 0, 1)
    thumb.down(*held)
    box = phone.get_by_role("button", name="Add box").bounding_box()
    thumb.tap_beside(held, box["x"] + 20, box["y"] + 20)
    expect(phone.get_by_role("button", name="Clear my bodies")).to_contain_text("1 of")
    wait_for_wind(host, 0, 1)
    thumb.up()
    wait_for_wind(host, 0, 0)
    assert len(bodies_of(server, room)) == 2


def test_a_pupil_spawns_within_the_quota_and_keeps_the_seat_over_a_reload(server, devices):
    room = server.create_room(scene=YARD | {"gravity": [0, 0]})
    server.host(room).do("rules", quota=2)
    phone = pupil_phone(devices, server, room)
    clear = phone.get_by_role("button", name="Clear my bodies")

    view = phone.locator("#world").bounding_box()
    phone.touchscreen.tap(view["x"] + view["width"] / 4, view["y"] + view["height"] / 2)
    expect(clear).to_contain_text("1 of 2")
    (placed,) = (body for name, body in bodies_of(server, room).items() if name != "ball")
    assert placed["position"] == pytest.approx([4, 4.5], abs=0.5)

    press(phone, "Add box")
    press(phone, "Add box")
    expect(phone.locator(".toast.error")).to_be_visible()
    assert len(bodies_of(server, room)) == 3

    name = name_of(phone)
    phone.reload()
    expect(clear).to_contain_text("2 of 2")
    assert name_of(phone) == name
    clear.click()
    expect(clear).to_contain_text("0 of 2")
    assert list(bodies_of(server, room)) == ["ball"]


def test_a_pupil_who_may_grab_carries_a_body_in_the_live_view(server, devices, finger, eventually):
    room = server.create_room(scene=YARD)
    server.host(room).do("rules", allow={"grab": True})
    phone = pupil_phone(devices, server, room)
    known = "async () => (await import('/static/phone.js')).phone.room.bodies.get('ball')?.x"
    eventually(lambda: phone.evaluate(known), "the ball to be drawn")
    view = phone.locator("#world").bounding_box()
    middle = view["x"] + view["width"] / 2

    thumb = finger(phone)
    thumb.down(middle, view["y"] + view["height"] * 0.87)
    thumb.move(middle, view["y"] + view["height"] * 0.3)
    eventually(lambda: bodies_of(server, room)["ball"]["position"][1] > 5, "the ball to rise")
    thumb.up()
    eventually(lambda: bodies_of(server, room)["ball"]["position"][1] < 3, "the ball to fall")
    assert list(bodies_of(server, room)) == ["ball"]


def test_all_controls_fit_360_pixels_both_ways_and_suit_a_thumb(server, devices):
    room = server.create_room(scene=YARD | {"paused": True})
    server.host(room).do("rules", teams=True)
    phone = pupil_phone(devices, server, room)
    expect(phone.get_by_role("region", name="Teams")).to_be_visible()
    for width, height in [(360, 640), (640, 360), (360, 560), (640, 300)]:
        phone.set_viewport_size({"width": width, "height": height})
        controls = [button.bounding_box() for button in phone.get_by_role("button").all()]
        assert len(controls) >= 5
        for box in [*controls, phone.locator("#world").bounding_box()]:
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["x"] <= width - box["width"]
            assert 0 <= box["y"] <= height - box["height"]
        assert phone.locator(".ring").bounding_box()["width"] >= 110
        note = phone.get_by_text("Paused").bounding_box()
        assert note["y"] + note["height"] <= phone.locator("#world").bounding_box()["y"]


def test_the_whole_page_is_at_most_8_requests_and_84_kb_over_the_wire(server, devices):
    phone = pupil_phone(devices, server, server.create_room(scene=YARD))
    sizes = [request.sizes() for request in phone.requests()]
    assert 3 <= len(sizes) <= 8
    assert sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) <= 84_000


def test_results_that_the_network_drops_say_so_and_come_after_a_reload(server, devices):
    phone = pupil_phone(devices, server, server.create_room(scene=YARD))
    phone.route("**/static/*.js", lambda route: route.abort())
    press(phone, "Options")
    press(phone, "Results")
    expect(phone.get_by_role("dialog")).to_contain_text("could not be loaded")

    phone.unroute("**/static/*.js")
    with phone.expect_navigation():
        press(phone, "Reload the page")
    wait_until_live(phone)
    press(phone, "Options")
    press(phone, "Results")
    expect(phone.get_by_role("dialog")).to_contain_text("0 rows")


def test_tilt_and_wake_lock_show_only_where_the_browser_has_them(server, devices):
    room = server.create_room(scene=YARD)
    host = server.host(room)
    plain = pupil_phone(devices, server, room)
    press(plain, "Options")
    expect(plain.get_by_role("switch")).to_have_accessible_name("Dark theme")

    phone = devices.phone()
    phone.context.grant_permissions(["accelerometer", "gyroscope"])
    phone.add_init_script("""if (navigator.wakeLock) {
      const request = navigator.wakeLock.request.bind(navigator.wakeLock);
      navigator.wakeLock.request = (kind) => { window.lockAsked = kind; return request(kind); };
    }""")
    phone.goto(link(server, room))
    wait_until_live(phone)
    assert phone.evaluate("window.lockAsked") == "screen"
    press(phone, "Options")
    expect(phone.get_by_role("switch", name="Keep the screen awake")).to_be_checked()
    phone.evaluate(TILT, [0, 0])
    phone.get_by_role("switch", name="Tilt to steer").click()
    expect(phone.locator("#pad-caption")).to_have_text("Tilt to blow")

    # However the phone is held at first counts as level.
    for angles, wind in [([40, 0], (0, 0)), ([0, 0], (0, 1)), ([43, 2], (0, 0))]:
        phone.evaluate(TILT, angles)
        wait_for_wind(host, *wind)
    phone.evaluate(TILT, [40, -45])
    host.frame(lambda frame: frame["wind"][0] < -0.8)

    host.do("ask", text="How far?")
    expect(phone.get_by_label("Your answer")).to_be_visible()
    phone.evaluate(TILT, [0, 45])
    press(phone, "Back to the wind")
    expect(phone.locator("#pad-caption")).to_contain_text("Hold to blow")
    wait_for_wind(host, 0, 0)


def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(server, devices):
    first = pupil_phone(devices, server, server.create_room(scene=YARD))
    second = first.context.new_page()
    second.goto(first.url)
    expect(first.get_by_role("alertdialog")).to_contain_text("open in another tab")
    assert name_of(second) == name_of(first)

    press(first, "Use it here")
    expect(first.get_by_role("alertdialog")).to_be_hidden()
    expect(second.get_by_role("alertdialog")).to_be_visible()
