"""A refusal stands beside its field, with the name and the unit that the field shows."""

from playwright.sync_api import expect

from tests.web.classes import YARD, host_screen, open_class_panel, press
from tests.web.screen.stage import box
from tests.web.screen.test_inspector import DROP


def beside(field):
    return field.locator("xpath=ancestor::div[1]").get_by_role("alert")


def test_the_inspector_words_the_servers_limits(open_stage):
    hinge = {"id": "pin", "type": "hinge", "a": "crate", "motor_speed": 1}
    stage = open_stage(box("crate", [4, 4], friction=0.3), joints=[hinge])
    stage.click("Inspect")
    picker = stage.page.get_by_label("Selected body or joint")
    picker.select_option(label="Crate")
    for label, text, words in [
        ("Mass (kg)", "0", "Mass must be from 1 × 10⁻³⁰ kg to 1 × 10³⁶ kg."),
        ("Width (m)", "0", "Width must be from 0.005 m to 1000 m."),
        ("Spin (°/s)", "1e5", "Spin must be from −57295.8°/s to 57295.8°/s."),
        ("Velocity y (m/s)", "2 km/s", "The speed can be at most 1000 m/s."),
        ("Applied force y (N)", "1e99", "Applied force y must be from −1 × 10³⁹ N to 1 × 10³⁹ N."),
        ("Label", "x" * 201, "Label can have at most 200 characters."),
    ]:
        expect(beside(stage.type(label, text))).to_have_text(words)
    picker.select_option(label="Pin")
    expect(stage.page.get_by_label("Motor torque")).to_have_attribute("placeholder", "from mass")

    stage.page.evaluate(DROP, ["cat.png", list(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")])
    expect(stage.page.get_by_role("dialog")).to_contain_text("no scene file but something else")


def test_the_class_panel_words_them_too(server, devices):
    host = host_screen(devices, server, server.create_room(scene=YARD))
    open_class_panel(host, "Rules")
    quota = host.get_by_label("Bodies for each pupil")
    for text, words in [("5000", "can be at most 100."), ("2.5", "must be a whole number.")]:
        quota.fill(text)
        quota.press("Enter")
        expect(beside(quota)).to_have_text(f"Bodies for each pupil {words}")

    open_class_panel(host, "Ask")
    question = host.get_by_role("textbox", name="Question")
    question.fill("  ")
    press(host, "Ask the class")
    expect(beside(question)).to_have_text("Question cannot be empty.")
    expect(question).to_be_focused()
