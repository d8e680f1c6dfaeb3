"""What the table's commands do. Everyone in a room sees its table, so it never holds a secret."""

from collections.abc import Mapping

from gustlab.lab import Analysis, Row, analyse, constants_of, laid_over
from gustlab.lesson import TableSpec
from gustlab_server.errors import Refusal
from gustlab_server.lab import RoomLab
from gustlab_server.room import table_commands as c
from gustlab_server.room.experiments import ClassExperiment
from gustlab_server.room.people import Person
from gustlab_server.room.table_edits import edited, first_spec, table_reply, updated
from gustlab_server.room.table_sheets import sheets_of, sketch_sheet
from gustlab_server.room.tables import Table, Tables
from gustlab_server.room.taking import take_row
from gustlab_server.room.withheld import untold_table
from gustlab_server.spreadsheet import file_reply
from gustlab_server.wire import Json


class Results:
    def __init__(self, lab: RoomLab, tables: Tables) -> None:
        self.tables = tables
        self._lab = lab
        self._analysed: tuple[object, Analysis] | None = None
        self._taken: tuple[int, int, Row] | None = None  # the run, the row's id and the row

    def read(self, command: c.TableReading, code: str, person: Person | None = None) -> Json:
        """Only a host is told whose the points are, and that only in a file."""
        table, experiment = self._showing(), self.tables.experiment
        points = experiment.points if experiment else {}
        table = table.model_copy(
            update={"rows": table.rows | {n: p.row for n, p in points.items()}}
        )
        analysis, is_host = self._analysis(table, experiment), bool(person and person.host)
        if isinstance(command, c.ExportTable):
            sheets, comma = sheets_of(table, analysis, points, named=is_host), command.decimal_comma
            if experiment and is_host and experiment.sketches:
                sheets.append(sketch_sheet(experiment))
            return file_reply(f"results-{code}", sheets, command.format, decimal_comma=comma)
        spec, me = table.spec.model_dump(), person.id if person else None
        marks = {n: {"measured": p.measured, "mine": p.person == me} for n, p in points.items()}
        used = [
            cells
            for cells, row in zip(analysis.cells, table.rows.values(), strict=True)
            if not row.left_out
        ]
        reply = table_reply(table, analysis)
        return reply | {
            "spec": untold_table(spec) if self.tables.hides_theory and not is_host else spec,
            "rows": [row | {"point": marks.get(row["id"])} for row in reply["rows"]],
            "sketches": _sketches(experiment, table.spec, used, me) if experiment else [],
            "others": [
                {"id": other.id, "title": other.spec.title, "rows": self.tables.size_of(other)}
                for other in self.tables.all()
                if other.id != table.id
            ],
        }

    def change(self, command: c.TableChange) -> None:
        if isinstance(command, c.RemoveTable):
            self.tables.remove(command.table)
        elif isinstance(command, c.ShowTable):
            self.tables.show(self.tables.get(command.table))
        elif command.table not in {None, (table := self._showing()).id}:
            raise Refusal("invalid", "other_table", "Another table is showing now.")
        elif (
            isinstance(command, c.UpdateRow | c.RemoveRow)
            and (experiment := self.tables.experiment)
            and command.row not in table.rows
        ):
            self._edit_point(experiment, command)
        else:
            self.tables.show(self._edited(table, command))

    def take_up_again(self) -> None:
        """An experiment has come back, and so does the latest table that bears its name."""
        self.tables.put_away()
        title = self._showing().spec.title
        if own := [table for table in self.tables.all() if table.spec.title == title]:
            self.tables.show(own[0])

    def _edited(self, table: Table, command: c.TableEdit) -> Table:
        if isinstance(command, c.TakeRow):
            return self._with_taken_row(table, command.readings)
        if isinstance(command, c.NewTable):
            return self.tables.fresh(table.spec)
        return edited(table, command)

    def _showing(self) -> Table:
        """Until somebody changes it, that is the one that the scene begins with."""
        return self.tables.current or self.tables.fresh(first_spec(self._lab.world.settings))

    def _analysis(self, table: Table, experiment: ClassExperiment | None) -> Analysis:
        settings = self._lab.world.settings
        constants = constants_of(settings)
        if experiment is not None:  # the room's sliders may have moved since it began
            plan = experiment.plan
            shown = constants.items() & plan.hidden.items() if settings.title == plan.title else ()
            constants = plan.constants | dict(shown)
        stamp = (table.rows, table.spec, constants)
        if self._analysed is None or self._analysed[0] != stamp:
            self._analysed = stamp, analyse(table.spec, list(table.rows.values()), constants)
        return self._analysed[1]

    def _edit_point(self, experiment: ClassExperiment, command: c.UpdateRow | c.RemoveRow) -> None:
        point, experiments = experiment.point(command.row), self.tables.experiments
        if isinstance(command, c.RemoveRow):
            experiments.delete(experiment, point)
            return
        row = updated(self._showing().spec, point.row, command)
        measured = point.measured and not command.values and not row.real
        experiments.put(experiment, point.model_copy(update={"row": row, "measured": measured}))

    def _with_taken_row(self, table: Table, readings: Mapping[str, float | None]) -> Table:
        row = take_row(self._lab, table.spec, readings)
        # It would pass for a repeat, and make the result look more certain than it is.
        run, last = self._lab.generation, table.last_row
        if self._taken == (run, last, row) and last in table.rows:
            raise Refusal(
                "invalid",
                "taken_already",
                "These readings are in the table already. Reset and run again for a repeat.",
            )
        self._taken = run, last + 1, row
        return table.with_rows([row])


def _sketches(
    experiment: ClassExperiment, spec: TableSpec, rows: list[dict[str, float]], me: int | None
) -> list[Json]:
    plan = experiment.plan
    edges, axes = plan.sketch_edges, (plan.vary.name, plan.find.name)
    return [
        {
            "mine": one.person == me,
            "heights": one.heights,
            "curve": [
                [float(f"{part:.4g}") for part in place]
                for place in laid_over(one.heights, edges, axes, spec, rows)
            ],
        }
        for one in experiment.sketches
        if experiment.sketches_shown or one.person == me
    ]
