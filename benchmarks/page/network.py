"""The phone page's weight, and both pages behind a slow, uneven network."""

from itertools import pairwise
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.page.browser import FULL_HD, PHONE, live_page, run_script
from benchmarks.page.proxy import delaying_proxy
from benchmarks.report import print_table, verdict
from benchmarks.serving import Server

DELAY, JITTER = 0.1, 0.05  # s, each way
BYTES_TARGET = 100_000
SPEED = 2.0  # m/s
SPEED_TOLERANCE = 0.2  # a picture is smooth if the puck moved at its true speed within this share
SMOOTH_TARGET = 0.98
PAD_TARGET_MS = 34  # two pictures
PICTURE_MS = 1000 / 60
LEARNING_MS = 2000  # for the page to learn how uneven the network is

GLIDE = {
    "walls": False,
    "gravity": [0, 0],
    "bodies": [
        {"id": "puck", "shape": "disc", "radius": 0.5, "position": [0, 4], "velocity": [SPEED, 0]}
    ],
}
TRANSFERRED = "() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"


def _smoothness(page: Page, name: str, seconds: float) -> list[str]:
    page.wait_for_timeout(LEARNING_MS)
    samples = run_script(page, "track.js", seconds)
    shares = [(x1 - x0) / (t1 - t0) / SPEED for (t0, x0), (t1, x1) in pairwise(samples) if t1 > t0]
    smooth = sum(abs(share - 1) <= SPEED_TOLERANCE for share in shares) / len(shares)
    return [
        f"{name}: pictures at the true speed, within {SPEED_TOLERANCE:.0%}",
        f"{smooth:.1%} of {len(shares)}; from {min(shares):.2f} to {max(shares):.2f} of it",
        f"≥ {SMOOTH_TARGET:.0%}",
        verdict(smooth >= SMOOTH_TARGET),
    ]


def _spread(times: list[float]) -> str:
    return f"{median(times):.1f} ms; from {min(times):.1f} to {max(times):.1f}"


def _thumb(page: Page, touches: int) -> list[list[str]]:
    run_script(page, "thumb.js", None)
    x, y = page.locator(".ring").evaluate("""(ring) => {
      const { right, top, height } = ring.getBoundingClientRect();
      return [right - 9, top + height / 2];
    }""")
    devtools = page.context.new_cdp_session(page)
    for _ in range(touches):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_function("(held) => globalThis.blowing === held", arg=bool(points))
    timings = page.evaluate("() => globalThis.touches")
    delivery, pad, world = (
        [touch[part] for touch in timings] for part in ("delivery", "pad", "world")
    )
    share = [touch["pad"] - touch["delivery"] for touch in timings]
    at_once = sum(touch["pictures"] == 1 for touch in timings)
    return [
        [
            "Touch to the pad's picture",
            _spread(pad),
            f"≤ {PAD_TARGET_MS} ms",
            verdict(median(pad) <= PAD_TARGET_MS),
        ],
        ["The browser's share: touch to its delivery", _spread(delivery), "", ""],
        [
            "The page's share: delivery to the pad's picture",
            _spread(share),
            f"≤ {PICTURE_MS:.1f} ms, one picture",
            verdict(median(share) <= PICTURE_MS),
        ],
        [
            "Touches shown in the first picture after delivery",
            f"{at_once} of {touches}",
            "all",
            verdict(at_once == touches),
        ],
        ["Touch to a frame with that wind", _spread(world), "", ""],
    ]


def report(browser: Browser, server: Server, *, quick: bool) -> None:
    seconds, touches = (2, 7) if quick else (20, 15)
    code = server.create_room(GLIDE)["code"]
    with delaying_proxy(server.port, delay=DELAY, jitter=JITTER) as url:
        with live_page(browser, f"{url}/r/{code}?view=screen", FULL_HD) as screen:
            rows = [_smoothness(screen, "Screen", seconds)]
        with live_page(browser, f"{url}/r/{code}?view=phone", PHONE) as phone:
            rows.append(_smoothness(phone, "Phone", seconds))
            size = phone.evaluate(TRANSFERRED)
            rows += _thumb(phone, touches)
    rows.append(
        [
            "The phone page with an empty cache, headers included",
            f"{size / 1000:.1f} KB",
            f"≤ {BYTES_TARGET / 1000:.0f} KB",
            verdict(size <= BYTES_TARGET),
        ]
    )
    print_table(
        f"Through a proxy that adds {DELAY * 1000:.0f} ± {JITTER * 1000:.0f} ms each way",
        ["Measure", "Result", "Target", ""],
        rows,
        "Times are medians. A picture is timed to the end of its script, before it is painted.",
    )
