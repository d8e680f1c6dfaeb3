"""The disc."""

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.shapes.state import DISC, Pose


@inline
def is_round(pose: Pose) -> bool:
    """Whether turning leaves its outline where it is."""
    return pose.shape.type == DISC


@inline
def rolling_radius(pose: Pose) -> float:
    """The radius of its outline where it touches: none, for faces and corners."""
    return pose.shape.half.x if is_round(pose) else 0.0
