"""What the canvas paints over time: fading bodies, drifting streaks, and the wind's diagram."""

import pytest

from tests.web.screen.stage import disc

# The long gap before the two ends all easing.
TWO_PICTURES = """(() => {
  const now = performance.now() + 60_000;
  view.draw(now);
  return [0, 50].map((later) => (view.draw(now + later), view.canvas.toDataURL()));
})()"""
HEIGHTS_OF_TEXTS = """(() => {
  const ctx = view.canvas.getContext("2d"), heights = {};
  ctx.fillText = (text, x, y) => { heights[text] = y; };
  view.draw(performance.now());
  delete ctx.fillText;
  return heights;
})()"""


def test_a_body_fades_over_its_last_second_and_is_gone(open_stage):
    def black(name, x, life):
        return disc(name, [x, 4.1], color="#000000", radius=1, life=life)

    stage = open_stage(black("old", 3, 0.25), black("ageing", 6, 0.75), black("young", 9, 60))
    old, ageing, young = (stage.color_at([x - 0.4, 4.1]) for x in (3, 6, 9))
    assert old > ageing > young == "#000000"
    stage.click("Play")
    assert [body["id"] for body in stage.expect_count(1)] == ["young"]


@pytest.mark.parametrize(("motion", "still"), [("no-preference", False), ("reduce", True)])
def test_streaks_stand_still_for_reduced_motion(open_stage, motion, still):
    stage = open_stage(paused=False, options={"reduced_motion": motion})
    stage.page.keyboard.down("ArrowRight")
    stage.until("room.wind[0] === 1")
    first, second = stage.ask(TWO_PICTURES)
    assert (first == second) == still


def test_the_sum_is_written_below_every_pupils_arrow(open_stage):
    stage = open_stage()
    pupils = [stage.server.join(stage.room["code"], view="phone") for _ in range(2)]

    def both_are_drawn():
        for pupil, y in zip(pupils, (-0.9, 0.9), strict=True):
            pupil.send("wind", x=0.3, y=y)
        heights = stage.ask(HEIGHTS_OF_TEXTS)
        return any(text.startswith("Sum") for text in heights) and heights

    heights = stage.eventually(both_are_drawn, "the sum")
    assert max(heights, key=heights.get).startswith("Sum")


@pytest.mark.parametrize("y", [0.5, 8.4])
def test_the_labels_of_neighbours_do_not_overprint_on_a_phone(open_stage, devices, y):
    labels = ["10 kg, no air", "0.1 kg, no air"]
    bodies = [disc(f"ball{n}", [4 + 2 * n, y], label=label) for n, label in enumerate(labels)]
    stage = open_stage(*bodies, device=devices.phone)
    heights = stage.ask(HEIGHTS_OF_TEXTS)
    upper, lower = sorted(heights[label] for label in labels)
    assert upper > 5
    assert lower - upper >= 11
