"""The direct solver's rows for joints."""

from gustlab._kernels.constants import CLING, HAND, HAND_STRENGTH, HINGE, ROPE, ROUND, WORLD_AXIS
from gustlab._kernels.exact.rows import AXIAL, MOTOR, PIN, add_row
from gustlab._kernels.joints import motor_of
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.exact import Row
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import cross, norm

_LEAST_LAG = 1e-4  # m/s for each second that the force acts


@kernel
def add_joint_rows(sim: Sim, number: int, duration: float) -> None:
    """Rows that keep the joint's rate at zero, for forces that act over `duration`.

    With no duration the rows are those of an impact, in which only rigid joints take part.
    """
    joint, load = sim.joints[number], sim.links[number].load
    if joint.type != HINGE and joint.type != HAND:
        row = _add_anchor_row(sim, number, sim.links[number].frame.direction)
        row.role, row.face, row.guess = AXIAL, ROUND, load.force.x * duration
        if joint.type == ROPE:
            row.high = 0.0
        return
    if joint.type == HINGE or duration > 0.0:
        for axis in range(2):
            direction = Vec(0.0, 1.0) if axis else Vec(1.0, 0.0)
            row = _add_anchor_row(sim, number, direction)
            row.role, row.part, row.face = PIN, axis, WORLD_AXIS
            row.guess = (load.force.y if axis else load.force.x) * duration
        if joint.type == HAND:
            _limit_hand(sim, number, duration)
    speed, torque = motor_of(sim, joint)
    if torque * duration > 0.0:
        row = add_row(sim, joint.a, joint.b, Vec(0.0, 0.0), 1.0, 1.0)
        row.role, row.source, row.base_target, row.guess = (
            MOTOR,
            number,
            speed,
            load.torque * duration,
        )
        row.low, row.high = -torque * duration, torque * duration


@inline
def _limit_hand(sim: Sim, number: int, duration: float) -> None:
    """Make the last two rows pull the way that the held point lags, and no harder than a hand can.

    Limits on x and y alone would pull at 45° on whatever cannot follow, and never damp its swing.
    """
    across, up = sim.rows[sim.rows.count - 2], sim.rows[sim.rows.count - 1]
    aim = sim.links[number].aim
    strongest = HAND_STRENGTH * sim.bodies[sim.joints[number].a].mass * duration
    lag = max(norm(aim - Vec(across.rate, up.rate)), _LEAST_LAG * duration)
    for row, target in ((across, aim.x), (up, aim.y)):
        row.soft, row.stiffness, row.guess, row.base_target = True, strongest / lag, 0.0, target
        row.low, row.high = -strongest, strongest


@inline
def _add_anchor_row(sim: Sim, number: int, direction: Vec) -> Row:
    joint, frame = sim.joints[number], sim.links[number].frame
    arm_a, arm_b, span = frame.arm_a, frame.arm_b, frame.span
    row = add_row(
        sim, joint.a, joint.b, direction, cross(arm_a, direction), cross(arm_b, direction)
    )
    row.source, row.arm_a, row.arm_b, row.span = number, arm_a, arm_b, span
    return row


@inline
def is_slack(sim: Sim, number: int) -> bool:
    joint = sim.joints[number]
    return joint.type == ROPE and sim.links[number].frame.distance < joint.length - CLING
