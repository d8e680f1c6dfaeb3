"""The hinge, with its motor."""

from typing import Annotated

from gustlab import limits
from gustlab._units import UNITS_IN_FORCE, Within, factor
from gustlab.model.joints.kind import Bodies, JointKind

_MOTOR_STRENGTH = 1000.0  # m/s²: times mass and reach, the torque of a motor that names none


class HingeSpec(JointKind):
    motor_speed: Annotated[float, Within(-limits.MAX_SPIN, limits.MAX_SPIN, "rad/s")] | None = None
    motor_torque: Annotated[float, Within(0, limits.MAX_FORCE, "N·m", widens=True)] | None = None

    def columns(self, bodies: Bodies) -> dict[str, tuple[float, str]]:
        torque = self.motor_torque or 0.0
        if self.motor_speed is not None and self.motor_torque is None:
            free = [body for body in bodies.values() if not body.fixed]
            load = max(((body.mass or 0.0) * body.outline().reach for body in free), default=0.0)
            torque = _MOTOR_STRENGTH * factor("m/s²", UNITS_IN_FORCE.get()) * load
        return {
            "overlaps": (True, ""),
            "speed": (self.motor_speed or 0.0, "rad/s"),
            "torque": (torque, "N·m"),
        }
