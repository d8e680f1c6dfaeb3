"""A live view of one joint."""

import math
from typing import Any, Literal, cast

from gustlab._fields import Vector
from gustlab._parts import Parts
from gustlab._views import SceneField, checked, keep_id
from gustlab.body import Body
from gustlab.limits import STEP
from gustlab.scene import JointSpec, to_world


class Joint:
    """A rod, rope, spring or hinge. Every scene field is a property that can be read and set."""

    __slots__ = ("_id", "_parts")

    type = SceneField[Literal["rod", "rope", "spring", "hinge"]]()
    a = SceneField[str]()
    b = SceneField[str | None]()
    anchor_a = SceneField[Vector]()
    anchor_b = SceneField[Vector]()
    length = SceneField[float | None]()
    stiffness = SceneField[float | None]()
    damping = SceneField[float | None]()
    motor_speed = SceneField[float | None]()
    motor_torque = SceneField[float | None]()

    def __init__(self, parts: Parts, name: str) -> None:
        parts.joint_row(name)
        self._parts, self._id = parts, name

    def __repr__(self) -> str:
        return f"<Joint {self._id!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Joint) and (self._parts, self._id) == (other._parts, other._id)

    def __hash__(self) -> int:
        return hash(self._id)

    @property
    def _spec(self) -> JointSpec:
        self._parts.joint_row(self._id)
        return cast(JointSpec, self._parts.roster.joints[self._id])

    def _read(self, name: str) -> object:
        if name == "damping" and self._spec.type == "spring":
            return self._spec.damping or 0.0
        return getattr(self._spec, name)

    @property
    def id(self) -> str:
        return self._id

    def update(self, /, **fields: Any) -> None:
        """Change several scene fields at once. `None` gives a field its default again."""
        keep_id(self._id, fields)
        self._parts.replace_joint(self._id, checked(JointSpec, self._spec, fields))

    def to_dict(self) -> dict[str, Any]:
        """Every scene field."""
        return self._spec.to_dict()

    @property
    def force(self) -> float:
        """Newtons, as a mean over the last step. Tension is positive; a hinge gives the size."""
        load = self._parts.joints["load"][self._parts.joint_row(self._id)]
        return (
            float(math.hypot(*load["impulse"]) if self.type == "hinge" else load["tension"]) / STEP
        )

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
        return math.dist(*self.ends)

    @property
    def energy(self) -> float:
        """Joules stored, which only a spring does."""
        spec = self._spec
        if spec.stiffness is None or spec.length is None:
            return 0.0
        return 0.5 * spec.stiffness * (self.current_length - spec.length) ** 2
