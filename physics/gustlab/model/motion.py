"""The motion that a fixed body is given: a lift, a turntable or a shaker."""

from typing import Annotated

from gustlab import _fields as kind
from gustlab import limits
from gustlab._units import Within
from gustlab.model.schedule import ScheduleSpec
from gustlab.model.spec import Spec


class MotionSpec(Spec):
    """Its schedule multiplies both velocities. It turns about its `position`."""

    velocity: kind.SetVelocity = (0.0, 0.0)
    angular_velocity: Annotated[float, Within(-limits.MAX_SPIN, limits.MAX_SPIN, "rad/s")] = 0.0
    schedule: ScheduleSpec | None = None

    def factor(self, time: float) -> float:
        return self.schedule.factor(time) if self.schedule else 1.0

    @property
    def peak_factor(self) -> float:
        """The largest size of the factor, or 0 if there is nothing for it to multiply."""
        moves = any(self.velocity) or self.angular_velocity != 0.0
        return moves * max(map(abs, self.schedule.extremes() if self.schedule else (1.0,)))
