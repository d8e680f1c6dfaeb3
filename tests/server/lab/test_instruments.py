"""What the instruments of a lesson show."""

from math import cos, pi, radians, sin, sqrt

import pytest
from pytest import approx  # noqa: PT013

from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, configure, disc, remove, update

G = 9.81


def shown(lab, **fields):
    return lab.send("instruments", **fields)


@pytest.mark.parametrize("resolution", [1e-5, 0.001, 0.02])
def test_a_speed_comes_from_the_time_that_the_timer_shows(resolution):
    gates = [
        {"id": "high", "ends": [[0, 5], [16, 5]]},
        {"id": "low", "ends": [[0, 0.4], [16, 0.4]]},
    ]
    lesson = {"instruments": {"timer": {"resolution": resolution}}}
    lab = Bench({"bodies": [disc("ball", 8, 8)], "gates": gates, "lesson": lesson})
    lab.play(1.5)
    high, low = shown(lab)["timings"]
    enters, leaves = (sqrt(2 * fall / G) for fall in (2.75, 3.25))
    duration = round((leaves - enters) / resolution) * resolution
    assert (high["start"], high["duration"], high["speed"]) == approx(
        (round(enters / resolution) * resolution, duration, 0.5 / duration)
    )
    assert low["duration"] > 0
    assert low["speed"] is None  # it bounced back out
    lab.send("seek", tick=46)
    assert shown(lab)["timings"] == [high | {"duration": None, "speed": None}]


@pytest.mark.parametrize("angle", [2, 5, 20])
def test_the_tape_has_a_dot_every_fiftieth_of_a_second(angle):
    lab = Bench("ticker-tape")
    lab.change({"op": "set_parameter", "name": "angle", "value": angle})
    assert shown(lab)["tape"] == [0]
    lab.play(0.8)
    right = [G * sin(radians(angle)) / 2 * (dot / 50) ** 2 for dot in range(41)]
    assert shown(lab)["tape"] == approx(right, abs=0.0005001)
    assert lab.answer() == approx(G * sin(radians(angle)))
    lab.play(20)
    assert (len(dots := shown(lab)["tape"]), dots[-1]) == (501, approx(1.46, abs=0.003))
    lab.send("seek", tick=7)
    assert shown(lab.restarted())["tape"] == dots[:6]


@pytest.mark.parametrize("bounciness", [0, 0.8])
@pytest.mark.parametrize("way", [1.012, 1.04, 1.065, 1.09])
def test_the_tape_is_right_in_the_step_of_a_hit(way, bounciness):
    ball = disc("ball", 15.75 - way, 4, velocity=[6, 0], bounciness=bounciness)
    tape = {"body": "ball", "resolution": 0.0001}
    lab = Bench({"gravity": [2, 0], "bodies": [ball], "lesson": {"instruments": {"tape": tape}}})
    lab.play(0.4)
    right = [min(6 * dot / 50 + (dot / 50) ** 2, way) for dot in range(21)]
    assert shown(lab)["tape"] == approx(right, abs=0.0002)


def test_a_tape_that_is_added_after_the_run_has_it_and_is_never_pushed_back():
    lab = Bench({"bodies": [disc("ball", 8, 2.25)]})
    lab.play(2)
    lab.change(configure(lesson={"instruments": {"tape": {"body": "ball"}}}))
    dots = shown(lab)["tape"]
    assert (dots[25], dots[-1]) == approx((G / 8, 2), abs=0.03)
    assert dots == sorted(dots)
    lab.change(configure(lesson={"instruments": {"tape": {"body": "nobody"}}}))
    assert shown(lab)["tape"] is None


@pytest.mark.parametrize(("mass", "slope"), [(0.05, 0), (0.4, 0), (1.4, 0), (0.8, 15), (0.8, -15)])
def test_the_meter_shows_the_static_peak_and_then_the_sliding_force(mass, slope):
    lab, tilt = Bench("plain-block"), radians(slope)
    meter = {"body": "block", "range": 10, "resolution": 0.001}
    gravity = [-G * sin(tilt), -G * cos(tilt)]
    lab.change(
        update("block", mass=mass, friction=0.35, static_friction=0.5),
        configure(gravity=gravity, lesson={"instruments": {"meter": meter}}),
    )
    set_up = lab.start_scene()
    assert shown(lab)["pull"] is None
    lab.send("pull", angle=0)
    lab.play(6)
    peak, sliding = (mass * G * (mu * cos(tilt) + sin(tilt)) for mu in (0.5, 0.35))
    reading = {"force": approx(sliding, abs=0.002), "peak": approx(peak, abs=10 / 300)}
    assert shown(lab)["pull"] == reading | {"attached": True}
    lab.send("pull", angle=None)
    lab.play(1)
    assert shown(lab.restarted())["pull"] == reading | {"attached": False}
    assert lab.start_scene() == set_up
    lab.send("reset")
    assert shown(lab)["pull"] is None


def test_the_meter_weighs_what_it_lifts_and_lets_go_beyond_its_range():
    lab = Bench("plain-block")
    lab.send("pull", angle=pi / 2)
    lab.play(4)
    assert shown(lab)["pull"]["force"] == 3.92
    lab.play(20)  # up to the ceiling
    assert shown(lab)["pull"] == approx({"force": 10, "peak": 10, "attached": False}, abs=0.06)
    lab.send("pull", angle=0)
    lab.play(0.1)
    assert shown(lab)["pull"]["peak"] < 9
    with pytest.raises(Refusal, match="no newton meter"):
        Bench("plain-pendulum").send("pull", angle=0)


def test_a_rule_on_a_beam_turns_with_it():
    beam = {"id": "beam", "shape": "box", "size": [4, 0.1], "position": [8, 5], "angle": 0.3}
    rule = {"ends": [[-2, 0], [2, 0]], "on": "beam", "body": "near"}
    bodies = [
        disc(name, 8 + x * cos(0.3), 5 + x * sin(0.3)) for name, x in [("near", -1.25), ("far", 3)]
    ]
    lab = Bench({"bodies": [beam, *bodies], "lesson": {"instruments": {"rule": rule}}})
    places = [shown(lab, pointer=name)["pointer"] for name in (None, "far", "nobody")]
    assert places == [approx(0.75), approx(5), None]


@pytest.mark.parametrize("seconds", [0, 0.2])
@pytest.mark.parametrize(
    ("name", "body", "left"),
    [
        ("friction", "block", []),
        ("hooke", "hanger", ["rule"]),
        ("floating", "block", ["masses"]),
        ("moments", "rule", ["masses"]),
    ],
)
def test_a_deleted_body_takes_its_instruments_along(name, body, left, seconds):
    lab = Bench(name)
    before = lab.start_scene()
    lab.play(seconds)
    lab.change(remove(body))
    lab.play(seconds)
    for each in (lab, lab.restarted(), Bench(lab.start_scene())):
        assert [kind for kind, spec in each.lesson.instruments if spec] == left
        assert shown(each)["pointer"] is None
    lab.send("undo")
    assert lab.start_scene()["lesson"] == lab.scene()["lesson"] == before["lesson"]


def test_masses_go_with_a_hanger_that_the_run_has_lost():
    lab = Bench("hooke")
    lab.change(update("hanger", life=0.1))
    lab.play(0.2)
    assert lab.scene()["lesson"]["instruments"]["masses"] is None
    lab.send("reset")
    assert lab.lesson.instruments.masses.body == "hanger"


def test_a_meter_that_is_built_in_cannot_be_pulled():
    with pytest.raises(Refusal, match="part of the apparatus"):
        Bench("moments").send("pull", angle=0)


def test_slotted_masses_can_be_taken_off_a_hanger_that_follows_a_slider():
    lab = Bench("hooke")
    lesson, bindings = lab.start_scene()["lesson"], lab.start_scene()["bindings"]
    lab.change(configure(lesson=lesson | {"instruments": lesson["instruments"] | {"masses": None}}))
    assert lab.lesson.instruments.masses is None
    assert lab.start_scene()["bindings"] == bindings
