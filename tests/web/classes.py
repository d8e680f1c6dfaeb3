"""Setting up a class for a browser test: rooms, and pages that are already in them."""

from playwright.sync_api import expect

from tests.support.scenes import by_id
from tests.support.waiting import eventually

# No gravity, no walls and no end to the track: only the wind changes a velocity.
TRACK = {
    "title": "Air track",
    "gravity": [0, 0],
    "walls": False,
    "bodies": [
        {"id": "light", "shape": "disc", "radius": 0.3, "position": [2, 6], "mass": 10},
        {"id": "heavy", "shape": "box", "size": [1, 1], "position": [2, 3], "mass": 40},
    ],
}
YARD = {
    "title": "Yard",
    "bodies": [{"id": "ball", "shape": "disc", "radius": 1, "position": [8, 1]}],
}


def link(server, room, query=""):
    return f"{server.url}/r/{room['code']}{query}"


def wait_until_live(page):
    expect(page.locator(".status")).to_have_attribute("data-status", "live")
    return page


def pupil_phone(devices, server, room, **options):
    page = wait_until_live(devices.phone(link(server, room), **options))
    expect(page.locator("#pad-caption")).not_to_have_text("Connecting…")
    page.wait_for_function("() => document.title !== 'Gustlab'")
    return page


def pupil_screen(devices, server, room, **options):
    return wait_until_live(devices.desktop(link(server, room), **options))


def host_screen(devices, server, room, **options):
    """The screen of the browser that made the room."""
    page = devices.desktop(**options)
    entry = f"'gustlab:host:{room['code']}', '{room['host_key']}'"
    # Only once: a later key, after control has moved, must stay.
    page.add_init_script(f"if (!localStorage.length) localStorage.setItem({entry})")
    page.goto(devices.insecure(link(server, room)))
    return wait_until_live(page)


def wait_until_higher(element, pixels):
    """A layout takes a few pictures to settle."""
    eventually(lambda: element.bounding_box()["height"] > pixels, f"a height over {pixels} px")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def confirm(page, action):
    press(page.get_by_role("dialog", name=f"{action}?"), action)


def at_desk(devices, desk):
    page = devices.desktop(f"{desk.server.url}/#desk={desk.key}")
    confirm(page, "Open this desk")
    return page


def open_class_panel(page, tab):
    if not page.locator(".host-panel").is_visible():
        press(page, "Class")
    page.get_by_role("group", name="Class").get_by_role("button", name=tab).click()


def name_of(page):
    expect(page.locator(".own-name")).not_to_be_empty()
    return page.locator(".own-name").text_content()


def pad_point(page, x=0, y=0):
    """Where to touch for the wind (x, y): 1 is the ring, and y is up."""
    ring = page.locator(".ring").bounding_box()
    radius = ring["width"] / 2
    return ring["x"] + radius * (1 + x), ring["y"] + radius * (1 - y)


def on_screen(page, expression):
    """Evaluates `expression` with the screen page's `room` and `camera` at hand."""
    return page.evaluate(
        f"async () => {{ const {{ room, camera }} = (await import('/static/screen.js')).app;"
        f" return {expression}; }}"
    )


def bodies_of(server, room):
    return by_id(server.scene(room["code"]))
