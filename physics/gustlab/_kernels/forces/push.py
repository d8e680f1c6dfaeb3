"""A push: a force at a point of a body, and a torque, times a schedule."""

import math

from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.rows import Stride
from gustlab._kernels.schedule import Clock, mean_factor, sinc
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import axis_of, cross, norm, rotate, trio


@kernel
def add_force(force: Force, stride: Stride, body: Body, clock: Clock) -> float:
    factor = mean_factor(clock, force.schedule)
    pace = abs(force.flow * factor) / stride.mass
    push = force.vector * factor
    torque = force.torque * factor
    if norm(push) > 0.0 and (force.turns or norm(force.point) > 0.0):
        # What turns with the body has its mean at half of the turn, a little shortened.
        half_turn = 0.5 * clock.duration * stride.velocity.z * stride.gearing
        axis = axis_of(stride.angle + half_turn) * sinc(half_turn)
        arm = rotate(force.point, axis)
        if force.turns:
            torque, push = torque + cross(force.point, push), rotate(push, axis)
        else:  # It swings the body as gravity does a pendulum.
            torque += cross(arm, push)
            pace = max(pace, math.sqrt(norm(arm) * norm(push) * body.inverse_inertia))
        stride.arm, pace = arm, max(pace, abs(stride.velocity.z))
    stride.force += trio(push, torque * stride.gearing)
    return pace
