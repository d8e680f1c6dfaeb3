"""A force of a scene: the fields of every kind in one model, which checks that they fit its own."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gustlab import _fields as kind
from gustlab.model.forces.gravitation import GravitationSpec
from gustlab.model.forces.kind import ForceKind
from gustlab.model.spec import Spec

ForceName = Literal["gravitation"]
KINDS: dict[str, type[ForceKind]] = {"gravitation": GravitationSpec}
FORCE_FIELDS: dict[str, Any] = {name: list(spec.model_fields) for name, spec in KINDS.items()}


class _Named(Spec):
    """The fields that come before the kinds' own."""

    id: kind.Id | None = None
    type: Annotated[ForceName, kind.WORD, Field(json_schema_extra={"fields": FORCE_FIELDS})]
    label: kind.Text | None = None


class ForceSpec(GravitationSpec, _Named):
    """A force that acts at a distance."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for names in FORCE_FIELDS.values():
            self._refuse(self.type, *(n for n in names if n not in FORCE_FIELDS[self.type]))
        return self

    def _filled(self, name: str) -> Self:
        """This force with its id and its defaults."""
        defaults = KINDS[self.type].defaults(self)
        missing = {
            field: value for field, value in defaults.items() if getattr(self, field) is None
        }
        return self.model_copy(update=missing | {"id": name})
