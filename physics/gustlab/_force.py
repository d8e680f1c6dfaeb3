"""A live view of one force."""

from typing import Any

from gustlab._arguments import checked, keep_id
from gustlab._views import SceneField, View
from gustlab.model.forces.spec import ForceName, ForceSpec


class Force(View):
    """A force of a world, from `World.add_force` or `World.force`.

    It is a live view: each scene field is a property that gives the present value, and can be set.
    """

    __slots__ = ()

    type = SceneField[ForceName]("Its kind.")
    label = SceneField[str | None]("The name of its arrow.")
    constant = SceneField[float | None]("m³/(kg·s²), of gravitation.")

    def __repr__(self) -> str:
        state = self.type if self._id in self._parts.roster.forces else "removed"
        return f"<Force {self._id!r}: {state}>"

    def _read(self, name: str) -> object:
        return getattr(self._parts.force_spec(self._id), name)

    def update(self, /, **fields: Any) -> None:
        """Change several scene fields at once."""
        keep_id(self._id, fields)
        spec = checked(ForceSpec, self._parts.force_spec(self._id), fields, self._parts.scale)
        self._parts.put_force(self._id, spec)

    def to_dict(self) -> dict[str, Any]:
        """Every scene field."""
        return self._parts.force_spec(self._id).to_dict()
