"""Tracks and polygons, built through the page alone."""

import math
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from gustlab import World
from tests.web.screen.stage import box, near

G = 9.81


def test_a_loop_is_built_and_takes_two_and_a_half_radii(open_stage):
    stage = open_stage()
    stage.click("Build", "Loop")
    stage.drag([9, 1], [9, 4])
    stage.expect_count(1)
    stage.type("Radius (m)", "1.1")
    stage.until("room.bodies.get('loop-1').fields.points[4][1] === 2.2")
    stage.click("Disc")
    stage.tap([5, 3.25])
    ball = stage.expect_count(2)[1]["id"]
    stage.type("Friction", "0")
    stage.type("Radius (m)", "0.1")
    stage.expect(ball, radius=0.1, friction=0)

    # The centre's path has a radius of 1 m, and passes the foot at y = 1.1.
    stage.type("Position y (m)", "3.61")
    stage.eventually(lambda: stage.parts()[ball]["position"][1] == near(3.61))
    assert [contact.depth for contact in World.from_scene(stage.scene()).contacts()] == [near(0)]
    stage.type("Stop at (s)", "2.75")
    stage.click("Play")
    stage.until("room.paused && room.frame.tick === 165")
    after = stage.parts()[ball]
    assert after["velocity"] == pytest.approx([math.sqrt(2 * G * 2.51), 0], abs=1e-3)
    assert after["position"][0] > 10

    stage.click("Reset")
    stage.until("room.atStart")
    stage.type("Position y (m)", "3.5")
    stage.eventually(lambda: stage.parts()[ball]["position"][1] == near(3.5))
    world = World.from_scene(stage.scene())
    world.step(180)
    assert world.energy().total < 0.99 * World.from_scene(stage.scene()).energy().total  # It fell.


def test_a_curve_stays_smooth_and_keeps_its_rider(open_either):
    stage = open_either()
    stage.click("Build", "Curve")
    for point in ([2, 6], [6, 2], [10, 4], [14, 3], [14, 3]):
        stage.tap(point)
    [track] = stage.expect_count(1)
    stage.click("Box")
    stage.tap([6, 2.25])
    stage.expect_count(2)

    def depths():
        return [contact.depth for contact in World.from_scene(stage.scene()).contacts()]

    assert depths() == [near(0, 1e-4)] * 2
    stage.click("Select")
    stage.tap([14, 3])
    stage.until(f"app.selection.has('{track['id']}')")
    stage.drag([10, 4], [10, 6])
    stage.eventually(lambda: stage.parts()[track["id"]]["points"][4] == near([2, 2]))
    assert depths() == [near(0, 1e-4)] * 2
    track = stage.parts()[track["id"]]
    points = [complex(*point) for point in track["points"]]
    chords = [math.atan2((b - a).imag, (b - a).real) for a, b in pairwise(points)]
    leaving = [chord + turn / 2 for chord, turn in zip(chords, track["arcs"], strict=True)]
    entering = [chord - turn / 2 for chord, turn in zip(chords, track["arcs"], strict=True)]
    assert leaving[:-1] == near(entering[1:], 1e-9)


def test_a_polygon_is_drawn_by_keyboard_and_a_crossed_one_is_mended(open_stage):
    stage = open_stage()
    stage.click("Build", "Polygon")
    corner, right, up, left = (
        ("Enter", "Enter"),
        "Shift+ArrowRight",
        "Shift+ArrowUp",
        "Shift+ArrowLeft",
    )
    down = "Shift+ArrowDown"
    stage.keys("Enter", *corner, right, *corner, up, left, *corner, right, right, *corner, *corner)
    expect(stage.page.get_by_text("The outline must not cross or touch itself.")).to_be_visible()
    stage.keys("Backspace", left, left, left, down, *corner, "Backspace", right, up, *corner)
    [triangle] = stage.expect_count(1)
    assert (len(triangle["vertices"]), triangle["mass"]) == (3, near(5))


def test_a_wall_is_made_a_lift(open_stage):
    stage = open_stage(box("cabin", [8, 2], fixed=True), box("rider", [8, 3], mass=50))
    stage.click("Build", "Select")
    stage.tap([8, 1.75])
    stage.click("Lift")
    stage.type("Velocity y (m/s)", "2")
    stage.until("room.bodies.get('cabin').fields.motion?.velocity[1] === 2")
    stage.type("Stop at (s)", "1.5")
    stage.click("Play")
    stage.until("room.paused && room.frame.tick === 90")
    stage.drawn("cabin", "Math.abs(y - 2.25) < 1e-3")
    rider = World.from_scene(stage.scene()).body("rider")
    assert rider.forces.normal[1] == pytest.approx(50 * (G + 2))
