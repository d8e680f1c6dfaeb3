"""The track: a chain of arcs without thickness. All is in the body's own frame.

An arc is written by its curvature k and never by its centre, so that a straight piece is no
special case. With d from its start to a point and n its left normal there, n - k·d points from
that point to the centre, and is 1 long on the arc.
"""

import math

from gustlab._kernels.constants import NONE
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.state import DISC, Piece, Shape
from gustlab._kernels.vectors import axis_of, dot, norm, perp, rotate, unit

FEATURE_BITS = 8
"""In a pair, a track's part is a piece's number, shifted this far, plus one of these features."""
START, END, FLANK, CORNER = range(4)
"""The piece's end points; its side; and from `CORNER` on, its side for each corner of a polygon."""


@inline
def has_feature(piece: Piece, feature: int, rider: Shape) -> bool:
    """An end is the next piece's start, and corners and ends hold a face on a straight piece."""
    if feature == END:
        return piece.after == NONE
    return feature != FLANK or rider.type == DISC or piece.curvature != 0.0


@inline
def height(piece: Piece, point: Vec) -> tuple[float, Vec, float]:
    """How far the point is left of the arc's circle, the left normal, and its distance × |k|."""
    offset, left = point - piece.start, perp(piece.start_tangent)
    inward = left - offset * piece.curvature
    size = norm(inward)
    return dot(offset, left + inward) / (1.0 + size), unit(inward, size), size


@inline
def room(piece: Piece, point: Vec) -> tuple[float, float]:
    """How far the point is past the normal at the start, and short of that at the end."""
    return dot(point - piece.start, piece.start_tangent), dot(piece.end - point, piece.end_tangent)


@kernel
def nearest(piece: Piece, point: Vec) -> tuple[float, float]:
    """The point's distance from the piece, and how far along the track that is."""
    past, short = room(piece, point)
    if past < 0.0 or short < 0.0:
        to_start, to_end = norm(point - piece.start), norm(point - piece.end)
        return min(to_start, to_end), piece.along + piece.length * (to_end < to_start)
    above, left, _ = height(piece, point)
    chord = norm(point - left * above - piece.start)
    sine = min(0.5 * chord * abs(piece.curvature), 1.0)
    return abs(above), piece.along + (chord * math.asin(sine) / sine if sine > 0.0 else chord)


@kernel
def point_along(pieces: Table[Piece], track: Shape, along: float) -> Vec:
    row = track.first
    while row < track.first + track.count - 1 and pieces[row + 1].along <= along:
        row += 1
    piece = pieces[row]
    length = along - piece.along
    half = 0.5 * length * piece.curvature
    axis = axis_of(half)
    chord = length * axis.y / half if half != 0.0 else length
    return piece.start + rotate(piece.start_tangent, axis) * chord


@kernel
def follow(pieces: Table[Piece], track: Shape, number: int, point: Vec) -> int:
    """Go from this piece to its neighbours for as long as they are nearer to the point."""
    least, best = nearest(pieces[track.first + number], point)[0], number
    while True:
        piece = pieces[track.first + number]
        for other in (piece.before, piece.after):
            if other != NONE:
                distance = nearest(pieces[track.first + other], point)[0]
                if distance < least:
                    least, best = distance, other
        if best == number:
            return number
        number = best
