"""Turns outlines into the kernels' rows, and keeps the tables of those that need them."""

from collections.abc import Sequence

import numpy as np

from gustlab._kernels.constants import NONE
from gustlab._kernels.shapes import state
from gustlab._memory import Memory, Rows
from gustlab.model.shapes.shape import Corners, Outline

_TYPES = {"disc": state.DISC, "box": state.BOX, "track": state.TRACK}  # Others are polygons.
_BOX_FACES = 4
OUTLINE_TABLES = ("outlines.edges", "outlines.parts", "outlines.pieces", "outlines.crossings")
"""Each of their rows has the serial of its `owner`."""
_EDGES, _PARTS, _PIECES, _CROSSINGS = OUTLINE_TABLES


def write_shapes(memory: Memory, bodies: Rows, outlines: Sequence[tuple[str, Outline]]) -> None:
    """Give these rows their shapes, each of a named kind. The rows must have their serials."""
    shapes = bodies["shape"]
    shapes["type"] = [_TYPES.get(name, state.POLYGON) for name, _ in outlines]
    shapes["half"] = [outline.half for _, outline in outlines]
    shapes["thickness"] = [outline.thickness for _, outline in outlines]
    shapes["count"] = _BOX_FACES * (shapes["type"] == state.BOX)
    for row, (_, outline) in enumerate(outlines):
        if len(outline.parts) == 1:
            _add_edges(memory, shapes[row], outline.parts[0], bodies["serial"][row])
        elif outline.parts:
            _add_parts(memory, shapes[row], outline.parts, bodies["serial"][row])
        elif outline.arcs:
            _add_pieces(memory, shapes[row], outline, bodies["serial"][row])


def _add_edges(memory: Memory, shape: Rows, corners: Corners, owner: int) -> None:
    edges = np.zeros(len(corners), state.Edge.kind.dtype)
    steps = np.subtract(corners[1:] + corners[:1], corners)
    edges["start"], edges["length"], edges["owner"] = corners, np.hypot(*steps.T), owner
    edges["normal"] = steps[:, ::-1] * (1, -1) / edges["length"][:, None]
    shape["first"], shape["count"] = len(memory.rows(_EDGES)), len(edges)
    memory.extend(_EDGES, edges)


def _add_parts(memory: Memory, shape: Rows, pieces: Sequence[Corners], owner: int) -> None:
    parts = np.zeros(len(pieces), state.Part.kind.dtype)
    parts["owner"], parts["shape"]["type"] = owner, state.POLYGON
    for part, corners in zip(parts, pieces, strict=True):
        part["low"], part["high"] = np.min(corners, axis=0), np.max(corners, axis=0)
        _add_edges(memory, part["shape"], corners, owner)
    shape["type"] = state.COMPOUND
    shape["first"], shape["count"] = len(memory.rows(_PARTS)), len(parts)
    memory.extend(_PARTS, parts)


def _add_pieces(memory: Memory, shape: Rows, outline: Outline, owner: int) -> None:
    start, end, tangent, turn, length, number = map(np.array, zip(*outline.arcs, strict=True))
    pieces, rows = np.zeros(len(start), state.Piece.kind.dtype), np.arange(len(start))
    ends = start, end, tangent, tangent * np.exp(1j * turn)
    for name, points in zip(("start", "end", "start_tangent", "end_tangent"), ends, strict=True):
        pieces[name] = np.column_stack([points.real, points.imag])
    pieces["curvature"], pieces["length"], pieces["number"] = turn / length, length, number
    pieces["along"] = np.cumsum(length) - length
    pieces["before"], pieces["after"] = np.roll(rows, 1), np.roll(rows, -1)
    pieces["circuit"], pieces["crossed"], pieces["owner"] = (
        length.sum(),
        bool(outline.crossings),
        owner,
    )
    if start[0] != end[-1]:
        pieces["before"][0], pieces["after"][-1], pieces["circuit"] = NONE, NONE, np.inf
    shape["first"], shape["count"] = len(memory.rows(_PIECES)), len(pieces)
    memory.extend(_PIECES, pieces)
    crossings = [(*places, owner) for places in outline.crossings]
    memory.extend(_CROSSINGS, np.array(crossings, state.TrackCrossing.kind.dtype))


def forget_shapes(memory: Memory, serials: Rows) -> None:
    """Take these bodies' rows out of the tables, and close the gaps."""
    for table, kind in zip(
        OUTLINE_TABLES, (state.POLYGON, state.COMPOUND, state.TRACK, NONE), strict=True
    ):
        rows = memory.rows(table)
        if len(rows) and (gone := np.isin(rows["owner"], serials)).any():
            before: Rows = np.cumsum(gone) - gone
            memory.replace(table, rows[~gone])
            for shapes in (memory.rows("bodies")["shape"], memory.rows(_PARTS)["shape"]):
                moved = shapes["type"] == kind
                shapes["first"][moved] -= before[shapes["first"][moved]]
