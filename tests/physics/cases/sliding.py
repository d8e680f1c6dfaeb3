"""Boxes that slide, or are held by friction."""

import math

from benchmarks.engines.simulation import Engine, Simulation
from benchmarks.parts import G, box, dot, ground, heading, joint, scene
from tests.physics.cases.case import Readings, kind, percent, stays


def _on_slope(engine: Engine, slope: float, height: float = 0.2, **fields: object) -> Simulation:
    crate = box(
        "crate", height * 0.5j * heading(-slope), 0.4, height, angle=-math.radians(slope), **fields
    )
    return engine(scene(ground(slope), crate, sleep=False))


def _acceleration(sim: Simulation, body: str, seconds: float = 1) -> complex:
    before = sim[body].velocity
    sim.run(seconds)
    return (sim[body].velocity - before) / seconds


@kind(
    {"slope": 60, "friction": 0.9},
    {"slope": 5, "friction": 0, "mass": 400},
    {"slope": 22.5, "friction": 0.4, "mass": 0.01},
)
def sliding(engine: Engine, slope: float = 30, friction: float = 0.3, mass: float = 1) -> Readings:
    sim, downhill = _on_slope(engine, slope, friction=friction, mass=mass), heading(-slope)
    expected = G * (-downhill.imag - friction * downhill.real)
    yield percent("acceleration", _acceleration(sim, "crate", 2), expected * downhill, 0.1)
    yield percent("distance", dot(sim["crate"].position, downhill), expected * 2, 0.1)


@kind(
    {"slope": 21.7},
    {"slope": 44, "friction": 1, "mass": 900},
    {"slope": 2, "friction": 0.04, "mass": 0.002},
)
def holding(engine: Engine, slope: float = 20, friction: float = 0.4, mass: float = 1) -> Readings:
    yield stays(_on_slope(engine, slope, friction=friction, mass=mass), 30)


@kind({"mass": 500}, {"speed": 0.4, "friction": 0.7, "mass": 0.005}, {"speed": 20, "friction": 0.8})
def stopping(engine: Engine, speed: float = 3, friction: float = 0.25, mass: float = 1) -> Readings:
    sim = _on_slope(engine, 0, velocity=speed, friction=friction, mass=mass)
    sim.run(speed / (friction * G) + 1)
    yield percent("distance", sim["crate"].position.real, speed**2 / (2 * friction * G), 0.2)


@kind(
    {"mass": 50, "static": 0.9, "kinetic": 0.2, "held": 435, "push": 447},
    {"mass": 0.1, "static": 0.2, "kinetic": 0.15, "held": 0.19, "push": 0.3},
)
def static_then_kinetic(
    engine: Engine,
    mass: float = 2,
    static: float = 0.5,
    kinetic: float = 0.3,
    held: float = 9,
    push: float = 10,
) -> Readings:
    sim = _on_slope(engine, 0, mass=mass, friction=kinetic, static_friction=static)
    sim.wind = held
    yield stays(sim, 3)
    sim.wind = push
    yield percent("acceleration", _acceleration(sim, "crate"), push / mass - kinetic * G, 1)
    sim.wind = held
    yield percent(
        "acceleration once moving", _acceleration(sim, "crate"), held / mass - kinetic * G, 1
    )


@kind({"slope": 40, "friction": 0.5, "speed": 2.2}, {"slope": 15, "friction": 0.4})
def up_and_back(
    engine: Engine, slope: float = 30, friction: float = 0.2, speed: float = 5
) -> Readings:
    """Friction changes sides at the top, or holds the box there."""
    downhill = heading(-slope)
    sim = _on_slope(engine, slope, friction=friction, velocity=-speed * downhill)
    pull, grip = -G * downhill.imag, friction * G * downhill.real
    since_top = sim.run(2) - speed / (pull + grip)
    place = max(pull - grip, 0) * since_top**2 / 2 - speed**2 / (2 * (pull + grip))
    yield percent("position", dot(sim["crate"].position, downhill), place, 0.2)


@kind({"angle": -20, "force": 12}, {"angle": 60, "force": 9})
def pulled_at_an_angle(engine: Engine, angle: float = 30, force: float = 6) -> Readings:
    pull = force * heading(angle)
    sim = _on_slope(engine, 0, friction=0.4, force=pull)
    yield percent(
        "acceleration", _acceleration(sim, "crate"), pull.real - 0.4 * (G - pull.imag), 0.1
    )


@kind(
    {"force": 30}, {"force": 14, "top": 3, "bottom": 0.5}, {"force": 500, "top": 0.1, "bottom": 60}
)
def block_on_block(
    engine: Engine, force: float = 12, top: float = 1, bottom: float = 4
) -> Readings:
    friction = 0.4
    lower = box("lower", 0.1j, 6, 0.2, mass=bottom, friction=friction, force=force)
    upper = box("upper", 2 + 0.3j, 0.4, 0.2, mass=top, friction=friction)
    sim = engine(scene(ground(friction=0), lower, upper))
    t = sim.run(1)
    carried = min(force / (top + bottom), friction * G)
    yield percent("upper", sim["upper"].velocity / t, carried, 0.1)
    yield percent("lower", sim["lower"].velocity / t, (force - top * carried) / bottom, 0.1)


@kind({"mass": 0.3, "speed": 5}, {"mass": 50, "speed": 1})
def block_thrown_on_plank(engine: Engine, mass: float = 3, speed: float = 3) -> Readings:
    block = box("block", -2 + 0.3j, 0.4, 0.2, friction=0.3, velocity=speed)
    sim = engine(
        scene(ground(friction=0), box("plank", 0.1j, 6, 0.2, mass=mass, friction=0.3), block)
    )
    sim.run(2)
    slid = (sim["block"].position - sim["plank"].position).real + 2
    yield percent("shared velocity", sim["plank"].velocity, speed / (1 + mass), 0.1)
    yield percent("distance slid", slid, speed**2 * mass / (2 * 0.3 * G * (1 + mass)), 0.2)


@kind({"slope": 45, "mass": 5}, {"slope": 15, "mass": 0.05})
def block_on_sliding_wedge(engine: Engine, slope: float = 30, mass: float = 1) -> Readings:
    """The wedge, of 4 kg, is a plank that a hinge and a strut hold on a sledge."""
    downhill, pivot = heading(-slope), 2.5j
    sim = engine(
        scene(
            ground(),
            box("sledge", 0.1j, 8, 0.2, mass=3),
            box("plank", pivot, 5, 0.1, angle=-math.radians(slope)),
            joint("hinge", "plank", "sledge", anchor_b=pivot - 0.1j),
            joint("rod", "plank", "sledge", anchor_a=-2, anchor_b=-2),
            box(
                "block",
                pivot + (-1 + 0.15j) * downhill,
                0.4,
                0.2,
                mass=mass,
                angle=-math.radians(slope),
            ),
        )
    )
    sin, cos = -downhill.imag, downhill.real
    expected = -mass * G * sin * cos / (4 + mass * sin**2)
    yield percent("acceleration of the wedge", _acceleration(sim, "sledge", 0.5), expected, 0.1)


@kind(
    {"friction": 0.3, "force": 40},
    {"count": 10, "force": 100},
    {"count": 2, "friction": 0.2, "force": 7},
    {"count": 2, "friction": 0.8, "force": 30},
    {"count": 6, "friction": 0.5, "force": 150},
)
def pushed_row(engine: Engine, count: int = 3, friction: float = 0, force: float = 12) -> Readings:
    crates = [
        box(str(i), 0.4 * i + 0.1j, 0.4, 0.2, mass=i + 1, friction=friction, force=force * (i == 0))
        for i in range(count)
    ]
    sim, total = engine(scene(ground(), *crates)), count * (count + 1) / 2
    yield percent(
        "acceleration", _acceleration(sim, str(count - 1)), force / total - friction * G, 0.1
    )
    yield percent("force on the second", sim.contact_force("0", "1"), force * (1 - 1 / total), 0.1)


@kind({"friction": 0.2, "link": "rod"}, {"mass": 300, "force": 900})
def towing(
    engine: Engine, mass: float = 3, friction: float = 0, force: float = 20, link: str = "rope"
) -> Readings:
    car = box("car", 1 + 0.1j, 0.4, 0.2, friction=friction, force=force)
    trailer = box("trailer", 0.1j, 0.4, 0.2, friction=friction, mass=mass)
    sim = engine(
        scene(ground(), car, trailer, joint(link, "car", "trailer", anchor_a=-0.2, anchor_b=0.2))
    )
    yield percent(
        "acceleration", _acceleration(sim, "trailer"), force / (1 + mass) - friction * G, 0.1
    )
    yield percent("tension", sim.joint_force(link), force * mass / (1 + mass), 0.1)
