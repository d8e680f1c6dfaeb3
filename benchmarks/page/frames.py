"""What a frame of the screen page costs, beside Matter.js stepping and drawing the same scene."""

from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks import scenes
from benchmarks.page.browser import FULL_HD, live_page, run_script
from benchmarks.report import print_table, verdict
from benchmarks.serving import Server

MATTER = Path(__file__).parents[2] / "node_modules/matter-js/build/matter.min.js"
TARGET_BODIES = 2000
SCRIPT_TARGET_MS = 8
SETTLE_SECONDS = 1.0

COUNT_FRAMES = """async (seconds) => {
  const start = performance.now();
  let frames = 0;
  for (; performance.now() < start + 1000 * seconds; frames++) {
    await new Promise(requestAnimationFrame);
  }
  return [frames, performance.now() - start];
}"""


class Cost(NamedTuple):
    frame_ms: float
    script_ms: float


def _cost(page: Page, seconds: float) -> Cost:
    """The script's share is all script on the page, the handling of messages included."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def script_seconds() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(m["value"] for m in metrics if m["name"] == "ScriptDuration"))

    page.evaluate(COUNT_FRAMES, SETTLE_SECONDS)
    before = script_seconds()
    frames, elapsed_ms = page.evaluate(COUNT_FRAMES, seconds)
    return Cost(elapsed_ms / frames, 1000 * (script_seconds() - before) / frames)


def _race(
    browser: Browser, server: Server, scene: dict[str, Any], seconds: float
) -> tuple[Cost, Cost, int]:
    """Our cost, Matter's, and how many bodies our last frame moved."""
    code = server.create_room(scene)["code"]
    with live_page(browser, f"{server.url}/r/{code}?view=screen", FULL_HD) as page:
        run_script(page, "toss.js", None)
        ours = _cost(page, seconds)
        scale, moving = page.evaluate("""async () => {
          const { camera, room } = (await import("/static/screen.js")).app;
          return [camera.scale, room.frame.bodies.length / 4];
        }""")
    with browser.new_context(**FULL_HD) as context:
        page = context.new_page()
        page.add_script_tag(path=MATTER)
        run_script(page, "matter.js", {"scene": scene, "scale": scale})
        return ours, _cost(page, seconds), moving


def report(browser: Browser, server: Server, *, quick: bool) -> None:
    if not MATTER.exists():
        raise SystemExit("Matter.js is missing: run `npm install` in the repository first.")
    calm, gusty = {"wind": {"force": 0}}, {"wind": {"force": 15}}
    workloads = [
        ("Pile of 2,000, tossed by wind", scenes.pile(2000) | gusty),
        ("Gas of 2,000 discs", scenes.gas(2000) | calm),
        ("Gas of 5,000 discs", scenes.gas(5000) | calm),
    ]
    runs, seconds = (1, 1.5) if quick else (3, 5.0)
    rows = []
    for name, scene in workloads[: 2 if quick else None]:
        results = [_race(browser, server, scene, seconds) for _ in range(runs)]
        frame = median(ours.frame_ms for ours, _, _ in results)
        script = median(ours.script_ms for ours, _, _ in results)
        matter = median(theirs.frame_ms for _, theirs, _ in results)
        met = verdict(frame < matter and script <= SCRIPT_TARGET_MS)
        rows.append(
            [
                name,
                min(moving for _, _, moving in results),
                *(f"{milliseconds:.1f}" for milliseconds in (frame, script, matter)),
                f"{frame / matter:.2f}",
                met if len(scene["bodies"]) == TARGET_BODIES else "",
            ]
        )
    print_table(
        f"A frame at 1920 by 1080, in Chromium {browser.version}",
        ["Scene", "Moving", "Frame, ms", "Script, ms", "Matter.js, ms", "Ratio", "Target"],
        rows,
        f"Target: a ratio below 1, and at most {SCRIPT_TARGET_MS} ms of script. Gustlab's server "
        "runs on the same machine. Matter.js draws with its own renderer, filled and without "
        "outlines, at the same scale. Headless Chromium paints without a graphics card.",
    )
