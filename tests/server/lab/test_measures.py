"""A number that is taken from a run is right, or is not given."""

from math import pi, sqrt

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gustlab.lab.periods import period as period_of
from tests.server.lab.bench import Bench, configure, disc, update, update_joint

G = 9.81
SPRING = {"joint": "spring"}


def hanging(mass, stiffness, pulled=0.3):
    spring = {"id": "spring", "type": "spring", "a": "m", "anchor_b": [8, 8.5], "length": 2}
    below = 2 + mass * G / stiffness + pulled
    return Bench(
        {
            "bodies": [disc("m", 8, 8.5 - below, mass=mass)],
            "joints": [spring | {"stiffness": stiffness}],
        }
    )


@pytest.mark.parametrize("seconds", [4, 10, 60])
@pytest.mark.parametrize("damping", [0, 0.3, 1, 3])
def test_the_period_of_a_damped_spring(damping, seconds):
    lab = Bench("plain-spring")
    lab.change(update_joint("spring", damping=damping))
    lab.play(seconds)
    assert lab.answer() == approx(2 * pi / sqrt(20 / 2 - (damping / 4) ** 2), rel=1e-3)


@pytest.mark.parametrize("mass", [0.5, 1.9, 4])
def test_the_period_follows_a_change_in_mid_run(mass):
    lab = hanging(2, 20)
    lab.play(7)
    lab.change(update("m", mass=mass))
    lab.play(0.3)
    assert lab.take("period", "y", body="m") == (None, "not_yet")
    lab.play(6)
    period = approx(2 * pi * sqrt(mass / 20), rel=1e-3)
    assert lab.take("period", "y", body="m") == (period, "disturbed")


@pytest.mark.parametrize(("length", "speed"), [(0.4, 4), (1, -2), (0.3, 70)])
def test_the_period_of_an_angle_that_goes_round(length, speed):
    rod = {"id": "rod", "type": "rod", "a": "bob", "anchor_b": [8, 4]}
    bob = disc("bob", 8 + length, 4, velocity=[0, speed], radius=0.05)
    lab = Bench({"gravity": [0, 0], "bodies": [bob], "joints": [rod]})
    lab.play(6)
    period = approx(2 * pi * length / abs(speed), rel=1e-3)
    assert lab.take("period", "angle", joint="rod") == (period, None)
    assert lab.take("period", "x", body="bob") == (period, None)


@pytest.mark.parametrize("period", [0.0199, 1 / 60, 0.004, 0.05, 0.15, 0.3])
def test_a_fast_vibration_does_not_alias(period):
    lab = hanging(0.01, 0.01 * (2 * pi / period) ** 2, pulled=0.01)
    lab.play(2)
    assert lab.take("period", "extension", **SPRING) == (approx(period, rel=1e-3), None)


@pytest.mark.parametrize("seconds", [3, 5, 8, 11, 13, 17, 30])
def test_a_cradle_has_its_true_period_or_none(seconds):
    lab = Bench("cradle")
    lab.play(seconds)
    periods = [
        lab.take("period", quantity, body=f"ball-{number}")[0]
        for number in range(1, 6)
        for quantity in ("x", "vx", "y")
    ]
    assert all(period in (None, approx(3.25, rel=0.01)) for period in periods), periods
    assert any(periods) or seconds < 8


def periods_of_ranges(lab, seconds, quantity, **subject):
    ranges = [(start / 2, start / 2 + span) for start in range(2 * seconds) for span in (4, 7, 12)]
    found = (lab.take("period", quantity, start=a, end=b, **subject)[0] for a, b in ranges)
    return [period for period in found if period]


@pytest.mark.parametrize("length", [1.6, 2.25])
def test_two_rhythms_at_once_have_no_period_of_several_swings(length):
    """A steady wind sets the swing off at its own pace, while the motor shakes it every 2 s."""
    lab = Bench("resonance")
    lab.change({"op": "set_parameter", "name": "length", "value": length})
    lab.blow((30, 0))
    lab.play(50)
    periods = periods_of_ranges(lab, 38, "vx", body="swing")
    assert 1.9 < min(periods) <= max(periods) < 2 * pi * sqrt(length / G)


@pytest.mark.parametrize(
    ("lesson", "body", "quantity", "period"),
    [("cradle", "ball-5", "vx", 3.247), ("bounce", "perfect", "vy", 2 * sqrt(6 / G))],
)
def test_every_range_of_a_record_with_jumps_has_its_period(lesson, body, quantity, period):
    lab = Bench(lesson)
    lab.play(24)
    periods = periods_of_ranges(lab, 12, quantity, body=body)
    assert periods == approx([period] * len(periods), rel=1e-3)
    assert len(periods) > 24


def test_one_jump_is_not_the_repeat_of_another():
    def steps(*levels):
        return np.repeat(np.array(levels, dtype=float), 30)

    assert period_of(steps(14, 10, 13, -1), 1e-6) is None
    assert period_of(steps(2, -2, 2, -2), 1e-6) == approx(60)


@pytest.mark.parametrize(("wind", "rises"), [(0.4, 1), (0.001, 1), (0, 2)])
def test_a_period_of_two_unlike_swings(wind, rises):
    """In a steady wind a pendulum rises higher on one side."""
    lab = Bench("pendulum")
    lab.blow((wind, 0))
    lab.play(12)
    across, up = (lab.take("period", quantity, body="bob")[0] for quantity in "xy")
    assert up == approx(across / rises, rel=1e-4)


@pytest.mark.parametrize("samples", [31.3, 47.5, 60, 121.7])
@pytest.mark.parametrize("cycles", [4.2, 9.6])
def test_cycles_that_alternate_slightly_make_one_period_but_not_those_that_fade(samples, cycles):
    phase = pi * np.arange(int(cycles * samples)) / samples
    wave, humps = np.sin(2 * phase), np.abs(np.sin(phase))
    for record in (wave + 0.005 * np.sin(phase), humps + 0.002 * np.sin(phase)):
        assert period_of(record, 1e-6) == approx(2 * samples, rel=1e-5)
    fading, another_rhythm = np.exp(-0.002 * phase), 0.003 * np.sin(1.3 * phase)
    for record in (humps, fading * humps, wave + 0.002 * phase, wave + another_rhythm):
        assert period_of(record, 1e-6) == approx(samples, rel=2e-3)


@pytest.mark.parametrize("samples", [15.35, 17.49, 18.74, 22.41, 28.53])
def test_short_cycles_with_jumps_are_not_taken_several_at_a_time(samples):
    for count in range(int(5 * samples), int(6 * samples)):
        saw = np.arange(count) / samples % 1
        for record in (saw, np.round(saw)):
            assert period_of(record, 1e-6) in (None, approx(samples, abs=1))


def test_blows_that_are_hard_and_soft_in_turn_make_one_period():
    blows = np.zeros(400)
    blows[10::60], blows[40::60] = 5, 4
    assert period_of(np.convolve(blows, [1, 2, 1]), 1e-6) == approx(60, abs=0.1)


def test_what_never_repeats_has_no_period():
    lab = Bench("bounce")
    lab.play(12)
    for quantity in ("y", "vy"):
        assert lab.take("period", quantity, body="lively") == (None, "not_yet")
        assert lab.take("period", quantity, body="perfect")[0] == approx(2 * sqrt(6 / G), rel=1e-3)
    lab = Bench("gas")
    lab.play(20)
    assert {lab.take("period", q, body=k)[0] for k in lab.world.ids[:3] for q in ("x", "vx")} == {
        None
    }


def test_what_is_zero_but_for_rounding_is_zero():
    lab = Bench("loop")
    lab.change({"op": "set_parameter", "name": "height", "value": 3.75})  # the least that clears it
    lab.play(3)
    height = {"body": "puck", "quantity": "y"}
    assert lab.take("at_peak", "normal_force", against=height, body="puck") == (0, None)
    lab = Bench("bounce")
    lab.play(3)
    assert lab.take("slope", "total_energy", end=0.3) == (0, None)


def test_force_against_stretch_has_the_springs_slope_and_energy():
    lab = Bench("plain-spring")
    lab.change(update(lab.world.joint("spring").a, mass=0.05), update_joint("spring", stiffness=25))
    lab.play(3)
    stretch = {"quantity": "extension", **SPRING}
    assert lab.take("slope", "force", against=stretch, **SPRING)[0] == approx(25, rel=1e-4)
    end = lab.series("extension", **SPRING)[-1]
    work = approx(25 * (end**2 - 1.5**2) / 2, rel=1e-4)
    assert lab.take("area", "force", against=stretch, **SPRING)[0] == work


@pytest.mark.parametrize("speed", [0, 0.5, -0.5])
def test_the_speed_after_a_hit(speed):
    lab = Bench("plain-pucks")
    lab.change(update("heavy", velocity=[speed, 0]))
    lab.play(0.2)
    assert lab.take("after_hit", "vx", body="heavy") == (None, "not_yet")
    lab.play(5)
    assert lab.answer() == approx((2 * 2 + (3 - 1) * speed) / 4)


def test_a_touch_of_the_pad_is_reported_if_it_came_before_the_event():
    early, late, paused = (Bench("plain-pucks") for _ in range(3))
    paused.blow((1, 0))
    paused.blow((0, 0))
    for lab, seconds in [(early, 0.1), (late, 3)]:
        lab.play(seconds)
        lab.blow((0.5, 0))
        lab.advance(1)
        lab.blow((0, 0))
    for lab in (early, late, paused):
        lab.change(configure(title="Harmless"), update("heavy", color="#aa0000"))
        lab.play(3)
    assert early.take("after_hit", "vx", body="heavy") == (approx(1, rel=0.02), "disturbed")
    for lab in (late, paused):
        assert lab.take("after_hit", "vx", body="heavy") == (approx(1), None)


def test_a_greatest_speed_is_given_once_it_has_been_reached_and_for_ever_after():
    lab = Bench({"bodies": [disc("stone", 8, 8, bounciness=0)]})
    for seconds in (0, 0.5):
        lab.play(seconds)
        assert lab.take("max", "speed", body="stone") == (None, "not_yet")
    lab.play(135)
    for one in (lab, lab.restarted()):
        assert one.take("max", "speed", body="stone") == (approx(sqrt(2 * G * 7.75), 1e-5), None)


@pytest.mark.parametrize("height", [0.3, 1.7, 7.1])
@pytest.mark.parametrize("bounciness", [0.5, 0.99, 1])
def test_an_extreme_at_an_impact_is_that_of_its_true_time(height, bounciness):
    ball = disc("ball", 8, 0.25 + height, mass=2, bounciness=bounciness)
    lab = Bench({"bodies": [ball, disc("other", 3, 0.24 + height, bounciness=1)]})
    lab.play(40)  # for the lowest, more hits than the log keeps
    speed = sqrt(2 * G * height)
    for take, quantity, right in [
        ("max", "speed", speed),
        ("min", "vy", -speed),
        ("max", "vy", bounciness * speed),
        ("max", "kinetic_energy", 2 * G * height),
        ("min", "y", 0.25),
    ]:
        assert lab.take(take, quantity, body="ball", end=40)[0] == approx(right, rel=2e-4)
    if bounciness == 1:
        assert lab.take("max", "speed", body="ball", start=18, end=22)[0] == approx(speed, 1e-4)


def test_potential_energy_is_counted_from_a_channels_zero_whatever_the_mass_and_gravity():
    lab = Bench({"bodies": [disc("ball", 8, 0.25, mass=2), disc("peg", 3, 3, fixed=True)]})
    for edit in (update("ball", mass=4), configure(gravity=[0, -1.62])):
        lab.play(0.1)
        lab.change(edit)
    lab.play(0.1)
    right = [2 * G] * 6 + [4 * G] * 6 + [4 * 1.62] * 7
    for subject in ({"body": "ball"}, {}):
        for quantity in ("potential_energy", "total_energy"):
            assert lab.series(quantity, zero=[5, -0.75], **subject) == approx(right, rel=1e-4)
    assert lab.series("potential_energy", body="peg", zero=[0, 1]) == [0] * 19


@pytest.mark.parametrize("name", ["collisions", "bounce", "ramp", "cradle", "galileo"])
def test_a_lessons_answer_waits_for_its_event_and_then_stays(name):
    lab = Bench(name)
    for steps in (0, 2):
        lab.advance(steps)
        assert lab.answer() is None
    lab.play(4)
    right = lab.answer()
    assert right > 0
    lab.play(130)
    assert lab.answer() == lab.restarted().answer() == approx(right, rel=2e-3)


def test_a_value_is_taken_at_an_event_between_two_steps():
    lab = Bench({"bodies": [disc("ball", 1, 4, velocity=[3, 4])]})
    x, y = ({"body": "ball", "quantity": quantity} for quantity in "xy")
    lab.play(0.3)
    assert lab.take("when", **x, by=2) == (None, "not_yet")
    assert lab.take("at", **y, against=x, by=2, end=1) == (None, "not_yet")
    assert lab.take("at_peak", **x, against=y) == (None, "not_yet")
    lab.play(0.7)
    assert lab.take("when", **x, by=1.01, start=0.5) == (approx(0.5 + 1.01 / 3), None)
    assert lab.take("when", "vy", body="ball", by=4)[0] == approx(4 / 9.81)
    assert lab.take("at", "vy", body="ball", against=x, by=1.01)[0] == approx(4 - 9.81 * 1.01 / 3)
    assert lab.take("at", **x, against=x, by=9, end=0.5)[0] == approx(2.5)
    assert lab.take("at_peak", **x, against=y)[0] == approx(1 + 3 * 4 / 9.81)
    assert lab.take("amplitude", **x, factor=100, offset=-1)[0] == approx(149)
    with pytest.raises(ValueError, match="`at` needs `against`"):
        lab.take("at", **x, by=1)
