"""What a case or a benchmark may ask of an engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple

from benchmarks.parts import Fields, cross, dot, inertia

STEP = 1 / 60


class MissingFeatureError(Exception):
    """The engine does not offer what the case needs, so it gives no answer, right or wrong."""


class State(NamedTuple):
    position: complex
    angle: float
    velocity: complex
    spin: float


class Simulation(ABC):
    """One running scene. Totals are summed here, from the states, the same way for every engine."""

    def __init__(self, scene: Fields) -> None:
        self.free = {body["id"]: body for body in scene["bodies"] if not body.get("fixed")}
        self.gravity = complex(*scene["gravity"])
        self.wind = 0j  # newtons on every free body
        self.steps = 0
        self.engine_seconds = 0.0  # real time spent in `advance`

    @property
    def time(self) -> float:
        return self.steps * STEP

    @abstractmethod
    def __getitem__(self, body: str) -> State: ...

    @abstractmethod
    def apply_forces(self) -> None:
        """Hand over wind and applied forces. Kept out of timings: peers need a Python loop."""

    @abstractmethod
    def advance(self) -> None:
        """The engine's own work for 1/60 s."""

    @abstractmethod
    def joint_force(self, joint: str) -> float:
        """Size of the force in a joint, in newtons."""

    @abstractmethod
    def contact_force(self, a: str, b: str) -> float:
        """Normal force between two bodies, in newtons."""

    def step(self) -> None:
        self.apply_forces()
        start = perf_counter()
        self.advance()
        self.engine_seconds += perf_counter() - start
        self.steps += 1

    def during(self, seconds: float) -> Iterator[float]:
        """Run on for this long, yielding the time after each step."""
        for _ in range(round(seconds / STEP)):
            self.step()
            yield self.time

    def run(self, seconds: float) -> float:
        """Run on for the nearest whole number of steps, and return the time reached."""
        for _ in self.during(seconds):
            pass
        return self.time

    def _free_states(self) -> Iterator[tuple[Fields, State]]:
        return ((body, self[name]) for name, body in self.free.items())

    def energy(self) -> float:
        """Kinetic plus gravitational energy, the latter being zero at the origin."""
        return float(
            sum(
                body["mass"] * (abs(state.velocity) ** 2 / 2 - dot(self.gravity, state.position))
                + inertia(body) * state.spin**2 / 2
                for body, state in self._free_states()
            )
        )

    def momentum(self) -> complex:
        return complex(sum(body["mass"] * state.velocity for body, state in self._free_states()))

    def angular_momentum(self) -> float:
        """About the origin."""
        return float(
            sum(
                body["mass"] * cross(state.position, state.velocity) + inertia(body) * state.spin
                for body, state in self._free_states()
            )
        )


Engine = Callable[[Fields], Simulation]
