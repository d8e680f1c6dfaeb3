"""The rows of contacts, which last to the next step in the cache, and of collisions."""

from gustlab._kernels.lang.layout import Struct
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

    a: int
    b: int
    parts: int  # which of their convex parts: see `Pair`
    count: int  # of points, which are in order along perp(normal)
    feature: int  # which faces of two boxes meet
    face: int
    normal: Vec
    first: Point
    second: Point
    normal_impulse: Vec  # on b, over the step
    friction_impulse: Vec
    rolling_torque: float  # N·m on b, the latest
    excess: float  # m of overlap that is being removed by moving the bodies
    squeeze: float  # m of overlap that comes from the load, in a pile


class Collision(Struct):
    time: float
    a: int  # rows during a step, serials after it
    b: int
    impulse: float
    position: Vec
