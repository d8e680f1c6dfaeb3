"""The rows that describe joints."""

from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.simd import Vec

ROD, ROPE, SPRING, HINGE, HAND = range(5)

ROWS_AN_ATTACHMENT = 3
"""The most rows that a joint may have, for each of its attachments."""


class Joint(Struct):
    type: int
    first: int  # its attachments: a's, any between, and b's
    last: int
    overlaps: bool  # a and b do not collide
    length: float
    stiffness: float
    damping: float
    speed: float  # a motor's rad/s, or a hand's highest m/s
    torque: float  # a motor's highest


class Attachment(Struct):
    """A place where a joint takes hold of a body."""

    body: int
    anchor: Vec  # in the body's frame
    force: Vec  # N on the body: a reading
    radius: float  # of a wheel that a rope wraps, positive if counter-clockwise from a to b
    wrap: float  # rad, signed alike
    # Filled in as a step begins.
    row: int  # its own
    joint: int
    next: int  # of the same body
    visit: int


class JointReading(Struct):
    error: float  # of its first row
    energy: float
