"""One body against a fixed surface."""

import math

from benchmarks.engines.simulation import Engine, Simulation
from benchmarks.parts import G, box, disc, ground, heading, pair, scene
from tests.physics.cases.case import Reading, Readings, apex, keeps_energy, kind, percent, worst


def _dropped(engine: Engine, height: float, e: float, radius: float, g: float = G) -> Simulation:
    """A ball above the floor of a walled room."""
    ball = disc("ball", complex(1 + radius, radius + height), radius, bounciness=e)
    return engine(scene(ball, g=g, walls=True, size=(16, 30)))


def _gap_at(t: float, height: float, e: float, g: float) -> float:
    """The height of a dropped ball: a chain of parabolas, each e times as long as the last."""
    speed = math.sqrt(2 * g * height)
    t += speed / g  # count from a launch that peaks at the starting height
    while t > 2 * speed / g:
        t -= 2 * speed / g
        speed *= e
        if speed < 1e-9:
            return 0
    return speed * t - g * t**2 / 2


@kind(
    {"height": 0.03, "radius": 0.01},
    {"height": 20, "radius": 0.5},
    {"height": 0.002, "seconds": 10},
)
def endless_bounce(
    engine: Engine, height: float = 2, radius: float = 0.1, seconds: float = 60
) -> Readings:
    yield keeps_energy(_dropped(engine, height, 1, radius), seconds, 1e-3 * G * height)


@kind(
    {"height": 7, "e": 0.35, "radius": 0.02},
    {"height": 0.3, "e": 0.95},
    {"height": 1, "e": 0.6, "radius": 1, "g": 1.62},
)
def partial_bounce(
    engine: Engine, height: float = 1.5, e: float = 0.8, radius: float = 0.1, g: float = G
) -> Readings:
    sim = _dropped(engine, height, e, radius, g)
    sim.run(math.sqrt(2 * height / g) * (1 + e))
    yield Reading("apex", apex(sim, "ball") - radius, e**2 * height, 1e-3)
    gaps = ((sim["ball"].position.imag - radius, _gap_at(t, height, e, g)) for t in sim.during(10))
    yield worst("height", gaps, 1e-3)


@kind({"height": 4, "e": 0.2}, {"height": 0.5, "e": 0.9, "radius": 0.03}, {"height": 10, "e": 0})
def coming_to_rest(
    engine: Engine, height: float = 1, e: float = 0.5, radius: float = 0.1
) -> Readings:
    sim = _dropped(engine, height, e, radius)
    sim.run(math.sqrt(2 * height / G) * (1 + e) / (1 - e) + 0.1)
    states = [sim["ball"] for _ in sim.during(2)]
    yield worst("height", ((state.position.imag, radius) for state in states), 1e-3)
    yield worst("velocity", ((state.velocity, 0) for state in states), 1e-3)


@kind(
    {"width": 2, "height": 0.05, "drop": 3, "e": 0.8},
    {"width": 0.1, "height": 0.6, "e": 1},
    {"friction": 0.6, "drop": 0.37},
)
def flat_landing(
    engine: Engine,
    width: float = 0.4,
    height: float = 0.2,
    drop: float = 1,
    e: float = 0.5,
    friction: float = 0,
) -> Readings:
    crate = box("crate", (drop + height / 2) * 1j, width, height, bounciness=e, friction=friction)
    sim = engine(scene(ground(), crate))
    sim.run(math.sqrt(2 * drop / G) * (1 + e))
    yield percent("apex", apex(sim, "crate") - height / 2, e**2 * drop, 0.5)
    yield worst("spin", ((sim["crate"].spin, 0) for _ in sim.during(3)), 1e-3)


@kind(
    {"friction": 0.1},
    {"friction": 0.9},
    {"friction": 0.9, "spin": 60, "e": 0.4},
    {"friction": 0.2, "spin": -90, "e": 1},
)
def slanting_bounce(
    engine: Engine, friction: float = 0, spin: float = 0, e: float = 0.8
) -> Readings:
    """Friction acts until the contact point stops slipping, or for the whole impact."""
    along, down, radius = 3, 2, 0.1
    ball = disc(
        "ball",
        0.43j,
        radius,
        velocity=complex(along, -down),
        angular_velocity=spin,
        friction=friction,
        bounciness=e,
    )
    sim = engine(scene(ground(), ball, g=0))
    sim.run(0.5)
    slip = along + spin * radius
    kick = -math.copysign(min(abs(slip) / 3, friction * (1 + e) * down), slip)
    yield percent("velocity", sim["ball"].velocity, complex(along + kick, e * down), 0.1)
    yield Reading("rim speed", sim["ball"].spin * radius, spin * radius + 2 * kick, 1e-3 * along)


@kind({"speed": 1000, "radius": 0.005}, {"speed": 40, "angle": 35}, {"speed": 700, "square": True})
def tunnelling_wall(
    engine: Engine, speed: float = 300, radius: float = 0.01, angle: float = 0, square: bool = False
) -> Readings:
    launch, side = speed * heading(angle), 2 * radius
    shot = box("shot", -1.3, side, side) if square else disc("shot", -1.3, radius)
    shot |= {"velocity": pair(launch), "bounciness": 1}
    sim = engine(scene(box("sheet", 0, 0.01, 4, fixed=True), shot, g=0))
    sim.run(0.2)
    yield percent("velocity", sim["shot"].velocity, -launch.conjugate(), 0.1)


@kind({"speed": 37, "width": 0.3}, {"speed": 300, "width": 1})
def between_two_walls(engine: Engine, speed: float = 5, width: float = 2) -> Readings:
    ball = disc("ball", 0.1 + 0.5j, velocity=speed, bounciness=1)
    sim = engine(scene(ball, g=0, walls=True, size=(width, 1)))
    room = width - 0.2
    path = (
        (sim["ball"].position.real - 0.1, room - abs(speed * t % (2 * room) - room))
        for t in sim.during(5)
    )
    yield worst("position", path, 1e-3)
