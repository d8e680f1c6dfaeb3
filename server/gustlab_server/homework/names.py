"""A class list, as it was copied from a spreadsheet or typed."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import count

from gustlab_server.errors import Refusal
from gustlab_server.homework.terms import plain_name, tidy_name
from gustlab_server.limits import PUPIL_NAME_LENGTH, PUPILS_PER_ASSIGNMENT

Cells = list[str]

# Headings in the product's languages, as `plain_name` writes them.
_GIVEN = re.compile(
    r"((first|given|fore|preferred|christian) ?names?|first|vorname|rufname|prenoms?|nombres?)"
)
_FAMILY = re.compile(
    r"((last|family|sur) ?names?|last|nachname|familienname|nom de famille|apellidos?( 1)?)"
)
_WHOLE = re.compile(
    r"((full|student|pupil|learner)s?( s)? ?names?|names?|namen|students?|pupils?|noms?|eleves?"
    r"|nom (et )?prenom|schuler( ?in(nen)?)?|alumn[oa]s?( a)?|estudiantes?|nombre completo"
    r"|nombre y apellidos|apellidos (y )?nombre|name vorname|last name first name)"
)
_FOOT = re.compile(r"(total|count|sum|average|mean|summe|anzahl|moyenne|media)( .*)?")
_BULLET = re.compile(r"^(\d{1,3}[.)]\s*|\d{1,3}\s+|[-–•*·]\s+)")
_NO_NAME = re.compile(r"[\d@]")
_MOST_COLUMNS = 60
_NUMBER_LENGTH = len(" (300)")


@dataclass(frozen=True)
class NameList:
    names: list[str]
    columns: list[str]  # each one's heading, or else its first cell
    chosen: list[int]  # the columns that make a name, in this order
    each_cell: bool  # every cell is a name of its own
    skipped: list[str]  # the lines that were left out
    numbered: list[str]  # names that came twice, and so got a number


def read_names(text: str, chosen: list[int] | None, each_cell: bool | None) -> NameList:
    """What is None is worked out."""
    rows, is_typed = _rows(text)
    heading = next((row for row in rows if any(map(_is_heading, row))), [])
    start = rows.index(heading) + 1 if heading else 0
    skipped, rows = rows[:start], rows[start:]
    if each_cell is None:
        is_ragged = len(set(map(len, rows))) > 1 and max(map(len, rows)) > 2
        each_cell = is_typed and len(heading) < 2 and (len(rows) == 1 or is_ragged)
    if each_cell:
        rows = [[cell] for row in rows for cell in row if cell]
    elif not heading:
        titles = _count_titles(rows)
        skipped, rows = rows[:titles], rows[titles:]
    width = min(max(map(len, rows), default=0), _MOST_COLUMNS)
    if chosen is None or each_cell:
        chosen = [0] if each_cell else _by_heading(heading) or _by_content(rows, width)
    names, seen = list[str](), set[tuple[str, ...]]()
    spread = Counter(cell for row in set(map(tuple, rows)) for cell in row)
    for row in rows:
        parts = [part for index in chosen for part in row[index : index + 1] if part]
        name = _BULLET.sub("", " ".join(parts))
        # The same line is the same pupil if it has a number or an address of its own.
        is_repeat = tuple(row) in seen and any(
            _NO_NAME.search(cell) and spread[cell] == 1 for cell in row if cell not in parts
        )
        is_foot = _FOOT.fullmatch(plain_name(next(filter(None, row))))
        if row == heading or is_repeat or is_foot or not plain_name(name):
            skipped.append(row)
        else:
            names.append(name)
        seen.add(tuple(row))
    distinct = _told_apart(names)
    samples = [heading, *rows]
    return NameList(
        names=distinct,
        columns=[next((r[i] for r in samples if any(r[i : i + 1])), "") for i in range(width)],
        chosen=[index for index in chosen if index < width],
        each_cell=each_cell,
        skipped=[" ".join(filter(None, row)) for row in skipped],
        numbered=[new for new, old in zip(distinct, names, strict=True) if new != old],
    )


def _rows(text: str) -> tuple[list[Cells], bool]:
    """Those that hold anything, and whether their separator is one that people type."""
    lines = [line for line in text.removeprefix("\ufeff").splitlines(True) if line.strip()]
    lines = [
        line for line in lines if not re.fullmatch(r'"?sep=."?|#.*[^,;\t]', line.strip())
    ] or lines
    separator = max("\t;|,", key=lambda sign: sum(sign in line for line in lines))
    if separator != "\t" and 2 * sum(separator in line for line in lines) < len(lines):
        separator = "\t"  # it is a part of a few names, as in "Smith, Jr."
    try:
        parsed = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a nickname's quotation marks
        parsed = [line.split(separator) for line in lines]
    rows = [[tidy_name(cell) for cell in row] for row in parsed]
    return [row for row in rows if any(row)], separator != "\t"


def _is_heading(cell: str) -> bool:
    return any(kind.fullmatch(plain_name(cell)) for kind in (_GIVEN, _FAMILY, _WHOLE))


def _count_titles(rows: list[Cells]) -> int:
    """Above a table of several columns, a line with one cell is its title."""
    is_wide = [sum(map(bool, row)) > 1 for row in rows]
    return is_wide.index(True) if 2 * sum(is_wide) > len(rows) else 0


def _by_heading(heading: Cells) -> list[int]:
    given, family, whole = (
        [index for index, cell in enumerate(heading) if kind.fullmatch(plain_name(cell))][:1]
        for kind in (_GIVEN, _FAMILY, _WHOLE)
    )
    # Beside a given name, "Name" or "Nom" is the family's.
    return given + (family or whole) if given else whole or family


def _by_content(rows: list[Cells], width: int) -> list[int]:
    """The first two columns of words that mostly differ, unlike a class or a gender."""

    def holds_names(index: int) -> bool:
        cells = [_BULLET.sub("", cell) for row in rows for cell in row[index : index + 1]]
        words = [cell for cell in cells if len(cell) > 1 and not _NO_NAME.search(cell)]
        return 2 * len(words) > len(rows) and 2 * len(set(words)) > len(words)

    return [index for index in range(width) if holds_names(index)][:2] or [0]


def _told_apart(names: list[str]) -> list[str]:
    """Two pupils may share a name, and neither must be left without one."""
    if len(names) > PUPILS_PER_ASSIGNMENT:
        raise Refusal(
            "too_large",
            "too_many_names",
            "The list has {count:,} names, and an assignment takes {most}.",
            count=len(names),
            most=PUPILS_PER_ASSIGNMENT,
        )
    taken, met, distinct = set(map(plain_name, names)), Counter[str](), []
    for name in names:
        if len(name) > PUPIL_NAME_LENGTH - _NUMBER_LENGTH:
            raise Refusal(
                "invalid",
                "long_name",
                "“{start}…” is too long for a name. Put each name on a line of its own.",
                start=name[:30],
            )
        met[plain_name(name)] += 1
        own = name
        if met[plain_name(name)] > 1:
            own = next(n for i in count(2) if plain_name(n := f"{name} ({i})") not in taken)
        taken.add(plain_name(own))
        distinct.append(own)
    return distinct
