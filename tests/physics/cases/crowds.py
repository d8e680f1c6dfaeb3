"""Laws that must still hold among many bodies, where an engine is tempted to cut corners."""

import math
import random

from benchmarks.engines.simulation import Engine
from benchmarks.parts import Fields, G, box, disc, ground, heading, joint, scene
from tests.physics.cases.case import (
    Reading,
    Readings,
    apex,
    keeps_energy,
    kind,
    percent,
    period,
    stays,
    worst,
)
from tests.physics.cases.pendulums import swing_period


def _wall_of_bricks(columns: int, rows: int, **fields: float) -> list[Fields]:
    """Bricks of 0.5 by 0.25 m, laid in a bond that narrows by half a brick on each side."""
    return [
        box(
            f"{row}/{i}",
            complex(i - (columns - row - 1) / 2, (row + 0.5) / 2) / 2,
            0.5,
            0.25,
            **fields,
        )
        for row in range(rows)
        for i in range(columns - row)
    ]


@kind({"rows": 15, "load": 100}, {"rows": 10, "load": 1000})
def load_on_a_pyramid(engine: Engine, rows: int = 5, load: float = 500) -> Readings:
    weight = box("load", (rows / 4 + 0.25) * 1j, 0.5, 0.5, mass=load, friction=0.6)
    sim = engine(scene(ground(), *_wall_of_bricks(rows, rows, friction=0.6), weight, sleep=False))
    sim.run(5)
    yield Reading("position", sim["load"].position, complex(*weight["position"]), 0.01)
    yield percent("force under the load", sim.contact_force("load", f"{rows - 1}/0"), load * G, 0.1)
    support = sum(sim.contact_force("ground", f"0/{i}") for i in range(rows))
    yield percent("force from the ground", support, (load + rows * (rows + 1) / 2) * G, 0.1)


@kind({"columns": 30, "rows": 6})
def bounce_on_a_wall_of_bricks(engine: Engine, columns: int = 6, rows: int = 3) -> Readings:
    """Bricks a million times as heavy as the ball are as good as a floor."""
    top = rows / 4
    ball = disc("ball", 0.1 + (top + 1.6) * 1j, mass=0.01, bounciness=0.8)
    sim = engine(scene(ground(), *_wall_of_bricks(columns, rows, mass=1e4, friction=0.6), ball))
    sim.run(1)
    yield Reading("apex", apex(sim, "ball") - top - 0.1, 0.96, 1e-3)


@kind({"columns": 30, "rows": 6})
def stopping_on_a_wall_of_bricks(engine: Engine, columns: int = 12, rows: int = 2) -> Readings:
    sledge = box("sledge", -1 + (rows / 4 + 0.05) * 1j, 0.4, 0.1, velocity=3, friction=0.25)
    sim = engine(scene(ground(), *_wall_of_bricks(columns, rows, mass=50, friction=0.25), sledge))
    sim.run(2)
    yield percent("distance", sim["sledge"].position.real + 1, 9 / (2 * 0.25 * G), 0.2)


@kind({"count": 150})
def pendulum_wave(engine: Engine, count: int = 15) -> Readings:
    parts, lengths = [], [0.5 + i / count for i in range(count)]
    for i, length in enumerate(lengths):
        parts += [
            disc(str(i), 3 * i + length * heading(-50)),
            joint("rod", str(i), id=f"rod {i}", anchor_b=3 * i),
        ]
    sim = engine(scene(*parts))
    swing = [(t, sim["0"].position.real) for t in sim.during(10)]
    yield percent("period", period(swing), swing_period(lengths[0], 40), 0.1)
    yield keeps_energy(sim, 1, 1e-3 * G * sum(lengths) * (1 - heading(40).real))


@kind({"count": 20}, {"count": 12, "load": 10})
def swinging_chain(engine: Engine, count: int = 6, load: float = 1) -> Readings:
    parts = []
    for i in range(1, count + 1):
        link = disc(
            str(i), 0.3 * i * heading(-45), 0.05, mass=load if i == count else 1, bounciness=1
        )
        parts += [link, joint("rod", str(i), str(i - 1) if i > 1 else None, id=f"rod {i}")]
    drop = 0.3 * (1 - heading(45).real) * (count * (count - 1) / 2 + load * count)
    yield keeps_energy(engine(scene(*parts)), 15, 5e-3 * G * drop)


@kind({"count": 25, "sag": 0.02}, {"count": 81})
def hanging_bridge(engine: Engine, count: int = 9, sag: float = 0.2) -> Readings:
    """Equal weights at equal spacing hang on a parabola, with one horizontal pull throughout."""
    span = 0.5 * (count + 1)
    places = [complex(x, -4 * sag * x * (1 - x / span)) for x in (i / 2 for i in range(count + 2))]
    weights = [disc(str(i), place, fixed=i in (0, count + 1)) for i, place in enumerate(places)]
    ropes = [joint("rope", str(i), str(i + 1), id=f"rope {i}") for i in range(count + 1)]
    sim = engine(scene(*weights, *ropes, sleep=False))
    yield stays(sim, 3)
    yield percent(
        "tension",
        sim.joint_force("rope 0"),
        G * math.hypot((count + 1) / (8 * sag), count / 2),
        0.1,
    )


@kind({"count": 200, "side": 0.25}, {"count": 60, "g": G})
def gas_of_boxes(engine: Engine, count: int = 30, side: float = 0.4, g: float = 0) -> Readings:
    rng, columns = random.Random(count), math.ceil(math.sqrt(count))
    boxes = [
        box(
            str(i),
            complex(i % columns + 0.5, i // columns + 0.5) * 8 / columns,
            side,
            side / 2,
            velocity=3 * heading(rng.uniform(0, 360)),
            bounciness=1,
        )
        for i in range(count)
    ]
    sim = engine(scene(*boxes, g=g, walls=True, size=(8, 8)))
    energy = sim.energy()
    sim.run(10)
    yield percent("energy", sim.energy(), energy, 0.5 if g else 0.01)


@kind({"mass": 200})
def gas_under_a_piston(engine: Engine, mass: float = 20) -> Readings:
    rng = random.Random(0)
    discs = [
        disc(
            str(i),
            complex(i % 10 + 0.5, i // 10 + 0.5) * 0.3,
            0.04,
            mass=mass / 200,
            velocity=10 * heading(rng.uniform(0, 360)),
            bounciness=1,
        )
        for i in range(100)
    ]
    piston = box("piston", 1.5 + 4j, 2.999, 1, mass=mass, bounciness=1)
    sim = engine(scene(*discs, piston, walls=True, size=(3, 20)))
    energy = sim.energy()
    sim.run(10)
    yield percent("energy", sim.energy(), energy, 0.5)


@kind({"rows": 12}, {"gap": 1e-3})
def billiard_break(engine: Engine, rows: int = 5, gap: float = 0) -> Readings:
    spacing = 0.057 + gap
    rack = [
        disc(
            f"{row}/{i}",
            spacing * complex(row * math.sqrt(3) / 2, i - row / 2),
            0.0285,
            bounciness=1,
        )
        for row in range(rows)
        for i in range(row + 1)
    ]
    sim = engine(scene(disc("cue", -1 + 0.004j, 0.0285, velocity=8, bounciness=1), *rack, g=0))
    sim.run(1)
    yield percent("energy", sim.energy(), 32, 0.01)
    yield percent("momentum", sim.momentum(), 8, 0.01)


@kind({"count": 100})
def dominoes(engine: Engine, count: int = 15) -> Readings:
    row = [
        box(
            str(i),
            0.3 * i + 0.25j,
            0.08,
            0.5,
            friction=0.3,
            angular_velocity=-4 * (i == 0),
            velocity=(1 + 0.16j) * (i == 0),
        )
        for i in range(count)
    ]
    sim = engine(scene(ground(), *row))
    sim.run(3 + count * 0.25)
    yield worst(
        "height of the centre", ((sim[name].position.imag, 0.08) for name in sim.free), 0.06
    )


@kind({"count": 60})
def wave_along_springs(engine: Engine, count: int = 10) -> Readings:
    """A row of masses between fixed ends, started in its second mode."""
    stiffness, wave = 400, math.tau / (count + 1)
    masses = [
        disc(str(i), i + 0.1 * math.sin(wave * i), fixed=i in (0, count + 1))
        for i in range(count + 2)
    ]
    springs = [
        joint("spring", str(i), str(i + 1), id=f"spring {i}", length=1, stiffness=stiffness)
        for i in range(count + 1)
    ]
    sim = engine(scene(*masses, *springs, g=0))
    measured = period((t, sim["2"].position.real - 2) for t in sim.during(12))
    yield percent("period", measured, math.pi / (math.sqrt(stiffness) * math.sin(wave / 2)), 0.1)
