"""Time per step for bodies that all attract each other. No peer has that force."""

import math
import random
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

from benchmarks.options import Options
from benchmarks.parts import Fields, disc, heading, scene
from benchmarks.report import print_table, verdict
from gustlab import World

COUNT = 200
STEPS = 300
TARGET = 1 / 120  # s a step: real time on half a core
NOTE = """\
Processor time for a 1/60 s step, as the mean over {seconds:g} s and the median of {runs}. The drift
is the change of energy plus heat, as a share of the largest kinetic energy."""


def _attracting(bodies: list[Fields]) -> Fields:
    return scene(*bodies, g=0, sleep=False, forces=[{"type": "gravitation", "constant": 1}])


def planets() -> Fields:
    """A star, and light discs on circles 1.5 to 4.5 m from it, which take 1.6 to 8.5 s."""
    rng, star = random.Random(4), 50
    bodies = [disc("star", 0, 0.3, mass=star)]
    for number in range(1, COUNT):
        radius, way = 1.5 + 3 * number / COUNT, heading(rng.uniform(0, 360))
        velocity = 1j * way * math.sqrt(star / radius)
        bodies.append(disc(str(number), radius * way, 0.005, mass=1e-3, velocity=velocity))
    return _attracting(bodies)


def cluster(bounciness: float) -> Fields:
    """Equal discs, spread over a circle of 4 m, which fall through each other's paths in 2 s."""
    rng, golden_angle = random.Random(5), 180 * (3 - math.sqrt(5))
    return _attracting(
        [
            disc(
                str(number),
                4 * math.sqrt((number + 0.5) / COUNT) * heading(golden_angle * number),
                0.03,
                mass=0.1,
                velocity=complex(rng.gauss(0, 1), rng.gauss(0, 1)),
                bounciness=bounciness,
            )
            for number in range(COUNT)
        ]
    )


SCENES: dict[str, Callable[[], Fields]] = {
    "attracting planets": planets,
    "attracting cluster, elastic": partial(cluster, 1),
    "attracting cluster, bounciness 0.5": partial(cluster, 0.5),
}


def _run(build: Callable[[], Fields]) -> tuple[float, float]:
    world, seconds = World.from_scene(build()), 0.0
    start, drift, kinetic = world.energy().total, 0.0, 0.0
    for _ in range(STEPS // 10):
        began = process_time()
        world.step(10)
        seconds += process_time() - began
        energy = world.energy()
        drift = max(drift, abs(energy.total + world.heat - start))
        kinetic = max(kinetic, energy.kinetic)
    return seconds / STEPS, drift / kinetic


def main(options: Options) -> None:
    rows = []
    for name in filter(options.wants, SCENES):
        times, drifts = zip(*(_run(SCENES[name]) for _ in range(options.runs)), strict=True)
        seconds = median(times)
        judged = f"≤ {1e3 * TARGET:.1f} ms: {verdict(seconds <= TARGET)}"
        rows.append([name, f"{1e3 * seconds:.2f}", judged, f"{max(drifts):.1e}"])
    print_table(
        f"{COUNT} bodies that attract each other",
        ["Scene", "ms a step", "Target", "Drift"],
        rows,
        NOTE.format(seconds=STEPS / 60, runs=options.runs),
    )
