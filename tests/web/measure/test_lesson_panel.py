import re

from playwright.sync_api import expect

from tests.web.classes import wait_until_higher
from tests.web.measure.bench import Bench, disc, graph_of, scene

# Around walls the margin lies within the canvas, and around an open scene outside it.
WITH_MARGINS = """(stage) => {
  const { marginTop, marginBottom } = getComputedStyle(stage);
  return stage.offsetHeight + parseFloat(marginTop) + parseFloat(marginBottom);
}"""


def lesson_panel(bench):
    return bench.page.get_by_role("region", name="Lesson", exact=True)


def words(text):
    """Matches a text whose numbers are filled in, and whose mathematics is typeset."""
    parts = re.split(r"\$[^$]+\$|\{[^{}:]+:\d\}", text)
    return re.compile("[^{}]+".join(map(re.escape, parts)))


def test_a_long_lesson_leaves_the_scene_large_and_keeps_its_surprise(open_bench):
    lesson = {
        "topic": "energy",
        "ages": [12, 16],
        "question": "How fast does it fall?",
        "text": "A stone falls. " * 40,
        "surprise": "All {a:1} land together.",
        "graphs": [graph_of("ball", "y"), graph_of("ball", "speed")],
        "panels": ["energy"],
    }
    sliders = [{"name": name, "value": 2, "min": 0, "max": 5} for name in "abcd"]
    source = scene(disc("ball", [4, 8]), lesson=lesson, parameters=sliders)
    bench = open_bench(source, viewport={"width": 1024, "height": 768})
    card = lesson_panel(bench)
    expect(card.locator(".chip")).to_have_text(["Energy", "Ages 12 to 16"])
    expect(card.get_by_text("All 2 land together.")).to_be_hidden()
    card.get_by_text("The surprise").click()
    expect(card.get_by_text("All 2 land together.")).to_be_visible()
    expect(bench.page.get_by_role("figure")).to_have_count(3)
    wait_until_higher(bench.page.get_by_label("The scene", exact=True), 320)


def test_each_lesson_opens_with_its_card_and_charts_on_a_chromebook(open_bench, server, eventually):
    bench = open_bench("ramp")
    host, stage = server.host(bench.room), bench.page.locator(".stage")
    for preset in server.http.get("/api/presets").json():
        lesson = server.http.get(f"/api/presets/{preset['name']}").json().get("lesson")
        if not lesson or not lesson.get("question"):
            continue
        host.do("open_lesson", name=preset["name"])
        card = lesson_panel(bench)
        expect(card.get_by_role("heading", level=3).first).to_have_text(words(lesson["question"]))
        expect(card.get_by_role("listitem")).to_have_text([*map(words, lesson["things_to_try"])])
        typeset = lesson["formula"].startswith("$")
        expect(card.locator(".formula math" if typeset else ".formula").first).to_be_visible()
        expect(card.locator(".lesson-problems")).to_have_count(0)

        summaries = {"energy", "histogram"} & set(lesson.get("panels", []))
        charts = bench.page.get_by_role("figure")
        expect(charts).to_have_count(len(lesson.get("graphs", [])) + len(summaries))
        for chart in charts.all():
            expect(chart).to_be_in_viewport(ratio=0.99)
        eventually(
            lambda: stage.evaluate(WITH_MARGINS) > bench.page.viewport_size["height"] / 2,
            f"the scene of {preset['name']} to be the hero",
        )


def test_free_play_opens_with_nothing_beside_the_scene(open_bench):
    bench = open_bench("playground")
    expect(bench.clock).not_to_have_text("0.00 s")
    expect(lesson_panel(bench)).to_be_hidden()
    expect(bench.page.get_by_role("region", name="Charts")).to_be_hidden()
    slider = bench.page.get_by_role("slider", name="Gravity slider")
    expect(slider).to_be_hidden()
    bench.button("Lesson").click()
    expect(slider).to_be_visible()


def test_a_teacher_writes_a_lesson_and_the_class_gets_it(open_bench, devices):
    teacher = open_bench(scene(disc("ball", [4, 8])))
    pupil = Bench(devices.desktop(teacher.page.url))
    expect(pupil.button("Measure")).to_be_visible()
    expect(pupil.button("Lesson")).to_be_hidden()
    teacher.add_graph("Ball", "Speed (m/s)")
    teacher.show("Velocity")

    teacher.button("Lesson").click()
    teacher.button("Edit lesson").click()
    writer = teacher.page.get_by_role("dialog", name="Edit lesson")
    question = "Is <img src=x> heavy?"
    writer.get_by_label("Question", exact=True).fill(question)
    for thing in ("Drop it.", "", "Drop it again.\n"):
        teacher.button("Add a thing to try").click()
        teacher.page.keyboard.type(thing)
    teacher.button("Save").click()
    teacher.button("Close").click()
    expect(lesson_panel(pupil).get_by_role("heading", name=question)).to_be_visible()
    expect(lesson_panel(pupil).get_by_role("listitem")).to_have_text(["Drop it.", "Drop it again."])
    expect(pupil.button("Edit lesson")).to_be_hidden()

    teacher.button("Reset").click()
    expect(teacher.chart("Speed").figure).to_be_visible()
    expect(pupil.chart("Speed").figure).to_be_hidden()
    teacher.button("More").click()
    teacher.page.get_by_role("switch", name="Collision log").check()
    teacher.page.keyboard.press("Escape")
    teacher.measure_panel().get_by_role("button", name="Keep this view").click()
    expect(pupil.chart("Speed").figure).to_be_visible()
    for person in (teacher, pupil):
        expect(person.page.get_by_role("region", name="Collision log")).to_be_visible()
    expect(pupil.measure_panel().get_by_role("checkbox", name="Velocity")).to_be_checked()
