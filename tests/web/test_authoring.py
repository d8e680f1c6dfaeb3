"""Writing a lesson in the page, with no knowledge of its file."""

import pytest
from playwright.sync_api import expect

from tests.web.classes import host_screen

STONE = {"id": "stone", "shape": "disc", "radius": 0.25, "position": [8, 8], "mass": 1}


class Author:
    def __init__(self, page):
        self.page = page
        self.editor = page.get_by_role("dialog", name="Edit lesson")
        self.foot = self.editor.locator(".author-foot")
        self.panel = page.get_by_role("region", name="Lesson", exact=True)

    def open(self, button="Edit lesson"):
        """The panel opens by itself where the lesson has a question."""
        self.panel.get_by_role("button", name=button).click()
        return self

    def press(self, *names):
        for name in names:
            self.editor.get_by_role("button", name=name, exact=True).click()

    def field(self, label):
        return self.editor.get_by_label(label, exact=True).last

    def enter(self, values):
        for label, value in values.items():
            if isinstance(value, bool):
                self.field(label).set_checked(value)
            elif self.field(label).evaluate("one => one.matches('select')"):
                self.field(label).select_option(label=value)
            else:
                self.field(label).fill(value)
                self.field(label).blur()

    def save(self):
        self.press("Save")
        expect(self.foot.get_by_role("status")).to_have_text("Saved.")


def test_a_whole_lesson_is_written_and_then_teaches(server, devices):
    room = server.create_room(scene={"bodies": [STONE], "paused": True})
    host = server.host(room)
    page = host_screen(devices, server, room)
    page.get_by_role("navigation").get_by_role("button", name="Lesson").click()
    author = Author(page).open()
    author.enter({"Title": "Falling", "Question": "How fast after {wait:2} s?"})
    author.enter({"The surprise": "Mass is no matter.", "Topic": "Motion", "From age": "12"})
    author.enter({"To age": "14"})

    author.press("Sliders")
    author.enter({"Name of a new slider": "Wait"})
    author.press("Add a slider")
    author.enter({"Unit": "s", "From (s)": "0,5", "To (s)": "1"})

    author.press("Questions", "Add a question")
    author.enter({"What pupils are asked": "How fast?", "Measure the answer in the run": True})
    author.enter({"Quantity": "Speed", "The right answer, as a number or a formula": "g*wiat"})
    author.press("Add a question", "A choice")
    author.enter({"What pupils are asked": "Which?", "Choice 1": "Heavy", "Choice 2": "Neither"})
    author.enter({"Choice 2 is right": True})
    author.press("A number", "A choice", "Move Choice 2 up")

    author.press("Experiment", "Add a column")
    author.enter({"Filled by": "The slider Wait"})
    author.press("Add a column")
    author.enter({"Filled by": "A measure of the run", "Quantity": "Speed"})
    author.enter({"Choose the graph": True, "Fit": "Line", "Each pupil measures one point": True})
    author.enter({"Symbol": "v", "In theory, v =": "g*wait"})
    author.press("Work out a result")
    author.enter({"Name": "g", "Formula": "gradient"})

    author.press("Homework")
    for text in ("Guess.", "Measure.", "Plot."):
        author.press("Add a step")
        author.enter({"What pupils are asked": text})
    author.enter({"Kind of step": "A number", "Right within (%)": "2", "Wait": True})
    author.enter({"The right answer, as a number or a formula": "g*wait"})
    author.press("Teams and view")
    author.enter({"The class blows in two teams": True, "The team that blows to the left": "West"})
    author.save()

    problems = author.editor.get_by_role("list", name="Problems of this lesson")
    expect(problems).to_contain_text("Question 1: A formula cannot use “wiat”")
    author.press("Use “wait”")
    author.save()
    author.press("Questions", "Question 1 How fast?")
    expect(author.editor).to_contain_text("that is 9.81\xa0m/s")

    host.until(lambda: host.state["scene"]["expected"] == {"g*wait": 9.81})
    scene = host.state["scene"]
    lesson = scene["lesson"]
    assert (scene["title"], lesson["topic"], lesson["ages"]) == ("Falling", "motion", [12, 14])
    assert [(one["min"], one["max"]) for one in scene["parameters"]] == [(0.5, 1)]
    choice = lesson["class_questions"][1]
    assert (choice["choices"], choice["correct"]) == (["Neither", "Heavy"], 0)
    assert (lesson["experiment"]["find"], lesson["table"]["plot"]["y"]) == ("v", "v")
    steps = lesson["assignment"]["steps"]
    assert [step["kind"] for step in steps] == ["prediction", "table", "number"]
    assert (steps[2]["tolerance"], lesson["assignment"]["vary"]) == (0.02, ["wait"])
    assert [team["name"] for team in lesson["teams"]] == ["West", "Orange"]
    host.do("ask_lesson", index=0)
    host.do("step", steps=60)
    host.do("take_row")
    host.do("reveal")
    results = host.do("past_questions")["questions"][0]["results"]
    assert (results["measured"], results["expected"]) == pytest.approx((9.81, 9.81))
    assert host.do("table")["rows"][0]["values"] == pytest.approx({"wait": 1, "v": 9.81})


def test_a_draft_outlasts_every_mishap(start_server, devices):
    server = start_server()
    lesson = {"question": "Old?", "things_to_try": ["One", "Two"]}
    room = server.create_room(
        scene={"title": "Falling", "bodies": [STONE], "paused": True, "lesson": lesson}
    )
    author = Author(host_screen(devices, server, room)).open()
    author.enter({"Question": "Mine?", "Thing to try 2": "x" * 301})
    expect(author.editor).to_contain_text("301 of 300")
    author.press("Homework", "Save")
    expect(author.foot.get_by_role("alert")).to_contain_text("Thing to try 2: ")
    expect(author.field("Thing to try 2")).to_be_focused()
    author.enter({"Thing to try 2": "My two"})
    author.press("Close")
    author.page.reload()
    author.open("Go on with the draft")

    server.kill()
    author.press("Save")
    expect(author.foot.get_by_role("alert")).to_contain_text("connection is down")
    other = server.start().host(room)
    lesson = {"question": "Theirs?", "things_to_try": ["Their one", "Two"], "text": "Theirs."}
    other.do("edit", edits=[{"op": "update_world", "fields": {"lesson": lesson}}])
    expect(author.editor.locator("q")).to_have_text("Theirs?")
    other.do("open_lesson", name="ramp")
    expect(author.editor).to_contain_text("unsaved draft of “Falling”")
    other.do("undo")
    author.press("Keep mine", "Discard the draft")
    expect(author.field("Question")).to_have_value("Theirs?")
    author.press("Undo")
    author.save()
    expect(author.panel.get_by_role("heading", name="Mine?")).to_be_attached()
    expect(author.panel.locator("li, .lesson-text")).to_have_text(
        ["Theirs.", "Their one", "My two"]
    )
    author.press("Undo")
    expect(author.field("Question")).to_have_value("Theirs?")
    assert author.page.evaluate("Object.keys(localStorage).filter((k) => /draft/.test(k))") == []


def test_an_empty_graph_says_why(server, devices):
    graphs = [{"channels": [{"body": b, "quantity": "weight"}]} for b in ("stoen", "stone")]
    scene = {
        "paused": True,
        "bodies": [STONE],
        "parameters": [{"name": "m", "value": 1, "min": 1, "max": 2, "hidden": True}],
        "bindings": [{"body": "stone", "field": "mass", "value": "m"}],
        "lesson": {"graphs": graphs, "panels": ["energy"]},
    }
    room = server.create_room(scene=scene)
    teacher = host_screen(devices, server, room)
    pupil = devices.desktop(teacher.url)
    hidden, lost = "Your teacher has hidden that reading.", "There is no body “stoen”"
    expect(teacher.locator(".chart-note")).to_have_text([lost])
    expect(pupil.locator(".chart-note")).to_have_text([lost, hidden, hidden])
    teacher.get_by_role("button", name="Show", exact=True).click()
    teacher.get_by_role("button", name="Use “stone”").click()
    expect(teacher.get_by_role("figure").first).to_contain_text("9.810")
    expect(pupil.locator(".chart-note")).to_have_text([hidden] * 3)
    server.host(room).do("edit", edits=[{"op": "remove_body", "id": "stone"}])
    for left in (2, 1):
        teacher.get_by_role("button", name="Take it out").first.click()
        expect(teacher.get_by_role("figure")).to_have_count(left)
