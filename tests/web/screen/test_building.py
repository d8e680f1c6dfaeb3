"""Making and changing a scene, by mouse, touch and keyboard."""

import math

from playwright.sync_api import expect

from tests.web.screen.stage import box, disc, near

CORNER_GAP, STEM = 7, 30  # pixels between a body and its handles


def test_a_pendulum_built_from_an_empty_scene_swings_with_the_textbook_period(open_stage):
    stage = open_stage()
    stage.click("Build", "Disc")
    stage.tap([8, 4])
    [bob] = stage.expect_count(1)
    stage.click("Rod")
    stage.drag([8, 4], [8, 7])
    [rod] = stage.expect_count(1, "joints")
    assert (rod["a"], rod["anchor_b"], rod["length"]) == (bob["id"], [8, 7], near(3))
    stage.type("Length (m)", "2,5")
    stage.drawn(bob["id"], "Math.abs(y - 4.5) < 1e-3")

    stage.click("Select")
    stage.drag([8, 4.5], [8.45, 4.4])
    lift = math.radians(10)
    stage.expect(bob["id"], position=near([8 + 2.5 * math.sin(lift), 7 - 2.5 * math.cos(lift)]))
    stage.expect(rod["id"], "joints", length=near(2.5))

    stage.page.get_by_label("Playback speed").select_option(label="2×")
    stage.click("Play")
    crossings = stage.ask(
        """new Promise((resolve) => {
          const times = [];
          let before = null;
          view.on("draw", () => {
            const now = { time: room.time, x: room.bodies.get(arg).x - 8 };
            if (before && before.x > 0 !== now.x > 0) {
              times.push(now.time - (now.x * (now.time - before.time)) / (now.x - before.x));
            }
            before = now;
            if (times.length === 5) resolve(times);
          });
        })""",
        bob["id"],
    )
    period = 2 * math.pi * math.sqrt(2.5 / 9.81) * (1 + lift**2 / 16)
    assert (crossings[4] - crossings[0]) / 2 == near(period, 0.03)


def test_the_mouse_moves_resizes_turns_and_throws_each_as_one_undo(open_stage):
    stage = open_stage(box("crate", [4, 4]))
    stage.click("Build")
    stage.drag([4, 4], [6.06, 5.05])
    stage.expect("crate", position=[6, 5])
    stage.drawn("crate", "x === 6 && y === 5")
    stage.drag([7, 5.5], [8, 6.5], (CORNER_GAP, -CORNER_GAP))
    stage.expect("crate", size=[3, 2], position=[6.5, 5.5])
    stage.drawn("crate", "x === 6.5 && height === 2")

    above = STEM / stage.ask("camera.scale")
    stage.drag([6.5, 6.5 + above], [4.5, 7.5])
    stage.expect("crate", angle=near(math.pi / 4))
    stage.drag([6.5 + math.hypot(3, 2) / 2 + above, 5.5], [8.5, 4.5])
    stage.expect("crate", velocity=[4, -2])

    stage.click("Undo", "Undo", "Undo")
    stage.expect("crate", position=[6, 5], size=[2, 1], angle=0, velocity=[0, 0])
    stage.click("Redo")
    stage.expect("crate", size=[3, 2])

    stage.drawn("crate", "x === 6.5")
    stage.click("Snap to the grid")
    stage.drag([6.5, 5.5], [9.6, 5.5], release=False)
    stage.expect("crate", position=near([9.6, 5.5], 0.03))
    stage.keys("Escape")
    stage.expect("crate", position=[6.5, 5.5])


def test_several_bodies_are_selected_edited_copied_and_deleted_together(open_stage):
    joint = {"type": "rope", "a": "left", "b": "right"}
    stage = open_stage(
        disc("left", [2, 4]), disc("right", [4, 4]), box("far", [13, 1]), joints=[joint]
    )
    stage.click("Build")
    stage.page.keyboard.down("Shift")
    stage.drag([1, 6], [5, 3])
    stage.page.keyboard.up("Shift")
    stage.type("Mass (kg)", "3")
    stage.expect("left", mass=3)
    stage.expect("right", mass=3)
    stage.click("Duplicate")
    stage.expect_count(2, "joints")
    stage.until("!app.selection.has('left')")
    stage.click("Delete")
    assert [body["id"] for body in stage.expect_count(3)] == ["left", "right", "far"]
    stage.until("app.selection.isEmpty")


def test_ramps_walls_and_every_joint_are_drawn(open_stage):
    stage = open_stage(disc("ball", [3, 6]), box("door", [9, 6]))
    stage.click("Build", "Ramp")
    stage.drag([6, 1], [2, 3.25])
    stage.click("Wall")
    stage.drag([14, 0], [15, 3])
    *_, ramp, wall = stage.expect_count(4)
    assert (ramp["fixed"], ramp["angle"]) == (True, near(math.radians(-30)))
    height_of_start = math.sin(math.pi / 6) * (6 - ramp["position"][0]) + math.cos(math.pi / 6) * (
        1 - ramp["position"][1]
    )
    assert height_of_start == near(ramp["size"][1] / 2)
    assert (wall["fixed"], wall["size"], wall["position"]) == (True, [1, 3], [14.5, 1.5])

    stage.click("Rope")
    stage.drag([3, 8], [3, 6])
    stage.click("Spring")
    stage.drag([3, 6], [9, 6])
    stage.click("Hinge")
    stage.tap([9.75, 6])
    rope, spring, hinge = stage.expect_count(3, "joints")
    assert (rope["a"], rope["anchor_b"], rope["length"]) == ("ball", [3, 8], near(2))
    assert (spring["a"], spring["b"], spring["length"]) == ("ball", "door", near(6))
    assert (hinge["a"], hinge["anchor_b"]) == ("door", near([9.75, 6]))
    stage.type("Motor speed (°/s)", "90")
    stage.expect(hinge["id"], "joints", motor_speed=near(math.pi / 2))

    stage.click("Rod")
    stage.drag([6, 8], [7, 8])
    expect(stage.page.locator(".toast")).to_contain_text("Drag from a body")
    stage.click("Select")
    stage.tap([6, 6])
    stage.keys("Delete")
    assert [joint["type"] for joint in stage.expect_count(2, "joints")] == ["rope", "hinge"]


def test_a_hinge_joins_two_bodies_where_they_overlap(open_stage):
    stage = open_stage(box("arm", [4, 4]), box("post", [5.5, 4], fixed=True))
    stage.click("Build", "Hinge")
    stage.tap([4.75, 4])
    [hinge] = stage.expect_count(1, "joints")
    assert (hinge["a"], hinge["anchor_a"]) == ("arm", near([0.75, 0]))
    assert (hinge["b"], hinge["anchor_b"]) == ("post", near([-0.75, 0]))


def test_a_body_held_while_time_runs_stays_up_until_it_is_let_go(open_stage):
    stage = open_stage(box("crate", [4, 0.5], bounciness=0), paused=False)
    stage.click("Select")
    stage.drag([4, 0.5], [9, 6], release=False)
    stage.until(f"room.time > {stage.ask('room.time') + 1.5}")
    stage.drawn("crate", "y > 5.5")
    stage.page.mouse.up()
    stage.drawn("crate", "y < 0.6")


def test_the_keyboard_alone_builds_and_edits(open_stage):
    stage = open_stage()
    stage.keys("e", "b", "Enter", "Enter", "Shift+ArrowRight", "Shift+ArrowUp", "Enter")
    [crate] = stage.expect_count(1)
    assert (crate["size"], crate["position"]) == ([1, 1], [8.5, 5])
    stage.keys("3", "Enter", "Shift+ArrowUp", "Shift+ArrowUp", "Enter")
    [rod] = stage.expect_count(1, "joints")
    assert rod["anchor_b"] == [8.5, 7]

    stage.keys("Escape", "v", "n", "ArrowLeft", "ArrowLeft", "Shift+ArrowUp", "[", "[")
    swung = near([8, 7 - math.sqrt(2**2 - 0.5**2)])
    stage.expect(crate["id"], position=swung, size=[1, 1.25], angle=near(math.radians(10)))
    stage.keys("Control+d")
    stage.expect_count(2)
    stage.keys("Control+a", "Delete")
    stage.expect_count(0)
    stage.keys("Control+z")
    stage.expect_count(2)
    stage.keys("?")
    expect(stage.page.get_by_role("dialog", name="Keyboard")).to_contain_text("Duplicate")


def test_a_360_pixel_phone_has_every_tool_under_a_finger(open_stage, devices, finger):
    stage = open_stage(box("crate", [4, 4]), device=devices.phone)
    stage.button("Build").tap()
    for name in ("Select", "Wind", "Shapes", "Joints", "Undo", "World", "Inspect", "More", "Play"):
        expect(stage.button(name).first).to_be_in_viewport(ratio=1)
    touch = finger(stage.page)
    touch.down(*stage.pixel([4, 4]))
    touch.move(*stage.pixel([10, 6]))
    touch.up()
    stage.expect("crate", position=[10, 6])
    stage.drawn("crate", "x === 10")

    touch.down(*stage.pixel([10, 6]))
    touch.move(*stage.pixel([3, 3]))
    stage.expect("crate", position=[3, 3])
    touch.cancel()
    stage.expect("crate", position=[10, 6])

    scale, (x, y) = stage.ask("camera.scale"), stage.pixel([5, 4])
    session = stage.page.context.new_cdp_session(stage.page)
    for kind, reach in (("touchStart", 30), ("touchMove", 60)):
        points = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    stage.until(f"Math.abs(camera.scale / {scale} - 2) < 0.01")
    assert stage.ask("document.documentElement.scrollWidth") == 360


def test_tab_takes_the_revealed_tools_in_the_order_that_they_are_shown(open_stage):
    stage = open_stage(disc("ball", [4, 4]), lesson={"tools": ["build"]})
    stage.click("Build")
    stage.button("Select").focus()
    tops = []
    for _ in range(6):
        tops.append(stage.ask("document.activeElement.getBoundingClientRect().top"))
        stage.keys("Tab")
    assert tops == sorted(set(tops))


def test_a_body_at_the_top_of_the_view_has_its_turning_handle_below(open_stage):
    stage = open_stage(box("beam", [8, 8.5], fixed=True), size=[11, 9])
    stage.click("Build")
    stage.tap([8, 8.5])
    stem = STEM / stage.ask("(view.draw(performance.now()), camera.scale)")
    stage.drag([8, 8 - stem], [10, 6.5])
    stage.expect("beam", angle=near(math.pi / 4))
