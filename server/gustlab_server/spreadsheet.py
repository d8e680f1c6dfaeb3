"""CSV that a spreadsheet opens with numbers as numbers and text as text."""

import csv
import io
import math
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TextIO

Cell = str | float | None

# Without this mark Excel reads UTF-8 as a local code page and garbles m/s².
BYTE_ORDER_MARK = "\ufeff"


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
