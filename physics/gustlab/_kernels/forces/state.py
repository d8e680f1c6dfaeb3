"""The rows that describe forces."""

from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.schedule import Schedule

AIR, GRAVITATION, PUSH, LIQUID, DRAG = range(5)


class Force(Struct):
    type: int
    mutual: bool  # It ties all bodies to each other, so they move in common substeps.
    turns: bool  # with its body
    body: int  # the one that it acts on, or `GROUND` for all
    schedule: Schedule
    flow: float  # kg/s that its body loses, times the schedule
    strength: float  # a fluid's density, the constant of gravitation, or a drag's coefficient
    vector: Vec  # the air's velocity, or a push's force
    point: Vec  # of a push, in its body's frame
    torque: float
    level: float  # of a liquid...
    span: Vec  # which lies between these two x
    damping: float
    reading: int  # its first row of `force_readings`, once it has been measured


class ForceReading(Struct):
    """What one force does to one body now: see `Stride`."""

    source: int  # its row of `forces`
    body: int
    force: Trio
    braking: Vec
    arm: Vec
    potential: float
