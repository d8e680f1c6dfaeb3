"""What a script pays for recording a run, and how long a sweep takes."""

import os
from collections.abc import Callable
from statistics import median
from time import perf_counter, process_time

import numpy as np

from benchmarks.options import Options
from benchmarks.report import print_table, verdict
from gustlab import STEPS_PER_SECOND, World, sweep

SECONDS = 10
PAIRS = 15
RECORDING_TARGET = 1.3  # times the stepping
PENDULUMS, SWEEP_TARGET = 1000, 15  # s, on two cores
RECORDINGS = {
    "pendulum": ("bob.x", "bob.vx", "total_energy"),
    "spring": ("mass.x", "spring.force"),
    "cradle": (),
    "bounce": (),
}


def _processor_seconds(lesson: str, action: Callable[[World], object]) -> float:
    world = World.from_lesson(lesson)
    world.step()  # its tables grow once
    start = process_time()
    action(world)
    return process_time() - start


def _recording(lesson: str, channels: tuple[str, ...]) -> list[str]:
    pairs = [
        (
            _processor_seconds(lesson, lambda world: world.step(SECONDS * STEPS_PER_SECOND)),
            _processor_seconds(lesson, lambda world: world.record(SECONDS, *channels)),
        )
        for _ in range(PAIRS)
    ]
    stepping, ratio = median(step for step, _ in pairs), median(b / a for a, b in pairs)
    named = ", ".join(channels) or "all free bodies"
    met = verdict(ratio <= RECORDING_TARGET)
    return [lesson, named, f"{1e3 * stepping:.2f}", f"{ratio:.2f}", f"≤ {RECORDING_TARGET}: {met}"]


def main(options: Options) -> None:
    print_table(
        f"Recording {SECONDS} s of a lesson",
        ["Lesson", "Channels", "ms to step", "Times as long", "Target"],
        [_recording(name, wanted) for name, wanted in RECORDINGS.items() if options.wants(name)],
        "Processor time of one `record` over that of one `step` call, as the median of pairs.",
    )
    if not options.wants("sweep"):
        return
    lengths = np.linspace(0.5, 3, PENDULUMS)
    start, spent = perf_counter(), sum(os.times()[:4])
    table = sweep("pendulum", seconds=SECONDS, measure=("bob.x", "period"), length=lengths)
    seconds, spent = perf_counter() - start, sum(os.times()[:4]) - spent
    found = np.count_nonzero(~np.isnan(table["period"]))
    met = f"≤ {SWEEP_TARGET} s on two cores: {verdict(seconds <= SWEEP_TARGET)}"
    print_table(
        f"A sweep of {PENDULUMS:,} pendulums of {SECONDS} s",
        ["Periods found", "Seconds", "Processor seconds", "Target"],
        [[found, f"{seconds:.1f}", f"{spent:.1f}", met]],
    )
