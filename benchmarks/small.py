"""The cost of the small scenes that thirty pupils run at once, each in a room of their own."""

from statistics import median

from benchmarks.engines.ours import Gustlab
from benchmarks.options import Options
from benchmarks.parts import Fields
from benchmarks.report import print_table, verdict
from benchmarks.scenes import SMALL_SCENES
from benchmarks.timing import race
from tests.physics.cases import Case

MOST_BODIES = 20
MEDIAN_TARGET = 0.01e-3  # s a step
TARGETS = {"chain of rods": 0.5e-3}
SLOWEST_SHOWN = 8
NOTE = """\
Mean time of `world.step()`, called from Python once a step, with sleep off. After the scenes
made for this table come the slowest of the {count} textbook cases that have at most {most} bodies
and run for a second or more; their median is {median:.3f} ms ({judged})."""


def _case_seconds(case: Case) -> float | None:
    """Seconds a step, or None if the case is too large or too short for this table."""
    sims: list[Gustlab] = []

    def engine(scene: Fields) -> Gustlab:
        sims.append(Gustlab(scene | {"sleep": False}))
        return sims[-1]

    for _ in case.problem(engine, **case.numbers):
        pass
    sim = sims[0]
    return (
        sim.engine_seconds / sim.steps if len(sim.free) <= MOST_BODIES and sim.time >= 1 else None
    )


def _scene_seconds(name: str, options: Options) -> float:
    build, wind = SMALL_SCENES[name]
    (seconds,), _ = race(lambda: [Gustlab(build())], steps=600, runs=options.runs, wind=wind)
    return seconds


def _judged(seconds: float, target: float | None) -> str:
    return "" if target is None else f"≤ {1e3 * target:g} ms: {verdict(seconds <= target)}"


def main(options: Options) -> None:
    costs = {name: _scene_seconds(name, options) for name in SMALL_SCENES if options.wants(name)}
    cases = options.cases()
    timed = {str(case): seconds for case in cases if (seconds := _case_seconds(case))}
    costs |= sorted(timed.items(), key=lambda item: -item[1])[:SLOWEST_SHOWN]
    rows = [
        [name, f"{1e3 * seconds:.3f}", _judged(seconds, TARGETS.get(name))]
        for name, seconds in costs.items()
    ]
    note = ""
    if timed:
        middle = median(timed.values())
        note = NOTE.format(
            count=len(timed),
            most=MOST_BODIES,
            median=1e3 * middle,
            judged=_judged(middle, MEDIAN_TARGET),
        )
    print_table(
        f"Scenes of up to {MOST_BODIES} bodies",
        ["Scene", "ms a step", "Target"],
        rows,
        note,
    )
