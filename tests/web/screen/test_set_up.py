"""What is built stays built, and behaves like the thing: by mouse, and by touch on a tablet."""

import json
import math

from playwright.sync_api import expect

from tests.web.screen.stage import TouchStage, box, disc, near

STEM = 30  # pixels between a body and its turning handle


def select(stage, name):
    if stage.ask("app.panels.open") != "inspect":
        stage.page.get_by_role("navigation").get_by_role("button", name="Inspect").click()
    stage.page.get_by_label("Selected body or joint").select_option(label=name)


def download(stage, name):
    with stage.page.expect_download() as coming:
        stage.click(name)
    scene = json.loads(coming.value.path().read_text())
    return coming.value.suggested_filename, scene["bodies"]


def test_a_run_changes_the_set_up_only_when_asked_to(open_either):
    stage = open_either(disc("ball", [4, 8]), box("shelf", [12, 3], fixed=True))
    page = stage.page
    stage.click("Build", "Play")
    expect(stage.button("Shapes")).to_be_hidden()
    stage.until("room.time > 0.2")
    stage.click("Pause")
    stage.until("room.paused")

    select(stage, "Ball")
    stage.type("Velocity x (m/s)", "3")
    expect(page.locator(".panel .run-only")).to_contain_text("this run only")
    assert stage.set_up()["ball"]["velocity"] == [0, 0]
    stage.click("Make it the start")
    stage.eventually(lambda: stage.set_up()["ball"]["velocity"] == [3, 0])

    stage.click("Disc")
    stage.tap([2, 2])
    stage.expect_count(3)
    stage.tap([9, 2])
    kept = stage.expect_count(4)[-1]["id"]
    stage.click("Select")
    stage.drag([9, 2], [7, 6])
    expect(page.locator(".stage .run-only")).to_be_visible()
    stage.click("Make it the start")
    stage.eventually(lambda: stage.set_up().get(kept, {}).get("position") == near([7, 6], 0.05))
    stage.click("More")
    name, bodies = download(stage, "Download scene")
    assert (name, len(bodies), bodies[0]["velocity"]) == ("bench.json", 3, [3, 0])
    expect(page.locator(".toast", has_text="leaves out 1 body")).to_be_visible()
    name, bodies = download(stage, "Download this moment")
    assert (name.startswith("bench-at-"), len(bodies)) == (True, 4)
    stage.click("Share", "Permanent link")
    expect(page.locator(".notice.warn", has_text="leaves out 1 body")).to_be_visible()
    stage.click("Close", "Build")
    expect(page.locator(".build-notice")).to_contain_text("Time zero")
    assert stage.ask("[room.frame.tick, room.lab.history[1] > 0, room.bodies.size]") == [0, True, 3]
    page.reload()
    stage.click("Ramp")
    stage.drag([2, 4], [6, 2])
    stage.until("app.selection.name === 'Ramp 1' && room.lab.history[1] === 0")
    stage.click("Duplicate")
    stage.until("app.selection.name === 'Ramp 2'")

    stage.click("Lesson", "Edit lesson")
    page.get_by_role("dialog").get_by_label("Question", exact=True).fill("How far?")
    stage.click("Save", "Close")
    stage.until("room.lesson.question === 'How far?'")
    stage.click("Play")
    stage.until("room.time > 0")
    expect(stage.button("Build")).to_have_attribute("aria-expanded", "false")
    stage.click("Reset")
    expect(stage.button("Build")).to_have_attribute("aria-expanded", "true")
    stage.click("Change lesson")
    page.locator(".lesson-card button").first.click()
    stage.until("!room.bodies.has('ramp-1')")
    expect(stage.button("Undo")).to_be_enabled()
    stage.click("Bring the last scene back")
    stage.until("room.bodies.has('ramp-1')")


def test_carts_ramps_and_pendulums_keep_together(open_either):
    stage = open_either(
        disc("rear", [11.5, 0.5]),
        disc("front", [14.5, 0.5]),
        box("chassis", [13, 0.75], size=[4, 0.75]),
        box("ramp", [4, 3], size=[5, 0.5], fixed=True),
        box("block", [5, 3.75], size=[1, 1]),
        disc("bob", [9, 6]),
        box("stop", [1.75, 3.5], size=[0.2, 0.5], fixed=True),
        joints=[{"id": "rod", "type": "rod", "a": "bob", "anchor_b": [9, 8]}],
    )
    page, touch = stage.page, isinstance(stage, TouchStage)
    stage.click("Build", "Hinge")
    stage.tap([11.55, 0.55])
    stage.expect_count(2, "joints")
    stage.tap([14.5, 0.5])
    _, *hinges = stage.expect_count(3, "joints")
    assert [(h["a"], h["anchor_a"], h["b"]) for h in hinges] == [
        (wheel, [0, 0], "chassis") for wheel in ("rear", "front")
    ]
    stage.click("Select")
    stage.drag([13, 0.75], [13, 2])
    stage.expect("rear", position=[11.5, 1.75])
    stage.drawn("front", "y === 1.75")
    assert list(stage.parts("joints").values())[1:] == hinges

    stage.tap([11.5, 1.75])
    if touch:
        assert stage.ask("app.selection.bodies") == ["rear"]
        stage.tap([11.5, 1.75])
        select(stage, stage.ask("room.nameOf(app.selection.joint)"))
        assert stage.ask("view.canvas.clientWidth") > 650
        expect(stage.button("Zoom in")).to_be_in_viewport(ratio=1)
    above = [[11.5, 1.75 + pixels / stage.ask("camera.scale")] for pixels in (11, 15)]
    plain = [stage.color_at(point) for point in above]
    stage.type("Motor speed (°/s)", "-90")
    stage.eventually(lambda: [stage.color_at(point) for point in above] != plain, "its arrow")

    stage.tap([13, 2])
    stage.click("Duplicate")
    *_, rear, front = stage.expect_count(10)
    assert 0 < rear["position"][0] < front["position"][0] < 16
    stage.expect_count(5, "joints")
    stage.click("Undo")
    stage.expect_count(7)

    def on_the_ramp(angle):
        cos, sin = math.cos(angle), math.sin(angle)
        return near([4 + cos - 0.75 * sin, 3 + sin + 0.75 * cos])

    stage.tap([3, 3])
    stage.drag([4, 3.25 + STEM / stage.ask("camera.scale")], [4 - 1, 3 + math.sqrt(3)])
    stage.expect("block", angle=near(math.pi / 6), position=on_the_ramp(math.pi / 6))
    stage.expect("stop", angle=near(math.pi / 6))

    select(stage, "Bob")
    stage.type("Position x (m)", "10")
    stage.expect("bob", position=near([10, 8 - math.sqrt(3)]))
    stage.type("Position x (m)", "12").press("Tab")
    expect(page.get_by_text("reaches only from")).to_be_visible()
    select(stage, "Rod")
    expect(page.get_by_label("Angle from straight down (°)")).to_have_value("30")
    stage.type("Angle from straight down (°)", "-90")
    stage.expect("bob", position=near([7, 8]))
    stage.expect("rod", "joints", length=2)
    stage.type("Length (m)", "8.8")
    stage.eventually(lambda: "Bob starts inside the left wall" in stage.texts())
    stage.type("Length (m)", "12")
    stage.eventually(lambda: "Bob starts outside the walls" in stage.texts())
    stage.type("Length (m)", "2")
    expect(page.get_by_role("status").filter(has_text="Bob starts")).to_have_count(0)

    if touch:
        stage.click("Select several")
        stage.tap([7, 8])
        stage.tap([3.1, 2.5])
        assert stage.ask("app.selection.bodies") == ["bob", "ramp"]

    # During a run the ramp turns in the set-up too, so the block must do the same there.
    stage.click("Step forward")
    stage.until("room.frame.tick === 1")
    select(stage, "Ramp")
    stage.type("Angle (°)", "10")
    stage.expect("block", angle=near(math.radians(10), 1e-3))
    assert stage.set_up()["block"]["position"] == on_the_ramp(math.radians(10))
    stage.click("Undo")
    stage.eventually(lambda: stage.set_up()["block"]["position"] == on_the_ramp(math.pi / 6))


def test_linkages_keep_their_lengths_unless_a_part_is_moved_alone(open_either):
    def link(name, body, anchor, point, kind="rod"):
        return {"id": name, "type": kind, "a": body, "anchor_a": anchor, "anchor_b": point}

    stage = open_either(
        box("seat", [4, 6], size=[2, 0.2]),
        disc("sign", [9, 6]),
        disc("bob", [13, 6]),
        box("chassis", [13, 1], size=[4, 0.75]),
        disc("wheel", [11.5, 0.5]),
        box("ramp", [5, 2], size=[6, 0.3], fixed=True),
        box("post", [3, 1], size=[0.3, 2], fixed=True),
        joints=[
            link("left", "seat", [-1, 0], [3, 8]),
            link("right", "seat", [1, 0], [5, 8]),
            link("stay", "sign", [0, 0], [8, 8]),
            link("strut", "sign", [0, 0], [10, 8]),
            link("cord", "bob", [0, 0], [13, 8], "rope"),
            link("axle", "wheel", [0, 0], [-1.5, -0.5], "hinge") | {"b": "chassis"},
        ],
    )
    page, joints = stage.page, stage.parts("joints")
    stage.click("Build")
    select(stage, "Seat")
    stage.type("Position x (m)", "5")
    stage.expect("seat", position=near([5, 8 - math.sqrt(3)]), angle=near(0))
    stage.drawn("seat", "x > 4.99")
    stage.drag([5, 8 - math.sqrt(3)], [4, 5])
    stage.expect("seat", position=near([4, 6], 1e-3))
    step = stage.ask("(view.canvas.focus(), camera.grid.fine)")
    stage.keys("ArrowLeft")
    stage.expect("seat", position=near([4 - step, 8 - math.sqrt(4 - step**2)]))

    select(stage, "Cord")
    stage.type("Angle from straight down (°)", "30")
    stage.expect("bob", position=near([14, 8 - math.sqrt(3)]))
    select(stage, "Sign")
    stage.type("Position y (m)", "5").press("Tab")
    expect(page.get_by_text("Its joints do not let it go there")).to_be_visible()
    assert stage.parts("joints") == joints
    stage.click("Move alone")
    stage.type("Position y (m)", "7")
    stage.expect("stay", "joints", length=near(math.sqrt(2)))

    select(stage, "Wheel")
    stage.click("Move alone")
    stage.drag([11.5, 0.5], [12.5, 0.5])
    stage.expect("axle", "joints", anchor_b=near([-0.5, -0.5]))
    stage.expect("chassis", position=[13, 1])

    select(stage, "Ramp")
    stage.type("Angle (°)", "-30")
    stage.expect("post", position=near([5 - math.sqrt(3), 1.5]), size=near([0.3, 3]))


def test_a_pupil_who_may_edit_builds_without_stopping_the_class(open_either, server):
    stage = open_either(disc("ball", [4, 4]), host=False, paused=False)
    server.host(stage.room).do("rules", allow={"edit": True})
    stage.click("Build", "Wall")
    expect(stage.page.locator(".build-notice")).to_contain_text("Only the host")
    stage.tap([12, 4])
    stage.eventually(lambda: "wall-1" in stage.set_up())
    assert not stage.ask("room.paused")
