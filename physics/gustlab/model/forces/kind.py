"""What every kind of force must tell the engine."""

from typing import Any

from gustlab.model.spec import Spec


class ForceKind(Spec):
    """A kind adds its own fields. Its methods are called on the whole `ForceSpec`."""

    def defaults(self) -> dict[str, Any]:
        """The values of those of its fields that are not given."""
        raise NotImplementedError

    def columns(self) -> dict[str, tuple[float, str]]:
        """Its row in the kernels, as numbers with their units: see `_kernels/forces/state.py`."""
        raise NotImplementedError
