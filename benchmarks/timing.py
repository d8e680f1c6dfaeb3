"""Timing several simulations side by side."""

import gc
from collections.abc import Callable, Sequence
from statistics import median
from time import perf_counter

from benchmarks.engines.simulation import Simulation
from benchmarks.scenes import Wind, calm

TURN = 10  # steps before the next simulation's turn: enough to fill the processor's caches


def _take_turns(sims: Sequence[Simulation], steps: int, wind: Wind) -> list[float]:
    """Seconds spent in each engine. Taking turns shares out any disturbance of the machine."""
    before = [sim.engine_seconds for sim in sims]
    for done in range(0, steps, TURN):
        for sim in sims:
            for _ in range(min(TURN, steps - done)):
                sim.wind = wind(sim.time)
                sim.step()
    return [sim.engine_seconds - start for sim, start in zip(sims, before, strict=True)]


def race(
    start: Callable[[], Sequence[Simulation]],
    *,
    steps: int,
    runs: int,
    warm_up: int = 0,
    wind: Wind = calm,
) -> tuple[list[float], Sequence[Simulation]]:
    """Each one's mean seconds a step, as the median of several runs, and the last run's worlds."""
    results = []
    for _ in range(runs):
        sims = start()
        _take_turns(sims, warm_up, wind)
        gc.collect()
        results.append(_take_turns(sims, steps, wind))
    return [median(seconds) / steps for seconds in zip(*results, strict=True)], sims


def median_seconds(action: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = perf_counter()
        action()
        return perf_counter() - start

    return median(once() for _ in range(runs))
