"""A live view of one force."""

from typing import Any

from gustlab._arguments import checked, keep_id
from gustlab._fields import Vector
from gustlab._parts.forces import replace_force
from gustlab._views import SceneField, View
from gustlab.model.forces.spec import FORCE_FIELDS, ForceName, ForceSpec
from gustlab.model.schedule import ScheduleSpec


class Force(View):
    """A force of a world, from `World.add_force` or `World.force`.

    It is a live view: each scene field is a property that gives the present value, and can be set.
    """

    __slots__ = ()

    type = SceneField[ForceName]("Its kind.")
    label = SceneField[str | None]("The name of its arrow.")
    constant = SceneField[float | None]("m³/(kg·s²), of gravitation.")
    body = SceneField[str | None]("The id of the body that a push or a drag acts on.")
    force = SceneField[Vector | None]("N, of a push.")
    point = SceneField[Vector | None](
        "m: where a push acts, in its body's frame. None is the centre."
    )
    torque = SceneField[float | None]("N·m, of a push, counter-clockwise.")
    turns = SceneField[bool | None]("Whether a push's force turns with its body.")
    mass_flow = SceneField[float | None]("kg/s that a push's body loses.")
    schedule = SceneField[ScheduleSpec | None]("Multiplies a push's force, torque and flow.")
    density = SceneField[float | None]("kg/m³, of a liquid.")
    level = SceneField[float | None]("m: the y of a liquid's surface.")
    span = SceneField[Vector | None]("m: a liquid's left and right edge. None is everywhere.")
    damping = SceneField[float | None]("1/s at which a liquid slows what is wholly under it.")
    coefficient = SceneField[float | None]("N·s/m, of a drag.")

    def __repr__(self) -> str:
        state = self.type if self._id in self._parts.roster.forces else "removed"
        return f"<Force {self._id!r}: {state}>"

    def _read(self, name: str) -> object:
        return getattr(self._parts.force_spec(self._id), name)

    def update(self, /, **fields: Any) -> None:
        """Change several scene fields at once."""
        keep_id(self._id, fields)
        if (kind := fields.get("type", self.type)) != self.type:
            kept = FORCE_FIELDS.get(kind, ()) if isinstance(kind, str) else ()
            fields = {name: None for name in FORCE_FIELDS[self.type] if name not in kept} | fields
        spec = checked(ForceSpec, self._parts.force_spec(self._id), fields, self._parts.scale)
        replace_force(self._parts, self._id, spec)

    def to_dict(self) -> dict[str, Any]:
        """Every scene field."""
        return self._parts.force_spec(self._id).to_dict()
