"""Changing a results table and telling a page of it, whether it is a room's or a pupil's own."""

from typing import assert_never

from gustlab import Scene, Settings
from gustlab.lab import Analysis, Row
from gustlab.lesson import TableColumn, TableSpec
from gustlab_server.errors import Refusal
from gustlab_server.room import table_commands as c
from gustlab_server.room.experiments import no_such_row
from gustlab_server.room.tables import Table
from gustlab_server.wire import Json

_FIRST_COLUMNS = 3  # more sliders than these would leave a phone no room for a reading


def first_spec(settings: Settings | Scene) -> TableSpec:
    """The lesson's, or one with a column for each slider."""
    spec = settings.lesson.table if settings.lesson else None
    if spec is None:
        shown = [parameter for parameter in settings.parameters if not parameter.hidden]
        spec = TableSpec(
            columns=[
                TableColumn(name=p.name, label=p.label or None, unit=p.unit, parameter=p.name)
                for p in shown[:_FIRST_COLUMNS]
            ]
        )
    return spec.model_copy(update={"title": spec.title or settings.title[:100] or None})


def table_reply(table: Table, analysis: Analysis) -> Json:
    """Without what a room adds: a class's points and sketches, and its other tables."""
    return {
        "type": "table",
        "id": table.id,
        "spec": table.spec.model_dump(),
        "rows": [
            {"id": number, **dict(row), "values": cells, "point": None}
            for (number, row), cells in zip(table.rows.items(), analysis.cells, strict=True)
        ],
        "groups": analysis.groups,
        "fits": analysis.fits,
        "theory": analysis.theory,
        "sketches": [],
        "others": [],
    }


def edited(table: Table, command: c.SetTable | c.AddRows | c.UpdateRow | c.RemoveRow) -> Table:
    match command:
        case c.SetTable():
            return _with_spec(table, command.spec)
        case c.AddRows():
            table = _with_spec(table, command.spec or table.spec)
            return table.with_rows(_checked(table.spec, row) for row in command.rows)
        case c.UpdateRow():
            row = updated(table.spec, _row(table, command.row), command)
            return table.model_copy(update={"rows": table.rows | {command.row: row}})
        case c.RemoveRow():
            _row(table, command.row)
            rows = {n: row for n, row in table.rows.items() if n != command.row}
            return table.model_copy(update={"rows": rows})
        case _:
            assert_never(command)


def updated(spec: TableSpec, row: Row, command: c.UpdateRow) -> Row:
    """What is typed over is no instrument's reading any more."""
    kept = {name: value for name, value in row.values.items() if name in spec.entered}
    changes = command.model_dump(include={"real", "left_out"}, exclude_none=True)
    changes["values"] = {k: v for k, v in (kept | command.values).items() if v is not None}
    changes["resolutions"] = {k: v for k, v in row.resolutions.items() if k not in command.values}
    return _checked(spec, row.model_copy(update=changes))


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
        raise no_such_row()
    return table.rows[number]
