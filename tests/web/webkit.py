"""WebKit on a virtual screen, through the few WebDriver commands that a test needs.

Playwright drives only its own builds of WebKit. This is the system's: Debian's webkit2gtk-driver.
"""

import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.hosting.programs import find_program
from tests.support.ports import free_port
from tests.support.waiting import PATIENCE, eventually


class WebKit:
    def __init__(self, http):
        self._http = http
        capabilities = {"timeouts": {"implicit": round(1000 * PATIENCE)}}
        started = self._post("/session", capabilities={"alwaysMatch": capabilities})
        self._session = f"/session/{started['sessionId']}"

    def go(self, url):
        self._post(f"{self._session}/url", url=url)

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self._post(f"{self._session}/execute/sync", script=script, args=[selector])

    def type(self, selector, text):
        [element] = self._find(selector).values()
        self._post(f"{self._session}/element/{element}/value", text=text)

    def hold(self, selector):
        onto = {"type": "pointerMove", "origin": self._find(selector), "x": 0, "y": 0}
        self._point(onto, {"type": "pointerDown", "button": 0})

    def release(self):
        self._point({"type": "pointerUp", "button": 0})

    def _point(self, *actions):
        pointer = {"type": "pointer", "id": "mouse", "actions": actions}
        self._post(f"{self._session}/actions", actions=[pointer])

    def _find(self, selector):
        return self._post(f"{self._session}/element", using="css selector", value=selector)

    def _post(self, path, **body):
        response = self._http.post(path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]


@contextmanager
def _running(*command, **options):
    """With a process group of its own, so that its children end with it."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def open_webkit():
    xvfb, driver, port = find_program("Xvfb"), find_program("WebKitWebDriver"), free_port()
    with ExitStack() as stack:
        options = ["-displayfd", "1", "-nolisten", "tcp"]
        screen = stack.enter_context(_running(xvfb, *options, stdout=subprocess.PIPE, text=True))
        environment = os.environ | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        process = stack.enter_context(_running(driver, f"--port={port}", env=environment))
        http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=2 * PATIENCE, trust_env=False
        )
        stack.enter_context(http)

        def is_ready():
            assert process.poll() is None, "WebKitWebDriver ended"
            with suppress(httpx.TransportError):
                return http.get("/status").is_success
            return False

        eventually(is_ready, "WebKitWebDriver")
        yield WebKit(http)
