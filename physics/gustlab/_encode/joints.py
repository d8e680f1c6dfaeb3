"""Turns joints into the kernels' rows."""

import numpy as np

from gustlab._fields import Vector
from gustlab._kernels import constants, state
from gustlab._memory import Rows
from gustlab.model.joints import JointSpec

_JOINT_TYPES = {
    "rod": constants.ROD,
    "rope": constants.ROPE,
    "spring": constants.SPRING,
    "hinge": constants.HINGE,
}
_MOTOR_STRENGTH = 1000.0  # m/s²: times mass and reach, the torque of a motor that names none


def joint_row(spec: JointSpec, a: int, b: int, bodies: Rows) -> Rows:
    """The row of a joint that has been placed, between these rows of `bodies`."""
    row = np.zeros(1, state.Joint.kind.dtype)
    row["type"], row["a"], row["b"] = _JOINT_TYPES[spec.type], a, b
    row["anchor_a"], row["anchor_b"] = spec.anchor_a, spec.anchor_b
    for field in ("length", "stiffness", "damping"):
        row[field] = getattr(spec, field) or 0.0
    row["speed"], row["torque"] = spec.motor_speed or 0.0, spec.motor_torque or 0.0
    if spec.motor_speed is not None and spec.motor_torque is None:
        ends = bodies[[a, b]]
        row["torque"] = _MOTOR_STRENGTH * np.max(ends["mass"] * ends["reach"] * ~ends["fixed"])
    return row


def hand_row(body: int, anchor: Vector, target: Vector, max_speed: float) -> Rows:
    row = np.zeros(1, state.Joint.kind.dtype)
    row["type"], row["a"], row["b"] = constants.HAND, body, constants.GROUND
    row["anchor_a"], row["anchor_b"], row["speed"] = anchor, target, max_speed
    return row
