"""What the lessons on the rest of the year say about thresholds, wind and statistics.

test_course.py checks their other numbers.
"""

import random
from math import asin, degrees, dist, e, exp, radians

import numpy as np
import pytest
from pytest import approx  # noqa: PT013
from scipy.integrate import solve_ivp

from gustlab import World
from gustlab.formula import parse
from gustlab.lessons import lesson_scene
from tests.server.lab.bench import Bench

G = 9.81


def opened(name, **values):
    return Bench(World.from_lesson(name, **values).to_scene())


def found(name, wind=(0, 0), **values):
    """What one run of the class experiment finds, and its theory, in the column's unit."""
    lab = opened(name, **values)
    experiment, columns = lab.lesson.experiment, lab.lesson.table.columns
    lab.blow(wind)
    lab.advance(round(experiment.seconds / lab.world.scale.step))
    column = next(column for column in columns if column.name == experiment.find)
    known = {c.name: lab.world.parameters[c.parameter] for c in columns if c.parameter}
    value = lab.measure(column.measure).value
    theory = column.theory and parse(column.theory).evaluate(known | {"g": G})
    return value and value / column.size, theory


def settings(name):
    """Each slider as it is set, and at both ends."""
    sliders = lesson_scene(name).parameters
    return [{}, *({slider.name: end} for slider in sliders for end in (slider.min, slider.max))]


def expected(name, **values):
    """The answer to the lesson's number question."""
    world = World.from_lesson(name, **values)
    formula = next(q.expected for q in world.settings.lesson.class_questions if q.expected)
    return parse(formula).evaluate(world.parameters | {"g": G})


@pytest.mark.parametrize("crosswind", [0, 8, 12])
def test_the_pilot_reaches_the_runway_by_steering_into_the_wind(crosswind):
    heading = expected("relative-motion", crosswind=crosswind)
    assert heading == approx(degrees(asin(crosswind / 40)))
    assert found("relative-motion", crosswind=crosswind, heading=heading)[0] == approx(0, abs=0.01)
    run = World.from_lesson("relative-motion", crosswind=crosswind).record(8, "plane.x")
    assert run.measure("plane.x", "when", by=280) == approx(7)


def test_the_class_can_blow_the_plane_to_either_side_of_the_runway():
    assert found("relative-motion", (0, -2), crosswind=12)[0] < 0 < found("relative-motion")[0]


def test_the_lift_presses_as_hard_stopping_downwards_as_starting_upwards():
    run = World.from_lesson("lift").record(10, "person.normal_force")
    readings = [run["person.normal_force"][round(t * 60)] for t in (1.3, 2.5, 3.3, 6.3, 7.5, 8.3)]
    assert readings == approx([60 * (G + a) for a in (2, 0, -2, -2, 0, 2)])


@pytest.mark.parametrize(
    ("name", "slider", "value", "is_new"),
    [
        ("lift", "acceleration", 5, True),
        ("rocket", "fuel", 5, True),
        ("skater", "reach", 0.5, True),
        ("resonance", "frequency", 0.3, True),
        ("resonance", "people", 12, False),
    ],
)
def test_a_slider_that_changes_a_schedule_begins_a_new_run(name, slider, value, is_new):
    lab = Bench(name)
    lab.play(1.3)
    lab.change({"op": "set_parameter", "name": slider, "value": value})
    assert (lab.world.tick == 0) == is_new


def test_one_person_can_move_a_swing_that_is_set_for_one():
    lab = Bench("resonance")
    lab.change({"op": "set_parameter", "name": "people", "value": 1})
    lab.blow((1, 0))
    lab.play(1.5)
    assert lab.body("swing").angle > radians(15)


def test_wind_on_both_of_atwoods_masses_leaves_their_acceleration():
    assert found("atwood", (0, -2))[0] == approx(found("atwood")[0])


@pytest.mark.parametrize("values", settings("skate-bowl"), ids=str)
def test_the_skater_has_the_speed_of_her_drop_less_what_became_heat(values):
    speed, theory = found("skate-bowl", **values)
    world = World.from_lesson("skate-bowl", **values)
    start = world.energy().total
    world.step(150)
    assert world.energy().total + world.heat == approx(start, rel=1e-3)
    if values.get("friction"):
        assert speed < 0.9 * theory
    else:
        assert speed == approx(theory, rel=0.005) == expected("skate-bowl", **values)


def test_blowing_the_skater_along_takes_her_above_her_start():
    world = World.from_lesson("skate-bowl")
    start = world.body("skater").position[1]
    world.blow((1, 0))
    assert world.record(2.5, "skater.y")["skater.y"].max() > start + 0.3


@pytest.mark.parametrize("radius", [1, 1.5, 1.6])
def test_the_puck_gets_round_from_two_and_a_half_radii(radius):
    least = expected("loop", radius=radius)
    assert found("loop", radius=radius, height=0.99 * least)[0] == 0
    assert found("loop", radius=radius, height=1.01 * least)[0] == approx(0.05 * G, rel=0.01)
    assert found("loop", (1, 0), radius=radius, height=0.9 * least)[0] > 0


def test_the_loop_pushes_six_weights_harder_at_the_bottom():
    run = World.from_lesson("loop", height=5).record(2.6, "puck.normal_force", "puck.y")
    top = run.measure("puck.normal_force", "at_peak", against="puck.y")
    assert run["puck.normal_force"].max() - top == approx(6 * G, rel=0.005)


@pytest.mark.parametrize("mass", [0.6, 0.9, 2])
def test_the_clay_keeps_its_momentum_and_loses_its_energy(mass):
    world = World.from_lesson("ballistic-pendulum", mass=mass)
    start = world.energy().kinetic
    momenta = world.record(0.06, "px")["px"]
    assert world.heat == approx(start * mass / (mass + 0.1), rel=0.005)
    assert momenta == approx(2.5, rel=0.005)


def test_the_rocket_passes_its_exhausts_speed():
    assert found("rocket", fuel=1.7)[0] < found("rocket", fuel=e - 1)[0] == approx(3, rel=1e-3)


def test_wind_towards_the_wall_lets_the_painter_climb_further():
    assert found("ladder", (1, 0))[0] > found("ladder")[0] + 0.3


def test_the_painter_can_stay_on_the_top_rung():
    world = World.from_lesson("ladder", friction=0.5)
    world.step(900)
    assert world.body("ladder").angle == approx(radians(60), abs=0.01)


def test_the_painter_presses_on_the_ladder_where_she_is():
    world = World.from_lesson("ladder")
    world.step(120)
    [hands] = [force for force in world.body("ladder").named_forces if force.source == "hands"]
    assert hands.point == approx(world.body("painter").position)


def test_wind_holds_the_wardrobe_up_for_longer():
    assert found("tipping", (1, 0))[0] > found("tipping")[0] + 1


@pytest.mark.parametrize("slope", [5, 10, 12])
def test_the_order_of_the_rolling_race(slope):
    def times(spread):
        channels = [f"{key}.distance_travelled" for key in ("wheel", "sphere", "cylinder", "hoop")]
        run = World.from_lesson("rolling-race", slope=slope, spread=spread).record(6, *channels)
        return [run.measure(channel, "when", by=7) for channel in channels]

    assert times(63) == sorted(times(63))
    assert times(100)[0] == approx(times(100)[3])


@pytest.mark.parametrize("wind", [(0, 0), (2, 0), (-1, 1)])
def test_the_skater_keeps_her_angular_momentum_in_any_wind(wind):
    world = World.from_lesson("skater")
    world.blow(wind)
    run = world.record(9, "angular_momentum", "kinetic_energy")
    assert run["angular_momentum"] == approx(run["angular_momentum"][0], rel=1e-3)
    assert run["kinetic_energy"][300] / run["kinetic_energy"][0] == approx(5.04 / 1.74, rel=1e-3)


def distances(world, seconds):
    run = world.record(seconds, "ball.x", "ball.y")
    x, y = world.body("earth").position
    return np.hypot(run["ball.x"] - x, run["ball.y"] - y)


@pytest.mark.parametrize("mountain", [600, 1000, 2000])
def test_the_cannon_ball_lands_circles_or_escapes(mountain):
    def fired(speed):
        return World.from_lesson("newtons-cannon", mountain=mountain, speed=speed)

    circle = distances(fired(expected("newtons-cannon", mountain=mountain)), 8000)
    assert circle == approx((6371 + mountain) * 1000, rel=1e-4)
    assert distances(fired(6), 8000)[-1] == approx(6371e3 + 250e3)
    assert fired(11).energy().total > 0


def test_a_push_along_an_orbit_raises_its_far_side_and_lengthens_the_year():
    ball = World.from_lesson("newtons-cannon", speed=7.35)
    ball.blow((1, 0))
    ball.step(30)
    ball.blow((0, 0))
    assert np.ptp(distances(ball, 7000)) > 150e3
    planet = World.from_lesson("kepler")
    planet.blow((0, 1))
    planet.step(15)
    planet.blow((0, 0))
    year = planet.record(1.2e8, "planet.x").measure("planet.x", "period") / 31557600
    assert year > 1.02 * expected("kepler")


def gap_to_a_star(blows, seconds, **values):
    """The least metres from the swing's bow to a star. `blows` says how many people hold."""
    world = World.from_lesson("resonance", **values)
    stars = [piece.position for piece in world.settings.scenery if piece.position[1] > 1]
    swing, seen, gaps = world.body("swing"), [], []
    for tick in range(0, seconds * 60, 3):
        seen.append(swing.velocity[0])
        world.blow((blows(tick / 60, seen), 0))
        world.step(3)
        gaps += [dist(swing.world_point((0.65, 0.25)), star) - 0.2 for star in stars]
    return min(gaps)


@pytest.mark.parametrize("values", settings("resonance"), ids=str)
def test_only_a_class_in_rhythm_swings_up_to_a_star(values):
    people, chance = round(values.get("people", 30)), random.Random(1)
    # Each sees the swing and reacts 0.1 to 0.5 s late, and every sixth does not blow at all.
    lags = [chance.randint(2, 10) for number in range(1, people + 1) if number % 6]
    paces = [(chance.uniform(0.8, 6), chance.random()) for _ in range(people)]

    def in_rhythm(time, seen):
        return sum(time < 1 or seen[-lag - 1] > 0 for lag in lags)

    def at_their_own_pace(time, _):
        return sum((time / period + phase) % 1 < 0.5 for period, phase in paces)

    assert gap_to_a_star(in_rhythm, 15, **values) < 0
    assert gap_to_a_star(lambda *_: people, 15, **values) > 0
    if people > 1:  # one person's own pace may be the swing's
        assert gap_to_a_star(at_their_own_pace, 60, **values) > 0


@pytest.mark.parametrize("values", [*settings("resonance"), {"frequency": 0.33}], ids=str)
def test_the_motor_swings_it_as_the_theory_says_once_the_start_has_died_away(values):
    amplitude, theory = found("resonance", **values)
    sliders = World.from_lesson("resonance", **values).parameters
    # The free swing starts at f/f₀ of the forced one at most, and decays at half the drag's rate.
    ratio = sliders["frequency"] / expected("resonance", **values)
    assert amplitude == approx(theory, rel=max(1, ratio) * exp(-0.13 * 25))


@pytest.mark.parametrize("length", [1.6, 2.25, 2.6])
def test_the_swing_goes_furthest_at_its_own_frequency(length):
    own = expected("resonance", length=length)
    low, peak, high = (
        found("resonance", length=length, frequency=own * f)[0] for f in (0.9, 1, 1.1)
    )
    assert peak > 1.3 * max(low, high)


def parting_time(angle, digits):
    """From Lagrange's equations, by another integrator."""

    def rates(_, state):
        upper, lower, spin, lower_spin = state.reshape(4, 2)
        sin, cos, pull = np.sin(upper - lower), np.cos(upper - lower), G / 0.65
        first = -(lower_spin**2) * sin - 2 * pull * np.sin(upper)
        second = spin**2 * sin - pull * np.sin(lower)
        gains = np.array([first - cos * second, 2 * second - cos * first]) / (2 - cos**2)
        return [*spin, *lower_spin, *gains.flat]

    def parted(_, state):
        return abs(np.diff(np.cos(state[:2]) + np.cos(state[2:4]))[0]) * 0.65 - 0.2

    parted.terminal = True
    start = [*np.radians([angle, angle + 10**-digits] * 2), 0, 0, 0, 0]
    exact = {"method": "DOP853", "rtol": 1e-8, "atol": 1e-9, "max_step": 0.05}
    return next(iter(solve_ivp(rates, (0, 15), start, events=parted, **exact).t_events[0]), None)


@pytest.mark.parametrize("angle", [10, 120, 150])
def test_pendulums_a_degree_apart_part_when_their_equations_say(angle):
    time = parting_time(angle, 0)
    assert found("chaos", angle=angle, digits=0)[0] == (time and approx(time, rel=0.02))


def test_each_decimal_place_buys_the_same_short_time():
    """Chaos magnifies any integrator's error too, so of the later times only the trend holds."""
    places = np.arange(0, 5.1, 0.5)
    times = [found("chaos", digits=digits)[0] for digits in places]
    assert 1 < np.polyfit(places, times, 1)[0] < 2
    assert np.corrcoef(places, times)[0, 1] > 0.9


def test_a_puff_of_wind_changes_the_pendulums_future():
    calm, puffed = World.from_lesson("chaos"), World.from_lesson("chaos")
    puffed.blow((1, 0))
    puffed.step(10)
    puffed.blow((0, 0))
    calm.step(10)
    gaps = np.abs(np.subtract(*(w.record(15, "left-tip.y")["left-tip.y"] for w in (calm, puffed))))
    assert gaps[:120].max() < 0.01 < 0.5 < gaps.max()


def test_the_gas_follows_boyles_law_within_its_scatter():
    shares = [np.divide(*found("boyle", **values)) for values in settings("boyle")]
    shares += [np.divide(*found("boyle", length=length)) for length in (40, 50, 60, 100)]
    # A run has 400 hits or more, so even independent ones would scatter by 5% at most.
    assert shares == approx([1] * len(shares), rel=0.1)
    assert np.mean(shares) == approx(1, rel=0.02)
