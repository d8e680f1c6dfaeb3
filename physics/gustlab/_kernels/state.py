"""What lasts from one step to the next. A snapshot is these rows, and nothing else."""

from gustlab._kernels.constants import STEP
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Struct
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
    """Fields that one pass reads stand together, because a large world waits mostly for memory."""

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
    pace: float  # rad/s of its fastest motion lately, which sets the substep
    crowd_steps: int  # steps for which it still counts as one of a crowd
    still: float  # s without moving
    substeps: int  # that its pile wants for the next step
    track_piece: int  # that it is on, of a track with crossings
    drift: Trio  # of a mover: its velocity and spin, times its schedule
    schedule: Schedule
    peak_factor: float  # of that schedule; 0 for all but movers
    # Readings, which no solver uses.
    acceleration: Vec
    spin_acceleration: float
    applied: Vec
    travelled: float  # m along its path
    # For the forces.
    drag_area: float
    area: float
    volume: float
    serial: int
    revision: int
