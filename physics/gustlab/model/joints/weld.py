"""The weld."""

from gustlab.model.joints.kind import Bodies, Columns
from gustlab.model.joints.pin import Pin


class WeldSpec(Pin):
    def columns(self, bodies: Bodies) -> Columns:
        return Pin.columns(self, bodies) | {"levers": (True, "")}
