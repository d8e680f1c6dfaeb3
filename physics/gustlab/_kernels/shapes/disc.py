"""The disc. It is always a whole body, so its centre is the centre of mass."""

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.state import DISC, Nearest, Pose, Shape
from gustlab._kernels.vectors import norm, unit


@inline
def is_round(pose: Pose) -> bool:
    """Whether turning leaves its outline where it is."""
    return pose.shape.type == DISC


@inline
def rolling_radius(pose: Pose) -> float:
    """The radius of its outline where it touches: none, for faces and corners."""
    return pose.shape.half.x if is_round(pose) else 0.0


@inline
def extent(disc: Shape) -> float:
    return disc.half.x


@inline
def nearest(disc: Shape, point: Vec) -> Nearest:
    distance = norm(point)
    return distance - disc.half.x, unit(point, distance), False
