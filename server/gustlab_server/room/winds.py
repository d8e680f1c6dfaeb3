"""The wind controls that people are holding."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gustlab_server.limits import WIND_TIMEOUT
from gustlab_server.room.people import Person

Vector = tuple[float, float]


class Blowing(NamedTuple):
    """The controls that count at one moment: summed, by person's id, and by team."""

    total: Vector = (0.0, 0.0)
    people: tuple[tuple[int, float, float], ...] = ()
    teams: tuple[Vector, ...] = ()


class _Hold(NamedTuple):
    person: Person
    x: float
    y: float
    until: float


class Winds:
    def __init__(self) -> None:
        self._holds: dict[int, _Hold] = {}

    def __bool__(self) -> bool:
        return bool(self._holds)

    def is_blowing(self, person: Person) -> bool:
        return person.id in self._holds

    def hold(self, person: Person, x: float, y: float, now: float) -> None:
        excess = max(1.0, math.hypot(x, y))
        self._holds[person.id] = _Hold(person, x / excess, y / excess, now + WIND_TIMEOUT)

    def release(self, person: Person) -> None:
        self._holds.pop(person.id, None)

    def add_up(
        self, now: float, may_blow: Callable[[Person], bool], directions: Sequence[int]
    ) -> Blowing:
        """Drop the winds that ran out, and sum the rest. `directions` has a sign for each team."""
        total_x = total_y = 0.0
        people = []
        teams = [0.0] * len(directions)
        for person, x, y, until in list(self._holds.values()):
            if now > until or not may_blow(person):
                self.release(person)
                continue
            control = (x, y)
            if directions and person.team is not None:
                control = (x if x * directions[person.team] > 0 else 0.0, 0.0)
                teams[person.team] += control[0]
            total_x += control[0]
            total_y += control[1]
            people.append((person.id, *control))
        return Blowing((total_x, total_y), tuple(people), tuple((pull, 0.0) for pull in teams))
