"""What the kinds share that hold a to a point of b, and bear on its angle."""

import math
from typing import Any

from gustlab import _fields as kind
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab.model.bodies import to_local
from gustlab.model.joints.kind import SLACK, Bodies, Columns, JointKind

Fields = dict[str, Any]


class Pin(JointKind):
    rest_angle: kind.Angle | None = None

    def angle(self, bodies: Bodies) -> float:
        """Of a against b."""
        return bodies[self.a].angle - (bodies[self.b].angle if self.b else 0.0)

    def defaults(self, bodies: Bodies) -> Fields:
        return {"rest_angle": self.angle(bodies)} if self.rest_angle is None else {}

    def columns(self, bodies: Bodies) -> Columns:
        del bodies
        return {"overlaps": (True, ""), "rest_angle": (self.rest_angle or 0.0, "rad")}

    def refit(self, bodies: Bodies, slack: float, follow_a: bool) -> Fields:
        """What makes it match bodies that have been moved: the pin goes to one of its ends."""
        return Pin.refit_point(self, bodies, slack, follow_a) | Pin.refit_angle(self, bodies)

    def refit_point(self, bodies: Bodies, slack: float, follow_a: bool) -> Fields:
        end_a, end_b = self.ends(bodies)
        if math.dist(end_a, end_b) < slack:
            return {}
        if follow_a:
            return {"anchor_b": in_frame(end_a, self.b, bodies)}
        return {"anchor_a": in_frame(end_b, self.a, bodies)}

    def refit_angle(self, bodies: Bodies, allowed: Vector = (0.0, 0.0)) -> Fields:
        turn = self.angle(bodies) - (self.rest_angle or 0.0)
        return {} if allowed[0] - SLACK <= turn <= allowed[1] + SLACK else {"rest_angle": None}


def in_frame(point: Vector, body: str | None, bodies: Bodies) -> Vector:
    return point if body is None else to_local(point, bodies[body].position, bodies[body].angle)


def check_range(stops: Vector | None) -> None:
    if stops is not None and stops[0] > stops[1]:
        raise SceneError.because(
            "range_backwards", "the lower stop of a range must not lie above the upper one"
        )


def check_start_within(stops: Vector | None) -> None:
    if stops is not None and not stops[0] <= 0.0 <= stops[1]:
        raise SceneError.because(
            "range_without_start",
            "the stops of a range count from the start, so they must include 0",
        )


def stop_columns(stops: Vector | None, start: float, unit: str) -> Columns:
    if stops is None:
        return {}
    return {"low": (start + stops[0], unit), "high": (start + stops[1], unit)}
