"""The rows of contacts, which last to the next step in the cache, and of collisions."""

from gustlab._kernels.lang.layout import Short, Struct
from gustlab._kernels.lang.simd import Vec


class Point(Struct):
    """A contact point. Friction is along perp(normal), and both forces are those on b."""

    position: Vec
    gap: float  # negative is overlap
    normal_force: float  # N, the latest
    friction_force: float
    normal_impulse: float  # over the step
    friction_impulse: float


class Contact(Struct):
    """Two convex parts that touch, or nearly. The normal points away from a, and a < b."""

    a: Short
    b: Short
    parts: int  # which of their convex parts: see `Pair`
    count: Short  # of points, which are in order along perp(normal)
    feature: Short  # which faces of two polygons meet
    face: Short
    stuck: bool  # A sticky body has hit in this step.
    first_clipped: (
        bool  # That point is an end of the reference face, and no corner that lies on it.
    )
    second_clipped: bool
    normal: Vec
    curvature: float  # of a track, if it bulges: see `geometry/separation.py`
    first: Point
    second: Point
    normal_impulse: Vec  # on b, over the step
    friction_impulse: Vec
    rolling_torque: float  # N·m on b, the latest


class Separation(Struct):
    """What it takes to follow a point's gap to other poses: see `geometry/separation.py`."""

    arm_a: Vec  # from each centre of mass to the point that the gap is measured from
    arm_b: Vec
    span: Vec  # from a's point to b's
    normal: Vec
    gap: float
    curvature: float  # of the face, at the other body's point: positive if it bulges
    face: int


class Collision(Struct):
    time: float
    a: int  # rows during a step, serials after it
    b: int
    impulse: float
    position: Vec
