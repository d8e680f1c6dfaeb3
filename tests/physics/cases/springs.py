"""Masses on springs."""

import cmath
import math

from benchmarks.engines.simulation import Engine
from benchmarks.parts import G, box, disc, ground, heading, joint, scene
from tests.physics.cases.case import Reading, Readings, kind, percent, period, worst


@kind(
    {"stiffness": 2, "mass": 5, "amplitude": 0.8},
    {"stiffness": 3000, "mass": 1.3, "amplitude": 0.02, "seconds": 20},
    {"stiffness": 10, "mass": 0.01, "amplitude": 0.002, "seconds": 20},
    {"g": G, "stiffness": 40, "seconds": 20},
)
def spring(
    engine: Engine,
    stiffness: float = 100,
    mass: float = 1,
    amplitude: float = 0.1,
    g: float = 0,
    seconds: float = 60,
) -> Readings:
    rest = 1 + mass * g / stiffness
    bob = disc("bob", -(rest + amplitude) * 1j, mass=mass)
    sim = engine(scene(bob, joint("spring", "bob", length=1, stiffness=stiffness), g=g))
    samples = [
        (t, -sim["bob"].position.imag - rest, abs(sim["bob"].velocity)) for t in sim.during(seconds)
    ]
    yield percent(
        "period", period((t, x) for t, x, _ in samples), math.tau * math.sqrt(mass / stiffness), 0.1
    )
    energy = stiffness * amplitude**2 / 2
    yield worst(
        "energy",
        (((stiffness * x**2 + mass * v**2) / 2, energy) for _, x, v in samples),
        1e-3 * energy,
    )


@kind({"damping": 0.05}, {"damping": 19.9}, {"damping": 60}, {"damping": 2000})
def damped_spring(engine: Engine, damping: float = 1) -> Readings:
    stiffness, start = 100, 0.2
    sim = engine(
        scene(
            disc("bob", 1 + start),
            joint("spring", "bob", length=1, stiffness=stiffness, damping=damping),
            g=0,
        )
    )
    root = cmath.sqrt(damping**2 - 4 * stiffness)
    slow, fast = (root - damping) / 2, (-root - damping) / 2

    def stretch(t: float) -> float:
        return (start * (slow * cmath.exp(fast * t) - fast * cmath.exp(slow * t)) / root).real

    yield worst(
        "stretch", ((sim["bob"].position.real - 1, stretch(t)) for t in sim.during(5)), 5e-3 * start
    )


@kind({"coupling": 50}, {"coupling": 0.5})
def coupled_springs(engine: Engine, coupling: float = 4) -> Readings:
    """The motion is the sum of two modes, whose beats pass the energy to and fro."""
    stiffness, start = 30, 0.2
    sim = engine(
        scene(
            disc("a", 1 + start),
            disc("b", 2),
            joint("spring", "a", id="left", length=1, stiffness=stiffness),
            joint("spring", "a", "b", length=1, stiffness=coupling),
            joint("spring", "b", id="right", anchor_b=3, length=1, stiffness=stiffness),
            g=0,
        )
    )
    together, opposed = math.sqrt(stiffness), math.sqrt(stiffness + 2 * coupling)
    path = (
        (sim["b"].position.real - 2, start / 2 * (math.cos(together * t) - math.cos(opposed * t)))
        for t in sim.during(10)
    )
    yield worst("position", path, 0.01 * start)


@kind({"mass": 0.05}, {"mass": 900})
def two_masses_on_a_spring(engine: Engine, mass: float = 3) -> Readings:
    ends = disc("a", 0, velocity=0.5), disc("b", 1, mass=mass)
    sim = engine(scene(*ends, joint("spring", "a", "b", stiffness=50), g=0))
    stretch = ((t, abs(sim["b"].position - sim["a"].position) - 1) for t in sim.during(10))
    yield percent("period", period(stretch), math.tau * math.sqrt(mass / (1 + mass) / 50), 0.1)
    yield percent("momentum", sim.momentum(), 0.5, 0.01)


@kind({"stiffness": 400}, {"stiffness": 15})
def swinging_spring(engine: Engine, stiffness: float = 40) -> Readings:
    sim = engine(scene(disc("bob", heading(-30)), joint("spring", "bob", stiffness=stiffness)))
    start = sim.energy()
    energies = (
        (sim.energy() + stiffness * (abs(sim["bob"].position) - 1) ** 2 / 2, start)
        for _ in sim.during(20)
    )
    yield worst("energy", energies, 1e-3 * G)


@kind({"stiffness": 5, "mass": 0.2})
def rolling_on_a_spring(engine: Engine, stiffness: float = 30, mass: float = 2) -> Readings:
    wheel = disc("wheel", 1.1 + 0.1j, mass=mass, friction=0.8)
    sim = engine(
        scene(
            ground(), wheel, joint("spring", "wheel", anchor_b=0.1j, length=1, stiffness=stiffness)
        )
    )
    measured = period((t, sim["wheel"].position.real - 1) for t in sim.during(15))
    yield percent("period", measured, math.tau * math.sqrt(1.5 * mass / stiffness), 0.1)


@kind({"friction": 0.05, "start": 0.3}, {"friction": 0.6, "start": 0.85})
def spring_with_friction(engine: Engine, friction: float = 0.2, start: float = 0.5) -> Readings:
    """Each half swing is 2·μ·m·g/k shorter, until the spring can no longer move the block."""
    stiffness = 40
    block = box("block", 2 + start + 0.1j, 0.4, 0.2, friction=friction)
    sim = engine(
        scene(
            ground(), block, joint("spring", "block", anchor_b=0.1j, length=2, stiffness=stiffness)
        )
    )
    sim.run(8)
    stretch, dead_zone = start, friction * G / stiffness
    while abs(stretch) > dead_zone:
        stretch = math.copysign(2 * dead_zone, stretch) - stretch
    yield Reading("resting place", sim["block"].position.real - 2, stretch, 1e-3)
