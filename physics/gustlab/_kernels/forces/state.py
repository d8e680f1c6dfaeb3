"""The rows that describe forces."""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import LaneRows, Lanes, Trio, Vec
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


class PointMasses(Struct):
    """Bodies that attract each other, one in each lane."""

    row: LaneRows
    mass: Lanes
    free: Lanes  # 1, or 0 for one that cannot be moved
    x: Lanes
    y: Lanes
    shift_x: Lanes
    shift_y: Lanes
    vx: Lanes
    vy: Lanes
    force_x: Lanes
    force_y: Lanes
    potential: Lanes
    distant_x: Lanes  # the part of the force that is not worked out again in a substep
    distant_y: Lanes


class Attraction(Struct):
    """What a mutual force works with."""

    duration: float  # of the strides
    nearest: float  # the least share of its distance to which a pair is taken to close in
    refining: bool  # They are those of the last call, slightly changed.
    masses: Table[PointMasses]
    sums: PointMasses
    close: Table[int]  # a lane's number, shifted by 32 bits, and a row of `masses`
    constant: float  # that those were found for
    fastest: float  # of the pairs that are not close
