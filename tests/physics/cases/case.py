"""A case builds a scene on any engine, runs it, and holds what it measures against a formula."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from benchmarks.engines.simulation import Engine, Simulation


class Reading(NamedTuple):
    quantity: str
    measured: complex
    expected: complex
    tolerance: float

    @property
    def right(self) -> bool:
        return abs(self.measured - self.expected) <= self.tolerance

    def __str__(self) -> str:
        return (
            f"{self.quantity}: expected {self.expected:.7g} ± {self.tolerance:.2g},"
            f" got {self.measured:.7g}"
        )


Readings = Iterator[Reading]
Problem = Callable[..., Readings]


@dataclass(frozen=True)
class Case:
    """A kind of problem with one set of numbers."""

    problem: Problem
    numbers: dict[str, object]

    @property
    def kind(self) -> str:
        return self.problem.__name__

    def __str__(self) -> str:
        return ",".join([self.kind, *(f"{name}={value}" for name, value in self.numbers.items())])

    def mistakes(self, engine: Engine) -> list[Reading]:
        readings = list(self.problem(engine, **self.numbers))
        if not readings:
            raise ValueError(f"{self} measures nothing")
        return [reading for reading in readings if not reading.right]


CASES: list[Case] = []


def kind(*variations: dict[str, object]) -> Callable[[Problem], Problem]:
    """Register a problem once with its default numbers, and once for each variation of them."""

    def register(problem: Problem) -> Problem:
        CASES.extend(Case(problem, numbers) for numbers in ({}, *variations))
        return problem

    return register


def percent(quantity: str, measured: complex, expected: complex, within: float) -> Reading:
    return Reading(quantity, measured, expected, abs(expected) * within / 100)


def worst(quantity: str, samples: Iterable[tuple[complex, complex]], tolerance: float) -> Reading:
    """The (measured, expected) pair that disagrees most."""

    def error(sample: tuple[complex, complex]) -> float:
        difference = abs(sample[0] - sample[1])
        return math.inf if math.isnan(difference) else difference

    return Reading(quantity, *max(samples, key=error), tolerance)


def outcome(quantity: str, happened: bool, should: bool) -> Reading:
    return Reading(quantity, int(happened), int(should), 0)


def stays(sim: Simulation, seconds: float, within: float = 1e-3) -> Reading:
    """How far any free body gets from where it is now."""
    start = {name: sim[name].position for name in sim.free}
    moves = (
        (abs(sim[name].position - place), 0)
        for _ in sim.during(seconds)
        for name, place in start.items()
    )
    return worst("movement", moves, within)


def keeps_energy(sim: Simulation, seconds: float, tolerance: float) -> Reading:
    start = sim.energy()
    return worst("energy", ((sim.energy(), start) for _ in sim.during(seconds)), tolerance)


def period(samples: Iterable[tuple[float, float]]) -> float:
    """Mean time between the upward zero crossings of a series of (time, value)."""
    crossings = [
        t0 + (t1 - t0) * x0 / (x0 - x1) for (t0, x0), (t1, x1) in pairwise(samples) if x0 < 0 <= x1
    ]
    if len(crossings) < 2:
        return math.nan
    return (crossings[-1] - crossings[0]) / (len(crossings) - 1)


def apex(sim: Simulation, body: str) -> float:
    """The height at which this body's present free flight peaks."""
    state = sim[body]
    return state.position.imag + state.velocity.imag**2 / (2 * abs(sim.gravity))
