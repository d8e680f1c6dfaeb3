"""The geometry of joints, for both solvers."""

from gustlab._kernels.constants import GROUND, HAND, HAND_GRIP, HAND_RATE, SPRING
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Joint
from gustlab._kernels.vectors import axis_of, norm, rotate, unit


@inline
def _arm(anchor: Vec, angle: float) -> Vec:
    return anchor if anchor.x == 0.0 and anchor.y == 0.0 else rotate(anchor, axis_of(angle))


@kernel
def joint_frame(sim: Sim, joint: Joint) -> tuple[Vec, Vec, Vec]:
    """The arm from each centre to its anchor, and the span from a's anchor to b's."""
    a, b = sim.motions[joint.a].pose, sim.motions[joint.b].pose
    arm_a = _arm(joint.anchor_a, a.angle)
    if joint.b == GROUND:
        return arm_a, Vec(0.0, 0.0), joint.anchor_b - a.position - arm_a
    arm_b = _arm(joint.anchor_b, b.angle)
    return arm_a, arm_b, b.position - a.position + arm_b - arm_a


@inline
def renew_frame(sim: Sim, number: int) -> None:
    frame = sim.links[number].frame
    frame.arm_a, frame.arm_b, frame.span = joint_frame(sim, sim.joints[number])
    frame.distance = norm(frame.span)
    frame.direction = unit(frame.span, frame.distance)


@inline
def stretch_of(sim: Sim, joint: Joint) -> float:
    return norm(joint_frame(sim, joint)[2]) - joint.length


@inline
def note_stretch(sim: Sim, number: int) -> None:
    joint = sim.joints[number]
    if joint.type == SPRING:
        sim.links[number].first_stretch = stretch_of(sim, joint)


@inline
def hand_aim(sim: Sim, joint: Joint) -> Vec:
    """The velocity of the pointer relative to the held point that the hand aims for."""
    span = joint_frame(sim, joint)[2]
    return span * -min(HAND_RATE, joint.speed / (norm(span) + 1e-12))


@inline
def motor_of(sim: Sim, joint: Joint) -> tuple[float, float]:
    """The spin of b relative to a that the joint aims for, and the torque that it has for that."""
    if joint.type == HAND:
        body = sim.bodies[joint.a]
        return 0.0, HAND_GRIP * body.mass * body.reach
    return -joint.speed, joint.torque
