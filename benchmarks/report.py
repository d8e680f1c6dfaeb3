"""Tables in Markdown, so that a result reads in a terminal and pastes into the docs."""

from collections.abc import Iterable, Sequence


def print_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]], note: str = ""
) -> None:
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n## {title}\n")
    for line in lines:
        cells = (cell.ljust(width) for cell, width in zip(line, widths, strict=True))
        print(f"| {' | '.join(cells)} |", flush=True)
    if note:
        print(f"\n{note}", flush=True)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
