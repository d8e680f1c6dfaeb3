"""The rows that describe shapes. Their points and directions are in the body's own frame."""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Vec

DISC, BOX, POLYGON, COMPOUND = range(4)
"""A shape is one convex part, or a compound of several."""

Face = tuple[Vec, float, float, float]
"""Its outward normal n, its distance along n, and where it starts and ends along perp(n)."""
Nearest = tuple[float, Vec, bool]
"""A point's distance from an outline (negative inside), the way out, and if a face is nearest."""


class Shape(Struct):
    half: Vec  # of the sides of a rectangle around it, centred on the centre of mass
    thickness: float  # radius of a circle that fits inside
    type: int
    first: int  # a polygon's rows of `edges`, or a compound's rows of `parts`
    count: int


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


class Outlines(Struct):
    """What does not fit into the bodies' own rows. Only Python changes it."""

    parts: Table[Part]
    edges: Table[Edge]


class Pose(Struct):
    """A shape at one instant."""

    position: Vec
    velocity: Vec
    axis: Vec  # of the angle; a disc's is not kept
    shape: Shape
    angle: float
    spin: float
