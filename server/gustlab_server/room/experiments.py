"""A room's class experiments, each of which fills one table. A point or a sketch is an entry."""

import random
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from gustlab.lab import Row
from gustlab_server.errors import Refusal
from gustlab_server.inputs import Count, Input, Word
from gustlab_server.limits import POINTS_PER_PUPIL, SETUP_BYTES_PER_ROOM
from gustlab_server.room.bench import Receipt, Trial
from gustlab_server.room.codes import fingerprint, new_secret
from gustlab_server.room.experiment_commands import Heights, Stage
from gustlab_server.room.experiment_plan import Plan
from gustlab_server.room.people import Person
from gustlab_server.wire import Json

FIRST_POINT = 10**12  # as the id of a row, beyond any that is typed or taken
MOST_SEATS_EVER = 2**31  # a frame multiplies a seat's number by 201², within a browser's 2⁵³
GONE = b"null"  # an entry cannot be deleted

_PREFIX = "experiment:"


class Work(Input):
    """It names its pupil, whose seat may be gone by the export, or not yet saved at a crash."""

    experiment: Word = ""
    person: Annotated[int, Field(gt=0, lt=MOST_SEATS_EVER)]
    seat: Word = ""
    name: Annotated[str, StringConstraints(max_length=200)]


class Point(Work):
    number: Annotated[Count, Field(le=FIRST_POINT)]
    slot: Annotated[int, Field(ge=0, lt=POINTS_PER_PUPIL)]  # is used again once it is withdrawn
    row: Row
    measured: bool  # by the server, and not typed over since
    trial: Trial

    @property
    def key(self) -> str:
        return f"point:{self.person}:{self.slot}"


class Sketch(Work):
    heights: Heights

    @property
    def key(self) -> str:
        return f"sketch:{self.person}"


class ClassExperiment(BaseModel):
    table: int
    plan: Plan
    secret: str = Field(default_factory=new_secret)  # which only its benches share
    stage: Stage = "measure"
    sketches_shown: bool = False
    dealt: dict[int, list[float]] = {}  # by person, the present value last
    setup: bytes = Field(default=b"", exclude=True, repr=False)
    work: dict[str, Point | Sketch] = Field(default={}, exclude=True)
    last_point: int = Field(default=0, exclude=True)

    @property
    def id(self) -> str:
        return fingerprint(self.secret)[:12]

    @property
    def points(self) -> dict[int, Point]:
        """By the id of their row. Another thread may be adding to them."""
        points = (one for one in list(self.work.values()) if isinstance(one, Point))
        return {FIRST_POINT + one.number: one for one in sorted(points, key=lambda p: p.number)}

    @property
    def sketches(self) -> list[Sketch]:
        """In an order that tells nothing of who drew them."""
        sketches = (one for one in list(self.work.values()) if isinstance(one, Sketch))
        return sorted(sketches, key=lambda one: str(one.heights))

    def key_of(self, part: str = "") -> str:
        return f"{_PREFIX}{self.table}:{part}"

    def value_of(self, person: Person) -> float | None:
        return self.dealt[person.id][-1] if person.id in self.dealt else None

    def describe(self) -> Json:
        points = self.points.values()
        return {
            **self.plan.model_dump(exclude={"title", "constants", "hidden"}),
            "id": self.id,
            "sketch_edges": self.plan.sketch_edges,
            "stage": self.stage,
            "sketches_shown": self.sketches_shown,
            "points": len(points),
            "senders": len({point.person for point in points}),
            "sketches": len(self.work) - len(points),
        }

    def require_stage(self, person: Person, stage: Stage) -> None:
        if not person.is_pupil:
            raise Refusal("forbidden", "pupils_experiment", "Only pupils take part in this.")
        if self.stage != stage:
            raise Refusal("forbidden", "other_stage", "That part of the experiment is not open.")

    def deal(self, pupils: list[Person]) -> None:
        values = self.plan.span.spread(len(pupils))
        random.shuffle(values)  # or the list of people would tell whose each point is
        self.dealt = {pupil.id: [value] for pupil, value in zip(pupils, values, strict=True)}

    def deal_next(self, person: Person) -> None:
        own = self.dealt.get(person.id, [])
        if len(own) >= POINTS_PER_PUPIL:
            raise Refusal(
                "quota", "too_many_values", "You have had {most} values.", most=POINTS_PER_PUPIL
            )
        value = self.plan.span.next_after(v for values in self.dealt.values() for v in values)
        self.dealt = self.dealt | {person.id: [*own, value]}

    def propose_point(self, person: Person, text: str) -> Point:
        """One that may be accepted once it is stored. A run that is sent again stays one point."""
        receipt = Receipt.verified(text, self.secret, person.id)
        trial = receipt.trial
        if not self.plan.choose and trial.value not in self.dealt.get(person.id, ()):
            raise Refusal("forbidden", "other_value", "That run did not have your value.")
        own = [point for point in self.points.values() if point.person == person.id]
        found = {"row": receipt.row, "measured": receipt.measured, "trial": trial}
        for point in own:
            if point.trial.seed == trial.seed:
                kept = receipt.row.model_copy(update={"left_out": point.row.left_out})
                return point.model_copy(update=found | {"row": kept})
        if not (free := set(range(POINTS_PER_PUPIL)) - {point.slot for point in own}):
            raise Refusal(
                "quota",
                "too_many_points",
                "You have sent {most} points. Withdraw one to send another.",
                most=POINTS_PER_PUPIL,
            )
        self.last_point += 1
        place = {"number": self.last_point, "slot": min(free)}
        return Point.model_validate(self._signed_by(person) | place | found)

    def propose_sketch(self, person: Person, heights: list[float | None]) -> Sketch:
        if sum(height is not None for height in heights) < 2:
            raise Refusal("invalid", "empty_sketch", "Draw a line first.")
        return Sketch.model_validate(self._signed_by(person) | {"heights": heights})

    def point(self, row: int) -> Point:
        if (point := self.points.get(row)) is None:
            raise no_such_row()
        return point

    def _signed_by(self, person: Person) -> Json:
        return {
            "experiment": self.id,
            "person": person.id,
            "seat": person.seat,
            "name": person.name,
        }


class Experiments:
    def __init__(self, stored: Mapping[str, bytes]) -> None:
        self._by_table: dict[int, ClassExperiment] = {}
        self._unstored: deque[tuple[str, bytes]] = deque()
        self.version = 0
        # An experiment sorts before its parts.
        for key in sorted(
            k for k, entry in stored.items() if k.startswith(_PREFIX) and entry != GONE
        ):
            table, _, part = key.removeprefix(_PREFIX).partition(":")
            if not part:
                self._by_table[int(table)] = ClassExperiment.model_validate_json(stored[key])
            elif (experiment := self._by_table.get(int(table))) is None:
                continue
            elif part == "setup":
                experiment.setup = stored[key]
            else:
                kind = Point if part.startswith("point") else Sketch
                self.accept(experiment, kind.model_validate_json(stored[key]))

    def of_table(self, table_id: int) -> ClassExperiment | None:
        return self._by_table.get(table_id)

    def all_work(self) -> Iterator[Point | Sketch]:
        for experiment in list(self._by_table.values()):
            yield from list(experiment.work.values())

    def check_space(self, setup: bytes) -> None:
        if (
            len(setup) + sum(len(one.setup) for one in self._by_table.values())
            > SETUP_BYTES_PER_ROOM
        ):
            raise Refusal(
                "full",
                "too_many_experiments",
                "This room has no space for another experiment. Delete an earlier one’s table.",
            )

    def add(self, experiment: ClassExperiment) -> None:
        self.check_space(experiment.setup)
        self._by_table[experiment.table] = experiment
        self._store(experiment.key_of("setup"), experiment.setup)
        self.note_change(experiment)

    def note_change(self, experiment: ClassExperiment) -> None:
        self._store(experiment.key_of(), experiment.model_dump_json().encode())

    def remove(self, table_id: int) -> None:
        if (experiment := self._by_table.pop(table_id, None)) is not None:
            for part in ["", "setup", *experiment.work]:
                self._store(experiment.key_of(part), GONE)

    def accept(self, experiment: ClassExperiment, work: Point | Sketch) -> None:
        """What is in the store already. Its table may have been removed meanwhile."""
        if work.experiment == experiment.id:
            experiment.work[work.key] = work
            if isinstance(work, Point):
                experiment.last_point = max(experiment.last_point, work.number)
            self.version += 1

    def forget(self, experiment: ClassExperiment, point: Point) -> None:
        """One that the store no longer has."""
        experiment.work.pop(point.key, None)
        self.version += 1

    def put(self, experiment: ClassExperiment, work: Point | Sketch) -> None:
        self.accept(experiment, work)
        self._store(experiment.key_of(work.key), work.model_dump_json().encode())

    def delete(self, experiment: ClassExperiment, point: Point) -> None:
        self.forget(experiment, point)
        self._store(experiment.key_of(point.key), GONE)

    def take_entries(self) -> dict[str, bytes]:
        """What the store has not been given. Another thread may be adding to it."""
        return dict(self._unstored.popleft() for _ in range(len(self._unstored)))

    def _store(self, key: str, entry: bytes) -> None:
        self._unstored.append((key, entry))
        self.version += 1


def no_such_row() -> Refusal:
    return Refusal("not_found", "no_such_row", "That row is no longer in the table.")
