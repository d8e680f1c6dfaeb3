"""The rows that describe forces."""

from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.schedule import Schedule

AIR, GRAVITATION = range(2)


class Force(Struct):
    type: int
    mutual: bool  # It ties all bodies to each other, so they move in common substeps.
    body: int  # the one that it acts on, or `GROUND` for all
    schedule: Schedule
    strength: float  # the air's density, or the constant of gravitation
    velocity: Vec  # of the air


class ForceReading(Struct):
    """What one force does to one body now."""

    force: Vec
    potential: float
