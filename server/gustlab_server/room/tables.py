"""A room's results tables, each of which is stored as an entry. At most one is showing."""

from collections.abc import Iterable, Mapping
from itertools import count

from pydantic import BaseModel, ConfigDict, Field

from gustlab.lab import Row
from gustlab.lesson import TableSpec
from gustlab_server.errors import Refusal
from gustlab_server.inputs import Count
from gustlab_server.limits import ROWS_PER_ROOM, ROWS_PER_TABLE, TABLES_PER_ROOM
from gustlab_server.room.experiments import ClassExperiment, Experiments

KEY_PREFIX = "table:"


class Table(BaseModel):
    """It is replaced, never changed, so another thread may be reading it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Count
    spec: TableSpec = TableSpec()
    rows: dict[Count, Row] = Field(default={})  # by an id that the table never gives again
    last_row: Count = 0
    turn: Count = 0  # rises with each table that is put up
    showing: bool = True  # counts only for the one that was put up last

    @property
    def is_blank(self) -> bool:
        """An entry cannot be deleted, so a removed table leaves a blank whose id is used again."""
        return not self.rows and not self.spec.columns and not self.showing

    def with_rows(self, rows: Iterable[Row]) -> "Table":
        new = dict(enumerate(rows, max([self.last_row, *self.rows]) + 1))
        return self.model_copy(
            update={"rows": self.rows | new, "last_row": max(new, default=self.last_row)}
        )


class Tables:
    def __init__(self, stored: Mapping[str, bytes]) -> None:
        own = (entry for key, entry in stored.items() if key.startswith(KEY_PREFIX))
        self._tables = {table.id: table for table in map(Table.model_validate_json, own)}
        self._unstored: list[int] = []
        self._changes = 0
        self.experiments = Experiments(stored)

    @property
    def version(self) -> int:
        return self._changes + self.experiments.version

    def all(self) -> list[Table]:
        """The latest first."""
        kept = (table for table in self._tables.values() if not table.is_blank)
        return sorted(kept, key=lambda table: -table.turn)

    @property
    def current(self) -> Table | None:
        latest = max(self._tables.values(), key=lambda table: table.turn, default=None)
        return latest if latest is not None and latest.showing else None

    @property
    def experiment(self) -> ClassExperiment | None:
        """The one that is up, which is so for as long as its table is showing."""
        table = self.current
        return None if table is None else self.experiments.of_table(table.id)

    @property
    def hides_theory(self) -> bool:
        """Whether an experiment is up whose theory pupils have yet to find."""
        plot = (table := self.current) and table.spec.plot
        return self.experiment is not None and not (plot and plot.theory)

    def size_of(self, table: Table) -> int:
        experiment = self.experiments.of_table(table.id)
        return len(table.rows) + (len(experiment.points) if experiment else 0)

    def check_space_for_point(self) -> None:
        if (table := self.current) is not None:
            self._check_space(table, more=1)

    def get(self, table_id: int) -> Table:
        if (table := self._tables.get(table_id)) is None or table.is_blank:
            raise Refusal("not_found", "no_such_table", "There is no table {id}.", id=table_id)
        return table

    def fresh(self, spec: TableSpec) -> Table:
        """One that is not the room's until it is shown."""
        taken = {table.id for table in self.all()}
        return Table(id=next(number for number in count(1) if number not in taken), spec=spec)

    def show(self, table: Table) -> None:
        """Put it up, in place of the one with its id."""
        self._check_space(table, more=0)
        turn = max((one.turn for one in self._tables.values()), default=0) + 1
        self._put(table.model_copy(update={"turn": turn, "showing": True}))

    def _check_space(self, table: Table, *, more: int) -> None:
        others = [other for other in self.all() if other.id != table.id]
        if self.size_of(table) + more > ROWS_PER_TABLE:
            raise Refusal(
                "full", "table_full", "A table holds {most:,} rows at most.", most=ROWS_PER_TABLE
            )
        rows = sum(map(self.size_of, [table, *others])) + more
        if len(others) >= TABLES_PER_ROOM or rows > ROWS_PER_ROOM:
            raise Refusal(
                "full",
                "too_many_tables",
                "A room holds {tables} tables and {rows:,} rows at most. Delete an earlier table.",
                tables=TABLES_PER_ROOM,
                rows=ROWS_PER_ROOM,
            )

    def put_away(self) -> None:
        if (table := self.current) is not None:
            self._put(table.model_copy(update={"showing": False}))

    def remove(self, table_id: int) -> None:
        self._put(Table(id=table_id, turn=self.get(table_id).turn, showing=False))
        self.experiments.remove(table_id)

    def take_entries(self) -> dict[str, bytes]:
        """What the store has not been given. Another thread may be adding to it."""
        taken = {self._unstored.pop() for _ in range(len(self._unstored))}
        own = {f"{KEY_PREFIX}{n}": self._tables[n].model_dump_json().encode() for n in taken}
        return own | self.experiments.take_entries()

    def _put(self, table: Table) -> None:
        self._tables = self._tables | {table.id: table}  # the event loop may be going through it
        self._unstored.append(table.id)
        self._changes += 1
