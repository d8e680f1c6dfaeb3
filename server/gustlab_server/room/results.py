"""What the table's commands do. Everyone in a room sees its table, so it never holds a secret."""

from collections.abc import Mapping
from typing import assert_never

from gustlab.lab import LARGEST, Analysis, Measured, Row, Secrets, analyse, constants_of
from gustlab.lesson import TableColumn, TableSpec
from gustlab_server.errors import Refusal
from gustlab_server.lab import RoomLab
from gustlab_server.room import table_commands as c
from gustlab_server.room.table_sheets import sheets_of
from gustlab_server.room.tables import Table, Tables
from gustlab_server.room.withheld import check_channels
from gustlab_server.spreadsheet import file_reply
from gustlab_server.wire import Json

_FIRST_COLUMNS = 3  # more sliders than these would leave a phone no room for a reading


class Results:
    def __init__(self, lab: RoomLab, tables: Tables) -> None:
        self.tables = tables
        self._lab = lab
        self._analysed: tuple[object, Analysis] | None = None
        self._taken: tuple[int, int, Row] | None = None  # the run, the row's id and the row

    def read(self, command: c.TableReading, code: str) -> Json:
        table = self._showing()
        analysis = self._analysis(table)
        if isinstance(command, c.ExportTable):
            sheets, comma = sheets_of(table, analysis), command.decimal_comma
            return file_reply(f"results-{code}", sheets, command.format, decimal_comma=comma)
        return {
            "type": "table",
            "id": table.id,
            "spec": table.spec.model_dump(),
            "rows": [
                {"id": number, **dict(row), "values": cells}
                for (number, row), cells in zip(table.rows.items(), analysis.cells, strict=True)
            ],
            "groups": analysis.groups,
            "fits": analysis.fits,
            "theory": analysis.theory,
            "others": [
                {"id": other.id, "title": other.spec.title, "rows": len(other.rows)}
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
        else:
            self.tables.show(self._edited(table, command))

    def take_up_again(self) -> None:
        """An experiment has come back, and so does the latest table that bears its name."""
        self.tables.put_away()
        title = self._showing().spec.title
        if own := [table for table in self.tables.all() if table.spec.title == title]:
            self.tables.show(own[0])

    def _edited(self, table: Table, command: c.TableEdit) -> Table:
        match command:
            case c.SetTable():
                return _with_spec(table, command.spec)
            case c.TakeRow():
                return self._with_taken_row(table, command.readings)
            case c.AddRows():
                table = _with_spec(table, command.spec or table.spec)
                return table.with_rows(_checked(table.spec, row) for row in command.rows)
            case c.UpdateRow():
                row = _row(table, command.row)
                values = {k: v for k, v in (row.values | command.values).items() if v is not None}
                flags = command.model_dump(include={"real", "left_out"}, exclude_none=True)
                row = _checked(table.spec, row.model_copy(update=flags | {"values": values}))
                return table.model_copy(update={"rows": table.rows | {command.row: row}})
            case c.RemoveRow():
                _row(table, command.row)
                rows = {n: row for n, row in table.rows.items() if n != command.row}
                return table.model_copy(update={"rows": rows})
            case c.NewTable():
                return self.tables.fresh(table.spec)
            case _:
                assert_never(command)

    def _showing(self) -> Table:
        """Until somebody changes it, that is the lesson's, or one with a column for each slider."""
        if (table := self.tables.current) is not None:
            return table
        settings = self._lab.world.settings
        spec = settings.lesson.table if settings.lesson else None
        if spec is None:
            shown = [parameter for parameter in settings.parameters if not parameter.hidden]
            spec = TableSpec(
                columns=[
                    TableColumn(name=p.name, label=p.label or None, unit=p.unit, parameter=p.name)
                    for p in shown[:_FIRST_COLUMNS]
                ]
            )
        title = spec.title or settings.title[:100] or None
        return self.tables.fresh(spec.model_copy(update={"title": title}))

    def _analysis(self, table: Table) -> Analysis:
        constants = constants_of(self._lab.world.settings)
        stamp = (self.tables.version, table.spec, constants)
        if self._analysed is None or self._analysed[0] != stamp:
            self._analysed = stamp, analyse(table.spec, list(table.rows.values()), constants)
        return self._analysed[1]

    def _with_taken_row(self, table: Table, readings: Mapping[str, float | None]) -> Table:
        columns = [one for one in table.spec.columns if one.parameter or one.is_measured]
        if not columns:
            raise Refusal(
                "invalid",
                "nothing_to_take",
                "No column takes its value from the run. Add one that does, or type a row.",
            )
        found = {column.name: self._take(column, readings) for column in columns}
        # The first column is what was set, such as the mass on a hanger.
        awaited = [one for one in columns if one.is_measured and one is not table.spec.columns[0]]
        if all(found[one.name].value is None for one in awaited or columns):
            raise Refusal(
                "invalid",
                "no_reading",
                "There is no reading for {name} yet. Run the experiment first.",
                name=(awaited or columns)[0].title,
            )
        # A rule shows the present, whatever went before: a spring is loaded bit by bit in one run.
        for one in columns if any(one.reading != "ruler" for one in awaited) else ():
            if one.parameter and found[one.name].value is not None:
                self._require_unchanged(one.parameter, one.title)
        row = Row(
            values={name: one.value for name, one in found.items() if one.value is not None},
            disturbed=any(one.note == "disturbed" for one in found.values()),
        )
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

    def _require_unchanged(self, parameter: str, title: str) -> None:
        if self._lab.has_retuned(parameter):
            raise Refusal(
                "invalid",
                "retuned",
                "{name} has changed during this run. Reset and run again for a row.",
                name=title,
            )

    def _take(self, column: TableColumn, readings: Mapping[str, float | None]) -> Measured:
        settings = self._lab.world.settings
        if column.parameter is not None:
            shown = (p for p in settings.parameters if not p.hidden)
            return Measured(next((p.value for p in shown if p.name == column.parameter), None))
        if column.measure is not None:
            check_channels(
                Secrets.of(settings), [column.measure, *filter(None, [column.measure.against])]
            )
            value, note = self._lab.measure(column.measure)
        else:
            name, lab = column.reading or "", self._lab
            # The other instruments are read while a hand is at work, or once all is still.
            is_timed = name.startswith(("gate", "tape"))
            is_spoiled = is_timed and lab.run.disturbed_at(lab.world.tick) is not None
            value, note = readings.get(name), "disturbed" if is_spoiled else None
        is_sound = value is not None and abs(value / column.size) <= LARGEST
        return Measured(value / column.size if is_sound and value is not None else None, note)


def _with_spec(table: Table, spec: TableSpec) -> Table:
    """The values of a column that is gone go with it."""
    names = spec.entered
    rows = {
        number: row.model_copy(
            update={"values": {k: row.values[k] for k in row.values if k in names}}
        )
        for number, row in table.rows.items()
    }
    return table.model_copy(update={"spec": spec, "rows": rows})


def _checked(spec: TableSpec, row: Row) -> Row:
    if unknown := sorted(row.values.keys() - spec.entered):
        raise Refusal(
            "invalid",
            "no_such_column",
            "The table has no column `{name}` that takes a value.",
            name=unknown[0][:40],
        )
    return row


def _row(table: Table, number: int) -> Row:
    if number not in table.rows:
        raise Refusal("not_found", "no_such_row", "That row is no longer in the table.")
    return table.rows[number]
