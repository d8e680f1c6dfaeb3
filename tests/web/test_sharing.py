"""The Share dialog, permanent links and embedding."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.desk import Desk
from tests.web.classes import YARD, at_desk, host_screen, press, pupil_phone, wait_until_live

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.fixture
def other_site(tmp_path):
    """Puts HTML on a site of its own, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()

        def publish(html):
            (tmp_path / "index.html").write_text(html, encoding="utf-8")
            return f"http://127.0.0.1:{site.server_port}/"

        yield publish
        site.shutdown()


def test_the_invitation_is_large_copies_on_plain_http_and_holds_no_key(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    press(host, "Share")
    dialog = host.get_by_role("dialog", name="Share")
    qr = dialog.get_by_role("img", name="QR code")
    expect(qr).to_have_attribute("src", re.compile("^data:image/svg"))
    expect(qr).to_be_in_viewport(ratio=1)
    assert qr.bounding_box()["height"] > 0.75 * host.viewport_size["height"]
    expect(dialog.locator(".join-code")).to_have_text(room["code"])
    assert room["host_key"] not in host.content() + host.url

    pupil_phone(devices, server, room)
    expect(dialog).to_contain_text("1 pupil here")
    dialog.get_by_text("No phone gets through?").click()
    expect(dialog.get_by_role("listitem").first).to_be_visible()

    address = dialog.get_by_label("Link to this room", exact=True).input_value()
    assert address.endswith(f"/r/{room['code']}")
    press(host, "Copy: Link to this room")
    host.goto(devices.insecure(server.url))
    host.get_by_label("Join with a room code").press("ControlOrMeta+v")
    expect(host.get_by_label("Join with a room code")).to_have_value(address)


def test_the_host_picks_among_the_addresses_and_the_pick_is_kept(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    # A test server listens on loopback alone, so a laptop's adapters are played here.
    links = [
        {"url": f"http://{ip}:8000/r/{room['code']}", "label": label, "qr": f"data:,{label}"}
        for ip, label in [("10.8.0.2", "VPN"), ("192.168.1.23", "Wi-Fi")]
    ]
    host.route("**/links", lambda route: route.fulfill(json={"reach": "lan", "links": links}))
    press(host, "Share")
    expect(host.locator(".join-site")).to_have_text("10.8.0.2:8000")
    host.get_by_label("This computer’s address").select_option(label="192.168.1.23 (Wi-Fi)")

    host.reload()
    press(wait_until_live(host), "Share")
    expect(host.get_by_label("Link to this room", exact=True)).to_have_value(links[1]["url"])
    expect(host.get_by_role("img", name="QR code")).to_have_attribute("src", links[1]["qr"])
    press(host, "Embed")
    expect(host.get_by_label("Embed code", exact=True)).to_have_value(re.compile("192.168.1.23"))


def test_a_permanent_link_gives_each_visitor_a_room_of_their_own(server, devices):
    room = server.create_room(scene=YARD | {"paused": True})
    host = host_screen(devices, server, room)
    press(host, "Share")
    press(host, "Permanent link")
    press(host, "Save the set-up")
    field = host.get_by_label("Permanent link", exact=True)
    expect(field).to_have_value(re.compile(r"/s/\w+$"))

    visitors = [devices.desktop(field.input_value()), devices.phone(field.input_value())]
    for page in visitors:
        expect(page).to_have_title(re.compile("Yard"))
        expect(page.get_by_role("button", name="Play", exact=True)).to_be_enabled()
    assert len({page.url.split("?")[0] for page in [host, *visitors]}) == 3

    host.goto(devices.insecure(server.url))
    expect(host.locator("#desk .eyebrow")).to_have_text(["Scene", f"Room {room['code']}"])


def test_the_link_has_no_answers_and_goes_with_its_scene(server, devices):
    room = server.create_room(preset="galileo")
    host = host_screen(devices, server, room)
    with host.expect_download() as download:
        host.keyboard.press("Control+s")
    assert '"correct": 2' in download.value.path().read_text("utf-8")
    press(host, "Share")
    press(host, "Permanent link")
    press(host, "Save the set-up")
    field = host.get_by_label("Permanent link", exact=True)
    scene = server.http.get(f"/api/scenes/{field.input_value().rpartition('/')[2]}").json()
    assert scene["lesson"]["class_questions"] == []
    server.host(room).do("open_lesson", name="pendulum")
    expect(field).to_have_count(0)


def test_a_live_embed_fits_a_phone_and_its_teacher_takes_control(server, devices, other_site):
    desk = Desk(server)
    room = desk.start_room(preset="pendulum")
    teacher = at_desk(devices, desk)
    teacher.locator("#desk a").click()
    press(teacher, "Share")
    press(teacher, "Embed")
    field = teacher.get_by_label("Embed code", exact=True)
    expect(teacher.locator(".lasting:visible")).to_contain_text("will not work from home")
    site = other_site(f'<meta name="viewport" content="width=device-width">{field.input_value()}')

    visitor = devices.phone()
    visitor.goto(site)
    frame = visitor.locator("iframe").content_frame
    expect(frame.get_by_text("Waiting for the teacher to press Play.")).to_be_in_viewport(ratio=1)
    assert visitor.evaluate("document.documentElement.scrollWidth") == 360
    with visitor.expect_popup() as popup:
        press(frame, "I am the teacher")
    expect(popup.value.get_by_role("status").first).to_contain_text("no control of this room")

    server.host(room).do("rules", locked=True)
    teacher.add_init_script(f"if (self !== top) {BLOCK_STORAGE}")
    teacher.goto(site)
    for name in ("I am the teacher", "Play"):
        press(teacher.locator("iframe").content_frame, name)
    expect(frame.get_by_text("Waiting for the teacher")).to_be_hidden()


@pytest.mark.parametrize("site", ["127.0.0.1", "localhost"])
def test_an_embedded_copy_outlasts_a_reload_and_can_start_over(server, devices, other_site, site):
    saved = server.http.post("/api/scenes", json={"scene": YARD | {"paused": True}}).json()
    # The test's browser is a private window, which gives another site's frame no storage.
    address = f"{server.url}/s/{saved['id']}?embed=1"
    page = devices.desktop(has_touch=True)
    outer = other_site(f'<iframe src="{address}" width="960" height="600"></iframe>')
    page.goto(outer.replace("127.0.0.1", site))
    frame = page.locator("iframe").content_frame
    press(frame, "World")
    frame.get_by_label("Title").fill("Mine")
    page.keyboard.press("Enter")
    expect(frame.get_by_role("heading", level=1)).to_have_text("Mine")
    page.goto(page.url)
    expect(frame.get_by_role("heading", level=1)).to_have_text("Mine")
    for name in ("More", "Start over from the original"):
        button = frame.get_by_role("button", name=name)
        button.tap() if site == "localhost" else button.click()
    expect(frame.get_by_role("heading", level=1)).to_have_text("Yard")
    press(frame, "Bring the last scene back")
    expect(frame.get_by_role("heading", level=1)).to_have_text("Mine")


def test_the_embed_codes_work_on_another_site_without_storage(server, devices, other_site):
    title = 'A "quoted" <title>'
    room = server.create_room(scene=YARD | {"title": title})
    host = host_screen(devices, server, room)
    press(host, "Share")
    press(host, "Embed")
    field = host.get_by_label("Embed code", exact=True)
    expect(field).to_have_value(re.compile(f"/r/{room['code']}"))
    live_room = field.input_value()
    press(host, "A copy for each visitor")
    press(host, "Save this moment")
    expect(field).to_have_value(re.compile(r"/s/\w{8}"))

    page = devices.desktop()
    page.add_init_script(BLOCK_STORAGE)
    page.goto(other_site(live_room + field.input_value()))
    live, own = (page.get_by_title(title).nth(index).content_frame for index in (0, 1))
    expect(live.get_by_role("region", name="You")).to_contain_text(room["code"])
    own.get_by_role("button", name="Pause", exact=True).click()
    expect(own.get_by_role("button", name="Play", exact=True)).to_be_visible()
