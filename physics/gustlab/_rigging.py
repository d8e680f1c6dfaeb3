"""Which joints hold which bodies, and what must move for a joint to have its length."""

import math
from collections import defaultdict
from collections.abc import Iterable

from gustlab._body import Body
from gustlab._fields import Vector
from gustlab._parts import Parts
from gustlab.model.joints.kind import SLACK
from gustlab.model.joints.spec import JointSpec


class Rigging:
    """It is true until a joint is added or removed, or takes another body."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._joints: defaultdict[str | None, list[str]] = defaultdict(list)
        self._held: dict[str, list[str | None]] = {}  # None is the world
        for key, spec in parts.roster.joints.items():
            if isinstance(key, str) and spec is not None:
                self._held[key] = list(dict.fromkeys([spec.b, *spec._bodies().values()]))
                for body in self._held[key]:
                    self._joints[body].append(key)

    def joints_of(self, bodies: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(key for body in bodies for key in self._joints.get(body, ())))

    def moves_to_fit(self, joint: JointSpec, ends: tuple[Vector, Vector]) -> dict[str, Vector]:
        """The positions that slide a free end, with what hangs on it, to the joint's length."""
        distance, slack = math.dist(*ends), SLACK * self._parts.scale.length
        # A rope that passes eyes has no one line to slide along, so the first step pulls it in.
        length = distance / (joint.factor(0.0) or 1.0)
        if joint.via or joint.spool_a or distance < slack or not is_strained(joint, length, slack):
            return {}
        stretch = (joint.length or 0.0) / length - 1
        choices = []
        for end, other, share in [(joint.a, joint.b, stretch), (joint.b, joint.a, -stretch)]:
            if self._is_free(end):
                group = self._group(end, cut=joint.id)
                held = other in group or not all(map(self._is_free, group))
                choices.append((held, [end] if held else group, share))
        if not choices:
            return {}
        _, moved, share = min(choices, key=lambda choice: choice[0])
        dx, dy = (share * (a - b) for a, b in zip(*ends, strict=True))
        places = {key: Body(self._parts, key).position for key in moved if key is not None}
        return {key: (x + dx, y + dy) for key, (x, y) in places.items()}

    def _group(self, seed: str | None, *, cut: str | None) -> list[str | None]:
        """All that hangs together with the seed, ending at fixed bodies and the world."""
        found, seen = [seed], {seed}
        for body in found:
            for joint in self._joints[body] if self._is_free(body) else ():
                others = [] if joint == cut else [o for o in self._held[joint] if o not in seen]
                seen.update(others)
                found += others
        return found

    def _is_free(self, key: str | None) -> bool:
        return key is not None and not self._parts.roster.bodies[key].fixed


def is_strained(joint: JointSpec, length: float, slack: float) -> bool:
    """Whether a rod or rope would jump at the next step, if this `length` were the one to fit."""
    excess = length - (joint.length or 0.0)
    return abs(excess) > slack if joint.type == "rod" else joint.type == "rope" and excess > slack
