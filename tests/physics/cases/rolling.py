"""Discs on surfaces. A uniform disc has I = m·r²/2."""

import math

from benchmarks.engines.simulation import Engine
from benchmarks.parts import G, box, disc, dot, ground, heading, joint, scene
from tests.physics.cases.case import Readings, kind, percent, period


@kind(
    {"slope": 3, "radius": 0.02, "mass": 0.01},
    {"slope": 55, "radius": 1.5, "mass": 200},
    {"slope": 45, "radius": 0.01},
)
def rolling(engine: Engine, slope: float = 30, radius: float = 0.1, mass: float = 1) -> Readings:
    downhill = heading(-slope)
    sim = engine(
        scene(ground(slope), disc("wheel", radius * 1j * downhill, radius, mass=mass, friction=0.5))
    )
    speed = -2 / 3 * G * downhill.imag * sim.run(2)
    yield percent("velocity", sim["wheel"].velocity, speed * downhill, 0.1)
    yield percent("spin", sim["wheel"].spin, -speed / radius, 0.1)


@kind({"slope": 30, "friction": 0.18}, {"slope": 80, "friction": 1})
def slipping_on_a_steep_ramp(engine: Engine, slope: float = 60, friction: float = 0.2) -> Readings:
    downhill = heading(-slope)
    sim = engine(scene(ground(slope), disc("wheel", 0.1j * downhill, friction=friction)))
    t, grip = sim.run(1.5), friction * G * downhill.real
    yield percent(
        "velocity", sim["wheel"].velocity, (-G * downhill.imag - grip) * t * downhill, 0.1
    )
    yield percent("spin", sim["wheel"].spin, -2 * grip * t / 0.1, 0.1)


@kind(
    {"speed": 0, "spin": -50}, {"speed": 2, "spin": 70}, {"speed": 8, "spin": 20, "friction": 0.9}
)
def slide_to_roll(
    engine: Engine, speed: float = 3, spin: float = 0, friction: float = 0.2
) -> Readings:
    """With enough backspin (positive), the disc comes back."""
    sim = engine(
        scene(
            ground(), disc("wheel", 0.1j, velocity=speed, angular_velocity=spin, friction=friction)
        )
    )
    slip = speed + spin * 0.1
    final, gripped = speed - slip / 3, abs(slip) / (3 * friction * G)
    t = sim.run(4)
    yield percent("velocity", sim["wheel"].velocity, final, 0.1)
    yield percent("spin", sim["wheel"].spin, -final / 0.1, 0.1)
    yield percent("distance", sim["wheel"].position.real, final * t + slip / 6 * gripped, 0.1)


@kind({"speed": 0.02, "radius": 0.5}, {"speed": 3, "radius": 0.02})
def rolling_on(engine: Engine, speed: float = 1, radius: float = 0.1) -> Readings:
    wheel = disc(
        "wheel", radius * 1j, radius, velocity=speed, angular_velocity=-speed / radius, friction=0.6
    )
    sim = engine(scene(ground(), wheel))
    t = sim.run(20)
    yield percent("distance", sim["wheel"].position.real, speed * t, 0.1)


@kind({"slope": 0.1, "speed": 0.05}, {"slope": 0.02, "speed": 0.01}, {"slope": 10, "speed": 2})
def turning_point(engine: Engine, slope: float = 0.5, speed: float = 0.2) -> Readings:
    downhill = heading(-slope)
    sim = engine(scene(ground(slope), disc("ball", 0.1j * downhill, velocity=-speed * downhill)))
    expected = 2 * speed / (-G * downhill.imag)
    times = (t for t in sim.during(2 * expected) if dot(sim["ball"].position, downhill) >= 0)
    yield percent("time to come back", next(times, math.inf), expected, 1)


@kind({"radius": 5, "speed": 2}, {"radius": 0.4, "speed": 0.05})
def sliding_off_a_dome(engine: Engine, radius: float = 1, speed: float = 0.3) -> Readings:
    """The puck leaves at two thirds of the height, and keeps its horizontal speed from there."""
    dome = disc("dome", 0, radius - 0.1, fixed=True)
    sim = engine(scene(dome, disc("puck", radius * 1j, velocity=speed)))
    energy = sim.energy()
    sim.run(3)
    cos = (2 + speed**2 / (G * radius)) / 3
    yield percent(
        "horizontal speed", sim["puck"].velocity.real, cos * math.sqrt(G * radius * cos), 0.5
    )
    yield percent("energy", sim.energy(), energy, 0.1)


@kind({"mass": 20, "force": 15}, {"mass": 0.2, "force": 1})
def plank_on_rollers(engine: Engine, mass: float = 2, force: float = 4) -> Readings:
    """Each roller moves at half the plank's speed, and adds 3/8 of its mass to the load."""
    rollers = [disc(name, x + 0.1j, friction=0.8) for name, x in (("rear", -1), ("front", 1))]
    plank = box("plank", 0.25j, 4, 0.1, mass=mass, friction=0.8, force=force)
    sim = engine(scene(ground(), plank, *rollers))
    speed = force / (mass + 0.75) * sim.run(1)
    yield percent("plank", sim["plank"].velocity, speed, 0.1)
    yield percent("roller", sim["rear"].velocity, speed / 2, 0.1)


@kind({"mass": 40, "slope": 8}, {"mass": 0.2, "slope": 25})
def cart_on_a_ramp(engine: Engine, mass: float = 4, slope: float = 15) -> Readings:
    downhill = heading(-slope)
    parts = [box("cart", 0.25j * downhill, 1.4, 0.1, mass=mass, angle=-math.radians(slope))]
    for name, x in (("rear", -0.5), ("front", 0.5)):
        parts += [
            disc(name, (x + 0.25j) * downhill, 0.25, friction=0.9),
            joint("hinge", name, "cart", id=f"{name} axle", anchor_b=x),
        ]
    sim = engine(scene(ground(slope), *parts))
    speed = -G * downhill.imag * (mass + 2) / (mass + 3) * sim.run(2)
    yield percent("velocity", sim["cart"].velocity, speed * downhill, 0.1)


@kind({"length": 0.3, "radius": 1}, {"length": 2, "radius": 0.1})
def plank_rocking_on_a_log(engine: Engine, length: float = 1, radius: float = 0.5) -> Readings:
    thickness = 0.02
    inertia = (length**2 + 4 * thickness**2) / 12  # about the point of contact, for 1 kg
    rate = math.sqrt(G * (radius - thickness / 2) / inertia)
    spin = 1e-3 * rate
    plank = box("plank", 0.5j * thickness, length, thickness, friction=1)
    plank |= {"angular_velocity": spin, "velocity": (-spin * thickness / 2, 0)}
    sim = engine(scene(disc("log", -1j * radius, radius, fixed=True), plank))
    swings = ((sim.time, sim["plank"].angle) for _ in sim.during(10 * math.tau / rate))
    yield percent("period", period(swings), math.tau / rate, 0.1)
