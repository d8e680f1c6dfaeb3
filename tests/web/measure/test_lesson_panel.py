from playwright.sync_api import expect

from tests.web.measure.bench import Bench, disc, scene


def lesson_panel(bench):
    return bench.page.get_by_role("region", name="Lesson", exact=True)


def test_each_lesson_opens_with_its_card_and_charts_on_a_chromebook(open_bench, server):
    bench = open_bench("ramp")
    for preset in server.http.get("/api/presets").json():
        lesson = server.http.get(f"/api/presets/{preset['name']}").json().get("lesson")
        if not lesson or not lesson.get("question"):
            continue
        bench.button("Change lesson").click()
        bench.page.get_by_role("dialog").get_by_role("button", name=preset["title"]).click()
        card = lesson_panel(bench)
        expect(card.get_by_role("heading", name=lesson["question"])).to_be_visible()
        expect(card.get_by_role("listitem")).to_have_text(lesson["things_to_try"])
        formula = card.get_by_text(lesson["formula"], exact=True)
        typeset = lesson["formula"].startswith("$")
        expect(card.locator(".formula math") if typeset else formula).to_be_in_viewport(ratio=1)

        summaries = {"energy", "histogram"} & set(lesson.get("panels", []))
        charts = bench.page.get_by_role("figure")
        expect(charts).to_have_count(len(lesson.get("graphs", [])) + len(summaries))
        for chart in charts.all():
            expect(chart).to_be_in_viewport(ratio=0.99)
        canvas = bench.page.get_by_label("The scene", exact=True).bounding_box()
        screen = bench.page.viewport_size
        assert canvas["height"] > screen["height"] / 2, f"{preset['name']}: the scene is the hero"


def test_free_play_opens_with_nothing_beside_the_scene(open_bench):
    bench = open_bench("playground")
    expect(bench.clock).not_to_have_text("0.00 s")
    expect(lesson_panel(bench)).to_be_hidden()
    expect(bench.page.get_by_role("region", name="Charts")).to_be_hidden()


def test_a_teacher_writes_a_lesson_and_the_class_gets_it(open_bench, devices):
    teacher = open_bench(scene(disc("ball", [4, 8])))
    pupil = Bench(devices.desktop(teacher.page.url))
    expect(pupil.button("Measure")).to_be_visible()
    expect(pupil.button("Lesson")).to_be_hidden()
    teacher.add_graph("Ball", "Speed (m/s)")
    teacher.show("Velocity")

    teacher.button("Lesson").click()
    teacher.button("Edit text").click()
    writer = teacher.page.get_by_role("dialog", name="Lesson text")
    question = "Is <img src=x> heavy?"
    writer.get_by_label("Question").fill(question)
    writer.get_by_label("Things to try").fill("Too many\n" * 7)
    writer.get_by_role("button", name="Save").click()
    expect(writer.get_by_role("alert")).to_contain_text("6")
    writer.get_by_label("Things to try").fill("Drop it.\n\nDrop it again.\n")
    writer.get_by_role("button", name="Save").click()
    expect(lesson_panel(pupil).get_by_role("heading", name=question)).to_be_visible()
    expect(lesson_panel(pupil).get_by_role("listitem")).to_have_text(["Drop it.", "Drop it again."])
    expect(pupil.button("Edit text")).to_be_hidden()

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
