"""Fits joints and bodies to each other after edits, so that nothing jumps at the next step."""

from collections.abc import Collection

from gustlab._errors import naming
from gustlab._joint import Joint
from gustlab._parts.joints import held_by
from gustlab._rigging import Rigging, is_strained
from gustlab._world import World
from gustlab.lab.journal import Journal, joint_in
from gustlab.lab.operations import Fields
from gustlab.model.joints.kind import SLACK
from gustlab.model.joints.pin import Pin
from gustlab.model.joints.spec import KINDS

STARTS = frozenset({"rest_angle", "rest_offset"})
_PLACEMENT = {"position", "angle"}
_HELD = {"a", "b", "via"}
_ANCHORING = _HELD | {"anchor_a", "anchor_b", "type", "spool_a", "axis"}


class Refitting:
    """It is told of each edit. A typed length moves bodies; otherwise the joint gives way.

    Its dicts are ordered sets, since a replay must take the same path.
    """

    def __init__(self, world: World, journal: Journal) -> None:
        self._world, self._journal = world, journal
        self._rigging: Rigging | None = None
        self._moved: dict[str, None] = {}
        self._anchored: dict[str, bool] = {}  # by joint id: whether end a leads
        self.typed_lengths: dict[str, None] = {}
        self.typed_starts: set[str] = set()  # joints whose rest angle or offset was typed

    def body_edited(self, key: str, fields: Fields) -> None:
        if _PLACEMENT & fields.keys():
            self._moved[key] = None
        if "radius" in fields:  # a rope that wraps it now has another way to go
            ropes = (joint.id for joint in self.joints_of([key]) if joint.via)
            self._anchored |= dict.fromkeys(ropes, True)

    def joint_added(self, key: str, fields: Fields) -> None:
        self._rigging = None
        self._note_typed(key, fields)

    def joint_edited(self, key: str, fields: Fields) -> None:
        self._note_typed(key, fields)
        if fields.keys() & _HELD:
            self._rigging = None
        if fields.keys() & _ANCHORING:
            self._anchored[key] = "anchor_a" in fields or "anchor_b" not in fields

    def joints_removed(self) -> None:
        self._rigging = None

    def follow_bodies(self, key: str) -> None:
        """Have this joint fitted to its bodies, whatever length it was given."""
        self.typed_lengths.pop(key, None)
        self._anchored[key] = True

    def joints_of(self, bodies: Collection[str]) -> list[Joint]:
        return list(map(self._world.joint, self._rigged().joints_of(bodies))) if bodies else []

    def move_bodies(self) -> None:
        """As `Joint.update` does at time zero, but once all of the batch is in place."""
        world = self._world
        for key in self.typed_lengths if world.tick == 0 else ():
            joint = joint_in(world, key)
            moves = self._rigged().moves_to_fit(joint._spec, joint.ends) if joint else {}
            for name, position in moves.items():
                self._journal.note(body := world.body(name))
                body.position, self._moved[name] = position, None

    def fit_joints(self) -> None:
        leads = {j.id: j.a in self._moved for j in self.joints_of(self._moved)} | self._anchored
        for key, follow_a in leads.items():
            joint = joint_in(self._world, key)
            if joint is None or key in self.typed_lengths:
                continue
            if fields := _fields_to_fit(self._world, joint, follow_a=follow_a):
                self._journal.note(joint)
                with naming(f"{joint.type} {key!r}: "):
                    joint._replace(fields)

    def _note_typed(self, key: str, fields: Fields) -> None:
        if fields.get("length") is not None:
            self.typed_lengths[key] = None
        if any(fields.get(name) is not None for name in STARTS):
            self.typed_starts.add(key)

    def _rigged(self) -> Rigging:
        self._rigging = self._rigging or Rigging(self._world._parts)
        return self._rigging


def _fields_to_fit(world: World, joint: Joint, *, follow_a: bool) -> Fields:
    """What makes a joint match where its ends are."""
    spec, slack = joint._spec, SLACK * world.scale.length
    if issubclass(kind := KINDS[spec.type], Pin):
        return kind.refit(spec, held_by(world._parts, spec), slack, follow_a)
    length = joint.current_length / (spec.factor(world.time) or 1.0)
    return {"length": length} if is_strained(spec, length, slack) else {}
