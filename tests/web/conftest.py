"""Browser fixtures: one Chromium, and pages that fail their test on any script or CSP error."""

import os
import shutil
import warnings
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import waiting
from tools import pages

# localhost counts as secure, which would hide what a phone on the school's Wi-Fi lacks.
INSECURE_HOST = "classroom.test"

BROWSER_NAMES = (
    "chromium-headless-shell",  # first, as it takes well under half the processor time
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
BROWSER_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
BROWSER_ARGS = (
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1,MAP * ~NOTFOUND,"
    "EXCLUDE 127.0.0.1,EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
)
NO_BROWSER = (
    "THE BROWSER TESTS DID NOT RUN: no Chromium or Chrome was found. Put one on PATH, name it in "
    "GUSTLAB_TEST_BROWSER, or run `python -m playwright install chromium`."
)

# The parts of web/ that are tested by themselves.
MODULES = (
    "classroom/question/spread.ts",
    "core/emitter.ts",
    "core/numbers.ts",
    "core/read-number.ts",
    "core/scale.ts",
    "core/units.ts",
    "edit/properties.ts",
    "forces/index.ts",
    "joints/index.ts",
    "measure/chart/axis.ts",
    "measure/chart/time-window.ts",
    "measure/data/column.ts",
    "measure/data/units.ts",
    "results/paste.ts",
    "results/words.ts",
    "room/room.ts",
    "shapes/index.ts",
)

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
    "user_agent": "Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/130.0.0.0 Mobile Safari/537.36",
}

# Browsers only log a violation. Throwing turns it into a page error.
REPORT_CSP_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`
    + ` at ${event.sourceFile}:${event.lineNumber}`);
});
"""

# Drawing 60 pictures a second in software takes half a core for each page. So a loop's next frame
# waits for a slow clock, as on an old Chromebook, or for input. Single frames come as soon as ever.
SLOW_ANIMATION_LOOPS = """{
  const request = requestAnimationFrame, held = [], cancelled = new Set();
  let count = 0, running;
  window.requestAnimationFrame = (callback) => {
    const id = ++count;
    const run = (now) => {
      running = callback;
      if (!cancelled.delete(id)) callback(now);
      running = undefined;
    };
    if (callback === running) held.push(run);
    else request(run);
    return id;
  };
  window.cancelAnimationFrame = (id) => void cancelled.add(id);
  const release = () => held.splice(0).forEach((run) => request(run));
  setInterval(release, 1000 / 12);
  for (const type of ["pointerdown", "pointermove", "pointerup", "wheel", "keydown", "input"])
    addEventListener(type, release, { capture: true, passive: true });
}"""

expect.set_options(timeout=waiting.PATIENCE * 1000)


def find_browser(playwright):
    if chosen := os.environ.get("GUSTLAB_TEST_BROWSER"):
        return shutil.which(chosen) or pytest.fail(f"GUSTLAB_TEST_BROWSER: cannot run {chosen}")
    candidates = [*map(shutil.which, BROWSER_NAMES), *BROWSER_PLACES]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        executable = find_browser(playwright)
        if executable is None:
            if os.environ.get("CI"):
                pytest.fail(NO_BROWSER)
            warnings.warn(NO_BROWSER, stacklevel=1)
            pytest.skip(NO_BROWSER)
        chromium = playwright.chromium.launch(executable_path=executable, args=BROWSER_ARGS)
        yield chromium
        chromium.close()


class Devices:
    """Opens pages, each on a device of its own: no two share any storage."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.errors = []

    def desktop(self, url=None, *, secure=False, **options):
        """A 1366 x 768 Chromebook. `options` go to Playwright's `new_context`."""
        return self._open(url, secure, DESKTOP | options)

    def phone(self, url=None, *, secure=False, **options):
        """A 360 x 640 touch phone."""
        return self._open(url, secure, PHONE | options)

    @staticmethod
    def insecure(url):
        """The same loopback address under a name that the browser does not trust."""
        parts = urlsplit(url)
        return parts._replace(netloc=f"{INSECURE_HOST}:{parts.port}").geturl()

    def close(self):
        for context in self._contexts:
            context.close()

    def _open(self, url, secure, options):
        context = self._browser.new_context(**options)
        self._contexts.append(context)
        context.set_default_timeout(waiting.PATIENCE * 1000)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.add_init_script(SLOW_ANIMATION_LOOPS)
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error))
        context.on("response", self._check_asset)
        page = context.new_page()
        if url is not None:
            page.goto(url if secure else self.insecure(url))
        return page

    def _check_asset(self, response):
        # A missing module stops a page without raising anything.
        if response.status >= 400 and response.request.resource_type in {"script", "stylesheet"}:
            self.errors.append(f"{response.url} answered {response.status}")


@pytest.fixture
def devices(browser):
    opened = Devices(browser)
    yield opened
    opened.close()
    assert not opened.errors, "\n\n".join(map(str, opened.errors))


@pytest.fixture(scope="session")
def built_modules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("modules")
    pages.esbuild(*MODULES, "--splitting", "--outbase=.", f"--outdir={folder}")
    return folder


@pytest.fixture
def open_modules(server, devices, built_modules):
    """Opens a page that can import each of `MODULES` by itself, as `/modules/NAME.js`."""

    def serve(route):
        route.fulfill(path=built_modules / route.request.url.partition("/modules/")[2])

    def open_page(**options):
        page = devices.desktop(f"{server.url}/nowhere", **options)
        page.route("**/modules/**", serve)
        return page

    return open_page


@pytest.fixture
def eventually():
    return waiting.eventually


class Finger:
    """A real touch that can be held and moved; Playwright's own touchscreen only taps."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def down(self, x, y):
        self._touch("touchStart", [{"x": x, "y": y}])

    def move(self, x, y):
        self._touch("touchMove", [{"x": x, "y": y}])

    def up(self):
        self._touch("touchEnd", [])

    def cancel(self):
        self._touch("touchCancel", [])

    def tap_beside(self, held, x, y):
        """A second finger taps, while this one stays down at `held`."""
        second = {"x": x, "y": y, "id": 1}
        self._touch("touchStart", [{"x": held[0], "y": held[1], "id": 0}, second])
        self._touch("touchEnd", [second])

    def _touch(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.fixture
def finger():
    """`finger(page)` gives a `Finger` on that page."""
    return Finger
