"""Joints keep energy and momenta, however they whip, and their paths are the true ones."""

import math

import numpy as np
import pytest

from benchmarks.engines.ours import Gustlab
from benchmarks.parts import G, box, disc, heading, joint, scene
from gustlab import STEP, SimulationError
from tests.physics.cases.case import period
from tests.physics.cases.pendulums import swing_period
from tests.physics.helpers import build
from tests.physics.invariants import drift


def beads(count, last=0.2):
    return [
        part
        for i in range(count)
        for part in (
            disc(str(i), 0.25 * (i + 1), 0.05, mass=last if i == count - 1 else 0.2, bounciness=1),
            joint("rod", str(i), str(i - 1) if i else None, id=f"rod {i}"),
        )
    ]


def bars(count):
    return [
        part
        for i in range(count)
        for part in (
            box(str(i), 0.5 * i + 0.25, 0.45, 0.04, bounciness=1),
            joint(
                "hinge",
                str(i),
                str(i - 1) if i else None,
                id=f"pin {i}",
                anchor_a=-0.25,
                anchor_b=0.25 if i else 0,
            ),
        )
    ]


@pytest.mark.parametrize(
    "parts", [beads(24), bars(10), beads(24, 20), beads(6, 40)], ids=["beads", "bars", "20", "40"]
)
def test_a_whipping_chain_keeps_its_energy(parts):
    assert drift(build(*parts), 20) < 1e-3


@pytest.mark.parametrize(("speed", "tilt"), [(7, -90), (12, -60), (30, 45)])
def test_a_parallelogram_goes_through_its_dead_centres(speed, tilt):
    arm = heading(tilt)
    rods = [joint("rod", "bar", id=str(x), anchor_a=x, anchor_b=x) for x in (-1.5, 1.5)]
    world = build(box("bar", arm, 3, 0.1, velocity=speed * 1j * arm), *rods)
    assert drift(world, 30) < 1e-3
    assert world.body("bar").angle == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(("load", "x"), [(1000, 5.5), (100, 7), (10_000, 9)])
def test_a_loaded_bridge_holds_together(load, x):
    pins = [complex(3 + 0.4 * i, 5 - 3 * (i / 20) * (1 - i / 20)) for i in range(21)]
    parts = [disc("load", complex(x, np.interp(x, np.real(pins), np.imag(pins)) + 0.87), 0.4)]
    parts[0] |= {"mass": load, "friction": 0.3, "bounciness": 0.5}
    half = [abs(pins[i + 1] - pins[i]) / 2 for i in range(20)]
    for i in range(20):
        angle = np.angle(pins[i + 1] - pins[i])
        plank = box(str(i), (pins[i] + pins[i + 1]) / 2, 2 * half[i], 0.1, angle=angle)
        before = {"b": str(i - 1), "anchor_b": half[i - 1]} if i else {"anchor_b": pins[0]}
        parts += [
            plank | {"friction": 0.3},
            joint("hinge", str(i), id=f"pin {i}", anchor_a=-half[i], **before),
        ]
    world = build(*parts, joint("hinge", "19", anchor_a=half[19], anchor_b=pins[20]))
    start = world.energy().total
    for _ in range(180):
        world.step()
        assert max(pin.current_length for pin in world.joints()) < 1e-3
        assert world.energy().total < start * (1 + 1e-4)
    assert world.body("load").position[1] > 3.5


@pytest.mark.parametrize("link", ["rod", "rope"])
@pytest.mark.parametrize(("length", "shorter"), [(2, 1), (1, 0.1), (3, 2.9)])
def test_pulling_the_arms_in_keeps_angular_momentum(link, length, shorter):
    world = build(disc("bob", length, velocity=3j), joint(link, "bob"), g=0)
    world.step(10)
    world.joint(link).length = shorter
    world.step(60)
    assert world.joint(link).current_length == pytest.approx(shorter, rel=1e-4)
    assert world.body("bob").speed == pytest.approx(3 * length / shorter, rel=1e-3)


@pytest.mark.parametrize("spin", [80, -900])
def test_a_whirling_bar_pulls_on_its_hinge(spin):
    bar = box("bar", 0.25, 0.5, 0.02, velocity=0.25j * spin, angular_velocity=spin)
    world = build(bar, joint("hinge", "bar", anchor_a=-0.25), g=0)
    world.step(30)
    assert world.joint("hinge").force == pytest.approx(0.25 * spin**2, rel=1e-3)
    assert world.body("bar").angle == pytest.approx(spin / 2, rel=1e-3)


def test_a_bob_may_circle_twenty_times_in_a_step():
    speed = 20 * math.tau / STEP * 0.1
    world = build(disc("bob", 0.1, 0.01, velocity=speed * 1j), joint("rod", "bob"), g=0)
    world.step(3)
    assert world.joint("rod").force == pytest.approx(speed**2 / 0.1, rel=1e-3)
    assert complex(*world.body("bob").position) == pytest.approx(0.1, abs=0.1 * 0.05)


def test_motion_beyond_the_cap_stops_the_run_and_names_the_scale():
    parts = disc("ball", 1.1, mass=0.001), joint("spring", "ball", length=1, stiffness=1e9)
    world = build(*parts, g=0)
    before = world.to_scene()
    with pytest.raises(SimulationError, match="`scale`"):
        world.step()
    assert world.to_scene() == before
    world = build(*parts, g=0, scale={"time": 1e-3})
    world.step(3)
    stretch = 0.1 * math.cos(1e6 * world.time)
    assert world.body("ball").position[0] - 1 == pytest.approx(stretch, abs=1e-3)


@pytest.mark.parametrize(
    ("length", "angle", "seconds"), [(2, 179, 60), (0.5, 178, 30), (0.05, 0.5, 5), (0.02, 2, 5)]
)
def test_a_pendulum_has_the_elliptic_period(length, angle, seconds):
    sim = Gustlab(scene(disc("bob", length * heading(angle - 90), 0.005), joint("rod", "bob")))
    swing = ((t, sim["bob"].position.real) for t in sim.during(seconds))
    assert period(swing) == pytest.approx(swing_period(length, angle), rel=1e-3)


def test_a_pendulum_keeps_its_energy_for_ten_minutes():
    assert drift(build(disc("bob", 1), joint("rod", "bob")), 600, every=50) < 1e-5


@pytest.mark.parametrize(("mass", "stiffness", "start"), [(0.001, 9e4, 0.01), (1, 1e7, 1e-4)])
def test_a_stiff_spring_has_its_frequency(mass, stiffness, start):
    spring = joint("spring", "bob", length=1, stiffness=stiffness)
    world, pace = build(disc("bob", 1 + start, mass=mass), spring, g=0), math.sqrt(stiffness / mass)
    world.step(2)
    bob = world.body("bob")
    state = complex(bob.position[0] - 1, -bob.velocity[0] / pace) / start
    assert state == pytest.approx(np.exp(1j * pace * world.time), abs=2e-4 * pace * world.time)


def test_a_bead_on_a_taut_string_has_its_frequency():
    tension = 200
    springs = [
        joint("spring", "bead", id=str(x), anchor_b=x, length=0.5, stiffness=2 * tension)
        for x in (-1, 1)
    ]
    sim = Gustlab(scene(disc("bead", 1e-3j), *springs, g=0))
    swing = ((t, sim["bead"].position.imag) for t in sim.during(10))
    assert period(swing) == pytest.approx(math.tau / math.sqrt(2 * tension), rel=1e-3)


def test_a_double_pendulum_follows_its_equations():
    def slopes(state):
        upper, lower, first, second = state
        sin, cos = math.sin(upper - lower), math.cos(upper - lower)
        torques = -(second**2) * sin - 2 * G * math.sin(upper), first**2 * sin - G * math.sin(lower)
        return np.array([first, second, *np.linalg.solve([[2, cos], [cos, 1]], torques)])

    state, h = np.array([math.pi / 2, math.pi / 2, 0, 0]), 1e-3
    for _ in range(2000):  # the classical Runge–Kutta rule
        k1 = slopes(state)
        k2 = slopes(state + h / 2 * k1)
        k3 = slopes(state + h / 2 * k2)
        state = state + h / 6 * (k1 + 2 * k2 + 2 * k3 + slopes(state + h * k3))
    rods = joint("rod", "elbow"), joint("rod", "tip", "elbow", id="forearm")
    world = build(disc("elbow", 1), disc("tip", 2), *rods)
    world.step(120)
    tip = -1j * np.exp(1j * state[:2]).sum()
    assert complex(*world.body("tip").position) == pytest.approx(tip, abs=2e-3)


@pytest.mark.parametrize("link", ["rod", "rope"])
@pytest.mark.parametrize("speed", [0, 1, 30])
def test_a_weight_on_a_straight_taut_line_stays_on_it(link, speed):
    links = [joint(link, "ball", id=str(x), anchor_b=x) for x in (-2, 3)]
    world = build(disc("ball", 0, velocity=-speed * 1j), *links)
    for _ in range(120):
        world.step()
        assert abs(world.body("ball").position[1]) < 0.05
        assert world.energy().total <= speed**2 / 2 * 1.001 + 1e-3


@pytest.mark.parametrize(("speed", "friction"), [(0.1, 0.9), (0.03, 0.5), (0.4, 3)])
def test_a_short_slide(speed, friction):
    crate = box("crate", 1 + 0.05j, 1, 0.1, velocity=speed, friction=friction)
    world = build(crate, walls=True)
    world.step(10)
    assert world.body("crate").position[0] - 1 == pytest.approx(
        speed**2 / (2 * friction * G), rel=0.01
    )


@pytest.mark.parametrize(("speed", "resistance"), [(1, 0.05), (3, 0.2), (0.2, 0.01)])
def test_a_ball_on_a_carpet_rolls_to_a_stop(speed, resistance):
    ball = disc("ball", 1 + 0.1j, velocity=speed, angular_velocity=-speed / 0.1, friction=0.8)
    world = build(ball | {"rolling_resistance": resistance}, walls=True)
    world.step(300)
    distance = 1.5 * speed**2 / (2 * resistance * G)
    assert world.body("ball").position[0] - 1 == pytest.approx(distance, rel=1e-3)
    assert world.body("ball").speed == 0


@pytest.mark.parametrize("slope", [0.095, 0.105, 0.3])
def test_rolling_resistance_holds_a_disc_on_a_gentle_slope(slope):
    ball = disc("ball", 1 + 0.1j, friction=0.8, rolling_resistance=0.1)
    world = build(ball, walls=True, gravity=(slope * G, -G))
    world.step(60)
    speed = max(slope - 0.1, 0) * G / 1.5
    assert world.body("ball").velocity[0] == pytest.approx(speed, rel=1e-3, abs=1e-6)
