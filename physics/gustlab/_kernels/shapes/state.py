"""The rows that describe shapes. Their points and directions are in the body's own frame."""

from gustlab._kernels.lang.layout import Short, Struct, Table, Tiny
from gustlab._kernels.lang.simd import Vec

DISC, BOX, POLYGON, COMPOUND, TRACK = range(5)
"""A shape is one convex part, a compound of several, or a chain of arcs."""

Face = tuple[Vec, float, float, float]
"""Its outward normal n, its distance along n, and where it starts and ends along perp(n)."""
Nearest = tuple[float, Vec, bool]
"""A point's distance from an outline (negative inside), the way out, and if a face is nearest."""


class Shape(Struct):
    half: Vec  # of the sides of a rectangle around it, centred on the centre of mass
    thickness: float  # radius of a circle that fits inside
    first: Short  # a polygon's rows of `edges`, a compound's of `parts`, or a track's of `pieces`
    count: Tiny
    type: Tiny


class Edge(Struct):
    """Of a convex polygon, counter-clockwise: it runs along perp(normal)."""

    start: Vec
    normal: Vec
    length: float
    owner: int  # its body's serial


class Part(Struct):
    """A convex part of a compound, and the corners of a rectangle around it."""

    shape: Shape
    low: Vec
    high: Vec
    owner: int


class Piece(Struct):
    """An arc of a track, of a quarter turn at most."""

    start: Vec
    end: Vec
    start_tangent: Vec
    end_tangent: Vec
    curvature: float  # positive if it turns left
    length: float
    along: float  # the track's length up to its start
    before: int  # its neighbours among the track's pieces, if any
    after: int
    number: int  # of the scene's piece that it is cut from
    circuit: float  # the length of a closed track, or else infinity
    crossed: bool  # whether the track has crossings
    owner: int


class TrackCrossing(Struct):
    """Two distances along a track that are one place."""

    one: float
    other: float
    owner: int


class Outlines(Struct):
    """What does not fit into the bodies' own rows. Only Python changes it."""

    parts: Table[Part]
    edges: Table[Edge]
    pieces: Table[Piece]
    crossings: Table[TrackCrossing]


class Pose(Struct):
    """A shape at one instant."""

    position: Vec
    velocity: Vec
    axis: Vec  # of the angle; a disc's is not kept
    angle: float
    spin: float
    shape: Shape
