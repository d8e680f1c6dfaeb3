"""The hinge, with its motor, its spring and its stops."""

from typing import Annotated

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab._units import UNITS_IN_FORCE, Within, factor
from gustlab.model.joints.kind import Bodies, Columns
from gustlab.model.joints.pin import Fields, Pin, check_range, check_start_within, stop_columns
from gustlab.model.schedule import ScheduleSpec

_MOTOR_STRENGTH = 1000.0  # m/s²: times mass and reach, the torque of a motor that names none


class HingeSpec(Pin):
    motor_speed: Annotated[float, Within(-limits.MAX_SPIN, limits.MAX_SPIN, "rad/s")] | None = None
    motor_torque: Annotated[float, Within(0, limits.MAX_FORCE, "N·m", widens=True)] | None = None
    schedule: ScheduleSpec | None = None
    stiffness: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N·m/rad", True)] | None = None
    damping: Annotated[float, Within(0, limits.MAX_STIFFNESS, "N·m·s/rad", True)] | None = None
    range: Annotated[tuple[kind.Angle, kind.Angle], kind.RANGE] | None = None

    def check(self) -> None:
        if self.schedule is not None and self.motor_speed is None:
            raise SceneError.because(
                "schedule_without_motor",
                "a hinge's `schedule` multiplies its `motor_speed`, and it has none",
            )
        check_range(self.range)

    def defaults(self, bodies: Bodies) -> Fields:
        """A plain hinge has no angle of its own."""
        if self.rest_angle is None:
            check_start_within(self.range)
        return {} if self.stiffness is None and self.range is None else Pin.defaults(self, bodies)

    def columns(self, bodies: Bodies) -> Columns:
        torque = self.motor_torque or 0.0
        if self.motor_speed is not None and self.motor_torque is None:
            free = [body for body in bodies.values() if not body.fixed]
            load = max(((body.mass or 0.0) * body.outline().reach for body in free), default=0.0)
            torque = _MOTOR_STRENGTH * factor("m/s²", UNITS_IN_FORCE.get()) * load
        own: Columns = {
            "speed": (self.motor_speed or 0.0, "rad/s"),
            "torque": (torque, "N·m"),
            "stiffness": (self.stiffness or 0.0, "N·m/rad"),
            "damping": (self.damping or 0.0, "N·m·s/rad"),
        }
        stops = stop_columns(self.range, self.rest_angle or 0.0, "rad")
        return Pin.columns(self, bodies) | own | stops

    def refit(self, bodies: Bodies, slack: float, follow_a: bool) -> Fields:
        """Turning a body winds its spring up. Only the stops have to go along."""
        turned = self.refit_angle(bodies, self.range) if self.range else {}
        return self.refit_point(bodies, slack, follow_a) | turned
