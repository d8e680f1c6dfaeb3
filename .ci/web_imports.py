"""Fails if the folders of the given directory import each other in a circle.

Biome finds circles between files; this finds those between folders. Imports of types alone
do not count, as nothing loads them.
"""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

NOT_LOADED = re.compile(r"^import type [^;]*;", re.MULTILINE)
IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.[^"']+)["']""")


def folder_of(file: Path, root: Path) -> str:
    parts = file.resolve().relative_to(root).parts
    return parts[0] if len(parts) > 1 else "."


def find_circle(root: Path) -> list[str]:
    """One example import for each link of a circle; empty if there is none."""
    imports: dict[str, dict[str, str]] = defaultdict(dict)
    for file in sorted(root.rglob("*.ts*")):
        if "node_modules" in file.relative_to(root).parts:
            continue
        for target in IMPORT.findall(NOT_LOADED.sub("", file.read_text("utf-8"))):
            importer, imported = folder_of(file, root), folder_of(file.parent / target, root)
            if importer != imported:
                imports[importer][imported] = f"{file.relative_to(root)} imports {target}"
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return [imports[importer][imported] for imported, importer in pairwise(error.args[1])]
    return []


if __name__ == "__main__":
    if circle := find_circle(Path(sys.argv[1]).resolve(strict=True)):
        sys.exit("\n  ".join(["These imports make a circle between folders:", *circle]))
