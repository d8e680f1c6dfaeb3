"""The page's arithmetic, run in the browser on a clock of the test's own."""

from itertools import pairwise

import pytest

# A body glides at 1 m/s. Frames leave on time and arrive late by 100 ± `jitter` ms, in order.
GLIDE = """async ({ gap, jitter, stallAt, speed, burst }) => {
  const { Emitter } = await import("/modules/core/emitter.js");
  const { Room } = await import("/modules/room/room.js");
  let now = 0, seed = 7, due = 0;
  performance.now = () => now;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const server = new Emitter(), room = new Room(server), frames = [];
  for (let clock = 0; clock < 12000; clock += gap) {
    const stall = clock >= stallAt && clock < stallAt + gap ? 1500 : 0;
    const sent = Math.ceil(clock / burst) * burst;
    due = Math.max(due, sent + 100 + jitter * (2 * random() - 1) + stall);
    const tick = Math.floor(clock * 0.06 * speed + 1e-6);
    const bodies = [0, Math.round((tick / 60 / speed) * 1e5), 0, (tick * 500) % 6283];
    frames.push({ due, clock: clock + 5e6, tick, cut: 0, scale: 1e5, bodies });
  }
  server.emit("bodies", { set: [{ n: 0, id: "puck", shape: "disc", radius: 1 }] });
  const samples = [];
  for (let picture = 1; picture < 700; picture++) {
    const time = (picture * 1000) / 60;
    while (frames[0].due <= time) {
      now = frames[0].due;
      server.emit("frame", frames.shift());
    }
    room.advance((now = time));
    const puck = room.bodies.get("puck");
    if (time > 4000) samples.push({ x: puck.x, angle: puck.angle, lag: time / 1000 - puck.x });
  }
  delete performance.now;
  return samples;
}"""


@pytest.fixture
def page(open_modules):
    return open_modules()


def glide(page, gap=100 / 3, jitter=50, stall_at=1e9, speed=1, burst=1):
    samples = page.evaluate(
        GLIDE, {"gap": gap, "jitter": jitter, "stallAt": stall_at, "speed": speed, "burst": burst}
    )
    return samples, [60 * (b["x"] - a["x"]) for a, b in pairwise(samples)]


def test_motion_is_even_through_jitter_and_lags_no_more_than_it_must(page):
    for gap in (100 / 3, 100):
        samples, speeds = glide(page, gap)
        assert sum(abs(speed - 1) < 0.1 for speed in speeds) > 0.99 * len(speeds)
        assert max(sample["lag"] for sample in samples) < (100 + 50 + gap + 20) / 1000

    # A copy on a crowded server gets its frames several at a time.
    _, speeds = glide(page, 100, jitter=10, burst=500)
    assert sum(abs(speed - 1) < 0.1 for speed in speeds) > 0.99 * len(speeds)

    samples, _ = glide(page, jitter=0)
    assert samples[-1]["lag"] < 0.15
    # The angle wraps in frames; the drawn one must keep turning the same way.
    assert all(0 < b["angle"] - a["angle"] < 0.6 for a, b in pairwise(samples))


def test_slow_motion_glides_between_its_rare_steps(page):
    _, speeds = glide(page, jitter=5, speed=0.1)
    assert 0.7 < min(speeds) <= max(speeds) < 1.3


def test_after_a_stall_motion_never_runs_backwards_and_catches_up(page):
    samples, speeds = glide(page, stall_at=5000)
    assert min(speeds) >= 0
    assert samples[-1]["lag"] < 0.25


CONTRAST = """(pairs) => {
  const style = getComputedStyle(document.documentElement);
  const light = (name) => {
    const hex = style.getPropertyValue(`--${name}`).trim();
    const [r, g, b] = [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16) / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  return pairs.map(([a, b]) => Math.max(light(a) / light(b), light(b) / light(a)));
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_palette_meets_wcag_aa_also_on_the_canvas(page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.reload()
    texts = ["ink", "ink-soft", "accent-text", "good", "warn", "danger", "focus"]
    texts += [f"series-{index}" for index in range(1, 8)]
    wanted = {(text, ground): 4.5 for text in texts for ground in ("paper", "surface", "canvas")}
    wanted |= {("on-accent", "accent"): 4.5, ("line", "paper"): 3, ("line", "surface"): 3}
    ratios = page.evaluate(CONTRAST, [list(pair) for pair in wanted])
    assert [
        pair for pair, ratio in zip(wanted, ratios, strict=True) if not ratio >= wanted[pair]
    ] == []
