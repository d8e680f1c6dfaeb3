"""Joints in a pile, solved one at a time between the contact sweeps."""

import math

from gustlab._kernels.constants import HAND, HAND_STRENGTH, HINGE, ROPE, SPRING
from gustlab._kernels.joints import joint_frame, motor_of
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.axes import Axis, exert, rate_and_mass
from gustlab._kernels.pile.sweeps import FASTEST_PUSH, YIELD
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Joint
from gustlab._kernels.vectors import clamp, cross, dot, norm, unit

_CORRECTION = 0.2  # of a joint's error in a substep

WARM_START, PUSH, RELAX = range(3)


@kernel
def solve_joints(sim: Sim, stage: int) -> None:
    substep = sim.pile.substep
    for number in sim.pile.joints:
        joint, load = sim.joints[number], sim.links[number].load
        arm_a, arm_b, span = joint_frame(sim, joint)
        pinned = joint.type == HINGE or joint.type == HAND
        for part in range(2 if pinned else 1):
            direction = Vec(1.0 - part, float(part)) if pinned else unit(span, norm(span))
            axis = (direction, cross(arm_a, direction), cross(arm_b, direction))
            old = (load.force.y if part else load.force.x) * substep
            new = old if stage == WARM_START else _impulse(sim, number, axis, (span, old), stage)
            _apply(sim, joint, axis, new if stage == WARM_START else new - old)
            load.force = (
                Vec(load.force.x, new / substep) if part else Vec(new / substep, load.force.y)
            )
            if stage == RELAX:
                load.impulse += direction * new
                load.tension -= new
        speed, torque = motor_of(sim, joint)
        if torque > 0.0:
            axis = (Vec(0.0, 0.0), 1.0, 1.0)
            old = 0.0 if stage == WARM_START else load.torque
            if stage != WARM_START:
                rate, mass = rate_and_mass(sim, joint.a, joint.b, axis)
                load.torque = clamp(old - mass * (rate - speed) / substep, -torque, torque)
            _apply(sim, joint, axis, (load.torque - old) * substep)


@inline
def _impulse(sim: Sim, number: int, axis: Axis, state: tuple[Vec, float], stage: int) -> float:
    """The joint's whole impulse for this substep, given its span and the impulse so far."""
    span, old = state
    joint, substep = sim.joints[number], sim.pile.substep
    rate, mass = rate_and_mass(sim, joint.a, joint.b, axis)
    error = dot(span, axis[0]) - joint.length
    if joint.type == HAND:
        most = HAND_STRENGTH * sim.bodies[joint.a].mass * substep
        return clamp(old - mass * (rate - dot(sim.links[number].aim, axis[0])), -most, most)
    if joint.type == SPRING:
        if stage == RELAX:
            return old
        # Backward Euler: stable at any stiffness, at the price of some energy.
        resistance = substep * (substep * joint.stiffness + joint.damping)
        wanted = -substep * joint.stiffness * error - resistance * rate
        return old + (wanted - old) * mass / (mass + resistance)
    if joint.type == ROPE and error < 0.0:
        return min(old - mass * (rate + error / substep), 0.0)
    new = old - mass * rate
    if stage == PUSH:
        bias = clamp(_CORRECTION * error / substep, -FASTEST_PUSH, FASTEST_PUSH)
        # Yielding bounds the force of a joint that cannot be met.
        new = (new - mass * bias) * (1.0 - YIELD)
    return min(new, 0.0 if joint.type == ROPE else math.inf)


@kernel
def _apply(sim: Sim, joint: Joint, axis: Axis, impulse: float) -> None:
    """Also to the substep's starting velocities, because joints do their own warm start."""
    exert(sim, sim.pile.velocities, (joint.a, joint.b), axis, impulse)
    exert(sim, sim.pile.previous, (joint.a, joint.b), axis, impulse)
