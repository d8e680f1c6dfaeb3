"""Files that a spreadsheet opens with numbers as numbers and text as text."""

import base64
import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TextIO

from xlsxwriter import Workbook

from gustlab_server.wire import Json

Cell = str | float | None
FileFormat = Literal["csv", "xlsx"]

# Of a double's 16 digits, thousands of steps' rounding leaves about these.
_SOUND_DIGITS = 12
_NOT_IN_NAMES, _NAME_LENGTH = re.compile(r"[][:*?/\\]"), 31  # Excel's rules for a sheet
_COLUMN_WIDTHS = (10, 60)  # characters

# Without this mark Excel reads UTF-8 as a local code page and garbles m/s².
BYTE_ORDER_MARK = "\ufeff"


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def tidy(value: float) -> float:
    """A computed number without its rounding noise: 1.92 for 1.9199999999999693."""
    return float(f"{value:.{_SOUND_DIGITS}g}")


def file_reply(
    stem: str, sheets: Sequence[Sheet], kind: FileFormat, *, decimal_comma: bool
) -> Json:
    """The message that hands a file over. A CSV holds only the first sheet."""
    reply = {"type": "file", "name": f"{stem}.{kind}"}
    if kind == "xlsx":
        return reply | {"base64": base64.b64encode(xlsx_bytes(sheets)).decode()}
    return reply | {"text": csv_text(sheets[0].header, sheets[0].rows, decimal_comma=decimal_comma)}


def xlsx_bytes(sheets: Sequence[Sheet]) -> bytes:
    """Each cell has its type here, so no text needs changing."""
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        text = book.add_format({"num_format": "@"})  # which also keeps it text when it is edited
        title = book.add_format({"num_format": "@", "bold": True})
        for name, header, rows in sheets:
            sheet = book.add_worksheet(_NOT_IN_NAMES.sub(" ", name)[:_NAME_LENGTH].strip("'"))
            sheet.freeze_panes(1, 0)
            widths = [_COLUMN_WIDTHS[0]] * len(header)
            for y, row in enumerate([header, *rows]):
                for x, value in enumerate(row):
                    if isinstance(value, str) and value:
                        widths[x] = max(widths[x], len(value) + 2)
                        look = text if y else title
                        if value.startswith("<r>"):  # XlsxWriter would take it for its own XML
                            sheet.write_rich_string(y, x, value[:1], look, value[1:], look)
                        else:
                            sheet.write_string(y, x, value, look)
                    elif isinstance(value, int | float) and math.isfinite(value):
                        sheet.write_number(y, x, value + 0)
            for x, width in enumerate(widths):
                sheet.set_column(x, x, min(width, _COLUMN_WIDTHS[1]))
    return out.getvalue()


def csv_text(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], *, decimal_comma: bool = False
) -> str:
    """A whole file, to be saved as UTF-8."""
    out = io.StringIO()
    out.write(BYTE_ORDER_MARK)
    write_csv(out, header, rows, decimal_comma=decimal_comma)
    return out.getvalue()


def write_csv(
    out: TextIO,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    decimal_comma: bool = False,
) -> None:
    """Write numbers with all their digits; None and NaN become empty cells."""
    # Where the comma marks decimals, spreadsheets expect semicolons between columns.
    writer = csv.writer(out, delimiter=";" if decimal_comma else ",")
    mark = "," if decimal_comma else "."
    writer.writerow([_as_text(title) for title in header])
    writer.writerows([_cell(value, mark) for value in row] for row in rows)


def _cell(value: Cell, decimal_mark: str) -> str:
    if isinstance(value, str):
        return _as_text(value)
    if value is None or not math.isfinite(value):
        return ""
    return str(value + 0).replace(".", decimal_mark)  # adding zero turns -0.0 into 0.0


def _as_text(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could find the start of a formula.

    That includes after a separator or a line break: a spreadsheet that expects the other
    separator ignores the quotes and starts a cell there.
    """
    safe = []
    at_start = True
    for character in text:
        plain = unicodedata.normalize("NFKC", character)
        if at_start and plain in {"=", "+", "-", "@"}:
            safe.append("'")
        safe.append(character)
        skipped = character.isspace() or not character.isprintable() or character == '"'
        at_start = character in ",;\t\r\n" or (at_start and skipped)
    return "".join(safe)
