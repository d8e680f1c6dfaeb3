"""Collisions between two free bodies."""

import cmath
import math

from benchmarks.engines.simulation import STEP, Engine
from benchmarks.parts import Fields, box, disc, ground, heading, inertia, scene
from tests.physics.cases.case import Reading, Readings, kind, percent


@kind({"speed": 0.002}, {"speed": 0.4, "mass": 300}, {"speed": 0.01, "mass": 0.001})
def slow_impact(engine: Engine, speed: float = 0.05, mass: float = 1) -> Readings:
    first = disc("first", 0, velocity=speed, mass=mass, bounciness=1)
    sim = engine(scene(first, disc("twin", 0.2 + 2.01 * speed, mass=mass, bounciness=1), g=0))
    sim.run(4)
    yield Reading("first", sim["first"].velocity, 0, 1e-4 * speed)
    yield percent("twin", sim["twin"].velocity, speed, 0.01)


@kind(
    {"e": 0},
    {"e": 0.6, "mass": 0.25, "other_speed": -7},
    {"e": 0.9, "mass": 1e4, "speed": 13},
    {"e": 0.3, "mass": 0.001, "other_speed": 1.2},
    {"e": 0.7, "square": True},
)
def unequal_masses(
    engine: Engine,
    e: float = 1,
    mass: float = 3,
    speed: float = 2,
    other_speed: float = 0,
    square: bool = False,
) -> Readings:
    gap = 0.777

    def body(name: str, x: float, **fields: float) -> Fields:
        return box(name, x, 0.2, 0.2, **fields) if square else disc(name, x, 0.1, **fields)

    a = body("a", 0, velocity=speed, bounciness=e)
    b = body("b", 0.2 + gap, velocity=other_speed, mass=mass, bounciness=e)
    sim = engine(scene(a, b, g=0))
    t = sim.run(2)
    since = t - gap / (speed - other_speed)
    impulse = (1 + e) * (speed - other_speed) * mass / (1 + mass)
    for name, x, before, change in (
        ("a", 0.0, speed, -impulse),
        ("b", 0.2 + gap, other_speed, impulse / mass),
    ):
        yield Reading(f"velocity of {name}", sim[name].velocity, before + change, 1e-4 * speed / 2)
        yield Reading(
            f"position of {name}", sim[name].position, x + before * t + change * since, 1e-3
        )


@kind(
    {"offset": 0.19, "speed": 25}, {"offset": -0.03, "speed": 0.4}, {"offset": 0.7, "radius": 0.5}
)
def glancing(
    engine: Engine, offset: float = 0.1, speed: float = 2, radius: float = 0.1
) -> Readings:
    cue = disc("cue", -2 * radius - 0.31, radius, velocity=speed, bounciness=1)
    sim = engine(scene(cue, disc("struck", offset * 1j, radius, bounciness=1), g=0))
    sim.run(2)
    angle = math.degrees(math.asin(offset / (2 * radius)))
    for name, expected in (("struck", angle), ("cue", angle - math.copysign(90, angle))):
        yield Reading(
            f"angle of {name}", math.degrees(cmath.phase(sim[name].velocity)), expected, 0.05
        )


@kind(
    {"arm": 0.2, "mass": 5, "speed": 11},
    {"arm": -0.4, "mass": 3, "e": 0.5},
    {"arm": 0.3, "mass": 40, "speed": 0.5},
)
def off_centre_hit(
    engine: Engine, arm: float = 0.45, mass: float = 2, speed: float = 3, e: float = 1
) -> Readings:
    bar = box("bar", 0, 0.1, 1, mass=mass, bounciness=e)
    ball = disc("ball", complex(-0.37, arm), 0.04, velocity=speed, mass=0.2, bounciness=e)
    sim = engine(scene(bar, ball, g=0))
    energy, turning = sim.energy(), sim.angular_momentum()
    sim.run(0.28 / speed + 3 * STEP)
    impulse = (1 + e) * speed / (1 / 0.2 + 1 / mass + arm**2 / inertia(bar))
    yield percent("spin", sim["bar"].spin, -impulse * arm / inertia(bar), 0.1)
    yield percent("velocity", sim["bar"].velocity, impulse / mass, 0.1)
    yield percent("momentum", sim.momentum(), 0.2 * speed, 0.1)
    yield percent("angular momentum", sim.angular_momentum(), turning, 0.1)
    yield percent("energy", sim.energy(), energy - impulse * speed * (1 - e) / 2, 0.1)


@kind({"speed": 1000, "other_speed": 0}, {"speed": 90, "other_speed": -650, "radius": 0.005})
def tunnelling_discs(
    engine: Engine, speed: float = 300, other_speed: float = -300, radius: float = 0.01
) -> Readings:
    a = disc("a", 0, radius, velocity=speed, bounciness=1)
    b = disc("b", 13.3, radius, velocity=other_speed, bounciness=1)
    sim = engine(scene(a, b, g=0))
    sim.run(0.2)
    yield Reading("velocity of a", sim["a"].velocity, other_speed, 1e-3 * speed)
    yield percent("velocity of b", sim["b"].velocity, speed, 0.1)


@kind({"spin": 25}, {"spin": 200, "mass": 0.05})
def bat_and_ball(engine: Engine, spin: float = 5, mass: float = 0.1) -> Readings:
    """A free spinning bar meets a resting ball after turning through 1 rad."""
    arm = 0.8
    bat = box("bat", 0, 2, 0.02, mass=3, angle=-1, angular_velocity=spin, bounciness=1)
    sim = engine(scene(bat, disc("ball", arm + 0.03j, 0.02, mass=mass, bounciness=1), g=0))
    sim.run(1 / spin + 2 * STEP)
    impulse = 2 * spin * arm / (1 / mass + 1 / 3 + arm**2 / inertia(bat))
    yield percent("velocity", sim["ball"].velocity, 1j * impulse / mass, 0.1)


@kind({"e": 1, "tilt": 25}, {"e": 0, "tilt": 40}, {"e": 0.8, "tilt": 70, "speed": 12})
def corner_landing(engine: Engine, e: float = 0.5, tilt: float = 30, speed: float = 1) -> Readings:
    corner = (-0.5 - 0.05j) * heading(tilt)
    gap = speed * 5.5 * STEP
    plank = box(
        "plank",
        (gap - corner.imag) * 1j,
        1,
        0.1,
        angle=math.radians(tilt),
        velocity=-speed * 1j,
        bounciness=e,
    )
    sim = engine(scene(ground(), plank, g=0))
    sim.run(6 * STEP)
    impulse = (1 + e) * speed / (1 + corner.real**2 / inertia(plank))
    # A corner that does not bounce stays in touch, and its lever changes as the plank turns.
    within = 0.1 if e else 1
    yield percent("spin", sim["plank"].spin, impulse * corner.real / inertia(plank), within)
    yield Reading("velocity", sim["plank"].velocity, (impulse - speed) * 1j, speed * within / 100)
