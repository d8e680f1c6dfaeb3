"""The rows of light gates. None of them lasts: Python keeps the passages, and writes these."""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.shapes.state import Pose


class Beam(Struct):
    start: Vec
    along: Vec  # a unit vector
    length: float


class Crossing(Struct):
    """A body begins or ceases to block a beam."""

    position: Vec  # of its centre
    time: float
    body: int
    beam: int
    entering: bool


class Beams(Struct):
    lines: Table[Beam]
    blocked: Table[int]  # for each body, a bit for each beam that it blocks as a step begins
    fresh: Table[Crossing]  # of this step, timed from its start
    crossings: Table[Crossing]  # that Python has yet to take
    path: Motion
    pose: Pose
