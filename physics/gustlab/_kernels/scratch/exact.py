"""What the exact solver works with."""

from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.simd import Trio, Vec


class Event(Struct):
    time: float
    subject: int  # a pair, or -1 - body for the end of a plan
    stamp: int


class Touch(Struct):
    """A touching pair of the region being visited."""

    pair: int
    points: int  # a bit for each point that touches
    held: int  # of those, the ones that were resting
    hits: int
    # In this round of impacts.
    acting: int  # the points that take part
    parting: Vec  # m/s at the first point and at the second
    approach: float
    speed: float  # of the fastest approach
    impulse: float


class Strain(Struct):
    """Of the region's joints, in the plan being made."""

    high: bool  # so that they follow the midpoint rule
    miss: float  # rad between the latest answer and the aim of its rows
    share: float  # of that, by which the aim moves


class Slot(Struct):
    """A body in the direct solver. Slot 0 stands for every fixed body."""

    body: int
    mass: float
    inertia: float
    velocity: Vec
    spin: float
    free_velocity: Vec  # without constraints
    free_spin: float
    expected: Vec  # the velocity for which the rows of strained joints are aimed
    expected_spin: float
    change: Trio  # of velocity and spin
    axis: Vec  # of the turn over the substep, or over half of it while rows are aimed
    first: int  # lowest slot that it shares a row with
    origin: int  # its tile with slot n is at origin + n
    # The factors of its own tile: L's entries yx, zx and zy, and the reciprocal of D.
    lower: Trio
    reciprocal: Trio


class Tile(Struct):
    """The 3×3 part of the matrix between two slots, by columns."""

    x: Trio
    y: Trio
    z: Trio


class Row(Struct):
    """One constraint: rate = direction·(vb - va) + turn_b·ωb - turn_a·ωa should be `target`."""

    a: int
    b: int
    direction: Vec
    turn_a: float
    turn_b: float
    target: float  # Until the solve begins, a guess of the correction.
    base_target: float  # before the correction for curved paths
    low: float  # limits of the impulse
    high: float
    stiffness: float  # kg: impulse for each m/s of error
    mass: float  # effective
    guess: float
    impulse: float
    rate: float
    rate_change: float
    state: int
    role: int
    source: int  # touch or joint
    part: int  # point, or axis
    # The two points whose separation it follows, from each centre, and from one to the other.
    arm_a: Vec
    arm_b: Vec
    span: Vec
    face: int
    friction: float
    kinetic: float
    static: float
    slip: float
    soft: bool  # yields like a spring, where others are met exactly
