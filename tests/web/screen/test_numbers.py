"""Numbers as people type them, and the field that takes them."""

import json
import math
import random
import re

import pytest
from playwright.sync_api import expect

from tests.web.classes import YARD, host_screen, open_class_panel, press, pupil_phone
from tests.web.screen.stage import box, disc, near

READ = """async ([texts, mark]) => {
  const { readNumber } = await import("/modules/core/read-number.js");
  return texts.map((text) => readNumber(text, mark ?? undefined)?.values ?? null);
}"""
ANYWHERE = {
    "0,5": [0.5], "0.125": [0.125], "−9,81": [-9.81], "– 2": [-2], " +.5 ": [0.5], "2.": [2],
    "1 000,5": [1000.5], "1'200": [1200], "1.000,5": [1000.5], "1,200.5": [1200.5],
    "1,200,000": [1.2e6], "12,00,000": [1.2e6], "1200,125": [1200.125], "1e−3": [0.001],
    "１２": [12], "٣٫٥": [3.5], "١٬٢٠٠": [1200], "۱۲۵": [125], "\u200f-٢": [-2], "१२.५": [12.5],
    "5.97 × 10²⁴": [5.97e24], "6,67x10^-11": [6.67e-11], "10⁻³": [0.001], "2 kg": [2],
    "": None, "1,2,3": None, "1.2.3,4": None, "Infinity": None, "1e999": None, "1 2": None,
    "--1": None, "1-2": None, "heavy": None,
}  # fmt: skip


@pytest.mark.parametrize(("mark", "other"), [(".", ","), (",", ".")])
def test_numbers_are_read_as_people_type_them(open_modules, mark, other):
    cases = ANYWHERE | {f"1{mark}200": [1.2], f"1{other}200": [1200, 1.2]}
    read = open_modules().evaluate(READ, [list(cases), mark])
    assert dict(zip(cases, read, strict=True)) == cases


@pytest.mark.parametrize("locale", ["en-GB", "it-IT", "ar-EG"])
def test_what_is_written_reads_back_over_the_whole_range(open_modules, locale):
    rng = random.Random(3)
    values = [0, 1.125, 6.6743e-11]
    values += [float(f"{rng.uniform(-1, 1) * 10 ** rng.randint(-30, 36):.6g}") for _ in range(300)]
    page = open_modules(locale=locale)
    texts = page.evaluate(
        """async (values) => {
          const { formatNumber } = await import("/modules/core/numbers.js");
          return values.map((value) => formatNumber(value, 6));
        }""",
        values,
    )
    assert texts[2].replace(",", ".") == "6.6743\xa0×\xa010⁻¹¹"
    assert [float(value) for [value] in page.evaluate(READ, [texts, None])] == values


def test_units_convert_only_into_their_own_kind(open_modules):
    cases = {
        ("g", "kg"): 1e-3, ("cm", "m"): 0.01, ("km/h", "m/s"): 1 / 3.6, ("m s^-1", "m/s"): 1,
        ("N/kg", "m/s²"): 1, ("m/s2", "m/s²"): 1, ("g/cm³", "kg/m³"): 1000, ("N/cm", "N/m"): 100,
        ("rpm", "°/s"): 6, ("rad", "°"): 180 / math.pi, ("ms", "s"): 1e-3, ("µs", "ms"): 1e-3,
        ("h", "days"): 1 / 24, ("Nm", "N·m"): 1, ("%", ""): 0.01, ("apples", "apples"): 1,
        ("m", "kg"): None, ("m", "m/s"): None, ("Hz", "°/s"): None, ("x10", "m"): None,
        ("/2", "m"): None, ("/", ""): None, ("constructor", "m"): None,
    }  # fmt: skip
    factors = open_modules().evaluate(
        """async (pairs) => {
          const { conversion } = await import("/modules/core/units.js");
          return pairs.map((pair) => conversion(...pair));
        }""",
        [list(pair) for pair in cases],
    )
    assert dict(zip(cases, factors, strict=True)) == pytest.approx(cases)


def inspect(stage, name):
    stage.click("Inspect")
    stage.page.get_by_label("Selected body or joint").select_option(label=name)
    return stage.page.locator(".field-error")


def test_a_field_takes_units_asks_when_in_doubt_and_gives_the_keys_back(open_stage):
    stage = open_stage(box("crate", [4, 4], mass=2))
    problem = inspect(stage, "Crate")
    stage.type("Width (m)", "25 cm")
    stage.type("Velocity x (m/s)", "36 km/h")
    expect(stage.type("Mass (kg)", "100 g")).to_have_value("0.1")
    stage.expect("crate", size=[0.25, 1], velocity=[10, 0], mass=0.1)
    stage.type("Mass (kg)", "3 m")
    expect(problem).to_have_text("“m” does not convert to kg.")

    mass = stage.type("Mass (kg)", "1,200")
    expect(problem.get_by_role("button")).to_have_text(["1200 kg", "1.2 kg"])
    stage.expect("crate", mass=0.1)
    problem.get_by_role("button").first.click()
    stage.expect("crate", mass=1200)

    stage.type("Mass (kg)", "٥")
    stage.expect("crate", mass=5)
    stage.keys("Control+z")
    expect(mass).to_have_value("1200")
    with stage.page.expect_download() as saving:
        stage.keys("Control+s")
    assert json.loads(saving.value.path().read_text())["bodies"][0]["mass"] == 1200
    stage.keys(" ")
    stage.until("!room.paused")
    expect(mass).to_be_focused()
    expect(mass).to_have_value("1200")


def test_a_vector_is_typed_as_a_size_and_a_direction_and_mixed_values_say_so(open_stage):
    stage = open_stage(disc("ball", [4, 4], friction=0.2), disc("other", [8, 4], velocity=[0, 3]))
    inspect(stage, "Ball")
    stage.click("Velocity as size and direction")
    stage.type("Velocity direction (°)", "30")
    stage.type("Velocity size (m/s)", "10")
    stage.expect("ball", velocity=near([10 * math.cos(math.pi / 6), 5]))

    stage.ask("app.selection.set(['ball', 'other'])")
    friction = stage.page.get_by_role("textbox", name="Friction", exact=True)
    expect(friction).to_have_attribute("placeholder", "mixed")
    stage.type("Velocity direction (°)", "180")
    stage.expect("ball", velocity=near([-10, 0]))
    stage.expect("other", velocity=[-3, 0])


def test_enter_sends_again_after_a_lost_connection(server, devices):
    room = server.create_room(scene=YARD)
    host = host_screen(devices, server, room)
    open_class_panel(host, "Rules")
    quota = host.get_by_label("Bodies for each pupil")
    quota.fill("3")
    # While a new socket is opening there is none to send on.
    quota.evaluate("""async (field) => {
      (await import("/static/screen.js")).app.connection.open();
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    }""")
    expect(host.locator(".field-error")).to_contain_text("The connection is down")
    expect(host.locator(".status")).to_have_text("Live")
    quota.press("Enter")
    pupil = server.join(room["code"])
    pupil.until(lambda: pupil.state["room"]["quota"] == 3)
    expect(host.locator(".field-error")).to_be_hidden()


def test_an_answer_takes_units_in_the_phones_own_locale(server, devices):
    room = server.create_room(scene=YARD)
    phone = pupil_phone(devices, server, room, locale="it-IT")
    server.host(room).do("ask", text="How fast?", unit="m/s")
    answer = phone.get_by_label("Your answer")
    answer.fill("9.810")
    answer.press("Enter")
    phone.get_by_role("button", name=re.compile("^9,81")).click()
    expect(phone.locator(".question")).to_contain_text("Sent: 9,81 m/s")
    answer.fill("4,5 km/h")
    press(phone, "Send")
    expect(phone.locator(".question")).to_contain_text("Sent: 1,25 m/s")
