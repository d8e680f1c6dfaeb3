"""A force of a scene: the fields of every kind in one model, which checks that they fit its own."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gustlab import _fields as kind
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab.model.forces.drag import DragSpec
from gustlab.model.forces.gravitation import GravitationSpec
from gustlab.model.forces.kind import ForceKind
from gustlab.model.forces.liquid import LiquidSpec
from gustlab.model.forces.push import PushSpec
from gustlab.model.spec import Spec, check_named

ForceName = Literal["push", "gravitation", "liquid", "drag"]
KINDS: dict[str, type[ForceKind]] = {
    "push": PushSpec,
    "gravitation": GravitationSpec,
    "liquid": LiquidSpec,
    "drag": DragSpec,
}
FORCE_FIELDS: dict[str, Any] = {name: list(spec.model_fields) for name, spec in KINDS.items()}


class _Named(Spec):
    """The fields that come before the kinds' own."""

    id: kind.Id | None = None
    type: Annotated[ForceName, kind.WORD, Field(json_schema_extra={"fields": FORCE_FIELDS})]
    label: kind.Text | None = None


class ForceSpec(DragSpec, LiquidSpec, GravitationSpec, PushSpec, _Named):
    """A force that needs no contact and no joint."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for names in FORCE_FIELDS.values():
            self._refuse(self.type, *(n for n in names if n not in FORCE_FIELDS[self.type]))
        for name in KINDS[self.type].needs:
            if getattr(self, name) is None:
                raise SceneError.because(
                    "missing_size", "a {kind} needs `{name}`", kind=self.type, name=name
                )
        return self

    def _check_body(self, bodies: Container[str]) -> None:
        if self.body is not None:
            check_named("body", self.body, bodies)

    def _shifted(self, centres: Mapping[str, Vector]) -> Self:
        """For bodies whose origins have moved to these points of their frames."""
        if self.point is None or self.body is None or self.body not in centres:
            return self
        (x, y), (centre_x, centre_y) = self.point, centres[self.body]
        return self.model_copy(update={"point": (x - centre_x, y - centre_y)})

    def _filled(self, name: str) -> Self:
        """This force with its id and its defaults."""
        defaults = KINDS[self.type].defaults(self)
        missing = {
            field: value for field, value in defaults.items() if getattr(self, field) is None
        }
        return self.model_copy(update=missing | {"id": name})
