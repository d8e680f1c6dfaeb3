"""Corners, seams and several contacts at once."""

import math

from benchmarks.engines.simulation import STEP, Engine
from benchmarks.parts import G, box, disc, ground, heading, joint, scene, wall
from tests.physics.cases.case import Readings, keeps_energy, kind, percent, worst


@kind(
    {"tile": 0.07, "speed": 0.8},
    {"tile": 2, "speed": 12},
    {"rolls": True},
    {"rolls": True, "tile": 0.1, "speed": 9},
)
def over_a_tiled_floor(
    engine: Engine, tile: float = 0.5, speed: float = 4, rolls: bool = False
) -> Readings:
    """The seams between fixed boxes are not felt."""
    tiles = [
        box(str(i), tile * i - 0.1j, tile, 0.2, fixed=True)
        for i in range(-5, int(speed / tile) + 5)
    ]
    body = (
        disc("body", 0.1j, angular_velocity=-speed / 0.1, friction=0.05)
        if rolls
        else box("body", 0.1j, 0.4, 0.2, friction=0.05)
    )
    sim = engine(scene(*tiles, body | {"velocity": (speed, 0), "bounciness": 0.5}))
    sim.run(1)
    yield percent("velocity", sim["body"].velocity, speed - (0 if rolls else 0.05 * G), 0.1)


@kind({"e": 0}, {"e": 0.5, "offset": 0.16})
def striking_two_at_once(engine: Engine, e: float = 1, offset: float = 0.1) -> Readings:
    """By symmetry both impulses are equal."""
    pair = disc("upper", offset * 1j, bounciness=e), disc("lower", -offset * 1j, bounciness=e)
    sim = engine(scene(disc("cue", -0.5, velocity=2, bounciness=e), *pair, g=0))
    sim.run(1)
    line = complex(math.sqrt(0.2**2 - offset**2), offset) / 0.2
    impulse = (1 + e) * 2 * line.real / (1 + 2 * line.real**2)
    yield percent("upper", sim["upper"].velocity, impulse * line, 0.1)
    yield percent("lower", sim["lower"].velocity, impulse * line.conjugate(), 0.1)


@kind({"e": 0.6}, {"e": 0.9, "square": True})
def into_a_corner(engine: Engine, e: float = 1, square: bool = False) -> Readings:
    body = box("body", 1 + 1j, 0.2, 0.2) if square else disc("body", 1 + 1j)
    sim = engine(scene(ground(), wall(), body | {"velocity": (-2, -2), "bounciness": e}, g=0))
    sim.run(1)
    yield percent("velocity", sim["body"].velocity, e * (2 + 2j), 0.1)


@kind({"slope": 10, "e": 0.9}, {"slope": 50, "e": 0.7})
def bouncing_down_a_slope(engine: Engine, slope: float = 30, e: float = 1) -> Readings:
    """Without friction the bounces leave the motion along the slope alone."""
    downhill = heading(-slope)
    sim = engine(scene(ground(slope), disc("ball", 0.6j * downhill, bounciness=e)))
    path = (
        ((sim["ball"].position / downhill).real, -G * downhill.imag * t**2 / 2)
        for t in sim.during(4)
    )
    yield worst("distance", path, 1e-3)


@kind({"step": 0.1, "speed": 2.2}, {"step": 0.02, "speed": 1})
def rolling_up_a_step(engine: Engine, step: float = 0.05, speed: float = 1.5) -> Readings:
    """Angular momentum about the edge is kept, and then energy, as the wheel turns over it."""
    radius = 0.5
    wheel = disc(
        "wheel",
        -1 + radius * 1j,
        radius,
        velocity=speed,
        angular_velocity=-speed / radius,
        friction=5,
    )
    sim = engine(scene(ground(), box("step", 10 + step * 0.5j, 20, step, fixed=True), wheel))
    sim.run(3)
    after = speed * (1 - 2 * step / (3 * radius))
    yield percent("velocity", sim["wheel"].velocity, math.sqrt(after**2 - 4 / 3 * G * step), 0.1)


@kind({"slope": 10}, {"slope": 45})
def from_ramp_to_floor(engine: Engine, slope: float = 25) -> Readings:
    """At the kink a puck keeps only the horizontal part of its velocity."""
    downhill = heading(-slope)
    floor = box("floor", -1j, 100, 2, fixed=True)
    sim = engine(scene(ground(slope), floor, disc("puck", (-2 + 0.1j) * downhill)))
    drop = sim["puck"].position.imag - 0.1
    sim.run(3)
    yield percent("velocity", sim["puck"].velocity, math.sqrt(2 * G * drop) * downhill.real, 0.1)


@kind({"width": 0.1, "tilt": 3}, {"width": 0.5, "tilt": 15})
def rocking_block(engine: Engine, width: float = 0.25, tilt: float = 8) -> Readings:
    """Changing corners keeps the angular momentum about the new one (Housner's rule)."""
    centre = complex(-width / 2, 0.5)
    block = box("block", centre * heading(-tilt), width, 1, angle=-math.radians(tilt), friction=2)
    sim = engine(scene(ground(), block))
    energy = sim.energy() - G / 2
    next((t for t in sim.during(3) if sim["block"].angle > 0), None)
    sim.run(2 * STEP)
    kept = (1 - 1.5 * (centre.real / abs(centre)) ** 2) ** 2
    yield percent("energy", sim.energy() - G / 2, kept * energy, 0.1)


@kind({"e": 1}, {"e": 0.5, "angle": 85})
def pendulum_against_a_wall(engine: Engine, e: float = 0.8, angle: float = 40) -> Readings:
    bob = disc("bob", 0.1 + heading(angle - 90), bounciness=e)
    sim = engine(scene(wall(), bob, joint("rod", "bob", anchor_b=0.1)))
    energy = sim.energy() + G
    sim.run(1)
    yield percent("energy", sim.energy() + G, e**2 * energy, 0.1)


@kind({"spin": 30}, {"width": 1, "spin": 1})
def tumbling_box(engine: Engine, width: float = 0.4, spin: float = 5) -> Readings:
    crate = box("crate", 2j, width, 0.2, angle=0.3, angular_velocity=spin, bounciness=1)
    yield keeps_energy(engine(scene(ground(), crate)), 60, 1e-3 * 2 * G)


@kind({"speed": 0.5}, {"speed": 6})
def rolling_into_a_twin(engine: Engine, speed: float = 2) -> Readings:
    """On a rough table the cue stops dead, and its spin then carries it on at a third."""
    cue = disc(
        "cue",
        -0.5 + 0.1j,
        velocity=speed,
        angular_velocity=-speed / 0.1,
        friction=0.3,
        bounciness=1,
    )
    sim = engine(scene(ground(), cue, disc("twin", 0.1j, bounciness=1)))
    sim.run(3)
    yield percent("cue", sim["cue"].velocity, speed / 3, 0.1)
    yield percent("twin", sim["twin"].velocity, speed, 0.1)


@kind({"mass": 10, "drop": 0.2}, {"mass": 0.3, "drop": 2})
def dropped_on_a_spring_scale(engine: Engine, mass: float = 2, drop: float = 0.5) -> Readings:
    stiffness = 200
    pan = box("pan", 0, 1, 0.1)
    hanger = joint("spring", "pan", anchor_b=3j, length=3 - G / stiffness, stiffness=stiffness)
    sim = engine(scene(pan, hanger, disc("clay", (drop + 0.15) * 1j, mass=mass)))
    states = (sim["pan"] for _ in sim.during(1.5))
    sag, omega = mass * G / stiffness, math.sqrt(stiffness / (mass + 1))
    lowest = min(states, key=lambda state: state.position.imag)
    reached = abs(complex(lowest.position.imag + sag, lowest.velocity.imag / omega))
    speed = math.sqrt(2 * G * drop) * mass / (mass + 1)
    yield percent("amplitude", reached, math.hypot(sag, speed / omega), 0.1)


@kind({"speed": 15, "reach": 0.6})
def coupled_wheels(engine: Engine, speed: float = 3, reach: float = 1) -> Readings:
    """Two side rods a quarter turn apart, as on a locomotive, pass the turning on."""
    arm = 0.3 * heading(60)
    parts = [
        disc("driver", 0, 0.05),
        disc("follower", reach, 0.05),
        joint("hinge", "driver", motor_speed=speed, motor_torque=50),
        joint("hinge", "follower", id="far hinge", anchor_b=reach),
        joint("rod", "driver", "follower", anchor_a=arm, anchor_b=arm),
        joint("rod", "driver", "follower", id="second rod", anchor_a=arm * 1j, anchor_b=arm * 1j),
    ]
    sim = engine(scene(*parts))
    sim.run(0.5)
    yield worst("spin", ((sim["follower"].spin, speed) for _ in sim.during(5)), 1e-3 * speed)


@kind({"tilt": 0.0013, "speed": 0.017}, {"tilt": 1e-4, "speed": 3}, {"tilt": 3e-4, "speed": 0.005})
def nearly_flat_bounce(engine: Engine, tilt: float = 0.01, speed: float = 1) -> Readings:
    """One corner lands just before the other; `tilt` is in radians."""
    crate = box(
        "crate", (0.04 + speed / 2) * 1j, 0.04, 0.08, angle=tilt, velocity=-speed * 1j, bounciness=1
    )
    sim = engine(scene(ground(), crate, g=0))
    yield keeps_energy(sim, 2, 1e-3 * sim.energy())
