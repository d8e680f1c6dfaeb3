"""Loads that rest on one another or hang from one another."""

import cmath
import random
from itertools import pairwise

from benchmarks.engines.simulation import Engine
from benchmarks.parts import G, box, disc, ground, joint, scene
from tests.physics.cases.case import Reading, Readings, kind, outcome, percent, stays, worst


@kind({"heavy": 1e5}, {"heavy": 50, "light": 0.01, "side": 0.1}, {"friction": 0.5, "layers": 4})
def heavy_on_light(
    engine: Engine,
    heavy: float = 1000,
    light: float = 1,
    side: float = 0.5,
    friction: float = 0,
    layers: int = 1,
) -> Readings:
    boxes = [
        box(
            str(i),
            (i + 0.5) * side * 1j,
            side,
            side,
            mass=heavy if i == layers else light,
            friction=friction,
        )
        for i in range(layers + 1)
    ]
    yield stays(engine(scene(ground(), *boxes, sleep=False)), 5, within=5e-3)


@kind(
    {"load": 5000, "count": 4},
    {"count": 30, "load": 20},
    {"link": "rope"},
    {"link": "rope", "count": 64, "load": 900},
)
def loaded_chain(engine: Engine, load: float = 100, count: int = 10, link: str = "rod") -> Readings:
    parts = []
    for i in range(1, count + 1):
        above = str(i - 1) if i > 1 else None
        parts += [
            disc(str(i), -0.3j * i, mass=load if i == count else 0.1),
            joint(link, str(i), above, id=f"link {i}"),
        ]
    sim = engine(scene(*parts, sleep=False))
    lengths = ((abs(sim[str(count)].position), 0.3 * count) for _ in sim.during(5))
    yield worst("length", lengths, 0.3 * count * 1e-3)
    yield percent("top tension", sim.joint_force("link 1"), (load + 0.1 * (count - 1)) * G, 0.1)


@kind({"sleep": False}, {"mass": 0.001, "count": 3}, {"mass": 4000, "count": 10, "sleep": False})
def force_readout(engine: Engine, mass: float = 2, count: int = 1, sleep: bool = True) -> Readings:
    boxes = [box(str(i), (i + 0.5) * 0.3j, 0.5, 0.3, mass=mass, friction=0.5) for i in range(count)]
    sim = engine(scene(ground(), *boxes, sleep=sleep))
    for seconds in (0.2, 5):
        sim.run(seconds)
        for i, (below, above) in enumerate(pairwise(["ground", *sim.free])):
            yield percent(
                f"force under box {i}", sim.contact_force(below, above), (count - i) * mass * G, 0.1
            )


@kind({"rows": 8, "side": 0.1}, {"rows": 12, "side": 3, "seconds": 10})
def pyramid(engine: Engine, rows: int = 20, side: float = 1, seconds: float = 20) -> Readings:
    boxes = [
        box(
            f"{row}/{i}",
            side * complex(i - (rows - row - 1) / 2, row + 0.5),
            side,
            side,
            friction=0.6,
        )
        for row in range(rows)
        for i in range(rows - row)
    ]
    sim = engine(scene(ground(), *boxes, sleep=False))
    sim.run(seconds)
    top = sim[f"{rows - 1}/0"].position
    yield Reading("height of the top box", top.imag, (rows - 0.5) * side, 0.03)
    yield Reading("drift of the top box", top.real, 0, 0.01)


@kind({"count": 20, "side": 0.5}, {"count": 6, "side": 0.05}, {"count": 40, "side": 1})
def tower(engine: Engine, count: int = 10, side: float = 0.5) -> Readings:
    """Stacked a little untidily, as by hand."""
    rng = random.Random(count)
    boxes = [
        box(str(i), side * complex(rng.uniform(-0.02, 0.02), i + 0.5), side, side, friction=0.6)
        for i in range(count)
    ]
    sim = engine(scene(ground(), *boxes, sleep=False))
    start = sim[str(count - 1)].position
    yield worst("top box", ((sim[str(count - 1)].position, start) for _ in sim.during(10)), 0.03)


@kind(
    {"offset": 0},
    {"offset": 0, "square": True},
    {"offset": 0.3, "size": 2, "square": True, "e": 1},
    {"size": 1, "e": 1},
)
def overlap(
    engine: Engine, offset: float = 0.05, size: float = 0.2, square: bool = False, e: float = 0
) -> Readings:
    bodies = [
        box(name, x, size, size, bounciness=e) if square else disc(name, x, size / 2, bounciness=e)
        for name, x in (("a", 0.0), ("b", offset))
    ]
    sim = engine(scene(*bodies, g=0))
    sim.run(2)
    between = sim["b"].position - sim["a"].position
    if square:
        between /= cmath.rect(1, sim["a"].angle)
    apart = max(abs(between.real), abs(between.imag)) if square else abs(between)
    yield Reading("overlap", max(size - apart, 0), 0, 5e-3)
    yield worst("velocity", ((sim[name].velocity, 0) for name in "ab"), 0.05)


@kind({"size": 60, "radius": 0.3}, {"size": 2, "radius": 0.05})
def swallowed(engine: Engine, size: float = 6, radius: float = 0.005) -> Readings:
    sim = engine(scene(box("large", 0, size, size, mass=500), disc("small", 0, radius), g=0))
    sim.run(2)
    between = (sim["small"].position - sim["large"].position) / cmath.rect(1, sim["large"].angle)
    apart = max(abs(between.real), abs(between.imag))
    yield Reading("overlap", max(size / 2 + radius - apart, 0), 0, 5e-3)
    yield worst("velocity", ((sim[name].velocity, 0) for name in sim.free), 0.05)


@kind({"count": 150})
def repeatability(engine: Engine, count: int = 12) -> Readings:
    bodies = [
        (box(str(i), place, 0.3, 0.2) if i % 2 else disc(str(i), place))
        | {"friction": 0.4, "bounciness": 0.5}
        for i in range(count)
        for place in [complex(0.5 + i % 10 * 0.4, 0.5 + i // 10 * 0.4 + i * 0.01)]
    ]
    runs = [engine(scene(*bodies, walls=True, size=(5, 9))) for _ in range(2)]
    for sim in runs:
        for wind in (0, 8 + 3j, -20):
            sim.wind = wind
            sim.run(1)
    yield outcome(
        "same bits", all(runs[0][name] == runs[1][name] for name in runs[0].free), should=True
    )
