"""How Gustlab's cost grows with size, and what sleeping and loading cost."""

import json
import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks.engines.ours import Gustlab
from benchmarks.options import Options
from benchmarks.parts import Fields
from benchmarks.report import print_table, verdict
from benchmarks.scenes import gas, pile, pyramid
from benchmarks.timing import median_seconds, race
from gustlab import World, parse_scene

FEW, MANY = 2000, 20000
NOTE = """\
A larger pile is wider and equally deep, and a larger gas is equally dense, so that each body has
the same work to do. Memory is what has been allocated, at its peak while loading and stepping, or
for each further running copy. Rows that are never used take none in fact."""

# What was measured, the figure that is held against the target, and the target.
Result = tuple[str, float, float]
Build = Callable[[int], Fields]


def _time_per_body(build: Build, options: Options) -> Result:
    scenes = build(FEW), build(MANY)
    (few, many), _ = race(
        lambda: [Gustlab(scene) for scene in scenes],
        steps=120 if options.quick else 300,
        runs=options.runs,
    )
    few, many = 1e6 * few / FEW, 1e6 * many / MANY
    return f"{few:.2f} µs a body at {FEW:,}, {many:.2f} at {MANY:,}", many / few, 1.5


def _peak_bytes(scene: Fields) -> int:
    tracemalloc.start()
    try:
        World.from_scene(scene).step(120)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _memory_per_body(build: Build) -> Result:
    few, many = (_peak_bytes(build(count)) / count / 1e3 for count in (FEW, MANY))
    return f"{few:.1f} kB a body at {FEW:,}, {many:.1f} at {MANY:,}", many / few, 1.5


def _memory_of_a_copy(copies: int = 5) -> Result:
    world = World.from_scene(pile(FEW))
    world.step(240)
    tracemalloc.start()
    try:
        running = [world.copy() for _ in range(copies)]
        for copy in running:
            copy.step(10)
        each = tracemalloc.get_traced_memory()[0] / copies / FEW / 1e3
    finally:
        tracemalloc.stop()
    return f"kB a body; {world.snapshot().nbytes / FEW / 1e3:.2f} in a snapshot", each, 3.0


def _asleep(scene: Fields, settling: float, options: Options) -> Result:
    sleeper = Gustlab(scene | {"sleep": True})
    sleeper.run(settling)
    waker = Gustlab(sleeper.world.to_scene() | {"sleep": False})
    (asleep, awake), _ = race(lambda: [sleeper, waker], steps=60, runs=options.runs, warm_up=30)
    share = sleeper.world.asleep[~sleeper.world.fixed].mean()
    return (
        f"{1e3 * asleep:.3f} ms with {share:.0%} asleep, {1e3 * awake:.2f} ms awake",
        asleep / awake,
        0.1,
    )


def _loading(options: Options) -> Result:
    text = json.dumps(pile(5000))
    seconds = median_seconds(lambda: World.from_scene(parse_scene(text)).step(), options.runs)
    return "seconds from JSON text to the end of the first step", seconds, 0.5


def main(options: Options) -> None:
    wide_pile = partial(pile, rows=25)
    measurements: dict[str, Callable[[], Result]] = {
        "time-gas": lambda: _time_per_body(gas, options),
        "time-pile": lambda: _time_per_body(wide_pile, options),
        "memory-pile": lambda: _memory_per_body(wide_pile),
        "memory-copy": _memory_of_a_copy,
        "asleep-pyramid-820": lambda: _asleep(pyramid(40), 10, options),
        "asleep-pile-1000": lambda: _asleep(pile(1000), 40, options),
        "loading-5000": lambda: _loading(options),
    }
    rows = []
    for name, measure in measurements.items():
        if options.wants(name):
            detail, figure, target = measure()
            rows.append([name, detail, f"{figure:.3f}", f"≤ {target}", verdict(figure <= target)])
    print_table(
        "Scaling, sleep and loading", ["Measure", "Detail", "Figure", "Target", ""], rows, NOTE
    )
