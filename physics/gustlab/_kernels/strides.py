"""A body's move over a substep of length h, at its mean velocity.

A body on which some row pulls through an arm turns by 2·atan(h·ω/2), the Cayley transform. The
arm's tip then moves by exactly h·ω across the mean arm, which is what keeps both the energy and
the angular momentum (Simo, Tarnow and Wong 1992). Any other body turns by h·ω, however fast.
"""

import math

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.rows import Stride
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import Pose
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import axis_of, linear, rotate, trio


@inline
def start_stride(stride: Stride, body: Body, pose: Pose, slot: int) -> None:
    """A stride of no length."""
    stride.position, stride.shift, stride.gearing = pose.position, Vec(0.0, 0.0), 1.0
    stride.axis, stride.end_axis, stride.levered = pose.axis, pose.axis, False
    stride.start_velocity = stride.velocity = trio(pose.velocity, pose.spin)
    stride.slot, stride.angle = slot, pose.angle
    stride.mass, stride.reach, stride.drag_area = body.mass, body.reach, body.drag_area


@inline
def lever(stride: Stride, pose: Pose) -> None:
    if is_round(pose) and pose.angle != 0.0 and not stride.levered:
        stride.axis = stride.end_axis = axis_of(pose.angle)
    stride.levered = True


@inline
def stretch(stride: Stride, velocity: Trio, duration: float) -> None:
    stride.velocity, stride.shift = velocity, linear(velocity) * duration
    if stride.levered:
        tangent = 0.5 * duration * velocity.z  # of half the turn
        square = tangent * tangent
        stride.end_axis = rotate(stride.axis, Vec(1.0 - square, 2.0 * tangent) / (1.0 + square))
        stride.gearing = _atan_ratio(tangent)


@inline
def _atan_ratio(x: float) -> float:
    """atan(x)/x. Its series is right to rounding for any substep that is accepted."""
    square = x * x
    if square > 1e-3:
        return math.atan(x) / x
    return 1.0 - square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square * (1 / 9))))


@inline
def complete(stride: Stride) -> None:
    """Make it a stride of no length, from where it ended."""
    stride.position, stride.shift = stride.position + stride.shift, Vec(0.0, 0.0)
    stride.axis, stride.gearing = stride.end_axis, 1.0
