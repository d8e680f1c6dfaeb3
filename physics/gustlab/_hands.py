"""The part of `World` that pulls bodies as a pointer does."""

from numbers import Real

import numpy as np

from gustlab import limits
from gustlab._arguments import checked_vector, id_of
from gustlab._body import Body
from gustlab._encode.joints import encode_hand
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab._parts import Hand
from gustlab._parts.joints import put_joint, remove_joints
from gustlab._readings import Readings

_HAND_SPEED = 50.0  # m/s


class Hands(Readings):
    __slots__ = ()

    def grab(
        self, hand: str, body: Body | str, point: Vector, *, max_speed: float | None = None
    ) -> None:
        """Take hold of a body at a world point. `hand` is any name; each holds one body.

        `max_speed` is 50 m/s by default, and follows the scale.
        """
        body, key = self.body(id_of(body)), _hand(hand)
        if body.fixed:
            raise SceneError(f"{body.id!r} is fixed, so it cannot be grabbed")
        speed = self._parts.scale.of("m/s")
        max_speed = _HAND_SPEED * speed if max_speed is None else max_speed
        if not (isinstance(max_speed, int | Real) and 0 < max_speed <= limits.MAX_SPEED * speed):
            raise SceneError(
                f"max_speed: expected 0 to {limits.MAX_SPEED * speed:g} m/s, got {max_speed!r}"
            )
        row = self._parts.body_row(body.id)
        joint = encode_hand(row, body.local_point(point), point, max_speed, self._parts.scale)
        self.release(hand)
        put_joint(self._parts, key, None, joint)
        self._parts.wake(row)

    def move_grab(self, hand: str, target: Vector) -> None:
        """Pull the held point towards a world point. A hand that holds nothing does nothing."""
        parts, target = self._parts, checked_vector(target, "target", self._parts.scale)
        if (key := _hand(hand)) in parts.roster.joints:
            ends = parts.attachments(key)
            ends["anchor"][-1] = np.divide(target, self._parts.scale.length)
            parts.wake(ends["body"])

    def release(self, hand: str) -> None:
        """Let go. The body keeps its velocity, which makes a throw."""
        if (key := _hand(hand)) in self._parts.roster.joints:
            remove_joints(self._parts, [key])


def _hand(name: object) -> Hand:
    if not isinstance(name, str):
        raise SceneError(f"hand: expected a name, got {name!r:.40}")
    return Hand(name)
