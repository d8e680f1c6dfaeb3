"""The rows that describe shapes."""

from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.simd import Vec

DISC, BOX = range(2)


class Shape(Struct):
    """What most passes need to know of a body's shape, in the body's frame."""

    half: Vec  # of the sides of a rectangle around it, centred on the centre of mass
    thickness: float  # radius of a circle that fits inside
    type: int


class Pose(Struct):
    """A shape at one instant."""

    position: Vec
    velocity: Vec
    axis: Vec  # of the angle; a disc's is not kept
    shape: Shape
    angle: float
    spin: float
