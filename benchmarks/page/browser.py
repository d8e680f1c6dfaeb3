"""A headless Chromium, and its pages in a room."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

FULL_HD: dict[str, Any] = {"viewport": {"width": 1920, "height": 1080}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}


@contextmanager
def open_browser(*flags: str) -> Iterator[Browser]:
    """The one named in GUSTLAB_TEST_BROWSER, or Chromium on PATH, or Playwright's own."""
    executable = shutil.which(os.environ.get("GUSTLAB_TEST_BROWSER", "chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=executable, args=["--no-proxy-server", *flags]
        )
        yield browser
        browser.close()


@contextmanager
def live_page(browser: Browser, url: str, device: dict[str, Any]) -> Iterator[Page]:
    """A page on a device with an empty cache, once it has joined its room."""
    with browser.new_context(**device) as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(".status[data-status=live]", state="attached")
        yield page


def run_script(page: Page, name: str, argument: object) -> Any:
    """Call the function that a file of this folder exports by default."""
    source = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return page.evaluate(source.partition("export default ")[2], argument)
