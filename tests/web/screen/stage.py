"""The screen page, worked as a user would, with places given in the world's metres."""

import pytest

from tests.web.classes import link, wait_until_live
from tests.web.conftest import Finger

APP = "const { app } = await import('/static/screen.js'); const { room, camera, view } = app;"
DRAWERS = {"instruments": "Lab kit"}
EMPTY = {"title": "Bench", "paused": True}


def disc(name, position, **fields):
    return {"id": name, "shape": "disc", "radius": 0.5, "position": position} | fields


def box(name, position, **fields):
    return {"id": name, "shape": "box", "size": [2, 1], "position": position} | fields


def near(expected, tolerance=1e-6):
    return pytest.approx(expected, abs=tolerance)


class Stage:
    def __init__(self, page, server, room, eventually):
        self.page, self.server, self.room, self.eventually = page, server, room, eventually

    def open(self, devices, *, host, query="?view=screen"):
        if host:
            name, key = f"gustlab:host:{self.room['code']}", self.room["host_key"]
            self.page.add_init_script(f"localStorage.setItem({name!r}, {key!r})")
        self.page.goto(devices.insecure(link(self.server, self.room, query)))
        wait_until_live(self.page)
        self.until("room.frame")
        return self

    def ask(self, expression, argument=None):
        """Evaluates JavaScript with `app`, `room`, `camera`, `view` and `arg` at hand."""
        return self.page.evaluate(f"async (arg) => {{ {APP} return {expression}; }}", argument)

    def until(self, expression):
        self.eventually(lambda: self.ask(f"Boolean({expression})"), expression)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        """A building tool is taken from its drawer."""
        for name in names:
            drawer = self.ask("app.tools.all.find(({ label }) => label === arg)?.group", name)
            if drawer not in {None, "play"}:
                rail = self.page.get_by_role("group", name="Building tools")
                self._press(rail.get_by_role("button", name=DRAWERS.get(drawer, drawer)))
                self._press(
                    self.page.locator(".drawer").get_by_role("button", name=name, exact=True)
                )
            else:
                self._press(self.button(name))

    def _press(self, button):
        button.click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.fill(text)
        field.press("Enter")
        return field

    def pixel(self, point, offset=(0, 0)):
        """Where a point of the world is on the page, once the layout has settled."""
        x, y = self.ask(
            "(view.draw(performance.now()), camera.toScreen(arg).map((pixels, axis) =>"
            " pixels + view.canvas.getBoundingClientRect()[axis ? 'top' : 'left']))",
            list(point),
        )
        return x + offset[0], y + offset[1]

    def tap(self, point):
        self.page.mouse.click(*self.pixel(point))

    def drag(self, start, end, offset=(0, 0), *, release=True):
        """`offset` is in pixels, for handles that stand off a body."""
        first, last = self.pixel(start, offset), self.pixel(end, offset)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*last, steps=3)
        if release:
            self.page.mouse.up()

    def scene(self):
        return self.server.scene(self.room["code"])

    def parts(self, kind="bodies"):
        return {part["id"]: part for part in self.scene()[kind]}

    def expect_count(self, count, kind="bodies"):
        """Waits until the page shows that many, and gives them as the server has them."""
        self.until(f"room.{kind}.size === {count}")
        return list(self.parts(kind).values())

    def expect(self, name, kind="bodies", **fields):
        """Waits until the server has these values for a body or joint."""
        self._expect(lambda: self.parts(kind).get(name, {}), fields)

    def expect_world(self, **fields):
        self._expect(self.scene, fields)

    def _expect(self, read, fields):
        def found():
            part = read()
            return {field: part.get(field) for field in fields}

        try:
            self.eventually(lambda: found() == fields)
        finally:
            assert found() == fields, found()

    def drawn(self, name, expression):
        self.until(
            f"(({{ x, y, angle, outline: {{ width, height }} }}) => {expression})"
            f"(room.bodies.get('{name}'))"
        )

    def set_up(self):
        """The bodies as a reset would show them."""
        scene = self.server.http.get(f"/api/rooms/{self.room['code']}/scene?at=start").json()
        return {body["id"]: body for body in scene["bodies"]}

    def texts(self):
        """What one picture writes on the canvas."""
        return self.ask("""(() => {
          const ctx = view.canvas.getContext("2d"), texts = [];
          ctx.fillText = (text) => texts.push(text.replaceAll("\\u00a0", " "));
          view.draw(performance.now());
          delete ctx.fillText;
          return texts;
        })()""")

    def color_at(self, point):
        red, green, blue, _ = self.ask(
            "(view.draw(performance.now()), [...view.canvas.getContext('2d').getImageData("
            "...camera.toScreen(arg).map((pixels) => pixels * devicePixelRatio), 1, 1).data])",
            list(point),
        )
        return f"#{red:02x}{green:02x}{blue:02x}"


class TouchStage(Stage):
    """The same, with a finger."""

    def _press(self, button):
        button.tap()

    def tap(self, point):
        self.page.touchscreen.tap(*self.pixel(point))

    def drag(self, start, end, offset=(0, 0)):
        first, last, finger = self.pixel(start, offset), self.pixel(end, offset), Finger(self.page)
        finger.down(*first)
        finger.move(*last)
        self.page.wait_for_timeout(150)  # or it is a fling, which the next tap would only stop
        finger.up()
