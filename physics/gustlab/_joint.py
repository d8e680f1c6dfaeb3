"""A live view of one joint."""

import math
from typing import Any, Literal, cast

from gustlab._arguments import checked, keep_id
from gustlab._body import Body
from gustlab._fields import Vector
from gustlab._views import SceneField, View, brief
from gustlab.limits import STEP
from gustlab.model.bodies import to_world
from gustlab.model.joints import JointSpec


class Joint(View):
    """A rod, rope, spring or hinge of a world, from `World.add_joint` or `World.joint`.

    It is a live view: each scene field is a property that gives the present value, and can be set.
    """

    __slots__ = ()

    type = SceneField[Literal["rod", "rope", "spring", "hinge"]]("Its kind.")
    a = SceneField[str]("The id of its first body.")
    b = SceneField[str | None]("The id of its second body, or None for the world.")
    anchor_a = SceneField[Vector]("m, in a's own frame.")
    anchor_b = SceneField[Vector]("m, in b's own frame, or in the world if it has no b.")
    length = SceneField[float | None]("m, when it bears no force. See also `current_length`.")
    stiffness = SceneField[float | None]("N/m, of a spring.")
    damping = SceneField[float | None]("N·s/m, of a spring.")
    motor_speed = SceneField[float | None]("rad/s of a relative to b that a hinge's motor holds.")
    motor_torque = SceneField[float | None]("The most N·m of a hinge's motor or brake.")

    def __repr__(self) -> str:
        if self._id not in self._parts.roster.joints:
            return f"<Joint {self._id!r}: removed>"
        end = f"{brief(self.anchor_b)} m" if self.b is None else repr(self.b)
        return f"<Joint {self._id!r}: {self.type} from {self.a!r} to {end}>"

    @property
    def _spec(self) -> JointSpec:
        self._parts.joint_row(self._id)
        return cast(JointSpec, self._parts.roster.joints[self._id])

    def _read(self, name: str) -> object:
        if name == "damping" and self._spec.type == "spring":
            return self._spec.damping or 0.0
        return getattr(self._spec, name)

    def update(self, /, **fields: Any) -> None:
        """Change several scene fields at once. `length=None` takes the present distance."""
        keep_id(self._id, fields)
        self._parts.replace_joint(
            self._id, checked(JointSpec, self._spec, fields, self._parts.scale)
        )

    def to_dict(self) -> dict[str, Any]:
        """Every scene field."""
        return self._spec.to_dict()

    @property
    def force(self) -> float:
        """Newtons, as a mean over the last step. Tension is positive; a hinge gives the size."""
        load = self._parts.joints["load"][self._parts.joint_row(self._id)]
        impulse = math.hypot(*load["impulse"]) if self.type == "hinge" else float(load["tension"])
        return impulse / STEP * self._parts.scale.of("N")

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
        """m between its ends now."""
        return math.dist(*self.ends)

    @property
    def energy(self) -> float:
        """Joules stored, which only a spring does."""
        spec = self._spec
        if spec.stiffness is None or spec.length is None:
            return 0.0
        return 0.5 * spec.stiffness * (self.current_length - spec.length) ** 2
