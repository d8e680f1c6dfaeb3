"""What a world's parts were before a batch of edits, from which its patches follow."""

from gustlab._body import Body
from gustlab._joint import Joint
from gustlab._world import World
from gustlab.lab.layout import Parts, Patch, changed_fields, changed_parts, settings_of
from gustlab.lab.operations import Fields


class Journal:
    """Note each part before it is changed or removed. Only its first note counts."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._settings: Fields = {}
        self.bodies: Parts = {}
        self.joints: Parts = {}

    def note_settings(self) -> None:
        """With the forces."""
        self._settings = self._settings or settings_of(self._world)

    def note(self, *parts: Body | Joint) -> None:
        for part in parts:
            notes = self.bodies if isinstance(part, Body) else self.joints
            if part.id not in notes:
                notes[part.id] = part.to_dict()

    def note_new(self, *parts: Body | Joint) -> None:
        for part in parts:
            (self.bodies if isinstance(part, Body) else self.joints).setdefault(part.id, None)

    def patches(self) -> tuple[Patch, Patch]:
        """What has been done, and what takes it back."""
        world = self._world
        settings = settings_of(world) if self._settings else {}
        bodies = {k: world.body(k).to_dict() if k in world else None for k in self.bodies}
        joints = {k: j.to_dict() if (j := joint_in(world, k)) else None for k in self.joints}
        done = Patch(
            changed_fields(self._settings, settings),
            changed_parts(self.bodies, bodies),
            changed_parts(self.joints, joints),
        )
        back = Patch(
            changed_fields(settings, self._settings),
            changed_parts(bodies, self.bodies),
            changed_parts(joints, self.joints),
        )
        return done, back


def joint_in(world: World, key: str) -> Joint | None:
    return world.joint(key) if key in world._parts.roster.joints else None
