"""How many textbook answers each engine gets right."""

from functools import partial
from itertools import groupby

from benchmarks.engines.box2d import Box2D
from benchmarks.engines.chipmunk import Pymunk
from benchmarks.engines.ours import Gustlab
from benchmarks.engines.simulation import Engine, MissingFeatureError
from benchmarks.options import Options
from benchmarks.report import print_table
from tests.physics.cases import Case

ENGINES: dict[str, Engine] = {
    "Gustlab": Gustlab,
    "Box2D 3": Box2D,
    "Box2D 3, tuned": partial(Box2D, tuned=True),
    "Pymunk": Pymunk,
    "Pymunk, tuned": partial(Pymunk, tuned=True),
}

NOTE = """\
Each cell is the sets of numbers answered within tolerance, out of those tried. A dash means that
the engine or its Python binding lacks a feature that the case needs (air drag, separate static
friction, contact forces); that is not counted as a wrong answer. The cases and their tolerances
are Gustlab's own tests, written for a classroom; the peers are made for games.

- Gustlab: default settings.
- Box2D 3: default settings and four substeps. It computes in single precision.
- Box2D 3, tuned: 64 substeps (16 steps of four), contacts 16 times as fast, every body a bullet,
  no bounce threshold, no sleep.
- Pymunk: one step a frame, default settings but for an allowed overlap of 5 mm.
- Pymunk, tuned: 64 steps a frame, and an allowed overlap of 0.5 mm."""


def _marks(cases: list[Case], engine: Engine) -> list[bool]:
    try:
        return [not case.mistakes(engine) for case in cases]
    except MissingFeatureError:
        return []


def _score(marks: list[bool]) -> str:
    return f"{sum(marks)}/{len(marks)}" if marks else "–"


def main(options: Options) -> None:
    cases = options.cases()
    table = {
        kind: [_marks(variations, engine) for engine in ENGINES.values()]
        for kind, group in groupby(cases, lambda case: case.kind)
        for variations in [list(group)]
    }
    rows = [[kind.replace("_", " "), *map(_score, marks)] for kind, marks in table.items()]
    shared = [marks for marks in table.values() if all(marks)]
    for title, kinds in (("**All**", list(table.values())), ("**Those that all can run**", shared)):
        columns = ([mark for marks in kinds for mark in marks[i]] for i in range(len(ENGINES)))
        rows.append([title, *map(_score, columns)])
    print_table("Textbook answers", ["Problem", *ENGINES], rows, NOTE)
