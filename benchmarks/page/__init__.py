"""The pages in headless Chromium: frame time, bytes, and motion over a bad network."""

from benchmarks.page import frames, network
from benchmarks.page.browser import open_browser
from benchmarks.serving import serve


def main(*, quick: bool) -> None:
    with serve() as server:
        # With no limit, the time between frames is what a frame costs.
        with open_browser("--disable-frame-rate-limit") as browser:
            frames.report(browser, server, quick=quick)
        with open_browser() as browser:
            network.report(browser, server, quick=quick)
