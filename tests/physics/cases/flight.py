"""Bodies that touch nothing: gravity, wind and air."""

import math

from benchmarks.engines.simulation import Engine
from benchmarks.parts import G, box, disc, heading, pair, scene
from tests.physics.cases.case import Reading, Readings, apex, kind, percent, stays, worst


@kind(
    {"speed": 20, "angle": 45},
    {"speed": 3, "angle": 110, "g": 1.62, "mass": 0.001},
    {"speed": 300, "angle": 10, "seconds": 10, "mass": 5000},
)
def free_flight(
    engine: Engine,
    speed: float = 0,
    angle: float = 0,
    seconds: float = 2,
    g: float = G,
    mass: float = 1,
) -> Readings:
    launch = speed * heading(angle)
    sim = engine(scene(disc("ball", 0, velocity=launch, mass=mass), g=g))
    path = ((sim["ball"].position, launch * t - 0.5j * g * t**2) for t in sim.during(seconds))
    yield worst("position", path, 1e-4)


@kind({"gap": 0.0002, "height": 0.05}, {"height": 30, "radius": 0.01}, {"radius": 2, "height": 3})
def near_miss(
    engine: Engine, gap: float = 0.001, height: float = 1, radius: float = 0.1
) -> Readings:
    ball = disc("ball", complex(radius + gap, height), radius, bounciness=0.5)
    sim = engine(scene(box("ledge", -0.5 - 0.5j, 1, 1, fixed=True), ball))
    t = sim.run(math.sqrt(2 * (height + 2 + radius) / G))
    yield Reading("sideways speed", sim["ball"].velocity.real, 0, 1e-6)
    yield Reading("downward speed", -sim["ball"].velocity.imag, G * t, 1e-3)


@kind({"spin": -1000, "radius": 0.01}, {"spin": 0.01, "radius": 3})
def fast_spin(engine: Engine, spin: float = 300, radius: float = 0.1) -> Readings:
    sim = engine(scene(disc("wheel", 0, radius, angular_velocity=spin), g=0))
    sim.run(10)
    yield percent("spin", sim["wheel"].spin, spin, 1e-4)


@kind({"force": 0.001, "mass": 50}, {"force": -400, "mass": 2.5})
def wind_and_mass(engine: Engine, force: float = 5, mass: float = 0.2) -> Readings:
    sim = engine(scene(disc("ball", 0, mass=mass), g=0))
    sim.run(2)
    sim.wind = force
    sim.run(1)
    sim.wind = 0
    sim.run(1)
    yield percent("speed", sim["ball"].velocity, force / mass, 0.01)
    yield percent("distance", sim["ball"].position, 1.5 * force / mass, 0.01)


@kind(
    {"mass": 0.0027, "area": 0.0006},
    {"mass": 80, "area": 0.5},
    {"mass": 0.001, "area": 0.02},
    {"mass": 2, "area": 0.05, "density": 1000},
)
def drag(engine: Engine, mass: float = 1, area: float = 0.1, density: float = 1.2) -> Readings:
    sim = engine(scene(disc("ball", 0, mass=mass, drag_area=area), air={"density": density}))
    terminal = math.sqrt(2 * mass * G / (density * area))
    speeds = (
        (-sim["ball"].velocity.imag / (terminal * math.tanh(G * t / terminal)), 1)
        for t in sim.during(5)
    )
    yield worst("speed over vt·tanh(g·t/vt)", speeds, 1e-3)
    fallen = terminal**2 / G * math.log(math.cosh(G * sim.time / terminal))
    yield percent("distance", -sim["ball"].position.imag, fallen, 0.1)


@kind({"speed": 100, "terminal": 7}, {"speed": 5, "terminal": 40})
def thrown_up_through_air(engine: Engine, speed: float = 20, terminal: float = 15) -> Readings:
    ball = disc("ball", 0, velocity=speed * 1j, drag_area=2 * G / (1.2 * terminal**2))
    sim = engine(scene(ball, air={"density": 1.2}))
    sim.run(terminal / G * math.atan(speed / terminal))
    height = terminal**2 / (2 * G) * math.log(1 + (speed / terminal) ** 2)
    yield percent("apex", apex(sim, "ball"), height, 0.1)


@kind({"speed": 3, "angle": 130, "mass": 0.01}, {"speed": 40, "angle": -90, "mass": 20})
def carried_by_air(
    engine: Engine, speed: float = 10, angle: float = 0, mass: float = 1
) -> Readings:
    density, area, flow = 1.2, 0.2, speed * heading(angle)
    air = {"density": density, "velocity": pair(flow)}
    sim = engine(scene(disc("ball", 0, mass=mass, drag_area=area), g=0, air=air))
    rate = density * area * speed / (2 * mass)
    for _ in range(3):
        t = sim.run(1)
        yield percent("velocity", sim["ball"].velocity, flow * rate * t / (1 + rate * t), 0.1)


@kind({"mass": 0.003, "area": 0.001}, {"mass": 75, "area": 0.6})
def hovering(engine: Engine, mass: float = 1, area: float = 0.1) -> Readings:
    air = {"density": 1.2, "velocity": (0, math.sqrt(2 * mass * G / (1.2 * area)))}
    yield stays(engine(scene(disc("ball", 0, mass=mass, drag_area=area), air=air)), 10)
