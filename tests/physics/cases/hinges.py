"""Bodies that turn about a pin, freely or driven by a motor."""

import math

from benchmarks.engines.simulation import Engine
from benchmarks.parts import Fields, G, box, disc, heading, inertia, joint, scene
from tests.physics.cases.case import (
    Reading,
    Readings,
    keeps_energy,
    kind,
    percent,
    period,
    stays,
    worst,
)
from tests.physics.cases.pendulums import swing_period


@kind({"length": 0.3, "arm": 0.05, "angle": 10}, {"length": 4, "arm": 1.5, "angle": 140})
def physical_pendulum(
    engine: Engine, length: float = 1, arm: float = 0.5, angle: float = 45
) -> Readings:
    bar = box("bar", arm * heading(angle - 90), 0.05, length, angle=math.radians(angle))
    sim = engine(scene(bar, joint("hinge", "bar", anchor_a=arm * 1j)))
    energy = sim.energy()
    measured = period((t, sim["bar"].position.real) for t in sim.during(30))
    yield percent("period", measured, swing_period(arm + inertia(bar) / arm, angle), 0.1)
    yield Reading("energy", sim.energy(), energy, 1e-3 * (energy + G * arm))


@kind({"count": 3}, {"count": 5, "seconds": 5})
def hinged_bars(engine: Engine, count: int = 2, seconds: float = 20) -> Readings:
    """Bars that are not neighbours do collide, elastically."""
    parts = []
    for i in range(count):
        inner: Fields = {"b": str(i - 1), "anchor_b": 0.5} if i else {}
        parts += [
            box(str(i), i + 0.5, 0.9, 0.05, bounciness=1),
            joint("hinge", str(i), id=f"pin {i}", anchor_a=-0.5, **inner),
        ]
    yield keeps_energy(engine(scene(*parts)), seconds, 5e-3 * G * count**2 / 2)


@kind({"arm": 0.3, "e": 0.5}, {"arm": 0.9, "speed": 30})
def struck_door(engine: Engine, arm: float = 0.8, speed: float = 4, e: float = 1) -> Readings:
    door = box("door", 0.5, 1, 0.04, mass=6, bounciness=e)
    ball = disc("ball", arm - 0.33j, 0.05, mass=0.2, velocity=speed * 1j, bounciness=e)
    sim = engine(scene(door, ball, joint("hinge", "door", anchor_a=-0.5), g=0))
    sim.run(0.3)
    about_pin = inertia(door) + 6 * 0.5**2
    impulse = (1 + e) * speed / (1 / 0.2 + arm**2 / about_pin)
    yield percent("spin", sim["door"].spin, impulse * arm / about_pin, 0.1)
    yield percent("ball", sim["ball"].velocity, (speed - impulse / 0.2) * 1j, 0.1)


@kind({"left": 1.05}, {"left": 40, "arm": 0.3})
def unbalanced_lever(engine: Engine, left: float = 2, arm: float = 2) -> Readings:
    """Weights on ropes move straight down at first, as in Atwood's machine."""
    lever = box("lever", 0, 4, 0.1, mass=3)
    parts = []
    for name, x, mass in (("left", -arm, left), ("right", 2.0, 1.0)):
        parts += [
            disc(name, x - 1j, mass=mass),
            joint("rope", name, "lever", id=f"{name} rope", anchor_b=x),
        ]
    sim = engine(scene(lever, joint("hinge", "lever"), *parts))
    t = sim.run(0.1)
    yield percent(
        "spin",
        sim["lever"].spin,
        G * (left * arm - 2) / (inertia(lever) + left * arm**2 + 4) * t,
        0.1,
    )


@kind({"torque": 40, "speed": -200}, {"torque": 0.05, "speed": 0.3})
def motor_spin_up(engine: Engine, torque: float = 2, speed: float = 10) -> Readings:
    wheel = disc("wheel", 0, 0.5, mass=4)
    sim = engine(scene(wheel, joint("hinge", "wheel", motor_speed=speed, motor_torque=torque)))
    spins = (
        (sim["wheel"].spin, math.copysign(min(torque * t / inertia(wheel), abs(speed)), speed))
        for t in sim.during(5)
    )
    yield worst("spin", spins, 1e-3 * abs(speed))


@kind({"margin": 1.03}, {"mass": 80})
def motor_holding_an_arm(engine: Engine, mass: float = 2, margin: float = 0.97) -> Readings:
    """A stopped motor is a brake: a heavier arm sinks against its full torque."""
    arm, torque = box("arm", 0.5, 1, 0.1, mass=mass), mass * G / 2 / margin
    sim = engine(
        scene(
            arm,
            joint("hinge", "arm", anchor_a=-0.5, motor_speed=0, motor_torque=torque),
            sleep=False,
        )
    )
    if margin < 1:
        yield stays(sim, 5)
    else:
        t = sim.run(0.1)
        yield percent(
            "spin", sim["arm"].spin, (torque - mass * G / 2) / (inertia(arm) + mass / 4) * t, 0.1
        )


@kind({"mass": 100, "speed": -30})
def reaction_wheel(engine: Engine, mass: float = 5, speed: float = 12) -> Readings:
    wheel, hull = disc("wheel", 0, 0.4), box("hull", 0, 1, 1, mass=mass)
    sim = engine(
        scene(wheel, hull, joint("hinge", "wheel", "hull", motor_speed=speed, motor_torque=3), g=0)
    )
    sim.run(2)
    share = inertia(hull) / (inertia(hull) + inertia(wheel))
    yield percent("wheel", sim["wheel"].spin, speed * share, 0.1)
    yield percent("hull", sim["hull"].spin, speed * (share - 1), 0.1)
