"""The commands of the results table. docs/results.md describes each."""

from typing import Literal

from pydantic import Field

from gustlab.lab import Cell, Row
from gustlab.lesson import MAX_COLUMNS, TableSpec
from gustlab_server.inputs import Command, Count, Word
from gustlab_server.limits import ROWS_PER_TABLE
from gustlab_server.spreadsheet import FileFormat


class ReadTable(Command):
    type: Literal["table"]


class ExportTable(Command):
    type: Literal["export_table"]
    format: FileFormat = "csv"
    decimal_comma: bool = False


class _Change(Command):
    table: Count | None = Field(default=None, description="Refused unless this one is showing")


class SetTable(_Change):
    type: Literal["set_table"]
    spec: TableSpec


class TakeRow(_Change):
    type: Literal["take_row"]
    readings: dict[Word, Cell | None] = Field(default={}, max_length=MAX_COLUMNS)


class AddRows(_Change):
    type: Literal["add_rows"]
    rows: list[Row] = Field(min_length=1, max_length=ROWS_PER_TABLE)
    spec: TableSpec | None = None


class UpdateRow(_Change):
    type: Literal["update_row"]
    row: Count
    values: dict[Word, Cell | None] = Field(default={}, max_length=MAX_COLUMNS)
    real: bool | None = None
    left_out: bool | None = None


class RemoveRow(_Change):
    type: Literal["remove_row"]
    row: Count


class NewTable(_Change):
    type: Literal["new_table"]


class ShowTable(Command):
    type: Literal["show_table"]
    table: Count


class RemoveTable(Command):
    type: Literal["remove_table"]
    table: Count


TableReading = ReadTable | ExportTable
TableEdit = SetTable | TakeRow | AddRows | UpdateRow | RemoveRow | NewTable
TableChange = TableEdit | ShowTable | RemoveTable
TableCommand = TableReading | TableChange
