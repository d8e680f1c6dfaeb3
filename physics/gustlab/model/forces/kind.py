"""What every kind of force must tell the engine."""

from typing import Any, ClassVar

from gustlab import _fields as kind
from gustlab._fields import Vector
from gustlab.model.spec import Spec

Columns = dict[str, tuple[float | Vector, str]]


class ForceKind(Spec):
    """A kind adds its own fields. Its methods are called on the whole `ForceSpec`."""

    needs: ClassVar[tuple[str, ...]] = ()
    """The fields that have no default."""

    def defaults(self) -> dict[str, Any]:
        """The values of those of its fields that are not given."""
        return {}

    def columns(self) -> Columns:
        """Its row in the kernels, as numbers with their units: see `_kernels/forces/state.py`."""
        raise NotImplementedError


class OnBody(ForceKind):
    """A kind that acts on one body, and goes when that does."""

    body: kind.Id | None = None
