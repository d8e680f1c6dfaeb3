"""Impacts that follow one another: cradles, rows of blocks and gases."""

import math
import random

from benchmarks.engines.simulation import Engine
from benchmarks.parts import G, box, disc, ground, heading, joint, scene, wall
from tests.physics.cases.case import Reading, Readings, apex, kind, percent, worst


def _row_after(
    seconds: float, masses: list[float], places: list[float], speeds: list[float], e: float
) -> tuple[list[float], list[float]]:
    """Places and speeds of points on a line, by applying the two-body law to each impact."""
    speeds = list(speeds)
    while True:
        meetings = [
            ((places[i + 1] - places[i]) / (speeds[i] - speeds[i + 1]), i)
            for i in range(len(masses) - 1)
            if speeds[i] > speeds[i + 1]
        ]
        wait, i = min([*meetings, (seconds, -1)])
        places = [place + speed * wait for place, speed in zip(places, speeds, strict=True)]
        seconds -= wait
        if i < 0:
            return places, speeds
        impulse = (1 + e) * (speeds[i] - speeds[i + 1]) / (1 / masses[i] + 1 / masses[i + 1])
        speeds[i] -= impulse / masses[i]
        speeds[i + 1] += impulse / masses[i + 1]


@kind(
    {"moving": 2},
    {"moving": 3, "speed": 0.2},
    {"count": 40, "speed": 9},
    {"count": 12, "moving": 5, "gap": 0.001},
    {"count": 200, "moving": 2},
)
def free_cradle(
    engine: Engine, count: int = 5, moving: int = 1, speed: float = 1, gap: float = 0
) -> Readings:
    balls = [
        disc(
            str(i),
            i * (0.2 + gap) - 0.107 * (i < moving),
            velocity=speed * (i < moving),
            bounciness=1,
        )
        for i in range(count)
    ]
    sim = engine(scene(*balls, g=0))
    sim.run(1.5)
    speeds = ((sim[str(i)].velocity, speed * (i >= count - moving)) for i in range(count))
    yield worst("velocity", speeds, 1e-3 * speed)


@kind({"count": 200}, {"count": 150, "square": True}, {"square": True, "speed": 0.1})
def cradle_on_a_floor(
    engine: Engine, count: int = 6, square: bool = False, speed: float = 1
) -> Readings:
    places = [0.2 * i - 0.053 * (i == 0) + 0.1j for i in range(count)]
    row = [
        (box(str(i), place, 0.2, 0.2) if square else disc(str(i), place))
        | {"velocity": (speed * (i == 0), 0), "bounciness": 1}
        for i, place in enumerate(places)
    ]
    sim = engine(scene(ground(), *row))
    sim.run(1.5)
    speeds = ((sim[str(i)].velocity, speed * (i == count - 1)) for i in range(count))
    yield worst("velocity", speeds, 1e-3 * speed)


@kind(
    {"moving": 2},
    {"moving": 3, "angle": 50},
    {"count": 9, "angle": 10, "length": 2},
    {"link": "rope", "length": 0.6},
    {"count": 60, "angle": 20},
)
def hung_cradle(
    engine: Engine,
    count: int = 5,
    moving: int = 1,
    angle: float = 30,
    length: float = 1,
    link: str = "rod",
) -> Readings:
    parts = []
    for i in range(count):
        place = 0.2 * i + length * heading(-90 - angle * (i < moving))
        parts += [
            disc(str(i), place, bounciness=1),
            joint(link, str(i), id=f"link {i}", anchor_b=0.2 * i),
        ]
    sim = engine(scene(*parts))
    reach = length * math.sin(math.radians(angle))
    for swing in ("first", "second", "third"):
        offsets = [
            [sim[str(i)].position.real - 0.2 * i for i in range(count)]
            for _ in sim.during(math.tau * math.sqrt(length / G))
        ]
        furthest = (
            (max(row[i] for row in offsets), reach * (i >= count - moving)) for i in range(count)
        )
        yield worst(f"reach on the {swing} swing", furthest, 0.01 * reach)


@kind({"ratio": 1}, {"ratio": 1e4}, {"ratio": 1e4, "speed": 3}, {"ratio": 1e6, "speed": 0.5})
def galperin_blocks(engine: Engine, ratio: float = 100, speed: float = 1) -> Readings:
    """A light block rattles between a wall and a heavy one, π·√ratio times."""
    light = box("light", 1.1 + 0.1j, 0.2, 0.2, bounciness=1)
    heavy = box("heavy", 1.73 + 0.1j, 0.2, 0.2, mass=ratio, velocity=-speed, bounciness=1)
    sim = engine(scene(ground(), wall(), light, heavy))
    t = sim.run(6 / speed)
    places, speeds = _row_after(t, [math.inf, 1, ratio], [0, 1, 1.43], [0, 0, -speed], 1)
    yield Reading("light block", sim["light"].velocity.real, speeds[1], 1e-3 * speed)
    yield Reading("heavy block", sim["heavy"].velocity.real, speeds[2], 1e-4 * speed)
    yield Reading("position of the heavy block", sim["heavy"].position.real, places[2] + 0.3, 1e-3)


@kind(
    {"ratio": 1, "e": 0.8},
    {"ratio": 2, "e": 0.9, "count": 5},
    {"ratio": 1, "e": 0.95, "count": 20, "gap": 0.002},
)
def row_of_impacts(
    engine: Engine, ratio: float = 0.5, e: float = 1, count: int = 7, gap: float = 0.013
) -> Readings:
    masses, gaps = [ratio**i for i in range(count)], [gap * i for i in range(count)]
    start = [2.0 * (i == 0) for i in range(count)]
    balls = [
        disc(str(i), 0.2 * i + gaps[i], mass=masses[i], velocity=start[i], bounciness=e)
        for i in range(count)
    ]
    sim = engine(scene(*balls, g=0))
    places, speeds = _row_after(sim.run(1), masses, gaps, start, e)
    yield worst("velocity", ((sim[str(i)].velocity, speeds[i]) for i in range(count)), 2e-4)
    yield worst(
        "position", ((sim[str(i)].position, places[i] + 0.2 * i) for i in range(count)), 1e-3
    )


@kind({"count": 10, "gap": 0}, {"count": 25, "gap": 0.003, "mass": 8})
def coupling_wagons(engine: Engine, count: int = 4, gap: float = 0.05, mass: float = 1) -> Readings:
    wagons = [box(str(i), i * (0.4 + gap) + 0.1j, 0.4, 0.2) for i in range(1, count)]
    sim = engine(scene(ground(), box("0", -0.1 + 0.1j, 0.4, 0.2, mass=mass, velocity=3), *wagons))
    sim.run(2)
    shared = 3 * mass / (mass + count - 1)
    yield worst("velocity", ((sim[name].velocity, shared) for name in sim.free), 1e-3 * shared)


@kind({"ratio": 3, "gap": 0.001}, {"ratio": 1000, "gap": 0.02, "drop": 2.5}, {"gap": 0})
def stacked_ball_drop(
    engine: Engine, ratio: float = 10, gap: float = 0.005, drop: float = 1
) -> Readings:
    big = disc("big", (drop + 0.12) * 1j, 0.12, mass=0.06 * ratio, bounciness=1)
    small = disc("small", (drop + 0.27 + gap) * 1j, 0.03, mass=0.06, bounciness=1)
    sim = engine(scene(ground(), big, small))
    speed = math.sqrt(2 * G * drop)
    sim.run(speed / G + 0.1)
    wait = gap / (2 * speed)
    launch = 4 * speed * ratio / (ratio + 1) - speed - G * wait
    start = 0.27 + speed * wait - G * wait**2 / 2
    yield percent("apex", apex(sim, "small"), start + launch**2 / (2 * G), 0.1)


@kind(
    {"g": G},
    {"count": 60, "radius": 0.25, "speed": 15, "seconds": 10},
    {"count": 400, "radius": 0.03, "g": 1.62, "seconds": 10},
    {"count": 300, "radius": 0.2, "speed": 10, "seconds": 5},
)
def gas(
    engine: Engine,
    count: int = 200,
    radius: float = 0.1,
    speed: float = 3,
    g: float = 0,
    seconds: float = 30,
) -> Readings:
    rng, columns, side = random.Random(count), math.ceil(math.sqrt(count)), 8
    discs = [
        disc(
            str(i),
            complex(i % columns + 0.5, i // columns + 0.5) * side / columns,
            radius,
            mass=rng.choice((1, 4)),
            velocity=speed * heading(rng.uniform(0, 360)),
            bounciness=1,
        )
        for i in range(count)
    ]
    sim = engine(scene(*discs, g=g, walls=True, size=(side, side)))
    energy = sim.energy()
    sim.run(seconds)
    yield percent("energy", sim.energy(), energy, 0.5 if g else 0.01)
