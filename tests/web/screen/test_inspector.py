"""Typing exact values, and scene files."""

import json
import math

from playwright.sync_api import expect

from gustlab import BodySpec, ForceSpec, JointSpec, Scene
from tests.web.screen.stage import box, disc, near

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_every_field_of_the_format_has_a_control(open_modules):
    paths = open_modules().evaluate("""async () => {
      const { bodyGroups, jointGroups, WORLD_GROUPS } = await import("/modules/edit/properties.js");
      const { SHAPES } = await import("/modules/shapes/index.js");
      const { JOINTS } = await import("/modules/joints/index.js");
      const line = { points: [[0, 0], [1, 0]], arcs: [1] };
      const own = (kinds) => Object.assign({}, ...Object.values(kinds).map(({ fields }) =>
        fields({ vertices: [[0, 0]], via: [{ point: [0, 0] }], ...line })));
      const { FORCES } = await import("/modules/forces/index.js");
      const room = { settings: { size: [16, 9] } };
      const forces = Object.values(FORCES).map(({ fields }) => ["", fields({}, room)]);
      const all = [bodyGroups(own(SHAPES)), jointGroups(own(JOINTS)), WORLD_GROUPS, forces];
      return all.map((groups) =>
        groups.flatMap(([, looks]) => Object.keys(looks).map((path) => path.split(".")[0])));
    }""")
    bodies, joints, world, forces = map(set, paths)
    assert bodies == set(BodySpec.model_fields) - {"id", "shape", "look", "track_piece"}
    assert joints == set(JointSpec.model_fields) - {"id", "type", "a", "b", "rest_offset"}
    not_typed = {"version", "paused", "lesson", "time", "totals", "bodies", "joints", "forces"}
    not_typed |= {"parameters", "bindings", "sealed", "gates", "scenery"}
    assert forces == set(ForceSpec.model_fields) - {"id", "type", "body"}
    assert world == set(Scene.model_fields) - not_typed


def test_values_are_typed_with_commas_minus_signs_and_degrees(open_stage):
    stage = open_stage(box("crate", [4, 4], static_friction=0.4), disc("ball", [9, 4], mass=7))
    stage.click("Inspect")
    picker = stage.page.get_by_label("Selected body or joint")
    picker.select_option(label="Crate")
    for label, text in {
        "Mass (kg)": "0,5",
        "Velocity x (m/s)": "−2,25",
        "Velocity y (m/s)": "1e1",
        "Angle (°)": "30",
        "Friction": "0.6",
        "Life left (s)": "9",
        "Label": "=1+1",
    }.items():
        stage.type(label, text)
    stage.click("Green")
    stage.expect(
        "crate", mass=0.5, velocity=[-2.25, 10], angle=near(math.pi / 6), friction=0.6,
        life=near(9), label="=1+1", color="#009e73",
    )  # fmt: skip
    stage.type("Life left (s)", "")
    stage.expect("crate", life=None)

    for text, cause in (("heavy", "Type a number"), ("9e99", "kg")):
        mass = stage.type("Mass (kg)", text)
        expect(stage.page.locator(".field-error:visible")).to_contain_text(cause)
    stage.expect("crate", mass=0.5)
    picker.select_option(label="Ball")
    expect(mass).to_have_value("7")


def test_the_world_has_gravity_presets_and_keeps_wind_and_air_consistent(open_stage):
    stage = open_stage()
    stage.click("World", "Moon")
    stage.expect_world(gravity=[0, -1.62])
    stage.type("Gravity y (m/s²)", "−9,81")
    expect(stage.button("Earth")).to_have_attribute("aria-pressed", "true")
    stage.click("None")
    stage.expect_world(gravity=[0, 0])

    stage.page.get_by_label("Wind is").select_option(label="Moving air")
    stage.expect_world(air={"density": 1.2, "velocity": [0, 0]})
    stage.click("Vacuum")
    stage.eventually(lambda: stage.scene()["wind"]["drives"] == "force")
    stage.type("Scene width (m)", "40")
    stage.until("camera.x(40) < camera.width && camera.x(39) > 0.9 * camera.width")


def test_a_downloaded_scene_opens_again_in_any_encoding(open_stage, tmp_path):
    stage = open_stage(disc("ball", [3, 4], label="Kugel ä", color="#d55e00"), title="Wurf / 1")
    with stage.page.expect_download() as arriving:
        stage.click("More", "Download scene")
    assert arriving.value.suggested_filename == "wurf-1.json"
    text = arriving.value.path().read_text(encoding="utf-8")
    original = json.loads(text)
    assert original == stage.scene()
    resaved = text.replace("\n", "\r\n").replace("#d55e00", "#D55E00")

    def by_picker(content):
        (tmp_path / "scene.json").write_bytes(content)
        with stage.page.expect_file_chooser() as choosing:
            stage.click("More", "Open a scene…")
        choosing.value.set_files(tmp_path / "scene.json")

    def by_drop(content):
        stage.page.evaluate(DROP, ["scene.json", list(content)])

    for opener, encoding in ((by_picker, "utf-16"), (by_drop, "utf-8-sig")):
        stage.keys("Control+a", "Delete")
        stage.expect_count(0)
        opener(resaved.encode(encoding))
        stage.expect_count(1)
        assert stage.scene() == original


def test_a_wrong_file_is_explained_and_the_room_is_untouched(open_stage):
    misspelt = b'{"bodies": [{"shape": "disc", "radious": 1, "position": [1, 1]}]}'
    stage = open_stage(disc("ball", [3, 4]))
    before = stage.scene()
    report = stage.page.get_by_role("dialog", name="That scene did not open")
    for wrong, cause in ((misspelt, "radious"), (b'{\n"title": oops}', "line 2"), (b"", "empty")):
        stage.page.evaluate(DROP, ["<mine>.json", list(wrong)])
        expect(report).to_contain_text(cause)
        expect(report).to_contain_text("<mine>.json")
        stage.keys("Escape")
    assert stage.scene() == before


def test_keys_go_into_the_inspector_and_back_to_the_scene(open_stage):
    stage = open_stage(disc("ball", [4, 4], label="Ball"))
    scene = stage.page.get_by_label("The scene", exact=True)
    stage.keys("n", "i")
    expect(stage.page.get_by_label("Mass (kg)")).to_be_visible()
    stage.keys("Tab", "Tab", "3", "Enter", "Escape")
    stage.expect("ball", mass=3)
    expect(scene).to_be_focused()

    label = stage.page.get_by_role("textbox", name="Label")
    label.press_sequentially("oon")
    stage.keys("Escape")
    expect(label).to_have_value("Ball")
    stage.keys("i")
    expect(label).to_be_hidden()
    expect(scene).to_be_focused()
    assert stage.parts()["ball"]["label"] == "Ball"
