"""A live view of one joint."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from gustlab._arguments import checked, keep_id
from gustlab._body import Body
from gustlab._fields import Vector, pair
from gustlab._parts.joint_state import current_joint
from gustlab._parts.joints import replace_joint
from gustlab._rigging import Rigging
from gustlab._views import SceneField, View, brief
from gustlab.model.bodies import to_world
from gustlab.model.joints.rope import Stop
from gustlab.model.joints.spec import JointName, JointSpec
from gustlab.model.schedule import ScheduleSpec

_SPRING_DEFAULTS = {"damping": 0.0, "acts": "both", "lasting_stretch": 0.0}


class Joint(View):
    """A joint of a world, from `World.add_joint` or `World.joint`.

    It is a live view: each scene field is a property that gives the present value, and can be set.
    """

    __slots__ = ()

    type = SceneField[JointName]("Its kind.")
    a = SceneField[str]("The id of its first body.")
    b = SceneField[str | None]("The id of its second body, or None for the world.")
    anchor_a = SceneField[Vector]("m, in a's own frame.")
    anchor_b = SceneField[Vector]("m, in b's own frame, or in the world if it has no b.")
    length = SceneField[float | None]("m, when it bears no force. See also `current_length`.")
    via = SceneField[tuple[Stop, ...] | None]("The eyes and wheels that a rope passes, from a.")
    spool_a = SceneField[float | None]("m: the radius at which a rope is wound on a.")
    stiffness = SceneField[float | None]("N/m of a spring, or N·m/rad of a hinge.")
    damping = SceneField[float | None]("N·s/m of a spring, or N·m·s/rad of a hinge.")
    acts = SceneField[str | None]('Of a spring: "both", "push", "pull" or "crush".')
    yields_at = SceneField[float | None]("N beyond which a spring is stretched for good.")
    yield_stiffness = SceneField[float | None]("N/m with which it goes on from there.")
    lasting_stretch = SceneField[float | None]("m by which it has been stretched for good.")
    axis = SceneField[Vector | None]("The direction of a slider, in b's own frame.")
    range = SceneField[Vector | None]("The stops: m from `rest_offset`, or rad from `rest_angle`.")
    rest_offset = SceneField[float | None]("m along a slider from `anchor_b` to where a started.")
    rest_angle = SceneField[float | None]("rad at which a started against b.")
    motor_speed = SceneField[float | None]("rad/s of a relative to b that a hinge's motor holds.")
    motor_torque = SceneField[float | None]("The most N·m of a hinge's motor or brake.")
    schedule = SceneField[ScheduleSpec | None]("A factor over time, on `length` or `motor_speed`.")
    life = SceneField[float | None]("Seconds until it is removed; None is for ever.")
    breaks_at = SceneField[float | None]("N above which it is removed.")

    def __repr__(self) -> str:
        if self._id not in self._parts.roster.joints:
            return f"<Joint {self._id!r}: removed>"
        end = f"{brief(self.anchor_b)} m" if self.b is None else repr(self.b)
        return f"<Joint {self._id!r}: {self.type} from {self.a!r} to {end}>"

    @property
    def _spec(self) -> JointSpec:
        return current_joint(self._parts, self._id)

    def _read(self, name: str) -> object:
        spec = self._spec
        if name == "yield_stiffness" and spec.yields_at is not None:
            return spec.second_stiffness()
        value = getattr(spec, name)
        return _SPRING_DEFAULTS.get(name) if value is None and spec.type == "spring" else value

    def update(self, /, **fields: Any) -> None:
        """Change several scene fields at once. `length=None` takes the present distance.

        At time zero, a new `length` of a rod or a taut rope slides its free end along it. Later
        the next step pulls the end in, as a winch would.
        """
        self._replace(fields)
        if fields.get("length") is not None and self._parts.memory.environment["tick"] == 0:
            for key, position in Rigging(self._parts).moves_to_fit(self._spec, self.ends).items():
                Body(self._parts, key).position = position

    def _replace(self, fields: Mapping[str, Any]) -> None:
        keep_id(self._id, fields)
        spec = checked(JointSpec, self._spec, fields, self._parts.scale)
        replace_joint(self._parts, self._id, spec)

    def to_dict(self) -> dict[str, Any]:
        """Every scene field."""
        return self._spec.to_dict()

    @property
    def force(self) -> float:
        """Newtons at a. Tension is positive; a joint with no length gives the size."""
        pull, spec = self._pulls()[0], self._spec
        size = math.hypot(*pull)
        if spec.length is None or spec.via or spec.spool_a:
            return size
        start, end = self.ends
        return -size if np.dot(np.subtract(end, start), pull) < 0 else size

    @property
    def tensions(self) -> list[float]:
        """Newtons in each straight span, from a to b. Only a rope with `via` has several."""
        return [self.force, *(math.hypot(*pull) for pull in self._pulls()[1:])]

    def _pulls(self) -> list[Vector]:
        """The rope is massless, so a span pulls with the sum of the forces on the stops before."""
        self._parts.meter.update()
        forces = self._parts.attachments(self._id)["force"][:-1]
        return [pair(pull, self._parts.scale.of("N")) for pull in forces.cumsum(axis=0)]

    @property
    def ends(self) -> tuple[Vector, Vector]:
        """Where its two anchors are in the world."""
        return self._end(self.a, self.anchor_a), self._end(self.b, self.anchor_b)

    def _end(self, name: str | None, anchor: Vector) -> Vector:
        if name is None:
            return anchor
        body = Body(self._parts, name)
        return to_world(anchor, body.position, body.angle)

    @property
    def current_length(self) -> float:
        """m between its ends now; for a rope, along its path."""
        if not (self.via or self.spool_a):
            return math.dist(*self.ends)
        return (self._reading("length") - self._reading("error")) * self._parts.scale.length

    @property
    def energy(self) -> float:
        """Joules stored, by a spring or a hinge's spring."""
        return self._reading("energy") * self._parts.scale.of("J")

    def _reading(self, name: str) -> float:
        row = self._parts.joint_row(self._id)
        return float(self._parts.meter.joints()[name][row])
