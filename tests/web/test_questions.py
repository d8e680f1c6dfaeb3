"""Asking the class: private answers, the reveal, and the CSV."""

import csv

from playwright.sync_api import expect

from tests.web.classes import (
    YARD,
    host_screen,
    name_of,
    on_screen,
    open_class_panel,
    press,
    pupil_phone,
    pupil_screen,
)

FALL = {
    "title": "Fall",
    "bodies": [{"id": "ball", "shape": "disc", "radius": 0.5, "position": [8, 7], "mass": 2}],
    "paused": True,
    "lesson": {
        "question": "The lesson's own panel must not hide a question for the class.",
        "class_questions": [
            {"text": "How high?", "unit": "m", "measure": {"body": "ball", "quantity": "y"}},
            {"text": "<b>Which</b> way?", "choices": ["Up", "<i>Down</i>"], "correct": 1},
        ],
    },
}


def test_a_number_question_from_asking_to_the_csv(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    chromebook = pupil_screen(devices, server, room)
    open_class_panel(host, "Ask")
    host.get_by_role("textbox", name="Question").fill("=How fast is $v_1$?")
    host.get_by_label("Unit", exact=True).fill("m/s")
    press(host, "Ask the class")
    for page in (phone, chromebook):
        expect(page.locator(".question msub")).to_have_text("v1")

    chromebook.get_by_label("Your answer").fill("7.25 m/s")
    phone.get_by_label("Your answer").fill("fast")
    press(phone, "Send")
    expect(phone.locator(".question").get_by_role("alert")).to_contain_text("Type a number")
    phone.get_by_label("Your answer").fill("3,75")
    press(phone, "Change the sign")
    press(phone, "Send")
    expect(phone.locator(".question")).to_contain_text("Sent: −3.75 m/s")
    # The phone's answer must not wipe what the Chromebook has typed.
    expect(host.locator(".question")).to_contain_text("1 of 2 answered")
    press(chromebook, "Send")
    expect(host.locator(".question")).to_contain_text("2 of 2 answered")
    assert "3.75" not in host.locator("body").inner_text()

    host.get_by_label("Measured (m/s)").fill("4,4")
    press(host, "Reveal")
    expect(host.locator(".figures dd")).to_have_text(["4.4 m/s", "1.75 m/s"])
    expect(phone.locator(".figures dd")).to_have_text(["4.4 m/s", "1.75 m/s", "−3.75 m/s"])
    expect(phone.get_by_label("Your answer")).to_be_hidden()

    open_class_panel(host, "Ask")
    host.locator(".host-panel").get_by_label("Decimal comma").check()
    with host.expect_download() as download:
        press(host, "Download CSV")
    text = download.value.path().read_text(encoding="utf-8-sig")
    rows = list(csv.reader(text.splitlines(), delimiter=";"))
    assert any({name_of(phone), "-3,75"} <= set(row) for row in rows)

    press(host, "Question")
    press(host, "Take down")
    expect(host.locator(".host-panel")).to_be_visible()
    expect(phone.get_by_role("button", name="Wind pad")).to_be_visible()
    expect(chromebook.locator(".question")).to_be_hidden()


def test_a_lessons_questions_bring_their_own_answers(server, devices, eventually):
    room = server.create_room(scene=FALL)
    server.host(room).do("step")  # nothing is measured before the run
    host = host_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    open_class_panel(host, "Ask")
    host.get_by_role("button", name="<b>Which</b> way?").click()

    latecomer = pupil_screen(devices, server, room)
    eventually(lambda: on_screen(latecomer, "room.frame"), "the first frame")
    expect(latecomer.get_by_role("button", name="A Up")).to_be_visible()
    latecomer.close()

    press(phone, "B <i>Down</i>")
    press(phone, "A Up")
    press(phone, "Back to the wind")
    expect(phone.get_by_role("button", name="Wind pad")).to_be_visible()
    press(phone, "Back to the question")
    expect(phone.get_by_role("button", name="A Up")).to_have_attribute("aria-pressed", "true")
    phone.reload()
    expect(phone.get_by_role("button", name="A Up")).to_have_attribute("aria-pressed", "true")
    press(host, "Reveal")
    expect(host.locator(".votes")).to_have_text(["1", "0"])
    expect(phone.locator(".choice-result .choice")).to_have_text(["AUpYou", "B<i>Down</i>Right"])

    press(host, "Take down")
    host.get_by_role("button", name="How high?").click()
    expect(host.locator(".question")).to_contain_text("How high?")
    press(host, "Reveal")
    expect(phone.locator(".measured dd")).to_have_text("7 m")
    press(host, "Play")
    expect(phone.locator(".view-note")).to_be_hidden()
    press(host, "Measure again")
    expect(phone.locator(".measured dd")).not_to_have_text("7 m")


def test_an_own_choice_question_is_marked_after_the_reveal(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    open_class_panel(host, "Ask")
    press(host, "A choice")
    host.get_by_role("textbox", name="Question").fill("Which lands first?")
    host.get_by_label("Choices, one a line").fill("Light")
    press(host, "Ask the class")
    expect(host.get_by_text("Give from 2 to")).to_be_visible()
    host.get_by_label("Choices, one a line").fill("Light\n\n Heavy \nBoth\n")
    press(host, "Ask the class")
    expect(host.locator(".question .choice")).to_have_text(["ALight", "BHeavy", "CBoth"])

    expect(host.get_by_label("Right answer", exact=True)).to_be_hidden()
    press(host, "Reveal")
    host.get_by_label("Right answer", exact=True).select_option(label="C")
    expect(host.locator(".choice-result.right")).to_contain_text("Both")


def test_any_answers_make_a_readable_chart(open_modules):
    page = open_modules()
    spread_of = """async ([values, measured]) =>
      (await import("/modules/classroom/question/spread.js")).spreadOf(values, measured)"""
    for values, measured, outliers in [
        ([2], None, 0),
        ([0, 0, 0], 0, 0),
        ([0.001, 0.001], 0.001, 0),
        ([1.8, 2, 2, 2, 2, 2, 2.5], 2.01, 0),
        ([-69420, 1.5, 1.9, 2, 2.2, 3, 999999], 2.01, 2),
        ([1, 2, 3, 1e9], 2, 1),
        ([1, 1 + 1e-15], 500, 0),
        ([-1.7e308, 1.7e308], 1, 0),
    ]:
        spread = page.evaluate(spread_of, [values, measured])
        bars = len(spread["counts"])
        assert 7 <= bars <= 15, values
        assert (sum(spread["counts"]), spread["outliers"]) == (len(values) - outliers, outliers)
        if measured is not None:
            assert -0.5 <= measured / spread["step"] - spread["start"] <= bars - 0.5, values


def test_a_pupil_in_a_private_copy_answers_the_class_without_leaving(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    phone = pupil_phone(devices, server, room)
    press(phone, "Options")
    press(phone, "Try it yourself")
    expect(phone.get_by_role("button", name="Back to class")).to_be_visible()
    copy = phone.url

    teacher = server.host(room)
    teacher.do("ask", text="Which way?", choices=["Up", "Down"])
    press(phone, "B Down")
    expect(host.locator(".question")).to_contain_text("1 of 1 answered")
    press(host, "Reveal")
    expect(phone.locator(".choice-result .choice")).to_have_text(["AUp", "BDownYou"])
    press(host, "Take down")
    expect(phone.locator(".question")).to_be_hidden()
    expect(host.get_by_text("1 pupil in a private copy")).to_be_visible()
    assert phone.url == copy


def test_a_reveal_before_the_run_says_how_to_get_the_measured_value(server, devices):
    room = server.create_room(preset="ramp")
    host = host_screen(devices, server, room)
    teacher = server.host(room)
    teacher.do("ask_lesson", index=0)
    press(host, "Reveal")
    advice = host.get_by_text("There is no measured value yet")
    expect(advice).to_be_visible()
    teacher.do("step", steps=60)
    press(host, "Measure again")
    expect(host.locator(".measured dd")).to_have_text("2.36 m/s²")
    expect(advice).to_be_hidden()

    phone = pupil_phone(devices, server, room)
    teacher.do("reset")
    teacher.do("step", steps=30)
    teacher.do("edit", edits=[{"op": "update_body", "id": "block", "fields": {"friction": 0}}])
    teacher.do("step", steps=30)
    press(host, "Measure again")
    for page in (host, phone):
        expect(page.get_by_text("The run was disturbed")).to_be_in_viewport(ratio=1)


def test_the_focus_follows_a_question_onto_the_phone_and_back(server, devices):
    room = server.create_room(scene=YARD)
    host, phone = server.host(room), pupil_phone(devices, server, room)
    pad = phone.get_by_role("button", name="Wind pad")
    pad.focus()
    host.do("ask", text="How far?", unit="m")
    expect(phone.get_by_role("heading", name="How far?")).to_be_focused()
    host.do("dismiss")
    expect(pad).to_be_focused()


def test_a_phone_shows_the_revealed_figures_without_scrolling(server, devices):
    room = server.create_room(scene=YARD)
    host, phone = server.host(room), pupil_phone(devices, server, room)
    text = "The mass is 2 kg and k is 20 N/m. What is the greatest acceleration?"
    host.do("ask", text=text, unit="m/s²")
    phone.get_by_label("Your answer").fill("12.5")
    press(phone, "Send")
    expect(phone.locator(".question")).to_contain_text("Sent")
    host.do("reveal", measured=15)
    expect(phone.locator(".question h2")).to_have_text(text)
    for width, height in [(360, 640), (640, 360), (350, 640), (380, 640)]:
        phone.set_viewport_size({"width": width, "height": height})
        for part in (".figures", ".answer-chart"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=1)
        assert phone.get_by_text("20 N/m").evaluate("(text) => text.getClientRects().length") == 1
