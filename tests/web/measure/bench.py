"""The screen page's time bar, charts and instruments, worked as a user would."""

import csv
import io
import re

from playwright.sync_api import expect

NUMBER = re.compile(r"[−-]?\d+(?:\.\d+)?(?:\s×\s10[⁻⁰¹²³⁴-⁹]+)?")
PLAIN = str.maketrans("−×⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-e-0123456789")

# What the scene's canvas writes and where its circles are, over one whole picture.
WATCH_PICTURE = """async () => {
  const { app } = await import("/static/screen.js");
  const context = app.view.canvas.getContext("2d");
  const picture = { texts: [], circles: [] };
  context.fillText = (text, x, y) => picture.texts.push({ text, x, y });
  context.arc = (x, y, radius) => {
    const centre = context.getTransform().transformPoint({ x, y });
    const at = app.camera.toWorld(centre.x / devicePixelRatio, centre.y / devicePixelRatio);
    picture.circles.push({ at, radius: radius / app.camera.scale });
  };
  app.view.draw(performance.now());
  delete context.fillText;
  delete context.arc;
  return picture;
}"""
PAGE_POINT = """async ([x, y]) => {
  const { app } = await import("/static/screen.js");
  app.view.draw(performance.now());
  const { left, top } = app.view.canvas.getBoundingClientRect();
  return [left + app.camera.x(x), top + app.camera.y(y)];
}"""


def number(text):
    """The last number in a text, or None."""
    found = NUMBER.findall(text)
    return float(re.sub(r"\se\s10", "e", found[-1].translate(PLAIN))) if found else None


def disc(name, position, **fields):
    return {"id": name, "shape": "disc", "radius": 0.25, "position": position, "mass": 1} | fields


def scene(*bodies, lesson=None, **settings):
    return {"title": "Trial", "paused": True, "bodies": list(bodies), "lesson": lesson} | settings


def graph_of(body, *quantities):
    return {"channels": [{"body": body, "quantity": quantity} for quantity in quantities]}


class Bench:
    def __init__(self, page):
        self.page = page
        self.clock = page.get_by_role("timer", name="Simulated time")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def time(self):
        return number(self.clock.inner_text())

    def expect_time(self, seconds):
        expect(self.clock).to_have_text(f"{seconds:.3f} s")

    def run_past(self, seconds, speed="4×"):
        """Play until the clock has passed `seconds`, and pause."""
        self.page.get_by_label("Playback speed").select_option(label=speed)
        self.button("Play").click()
        self.page.wait_for_function(
            "([clock, seconds]) => Number.parseFloat(clock.textContent) > seconds",
            arg=[self.clock.element_handle(), seconds],
        )
        self.button("Pause").click()
        expect(self.button("Play")).to_be_visible()

    def stop_at(self, seconds):
        field = self.page.get_by_role("textbox", name="Stop at")
        field.fill(str(seconds))
        field.press("Enter")

    def scrub_to(self, seconds):
        self.page.get_by_role("slider", name="Time", exact=True).fill(str(round(seconds * 60)))
        self.expect_time(seconds)

    def run_to(self, seconds):
        """Stop at exactly this time. The last step drops however much the run overshot."""
        self.run_past(seconds)
        self.scrub_to(seconds - 1 / 60)
        self.button("Step forward").click()
        self.expect_time(seconds)

    def measure_panel(self):
        panel = self.page.get_by_role("region", name="Measure", exact=True)
        if not panel.is_visible():
            self.button("Measure").click()
        return panel

    def show(self, *names):
        for name in names:
            self.measure_panel().get_by_role("checkbox", name=name, exact=True).check()

    def add_graph(self, of, quantity, against=None, into=None):
        form = self.measure_panel().get_by_role("form", name="New graph")
        choices = {"Graph of": of, "Quantity": quantity, "Against": against, "Draw in": into}
        for label, choice in choices.items():
            if choice:
                form.get_by_role("combobox", name=label).select_option(label=choice)
        form.get_by_role("button", name="Add graph").click()

    def chart(self, title):
        return Chart(self, self.page.get_by_role("figure", name=title, exact=True))

    def download(self, button):
        with self.page.expect_download() as started:
            button.click()
        return started.value

    def picture(self):
        return self.page.evaluate(WATCH_PICTURE)

    def labels(self):
        return {item["text"].replace("\xa0", " ") for item in self.picture()["texts"]}

    def point(self, x, y):
        """Where a point of the world is on the page."""
        return self.page.evaluate(PAGE_POINT, [x, y])


class Chart:
    def __init__(self, bench, figure):
        self._bench = bench
        self.figure = figure
        self.plot = figure.locator("canvas")
        self.caption = figure.locator(".chart-caption")

    def entry(self, name):
        return self.figure.get_by_role("listitem").filter(has_text=name)

    def value(self, name):
        shown = self.entry(name).locator(".number")
        expect(shown).to_have_text(NUMBER)
        return number(shown.inner_text())

    def fact(self, name, fact):
        shown = self.entry(name).locator(".chart-fact").filter(has_text=fact)
        expect(shown).to_have_text(NUMBER)
        return number(shown.inner_text())

    def move_cursor(self, seconds):
        """By keyboard, to a whole number of tenths of a second."""
        self._wait_for_record(seconds)
        self.plot.press("Home")
        self._advance(seconds, "")
        expect(self.caption).to_contain_text(f"t = {seconds:.3f} s")

    def select(self, start, end):
        self._wait_for_record(end)
        self.move_cursor(start)
        self._advance(end - start, "Shift+")
        expect(self.caption).to_contain_text(f"{start:.3f} to {end:.3f} s")

    def save(self, kind):
        return self._bench.download(self.figure.get_by_role("button", name=f"Save as {kind}"))

    def csv_columns(self):
        """The downloaded file's numbers, by the column's heading."""
        text = self.save("CSV").path().read_text(encoding="utf-8-sig")
        header, *rows = csv.reader(io.StringIO(text))
        return {name: [float(row[index]) for row in rows] for index, name in enumerate(header)}

    def _wait_for_record(self, seconds):
        self._bench.page.wait_for_function(
            """([plot, seconds]) => {
              plot.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
              return Number(plot.ariaValueNow) >= seconds;
            }""",
            arg=[self.plot.element_handle(), seconds],
        )

    def _advance(self, seconds, modifier):
        whole, tenths = divmod(round(seconds * 10), 10)
        for key in ["PageUp"] * whole + ["ArrowUp"] * tenths:
            self._bench.page.keyboard.press(modifier + key)
