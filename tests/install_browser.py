"""Run by `make test`: fetches Playwright's Chromium if the browser tests would find none."""

import subprocess
import sys

from playwright.sync_api import sync_playwright

from tests.web.conftest import find_browser

if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find_browser(playwright)
    if found is None:
        print("No Chromium or Chrome was found. Fetching one for the browser tests.", flush=True)
        # If this fails, the browser tests say so themselves, and under CI they fail.
        command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        subprocess.run(command, check=False)
