"""A pupil finds a hidden value in a copy of their own, on a laptop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.classes import link, press, pupil_phone, wait_until_live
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
        address = link(server, server.create_room(preset=name))
        page = wait_until_live((devices.phone if is_phone else devices.desktop)(address))
        pupil = Pupil(page, is_phone)
        for name in ["Options"] * is_phone + ["Try it yourself"]:
            pupil.press(name)
        page.get_by_label("Playback speed").select_option(label="4×")
        return pupil

    return open_lesson


def test_a_hidden_g_is_found_through_light_gates(open_copy):
    pupil = open_copy("light-gates")
    page = pupil.page
    between = pupil.rack.get_by_role("row", name="Between")
    for count, height in enumerate(("0.1", "0.3", "0.5", "0.7", "0.9"), 1):
        field = page.get_by_role("textbox", name="Drop h value")
        field.fill(height)
        field.press("Enter")
        expect(between).not_to_have_text(NUMBER)
        pupil.press("Play")
        expect(pupil.rack.get_by_role("row", name="Lower")).to_contain_text("m/s")
        pupil.take_row(count)
    assert "3.71" not in page.locator("body").inner_text()
    g, uncertainty = pupil.result("g")
    # The scatter gives it a standard deviation of 0.018 m/s².
    assert (g, uncertainty) == (pytest.approx(3.71, abs=0.1), pytest.approx(0.05, abs=0.0499))


def test_a_hidden_stiffness_is_found_by_hanging_masses(open_copy):
    pupil = open_copy("hooke")
    page, reading = pupil.page, pupil.page.get_by_role("textbox", name="Your reading")
    pupil.stop_at(2.5)
    pupil.press("Play")
    for count in range(1, 5):
        expect(page.get_by_role("status", name="Hanging masses")).to_have_text(
            f"{200 * count - 200} g"
        )
        pupil.expect_time(2.5)
        scale = pupil.rack.get_by_role("img", name="The pointer is between")
        reading.fill(scale.evaluate(READ_RULE))
        pupil.take_row(count)
        for _ in range(2):
            pupil.press("Hang a mass")
        expect(reading).to_have_value("")
        expect(pupil.clock).not_to_have_text("2.500 s")
    k, uncertainty = pupil.result("k")
    # The scatter gives it a standard deviation of 0.36 N/m.
    assert (k, uncertainty) == (pytest.approx(32, abs=2), pytest.approx(1, abs=0.999))


def test_a_controller_has_the_instruments_of_the_class(server, devices):
    room = server.create_room(preset="ticker-tape")
    phone = pupil_phone(devices, server, room)
    for name in ("Options", "Instruments"):
        press(phone, name)
    server.host(room).do("step", steps=30)
    for _ in range(4):
        press(phone, "Later strip")
    expect(phone.get_by_label("Length of the strip")).to_have_text("3.9 cm")
