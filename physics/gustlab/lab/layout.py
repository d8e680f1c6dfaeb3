"""Scenes as plain values that can be compared and patched: the set-up, and undo steps."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from gustlab._world import World
from gustlab.lab.operations import Fields
from gustlab.model.bodies import LOOKS
from gustlab.model.parameters import without_loose_bindings
from gustlab.model.scene import DOCUMENT_SETTINGS
from gustlab.model.schedule import ScheduleSpec

_MOTION = {"position", "angle", "velocity", "angular_velocity", "track_piece"}
_NO_SETTINGS = {"time", "totals", "bodies", "joints"}
_HARMLESS = DOCUMENT_SETTINGS | {"gates", "scenery"}

# By id: None where the part is absent, all its fields (with "id"), or only some (without).
Parts = dict[str, Fields | None]


@dataclass(frozen=True)
class Patch:
    """What to write over a world or a layout."""

    settings: Fields = field(default_factory=dict)
    bodies: Parts = field(default_factory=dict)
    joints: Parts = field(default_factory=dict)
    # Where a layout gets the parts that are added, by kind and id. Others go to the end.
    places: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.settings or self.bodies or self.joints)

    @property
    def is_document(self) -> bool:
        return not (self.bodies or self.joints) and self.settings.keys() <= DOCUMENT_SETTINGS

    @property
    def is_physical(self) -> bool:
        """Whether it can change how anything moves."""
        looks_only = all(fields and fields.keys() <= LOOKS for fields in self.bodies.values())
        return bool(self.joints or self.settings.keys() - _HARMLESS) or not looks_only

    def then(self, later: "Patch") -> "Patch":
        """One patch that does this and then `later`."""
        return Patch(
            self.settings | later.settings,
            _combine(self.bodies, later.bodies),
            _combine(self.joints, later.joints),
            self.places | later.places,
        )


@dataclass(frozen=True, eq=False)
class Layout:
    """A whole scene. Layouts share the parts that they have in common, so none is ever changed."""

    settings: Fields
    bodies: Mapping[str, Fields]
    joints: Mapping[str, Fields]

    @classmethod
    def of(cls, world: World) -> Self:
        return cls.from_scene(world.to_scene())

    @classmethod
    def from_scene(cls, scene: Fields) -> Self:
        """One that has every field and every id."""
        settings = {name: scene[name] for name in scene if name not in _NO_SETTINGS}
        bodies, joints = ({p["id"]: p for p in scene[kind]} for kind in ("bodies", "joints"))
        return cls(settings, bodies, joints)

    def sharing(self, others: Iterable[Fields]) -> "Layout":
        """The same, with each of these bodies in place of an equal one of its own."""
        equal = {body["id"]: body for body in others if self.bodies.get(body.get("id", "")) == body}
        return Layout(self.settings, {**self.bodies, **equal}, self.joints)

    def to_scene(self) -> dict[str, Any]:
        bodies, joints = list(self.bodies.values()), list(self.joints.values())
        parts = {"time": 0.0, "totals": None, "bodies": bodies, "joints": joints}
        return without_loose_bindings(self.settings | parts)

    def patched(self, patch: Patch) -> "Layout":
        """With the patch applied, and without the joints and forces that lose a body by it."""
        if not patch:
            return self
        bodies = _write(self.bodies, patch.bodies, patch.places, "body")
        joints = {
            key: joint
            for key, joint in _write(self.joints, patch.joints, patch.places, "joint").items()
            if all(end in bodies for end in joined_bodies(joint))
        }
        settings = self.settings | patch.settings
        return Layout(
            settings | {"forces": forces_within(settings["forces"], bodies)}, bodies, joints
        )

    def patch_to(self, other: "Layout") -> Patch:
        if other is self:
            return Patch()
        kinds = {"body": (self.bodies, other.bodies), "joint": (self.joints, other.joints)}
        places = {
            f"{kind} {key}": place
            for kind, (old, new) in kinds.items()
            for place, key in enumerate(new)
            if key not in old
        }
        bodies, joints = (changed_parts(*both) for both in kinds.values())
        return Patch(changed_fields(self.settings, other.settings), bodies, joints, places)


def without_motion(bodies: Parts, world: World) -> Parts:
    """What these changes do to what the world's bodies are, and not to where the free ones are."""
    kept: Parts = {}
    for key, fields in bodies.items():
        is_whole = fields is None or "id" in fields or key not in world
        if fields is None or is_whole:
            kept[key] = fields
        elif world.body(key).fixed and ("fixed" in fields or not world.body(key).motion):
            # It is pinned where it is seen.
            now = world.body(key).to_dict() if "fixed" in fields else {}
            kept[key] = {name: now[name] for name in _MOTION & now.keys()} | fields
        elif properties := {name: fields[name] for name in fields if name not in _MOTION}:
            kept[key] = properties
    return kept


def settings_of(world: World) -> Fields:
    """A scene has few forces, so they are edited with its settings, as one list."""
    return world.settings.to_dict() | {"forces": [force.to_dict() for force in world.forces()]}


def forces_within(forces: list[Fields], bodies: Container[str]) -> list[Fields]:
    """Those that act on one of these bodies, or on all."""
    return [force for force in forces if force.get("body") is None or force["body"] in bodies]


def shifted(value: Any, seconds: float) -> Any:
    """A scene, or any part of one, whose schedules do from time zero what they did from then on."""
    if isinstance(value, list):
        return [shifted(item, seconds) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {name: shifted(item, seconds) for name, item in value.items()}
    if schedule := value.get("schedule"):
        fields["schedule"] = vars(ScheduleSpec.model_construct(**schedule).shifted(seconds))
    return fields


def joined_bodies(joint: Fields) -> list[str]:
    stops = (stop["body"] or stop["wheel"] for stop in joint.get("via") or ())
    return [body for body in (joint.get("a"), joint.get("b"), *stops) if body is not None]


def changed_fields(old: Fields, new: Fields) -> Fields:
    return {name: value for name, value in new.items() if old.get(name) != value}


def changed_parts(old: Mapping[str, Fields | None], new: Mapping[str, Fields | None]) -> Parts:
    changes: Parts = {}
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if before is not after and before != after:
            changes[key] = changed_fields(before, after) if before and after else after
    return changes


def _combine(earlier: Parts, later: Parts) -> Parts:
    combined = dict(earlier)
    for key, fields in later.items():
        if fields is None or "id" in fields or key not in earlier:
            combined[key] = fields
        elif (present := earlier[key]) is not None:
            combined[key] = present | fields
    return combined


def _write(
    parts: Mapping[str, Fields], changes: Parts, places: dict[str, int], kind: str
) -> Mapping[str, Fields]:
    if not changes:
        return parts
    merged = {
        k: part for k, part in _combine(dict(parts), changes).items() if part and "id" in part
    }
    placed = {
        k: places[f"{kind} {k}"]
        for k in changes.keys() & merged.keys() - parts.keys()
        if f"{kind} {k}" in places
    }
    order = [key for key in merged if key not in placed]
    for key in sorted(placed, key=lambda key: (placed[key], key)):
        order.insert(placed[key], key)
    return {key: merged[key] for key in order}
