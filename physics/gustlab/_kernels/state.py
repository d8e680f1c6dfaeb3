"""What lasts from one step to the next. A snapshot is these rows, and nothing else."""

from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.state import Shape


class Environment(Struct):
    tick: int
    clock_offset: float  # The run's time is this plus `tick` steps.
    size: Vec
    gravity: Vec
    wind: Vec  # N on every free body
    air_velocity: Vec
    air_density: float
    walls: bool
    sleep: bool
    toy: bool


class Body(Struct):
    """Fields that one pass reads stand together, because a large world waits mostly for memory."""

    position: Vec
    velocity: Vec
    angle: float
    spin: float
    life: float
    fixed: bool
    asleep: bool
    shifted: bool  # out of an overlap, in the last step
    departing: bool  # expired or lost: Python removes it
    inverse_mass: float
    inverse_inertia: float
    # A pair takes the larger bounciness and the smaller friction, so "none" is -1 and infinity.
    friction: float
    static_friction: float
    bounciness: float
    rolling_resistance: float
    mass: float
    reach: float  # radius of the enclosing circle
    shape: Shape
    force: Vec  # constant
    push: Vec  # accumulated for the next step
    torque: float  # accumulated for the next step
    credit: float  # steps' worth of exact-solver effort saved up
    benched: float  # steps until the exact solver is tried again
    pace: float  # rad/s of the fastest motion lately, which sets the substep
    still: float  # s without moving
    substeps: int  # of its last step in a pile
    # Means over the last step.
    acceleration: Vec
    spin_acceleration: float
    drag: Vec
    applied: Vec
    drag_area: float
    serial: int
    revision: int


class Load(Struct):
    """What a joint carries: the solvers' first guess for the next solve, and the readout."""

    force: Vec  # N on b: along the joint in x, or for a hinge or hand in world axes
    torque: float  # N·m on b
    impulse: Vec  # N·s on b over the step
    tension: float  # N·s over the step


class Joint(Struct):
    type: int
    a: int
    b: int
    anchor_a: Vec
    anchor_b: Vec
    length: float
    stiffness: float
    damping: float
    speed: float  # a motor's rad/s, or a hand's highest m/s
    torque: float  # a motor's highest
    load: Load
