"""Scenes as plain values that can be compared and patched: the start, and undo steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from gustlab import World
from gustlab_server.lab.commands import Fields

# By id: None where the part is absent, all its fields (with "id"), or only some (without).
Parts = dict[str, Fields | None]


@dataclass(frozen=True)
class Patch:
    """What to write over a world or a layout."""

    settings: Fields = field(default_factory=dict)
    bodies: Parts = field(default_factory=dict)
    joints: Parts = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.settings or self.bodies or self.joints)

    def then(self, later: "Patch") -> "Patch":
        """One patch that does this and then `later`."""
        return Patch(
            self.settings | later.settings,
            _combine(self.bodies, later.bodies),
            _combine(self.joints, later.joints),
        )


@dataclass(frozen=True, eq=False)
class Layout:
    """A whole scene. Layouts share the parts that they have in common, so none is ever changed."""

    settings: Fields
    bodies: Mapping[str, Fields]
    joints: Mapping[str, Fields]

    @classmethod
    def of(cls, world: World) -> Self:
        scene = world.to_scene()
        del scene["time"]
        bodies, joints = ({p["id"]: p for p in scene.pop(kind)} for kind in ("bodies", "joints"))
        return cls(scene, bodies, joints)

    def to_scene(self) -> dict[str, Any]:
        bodies, joints = list(self.bodies.values()), list(self.joints.values())
        return self.settings | {"time": 0.0, "bodies": bodies, "joints": joints}

    def patched(self, patch: Patch) -> "Layout":
        """With the patch applied, and without the joints that lose a body by it."""
        if not patch:
            return self
        bodies = _write(self.bodies, patch.bodies)
        joints = {
            key: joint
            for key, joint in _write(self.joints, patch.joints).items()
            if all(end in bodies for end in joined_bodies(joint))
        }
        return Layout(self.settings | patch.settings, bodies, joints)

    def patch_to(self, other: "Layout") -> Patch:
        return Patch(
            changed_fields(self.settings, other.settings),
            changed_parts(self.bodies, other.bodies),
            changed_parts(self.joints, other.joints),
        )


def settings_of(world: World) -> Fields:
    """A scene has few forces, so they are edited with its settings, as one list."""
    return world.settings.to_dict() | {"forces": [force.to_dict() for force in world.forces()]}


def joined_bodies(joint: Fields) -> list[str]:
    stops = (stop["body"] or stop["wheel"] for stop in joint.get("via") or ())
    return [body for body in (joint.get("a"), joint.get("b"), *stops) if body is not None]


def changed_fields(old: Fields, new: Fields) -> Fields:
    return {name: value for name, value in new.items() if old[name] != value}


def changed_parts(old: Mapping[str, Fields | None], new: Mapping[str, Fields | None]) -> Parts:
    changes: Parts = {}
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if before != after:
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


def _write(parts: Mapping[str, Fields], changes: Parts) -> Mapping[str, Fields]:
    if not changes:
        return parts
    merged = _combine(dict(parts), changes)
    return {key: fields for key, fields in merged.items() if fields and "id" in fields}
