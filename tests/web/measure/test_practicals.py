"""A pupil does a practical in a copy of their own, on a laptop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.lab.bench import scene_named
from tests.web.classes import host_screen, link, press, pupil_phone, wait_until_live
from tests.web.measure.bench import NUMBER, Bench, number

# As an eye would: from the two numbers nearest to the pointer.
READ_RULE = """(scale) => {
  const middle = (part) => part.getBoundingClientRect().x + part.getBoundingClientRect().width / 2;
  const pointer = middle(scale.querySelector(".pointer"));
  const [a, b] = [...scale.querySelectorAll("text")]
    .map((text) => [middle(text.previousSibling), Number(text.textContent)])
    .sort((a, b) => Math.abs(a[0] - pointer) - Math.abs(b[0] - pointer));
  return (a[1] + ((b[1] - a[1]) * (pointer - a[0])) / (b[0] - a[0])).toFixed(2);
}"""


class Pupil(Bench):
    def __init__(self, page, is_phone):
        super().__init__(page)
        self.is_phone, self.rack = is_phone, page.get_by_role("region", name="Instruments")

    def press(self, name, within=None):
        button = (within or self.page).get_by_role("button", name=name, exact=True)
        button.tap() if self.is_phone else button.click()

    def slide(self, label, value):
        field = self.page.get_by_role("textbox", name=f"{label} value")
        field.fill(str(value))
        field.press("Enter")

    def take_row(self, count):
        expect(self.rack).to_be_in_viewport(ratio=0.99)
        self.press("Take a row", self.rack)
        expect(self.rack.locator(".row-taker")).to_contain_text(f"{count} row")

    def result(self, name):
        """The value and its uncertainty."""
        for tab in ("Results", "Graph"):
            self.press(tab)
        outcome = self.page.locator(".fit-result")
        expect(outcome).to_have_text(re.compile(f"{name} =.*±"))
        return [number(part) for part in NUMBER.findall(outcome.inner_text())[:2]]


@pytest.fixture(params=["laptop", "phone"])
def open_copy(request, server, devices):
    def open_lesson(name):
        is_phone = request.param == "phone"
        scene = server.http.get(f"/api/presets/{name}").json()  # with its usual hidden values
        address = link(server, server.create_room(scene=scene))
        page = wait_until_live((devices.phone if is_phone else devices.desktop)(address))
        pupil = Pupil(page, is_phone)
        for name in ["Options"] * is_phone + ["Try it yourself"]:
            pupil.press(name)
        page.get_by_label("Playback speed").select_option(label="4×")
        return pupil

    return open_lesson


def test_a_mass_is_found_through_light_gates(open_copy):
    pupil = open_copy("second-law")
    acceleration = pupil.rack.get_by_role("row", name="Acceleration")
    for count, load in enumerate((40, 60, 80, 100), 1):
        pupil.slide("Hanging m", load)
        expect(acceleration).not_to_have_text(re.compile(r"\d\d"))
        pupil.press("Play")
        expect(acceleration).to_have_text(re.compile(r"\d\d"))
        pupil.take_row(count)
    mass, uncertainty = pupil.result("M")
    # The scatter gives it a standard deviation of 0.011 kg.
    assert (mass, uncertainty) == (pytest.approx(1, abs=0.06), pytest.approx(0.03, abs=0.03))


def test_a_hidden_stiffness_is_found_in_one_run(open_copy):
    pupil = open_copy("hooke")
    page, reading = pupil.page, pupil.page.get_by_role("textbox", name="Your reading")
    for count, load in enumerate((200, 500, 600, 800), 1):
        pupil.slide("Load m", load)
        expect(reading).to_have_value("")
        pupil.stop_at(2 * count)
        pupil.press("Play")
        pupil.expect_time(2 * count)
        marks = load * 9.81 / 40  # mm
        scale = pupil.rack.get_by_role("img", name=f"between {int(marks) / 10:.1f}")
        reading.fill(scale.evaluate(READ_RULE))
        pupil.take_row(count)
    assert "40 N/m" not in page.locator("body").inner_text()
    assert pupil.result("k")[0] == pytest.approx(40, abs=0.2)


def test_slotted_masses_that_follow_no_slider_have_buttons(server, devices):
    room = server.create_room(scene=scene_named("plain-block"))
    page = host_screen(devices, server, room)
    for shown in ("200", "400"):
        press(page, "Hang a mass")
        expect(page.get_by_role("status", name="Hanging masses")).to_contain_text(shown)
    assert server.scene(room["code"], room["host_key"])["bodies"][0]["mass"] == 0.8


def test_a_controller_has_the_instruments_of_the_class(server, devices):
    room = server.create_room(preset="ticker-tape")
    phone = pupil_phone(devices, server, room)
    for name in ("Options", "Instruments"):
        press(phone, name)
    server.host(room).do("step", steps=30)
    expect(phone.get_by_label("Length of the strip")).to_have_text("3.9 cm")
    press(phone, "Earlier strip")
    expect(phone.get_by_label("Length of the strip")).to_have_text("3.0 cm")
