"""Bobs on rods and ropes."""

import math

from benchmarks.engines.simulation import STEP, Engine
from benchmarks.parts import G, box, disc, ground, heading, joint, scene
from tests.physics.cases.case import (
    Reading,
    Readings,
    apex,
    keeps_energy,
    kind,
    percent,
    period,
    worst,
)


def swing_period(length: float, degrees: float, g: float = G) -> float:
    """The exact period at any amplitude, by the arithmetic-geometric mean."""
    a, b = 1.0, math.cos(math.radians(degrees) / 2)
    for _ in range(10):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return math.tau * math.sqrt(length / g) / a


@kind(
    {"length": 0.1, "angle": 20, "mass": 0.01, "seconds": 20},
    {"length": 3, "angle": 170, "mass": 500},
    {"angle": 1, "seconds": 20},
    {"length": 2.8, "angle": 86, "mass": 5e5},
    {"length": 2, "angle": 80, "link": "rope", "g": 1.62},
)
def pendulum(
    engine: Engine,
    length: float = 1,
    angle: float = 60,
    mass: float = 1,
    link: str = "rod",
    g: float = G,
    seconds: float = 60,
) -> Readings:
    sim = engine(
        scene(disc("bob", length * heading(angle - 90), mass=mass), joint(link, "bob"), g=g)
    )
    energy = sim.energy()
    samples = [(t, sim["bob"].position.real, sim.energy()) for t in sim.during(seconds)]
    yield percent(
        "period", period((t, x) for t, x, _ in samples), swing_period(length, angle, g), 0.1
    )
    yield worst(
        "energy", ((now, energy) for *_, now in samples), 1e-3 * (energy + mass * g * length)
    )


@kind({"angle": 90, "length": 4}, {"angle": 20, "link": "rope"})
def tension_at_the_bottom(
    engine: Engine, angle: float = 60, length: float = 2, link: str = "rod"
) -> Readings:
    sim = engine(scene(disc("bob", length * heading(angle - 90)), joint(link, "bob")))
    greatest = max(sim.joint_force(link) for _ in sim.during(5))
    yield percent("tension", greatest, G * (3 - 2 * heading(angle).real), 0.1)


@kind(
    {"upper": 0.4, "lower": 0.7, "mass": 3},
    {"mass": 0.1, "lower": 0.5},
    {"mass": 20},
    {"upper": 0.595, "lower": 1.58, "mass": 93},
)
def double_pendulum(
    engine: Engine, upper: float = 1, lower: float = 1, mass: float = 1
) -> Readings:
    bobs = disc("elbow", upper), disc("tip", upper + lower, mass=mass)
    sim = engine(scene(*bobs, joint("rod", "elbow"), joint("rod", "tip", "elbow", id="forearm")))
    yield keeps_energy(sim, 30, 5e-3 * G * (upper + mass * (upper + lower)))


@kind(
    {"length": 0.2, "speed": 10, "mass": 0.05},
    {"length": 5, "speed": 0.1},
    {"link": "rope", "speed": 20},
)
def tether(
    engine: Engine, length: float = 1, speed: float = 3, mass: float = 1, link: str = "rod"
) -> Readings:
    sim = engine(
        scene(disc("ball", length, mass=mass, velocity=speed * 1j), joint(link, "ball"), g=0)
    )
    sim.run(30)
    yield percent("speed", abs(sim["ball"].velocity), speed, 0.1)
    yield percent("radius", abs(sim["ball"].position), length, 0.1)
    yield percent("tension", sim.joint_force(link), mass * speed**2 / length, 0.1)


@kind({"mass": 30, "speed": 6})
def spinning_dumbbell(engine: Engine, mass: float = 2, speed: float = 3) -> Readings:
    ends = disc("light", 1, velocity=speed * 1j), disc("heavy", 0, mass=mass)
    sim = engine(scene(*ends, joint("rod", "light", "heavy"), g=0))
    yield keeps_energy(sim, 10, 1e-3 * sim.energy())
    yield percent("momentum", sim.momentum(), speed * 1j, 0.01)
    yield percent("angular momentum", sim.angular_momentum(), speed, 0.1)
    yield percent("tension", sim.joint_force("rod"), mass / (1 + mass) * speed**2, 0.1)


@kind({"shot": 0.05, "speed": 60, "e": 0.5}, {"shot": 0.5, "speed": 4, "e": 1})
def ballistic_pendulum(
    engine: Engine, shot: float = 0.001, speed: float = 900, e: float = 0
) -> Readings:
    """A steady force carries the shot's weight, so that it arrives level."""
    bullet = disc(
        "shot", -0.7 - 2j, 0.01, mass=shot, velocity=speed, bounciness=e, force=shot * G * 1j
    )
    sim = engine(scene(bullet, disc("bob", -2j, mass=2, bounciness=e), joint("rod", "bob")))
    rise = max(sim["bob"].position.imag + 2 for _ in sim.during(1.2))
    yield percent("rise", rise, ((1 + e) * shot * speed / (shot + 2)) ** 2 / (2 * G), 0.5)


@kind({"offset": 0}, {"offset": 1.7, "length": 2})
def rope_pulled_taut(engine: Engine, offset: float = 0.6, length: float = 1) -> Readings:
    """The bob falls freely, and the jerk takes away its speed along the rope."""
    sim = engine(scene(disc("bob", offset + 0.1j), joint("rope", "bob", length=length)))
    depth = math.sqrt(length**2 - offset**2)
    fall = math.sqrt(2 * (depth + 0.1) / G)
    t = sim.run(fall - 2 * STEP)
    yield Reading(
        "position while slack", sim["bob"].position, offset + (0.1 - G * t**2 / 2) * 1j, 1e-4
    )
    sim.run(0.2)
    kept = G * (depth + 0.1) * (offset / length) ** 2
    yield Reading("energy after the jerk", sim.energy(), kept - G * depth, 1e-3 * G * length)
    yield percent("length", abs(sim["bob"].position), length, 0.1)


@kind({"energy": 4.5, "length": 0.5}, {"energy": 2.6, "length": 3})
def rope_going_slack(engine: Engine, energy: float = 3.5, length: float = 1) -> Readings:
    """Launched with v² = energy·g·L, the bob leaves its circle when the tension reaches zero."""
    bob = disc("bob", -length * 1j, velocity=math.sqrt(energy * G * length))
    sim = engine(scene(bob, joint("rope", "bob")))
    next((t for t in sim.during(5) if sim["bob"].velocity.imag < 0), None)
    sin = (energy - 2) / 3
    yield Reading("apex", apex(sim, "bob"), length * sin * (3 - sin**2) / 2, 1e-3 * length)


@kind({"cart": 0.5}, {"cart": 20})
def pendulum_on_a_cart(engine: Engine, cart: float = 2) -> Readings:
    """The bob hangs from a mast. Small swings are faster than from a fixed point."""
    bob = disc("bob", 1.5j + heading(-88))
    sim = engine(
        scene(
            ground(),
            box("cart", 0.1j, 2, 0.2, mass=cart),
            bob,
            joint("rod", "bob", "cart", anchor_b=1.4j),
        )
    )
    swing = ((t, (sim["bob"].position - sim["cart"].position).real) for t in sim.during(10))
    yield percent("period", period(swing), math.tau * math.sqrt(cart / (G * (cart + 1))), 0.1)
    yield Reading("horizontal momentum", sim.momentum().real, 0, 1e-6)
