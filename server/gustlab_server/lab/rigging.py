"""Keeps joints and bodies in agreement after an edit, so that nothing jumps at the next step."""

import math
from collections import defaultdict
from collections.abc import Iterable

from gustlab import Body, Joint, World
from gustlab_server.lab.commands import Fields

_SLACK = (
    1e-9  # of the scene's unit of length: rounding must not turn a typed 3 into 2.9999999999999996
)


class Rigging:
    """Which joints hold which bodies, at one moment."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._joints: defaultdict[str, list[Joint]] = defaultdict(list)
        for joint in world.joints():
            for end in _held(joint):
                if end is not None:
                    self._joints[end].append(joint)

    def joints_of(self, body_ids: Iterable[str]) -> list[Joint]:
        found = {joint.id: joint for key in body_ids for joint in self._joints.get(key, ())}
        return list(found.values())

    def group(self, seeds: Iterable[str | None], *, cut: str | None = None) -> list[str | None]:
        """All that hangs together with the seeds, ending at fixed bodies and the world (None)."""
        found = list(dict.fromkeys(seeds))
        seen = set(found)
        for key in found:
            if key is None or self._world.body(key).fixed:
                continue
            for joint in self._joints.get(key, ()):
                others = [] if joint.id == cut else [o for o in _held(joint) if o not in seen]
                seen.update(others)
                found += others
        return found

    def moves_to_fit(self, joint: Joint) -> list[tuple[Body, Fields]]:
        """How to slide a free end, with what hangs on it, to give a joint its set length."""
        distance, slack = joint.current_length, _SLACK * self._world.scale.length
        if joint.length is None or distance < slack or not _is_strained(joint, slack):
            return []
        if joint.via:  # there is no one line to slide along, so the first step pulls it in
            return []
        (ax, ay), (bx, by) = joint.ends
        stretch = joint.length / distance - 1
        ends = [(joint.a, joint.b, stretch), (joint.b, joint.a, -stretch)]
        choices = []
        for end, other, share in ends:
            if end is None or not self._is_free(end):
                continue
            group = self.group([end], cut=joint.id)
            held = other in group or not all(map(self._is_free, group))
            choices.append((held, [end] if held else group, share))
        if not choices:
            return []
        _, moved, share = min(choices, key=lambda choice: choice[0])
        dx, dy = share * (ax - bx), share * (ay - by)
        bodies = [self._world.body(key) for key in moved if key is not None]
        return [(b, {"position": (b.position[0] + dx, b.position[1] + dy)}) for b in bodies]

    def _is_free(self, key: str | None) -> bool:
        return key is not None and not self._world.body(key).fixed


def fields_to_fit(world: World, joint: Joint, *, follow_a: bool) -> Fields:
    """What makes a joint match where its ends are. A hinge's pin goes to one of its ends."""
    (end_a, end_b), slack = joint.ends, _SLACK * world.scale.length
    if joint.type != "hinge":
        return {"length": joint.current_length} if _is_strained(joint, slack) else {}
    if math.dist(end_a, end_b) < slack:
        return {}
    if not follow_a:
        return {"anchor_a": world.body(joint.a).local_point(end_b)}
    return {"anchor_b": end_a if joint.b is None else world.body(joint.b).local_point(end_a)}


def _held(joint: Joint) -> list[str | None]:
    """The bodies at its ends and on its way, each once. None is the world."""
    stops = (stop.body or stop.wheel for stop in joint.via or ())
    return list(dict.fromkeys([joint.a, joint.b, *stops]))


def _is_strained(joint: Joint, slack: float) -> bool:
    excess = joint.current_length - (joint.length or 0.0)
    if joint.type == "rod":
        return abs(excess) > slack
    return joint.type == "rope" and excess > slack
