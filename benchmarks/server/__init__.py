"""The server under a school's load, over real websockets."""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.options import Options
from benchmarks.parts import Fields
from benchmarks.report import print_table, verdict
from benchmarks.server.clients import Screen
from benchmarks.server.loads import (
    STEERING_PER_SECOND,
    WARM_UP_SECONDS,
    Outcome,
    Plan,
    Seats,
    measure,
)
from benchmarks.server.soak import soak
from benchmarks.server.stopping import waits
from gustlab import STEPS_PER_SECOND

Row = tuple[str, str, str, str]

CLASS = Plan(bodies=100, screens=1, phones=30, blowing=10)
IN_COPIES = CLASS._replace(blowing=0, copies=30)
SMALL_LESSONS = ("pendulum", "spring", "bounce", "collisions", "ramp")
SCHOOL = [IN_COPIES._replace(lesson=name) for name in SMALL_LESSONS] * 4
SECONDS, QUICK_SECONDS = 60, 10


def _at_most(name: str, value: float, target: float) -> Row:
    return name, f"{value:.1f}", f"≤ {target:g}", verdict(value <= target)


def _at_least(name: str, value: float, target: float) -> Row:
    return name, f"{value:.1f}", f"≥ {target:g}", verdict(value >= target)


def _note(name: str, value: float) -> Row:
    return name, f"{value:.1f}", "", ""


def _percent_of_real_time(screen: Screen) -> float:
    ticks, gaps = np.diff(screen.ticks), np.diff(screen.clocks)
    goes_on = ticks >= 0  # and has not begun anew, for a slider
    seconds = gaps[goes_on].sum()
    return float(100 * ticks[goes_on].sum() / STEPS_PER_SECOND / seconds) if seconds else 0.0


def _real_time(name: str, rooms: list[Seats]) -> Row:
    return _at_least(name, min(_percent_of_real_time(room.screens[0]) for room in rooms), 99)


def _frame_gap(rooms: list[Seats], percentile: float = 99) -> float:
    gaps = np.concatenate([np.diff(screen.arrivals) for room in rooms for screen in room.screens])
    return 1000 * float(np.percentile(gaps, percentile))


def _phone_frames(rooms: list[Seats], seconds: float) -> Row:
    fewest = min(phone.frames for room in rooms for phone in room.phones)
    return _note("Frames a second on the slowest phone", fewest / seconds)


def _traffic(outcome: Outcome) -> Iterator[Row]:
    screen = outcome.rooms[0].screens[0]
    phones = [phone for room in outcome.rooms for phone in room.phones]
    yield _note("Moving bodies in the first room's frames", screen.moving / screen.frames)
    yield _at_most("Bytes of the whole frame for each", screen.frame_bytes / screen.moving, 24)
    yield _note("Of those, the body's own", screen.body_bytes / screen.moving)
    busiest = max(phone.bytes for phone in phones)
    yield _at_most("Busiest phone, KB/s", busiest / outcome.seconds / 1000, 30)
    yield _phone_frames(outcome.rooms, outcome.seconds)
    yield _note("Server's core in use, %", 100 * outcome.processor_share)


def _assembly(seconds: float) -> Iterator[Row]:
    outcome = measure([Plan(bodies=300, screens=5, phones=200, blowing=200)], seconds)
    delay = 1000 * float(np.percentile(outcome.rooms[0].screens[0].wind_delays, 95))
    yield _real_time("Real time, %", outcome.rooms)
    yield _at_most("Gap between screen frames, p99, ms", _frame_gap(outcome.rooms), 70)
    yield _at_most("Wind command to a screen's frame, p95, ms", delay, 70)
    yield from _traffic(outcome)


def _school(seconds: float) -> Iterator[Row]:
    outcome = measure([CLASS] * 20, seconds)
    yield _real_time("Real time in the slowest room, %", outcome.rooms)
    yield _at_most("Memory, MB", outcome.megabytes, 600)
    yield _note("Gap between screen frames, p99, ms", _frame_gap(outcome.rooms))
    yield from _traffic(outcome)


def _heavy_neighbour(seconds: float) -> Iterator[Row]:
    outcome = measure([CLASS._replace(bodies=5000), *[CLASS] * 10], seconds)
    heavy, *small = outcome.rooms
    yield _real_time("Real time in the slowest small room, %", small)
    yield _note("Gap between their screen frames, p99, ms", _frame_gap(small))
    yield _note("Real time in the large room, %", _percent_of_real_time(heavy.screens[0]))
    yield from _traffic(outcome)


def _in_copies(outcome: Outcome) -> Iterator[Row]:
    """95% of the copies do at least as well as a figure for p5."""
    copies = [copy for room in outcome.rooms for copy in room.copies]
    shares = list(map(_percent_of_real_time, copies))
    rates = [copy.frames / outcome.seconds for copy in copies]
    gaps = np.concatenate([[0.0], *(np.diff(copy.arrivals) for copy in copies)])
    yield _note("Until a whole class has its copies, s", outcome.copying_seconds)
    yield _note("Real time in a copy, p5, %", np.percentile(shares, 5))
    yield _note("Frames a second in a copy, p5", np.percentile(rates, 5))
    yield _note("Wait for its next frames, p99, ms", 1000 * np.percentile(gaps, 99))
    if answers := np.mean([copy.answers for copy in copies]):
        yield _note("Answers to its watches, a second", answers / outcome.seconds)
    if delays := [delay for copy in copies for delay in copy.slider_delays]:
        yield _at_most("A slider's effect, p95, ms", 1000 * float(np.percentile(delays, 95)), 250)
        first = 1000 * float(np.percentile(outcome.first_slider_delays, 95))
        yield _at_most(f"The same in the {WARM_UP_SECONDS} s after all press Play", first, 250)
    yield _note("Server's core in use, %", 100 * outcome.processor_share)
    yield _note("Memory, MB", outcome.megabytes)


def _only_copies(plans: list[Plan], seconds: float) -> Iterator[Row]:
    return _in_copies(measure(plans, seconds))


def _beside_copies(plans: list[Plan], seconds: float) -> Iterator[Row]:
    outcome = measure(plans, seconds)
    classes = [room for room in outcome.rooms if not room.copies]
    yield _real_time("Real time in the slowest of the five, %", classes)
    yield _note("Gap between their screen frames, p99, ms", _frame_gap(classes))
    yield _at_most("The longest gap, ms", _frame_gap(classes, 100), 200)
    yield _phone_frames(classes, outcome.seconds)
    yield from _in_copies(outcome)


def _runaway(spread: float, count: int, radius: float = 0.05, side: float = 16) -> Fields:
    """Elastic discs at 999 m/s in a square box, on a grid with this spacing."""
    rng, columns = random.Random(4), math.ceil(math.sqrt(count))
    discs = [
        {
            "shape": "disc",
            "radius": radius,
            "position": [side / 32 + spread * n for n in (i % columns, i // columns)],
            "velocity": [999 * math.cos(angle := rng.uniform(0, math.tau)), 999 * math.sin(angle)],
            "bounciness": 1,
            "friction": 0,
        }
        for i in range(count)
    ]
    return {"size": [side, side], "gravity": [0, 0], "bodies": discs}


def _stopping(scene: Fields, _seconds: float) -> Iterator[Row]:
    for name, seconds in waits(scene).items():
        yield _at_most(f"{name}, ms", 1000 * seconds, 3000 if name == "SIGTERM" else 1000)


def _soak(seconds: float) -> Iterator[Row]:
    megabytes = soak(lessons=max(4, round(seconds / 8)))
    for lesson, size in enumerate(megabytes, 1):
        yield _note(f"Memory after lesson {lesson}, MB", size)
    half = len(megabytes) // 2
    yield _at_most(
        "Growth in the second half, %", 100 * (megabytes[-1] / megabytes[half - 1] - 1), 10
    )


LOADS: dict[str, Callable[[float], Iterator[Row]]] = {
    "One room: 300 bodies, 5 screens, 200 phones all blowing": _assembly,
    "20 rooms: each 100 bodies, a screen, 30 phones of which 10 blow": _school,
    "Ten such rooms beside one of 5,000 bodies": _heavy_neighbour,
    "600 running copies of small lessons": partial(_only_copies, SCHOOL),
    "Five such rooms beside 600 copies with graphs and sliders": partial(
        _beside_copies, [CLASS] * 5 + [plan._replace(graphs=True) for plan in SCHOOL]
    ),
    "The same with velocity arrows too": partial(
        _beside_copies, [CLASS] * 5 + [plan._replace(graphs=True, arrows=True) for plan in SCHOOL]
    ),
    "30 running copies of the pit": partial(
        _only_copies, [IN_COPIES._replace(lesson="pit", in_turn=True)]
    ),
    "Five such rooms beside 30 pits": partial(
        _beside_copies, [CLASS] * 5 + [IN_COPIES._replace(lesson="pit")]
    ),
    "Five such rooms beside a copy of 400 discs at 999 m/s": partial(
        _beside_copies,
        [CLASS] * 5 + [IN_COPIES._replace(copies=1, copied_scene=_runaway(0.75, 400))],
    ),
    "Five such rooms beside 30 of those": partial(
        _beside_copies, [CLASS] * 5 + [IN_COPIES._replace(copied_scene=_runaway(0.75, 400))]
    ),
    "Five such rooms beside a copy of 5,000 discs at one point": partial(
        _beside_copies, [CLASS] * 5 + [IN_COPIES._replace(copies=1, copied_scene=_runaway(0, 5000))]
    ),
    "Stopping 5,000 discs of 5 mm at 999 m/s in a 1 m box": partial(
        _stopping, _runaway(0.013, 5000, radius=0.005, side=1)
    ),
    "Stopping 5,000 discs at one point": partial(_stopping, _runaway(0, 5000)),
    "Soak: class after class of 30 copies 2,000 bodies, and leaves": _soak,
}


def run_load(title: str, seconds: float) -> None:
    note = (
        f"{seconds:g} s. The bodies are a pile that the wind tosses, with sleep off; each blowing "
        f"phone steers {STEERING_PER_SECOND} times a second."
    )
    print_table(title, ("Measure", "Result", "Target", ""), list(LOADS[title](seconds)), note)


def main(options: Options) -> None:
    for title in filter(options.wants, LOADS):
        run_load(title, QUICK_SECONDS if options.quick else SECONDS)
