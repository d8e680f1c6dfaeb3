"""Sliders, formulas and hidden values, as a teacher and a pupil meet them."""

from math import radians

from playwright.sync_api import expect

from tests.web.screen.stage import Stage, TouchStage, disc, near


def slider_from(stage, label):
    field = stage.page.get_by_role("textbox", name=label, exact=True)
    stage.page.locator(".field-row", has=field).get_by_role("button", name="Make a slider").click()


def test_a_teacher_makes_sliders_types_formulas_and_hides_g(open_stage, devices):
    ball = disc("ball", [4, 4], mass=2, velocity=[3, 0], label="$m_1$ = {mass:2} kg")
    stage = open_stage(ball, lesson={"text": "A {mass:2} kg ball, and g is {g:3}."})
    page = stage.page
    stage.ask("app.selection.set(['ball'])")
    stage.keys("i")
    slider_from(stage, "Mass (kg)")
    stage.type("Mass value", "500 g")
    stage.expect("ball", mass=0.5)
    stage.until("room.nameOf('ball') === 'm₁ = 0.50 kg'")

    field = stage.type("Angle (°)", "2*mas + 1")
    expect(page.get_by_role("alert")).to_have_text(
        "Unknown name `mas` at character 3 (did you mean `mass`?)"
    )
    stage.eventually(lambda: field.evaluate("field => field.selectionStart") == 2)
    stage.type("Angle (°)", "20*mass")
    stage.expect("ball", angle=near(radians(10)))
    expect(stage.button("= 20*mass")).to_be_visible()

    track = page.get_by_role("slider", name="Mass slider").bounding_box()
    middle = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + track["width"] / 2, middle)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], middle, steps=5)
    stage.expect("ball", mass=6, angle=near(radians(120)))  # while it is still held
    page.mouse.up()
    stage.keys("Control+z")
    stage.expect("ball", mass=0.5)
    stage.type("Angle (°)", "5")
    expect(stage.button("= 20*mass")).to_have_count(0)

    stage.click("Velocity as size and direction")
    page.get_by_role("textbox", name="Velocity direction (°)").press("Alt+Enter")
    stage.type("Velocity direction value", "90")
    stage.expect("ball", velocity=near([0, 3]))
    stage.type("Velocity size (m/s)", "4")
    stage.expect("ball", velocity=near([0, 4]))
    stage.type("Velocity direction value", "0")
    stage.expect("ball", velocity=near([4, 0]))

    stage.click("World")
    slider_from(stage, "Gravity y (m/s²)")
    stage.click("Set up the slider Gravity")
    page.get_by_role("switch", name="Hide it from pupils").check()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("textbox", name="Gravity y (m/s²)")).to_have_value("")
    stage.click("Lesson")
    expect(page.locator(".lesson-text")).to_have_text("A 0.50 kg ball, and g is ?.")
    stage.click("Readouts", "Younger class")

    pupil = Stage(devices.desktop(), stage.server, stage.room, stage.eventually)
    pupil.open(devices, host=False).click("Measure")
    expect(pupil.page.get_by_role("group", name="Sliders")).to_contain_text("Gravity? m/s²")
    pupil.ask("app.selection.set(['ball'])")
    values = pupil.page.get_by_role("table", name="Present values").get_by_role("cell")
    expect(values).to_have_text(["4.0 m", "4.0 m", "4.0 m/s", "–"])


def test_a_pupil_slides_on_a_phone_from_a_link(server, devices, eventually, finger):
    scene = server.http.get("/api/presets/planet-x").json()
    link = server.http.post("/api/scenes", json={"scene": scene}).json()
    page = devices.phone(f"{server.url}/s/{link['id']}?length=150cm&g=9&fbclid=x")
    stage = TouchStage(page, server, None, eventually)
    typed = page.get_by_role("textbox", name="Length value")
    expect(typed).to_have_value("1.5")
    expect(page.get_by_text("The link could not set g.")).to_be_visible()
    track = page.get_by_role("slider", name="Length slider")
    expect(track).to_be_in_viewport(ratio=1)
    # A swipe that scrolls may begin on the track.
    box, touch = track.bounding_box(), finger(page)
    touch.down(box["x"] + box["width"] - 5, box["y"] + 18)
    touch.move(box["x"] + box["width"] - 5, box["y"] + 60)
    touch.up()
    expect(typed).to_have_value("1.5")
    track.tap(position={"x": 2, "y": 18})
    stage.until("Math.abs(room.joints.get('rod').length - 0.3) < 0.05")
    page.reload()
    expect(typed).to_have_value("0.3")
    stage.click("Lesson")
    expect(page.locator(".formula math")).to_be_attached()
    assert stage.ask("room.settings.gravity") == [0, None]
