"""A body's planned path: where it is at a given time, and what it sweeps."""

from gustlab._kernels.constants import STEP
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import Pose
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import (
    axis_of,
    cross,
    dot,
    first_root,
    highest,
    lowest,
    norm,
    perp,
    rotate,
    unrotate,
)

_MARGIN = 0.1  # of a body's thickness: catches neighbours that get pushed towards it
_SIZES_AHEAD = 6.0  # reaches: a box of this side holds about ten bodies of a dense gas
_BRIEF = STEP / 256  # The smallest body at the highest speed goes a dozen of its sizes in this.


@inline
def start_pose(pose: Pose, body: Body) -> None:
    pose.shape, pose.position, pose.angle = body.shape, body.position, body.angle
    pose.axis = Vec(1.0, 0.0) if is_round(pose) else axis_of(body.angle)
    pose.velocity, pose.spin = body.velocity, body.spin


@inline
def place(pose: Pose, motion: Motion, time: float) -> None:
    """Set `pose`, which may be the motion's own, to the body's pose at `time`."""
    start, elapsed = motion.pose, time - motion.clock
    turn = (start.spin + 0.5 * elapsed * motion.spin_acceleration) * elapsed
    pose.shape = start.shape
    pose.position = (
        start.position + (start.velocity + motion.acceleration * (0.5 * elapsed)) * elapsed
    )
    pose.velocity = start.velocity + motion.acceleration * elapsed
    pose.angle = start.angle + turn
    pose.spin = start.spin + motion.spin_acceleration * elapsed
    pose.axis = start.axis if is_round(start) or turn == 0.0 else axis_of(pose.angle)


@inline
def to_local(pose: Pose, point: Vec) -> Vec:
    return unrotate(point - pose.position, pose.axis)


@inline
def to_world(pose: Pose, point: Vec) -> Vec:
    return pose.position + rotate(point, pose.axis)


@inline
def point_velocity(pose: Pose, point: Vec) -> Vec:
    return pose.velocity + perp(point - pose.position) * pose.spin


@inline
def parting_speed(a: Pose, b: Pose, point: Vec, normal: Vec) -> float:
    """How fast b's material leaves a's at this point. Negative is an approach."""
    turning = b.spin * cross(point - b.position, normal) - a.spin * cross(
        point - a.position, normal
    )
    return dot(b.velocity - a.velocity, normal) + turning


@inline
def top_spin(motion: Motion, spin: float, horizon: float) -> float:
    """rad/s at which its outline may turn."""
    return 0.0 if is_round(motion.pose) else abs(spin) + abs(motion.spin_acceleration) * horizon


@inline
def reach(pose: Pose) -> float:
    """The radius of a circle about the centre of mass that encloses the shape."""
    return pose.shape.half.x if is_round(pose) else norm(pose.shape.half)


@inline
def turning_reach(pose: Pose) -> float:
    """The most m that its outline moves for each rad that it turns. A disc's stays where it is."""
    return 0.0 if is_round(pose) else reach(pose)


@inline
def thickness(pose: Pose) -> float:
    """The radius of the largest circle inside the shape: half of its width."""
    return pose.shape.thickness


@inline
def margin(pose: Pose) -> float:
    return _MARGIN * thickness(pose)


@inline
def horizon(motion: Motion) -> float:
    """s for which to bound a body: less than a step if it is fast, so that it has few pairs."""
    pose = motion.pose
    travel = abs(pose.velocity) + abs(motion.acceleration) * STEP
    distance = _SIZES_AHEAD * max(pose.shape.half.x, pose.shape.half.y)
    if (travel.x + travel.y) * STEP < distance:
        return STEP
    return min(
        max(first_root(distance, -norm(pose.velocity), -norm(motion.acceleration)), _BRIEF), STEP
    )


@inline
def sweep(motion: Motion, duration: float) -> tuple[Vec, Vec]:
    """The lower left and upper right of all that the body covers in `duration` from its clock."""
    pose = motion.pose
    extent = pose.shape.half
    if not is_round(pose):
        cos, sin, radius = abs(pose.axis.x), abs(pose.axis.y), norm(pose.shape.half)
        turn = (abs(pose.spin) + 0.5 * duration * abs(motion.spin_acceleration)) * duration
        extent = Vec(extent.x * cos + extent.y * sin, extent.x * sin + extent.y * cos)
        extent = lowest(extent + radius * turn, Vec(radius, radius))
    # A parabola stays within the triangle of its ends and the crossing of their tangents.
    apex = pose.position + pose.velocity * (0.5 * duration)
    end = pose.position + (pose.velocity + motion.acceleration * (0.5 * duration)) * duration
    low = lowest(pose.position, lowest(apex, end))
    high = highest(pose.position, highest(apex, end))
    return low - extent, high + extent


@inline
def path_length(velocity: Vec, acceleration: Vec, duration: float) -> float:
    """Of a parabola that ends at this velocity: its chord, or two that meet at its apex."""
    along, square = dot(velocity, acceleration), dot(acceleration, acceleration)
    length = 0.0
    if 0.0 < along < square * duration:
        since = along / square
        length = norm(velocity - acceleration * (0.5 * since)) * since
        velocity, duration = velocity - acceleration * since, duration - since
    return length + norm(velocity - acceleration * (0.5 * duration)) * duration
