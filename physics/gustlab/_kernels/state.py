"""What lasts from one step to the next. A snapshot is these rows, and nothing else."""

from gustlab._kernels.constants import STEP
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Short, Struct, Tiny
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.schedule import Schedule
from gustlab._kernels.shapes.state import Shape


class Environment(Struct):
    tick: int
    clock_offset: float  # The run's time is this plus `tick` steps.
    size: Vec
    gravity: Vec
    wind: Vec  # N on every free body
    heat: float  # J that friction, drag, damping and impacts have taken
    walls: bool
    sleep: bool
    toy: bool


@inline
def run_time(environment: Environment, time: float) -> float:
    """From a time within the present step."""
    return (environment.tick * STEP + environment.clock_offset) + time


class Body(Struct):
    """A large world waits mostly for memory. So each paragraph fills one line of the processor's
    cache, 64 bytes, with what one pass reads."""

    position: Vec
    velocity: Vec
    angle: float
    spin: float
    life: float
    fixed: bool
    asleep: bool
    piled: bool  # in the last step
    own_inertia: bool  # It does not follow the mass.
    departing: bool  # expired or lost: Python removes it
    sticky: bool
    crowd_steps: Tiny  # steps for which it still counts as one of a crowd

    inverse_mass: float
    inverse_inertia: float
    # A pair takes the smaller friction and the larger bounciness, so "none" is infinity and -1.
    friction: float
    static_friction: float
    rolling_resistance: float
    mass: float
    reach: float  # radius of the enclosing circle
    substeps: Short  # that its pile wants for the next step
    track_piece: Short  # that it is on, of a track with crossings

    shape: Shape
    force: Vec  # constant
    push: Vec  # accumulated for the next step

    torque: float  # accumulated for the next step
    bounciness: float
    pace: float  # rad/s of its fastest motion lately, which sets the substep
    still: float  # s without moving
    serial: int
    revision: int
    # From here to `applied` are readings, which no solver uses.
    travelled: float  # m along its path
    spin_acceleration: float

    acceleration: Vec
    applied: Vec
    drag_area: float
    area: float
    volume: float
    peak_factor: float  # of a mover's schedule; 0 for all but movers

    drift: Trio  # of a mover: its velocity and spin, times its schedule
    schedule: Schedule
