"""Polygons and ropes over pulleys: drawn, picked and edited."""

import math

from playwright.sync_api import expect

from tests.web.classes import pupil_phone
from tests.web.screen.stage import box, disc, near

GREEN, PAPER, INK = "#009e73", "#fffdf8", "#17233b"
# Clockwise, and typed about a corner.
CUP = [[0, 0], [0, 3], [1, 3], [1, 1], [3, 1], [3, 3], [4, 3], [4, 0]]


def test_a_hollow_polygon_is_drawn_and_picked_by_its_outline(open_stage, devices):
    cup = {"id": "cup", "shape": "polygon", "vertices": CUP, "position": [2, 2], "color": GREEN}
    stage = open_stage(cup)
    inside, hollow = [2.6, 4.6], [4.1, 4.1]
    assert [stage.color_at(inside), stage.color_at(hollow)] == [GREEN, PAPER]
    stage.click("Select")
    stage.tap(inside)
    stage.until("app.selection.has('cup')")
    stage.tap(hollow)
    stage.until("app.selection.isEmpty")

    phone = pupil_phone(devices, stage.server, stage.room)
    corners = """async () =>
      (await import("/static/phone.js")).phone.room.bodies.get("cup")?.corners.flat()"""
    expected = [part + 2 for corner in CUP for part in corner]
    assert stage.eventually(lambda: phone.evaluate(corners)) == near(expected, 1e-3)


def test_a_wedge_is_drawn_and_reshaped_by_a_corner(open_stage):
    stage = open_stage()
    stage.click("Build", "Wedge")
    stage.drag([2, 3], [5, 0])
    [wedge] = stage.expect_count(1)
    assert wedge["position"] == near([3, 1])
    stage.click("Select")
    stage.drag([5, 0], [8, 0])
    stage.expect(wedge["id"], position=near([4, 1], 1e-5))
    expect(stage.page.get_by_label("Corner 2 x (m)")).to_have_value("4")


def test_a_rope_lies_on_its_wheel_and_through_its_eye(open_stage):
    via = [{"wheel": "wheel", "turn": "clockwise"}, {"point": [9, 4]}]
    rope = {"id": "rope", "type": "rope", "a": "left", "b": "right", "via": via}
    wheel = disc("wheel", [8, 6], radius=1, fixed=True)
    stage = open_stage(box("left", [7, 1]), wheel, box("right", [12, 1]), joints=[rope])
    on_rope, chord = ([7, 4.1], [9, 5.1], [10.5, 2.5]), [9.6, 1.1]
    assert [stage.color_at(point) for point in (*on_rope, chord)] == [INK] * 3 + [PAPER]

    stage.click("Build")
    stage.tap([8 + 1.05 * math.cos(1), 6 + 1.05 * math.sin(1)])
    stage.until("app.selection.joint === 'rope'")
    stage.type("Eye 2 x (m)", "10")
    stage.eventually(lambda: stage.parts("joints")["rope"]["via"][1]["point"] == [10, 4])
