"""What the precise solver works with."""

from gustlab._kernels.contact_state import Separation
from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.lcp.state import System
from gustlab._kernels.rows import Constraints, Stride


class Event(Struct):
    time: float
    body: int
    cause: int  # a pair that closes, or one of the codes in `events.py`
    stamp: int  # of that pair's prediction


class Plan(Struct):
    """A body's present substep, beyond the parabola in its `Motion`. Set up at its first visit."""

    drive: Trio  # its acceleration by all that is constant
    end_velocity: Trio  # if `curved`
    impact_change: Trio  # the change of velocity by this step's impacts
    joint_change: Trio  # in a pile: the change of velocity by its joints, in the last substep
    curved: bool  # The forces vary, so the parabola is right only where the substep ends.
    substep: float
    elapsed: float  # s that the last one ran for
    pace: float  # rad/s of the fastest motion lately, which sets the next one's length
    phase: float  # rad of that motion, in this step so far
    events: int  # in this step: see `_is_endless` in `events.py`
    misfit: bool  # As the step began, its joints did not fit, or held bodies in each other.
    elusive: bool  # Its joints' forces could not be found until the substep was shortened.
    lock_tests: int  # times that it has been tried for a lock
    lag: float  # kg: see `_lateness` in `midpoint.py`
    warming: float  # W of heat as the substep starts...
    warming_rate: float  # and its change in a second
    # In this step, up to the time `arrived`.
    arrived: float
    heat: float
    travelled: float


class Touch(Struct):
    """A touching pair of a region. `points` and `acting` have a bit for each point."""

    pair: int
    contact: int
    points: int  # that touch
    acting: int  # that get rows
    # In the impacts of one instant.
    hits: int
    parting: Vec  # m/s at the first point and at the second
    approach: float
    speed: float  # of the fastest approach
    impulse: float  # along the normal, and not yet reported
    push: Vec  # N·s on b in all...
    moment: float  # and its moment about the first point


class Region(Struct):
    """Bodies that are solved together, and what ties them."""

    bodies: Table[int]
    joints: Table[int]
    touches: Table[Touch]
    joint_rows: int  # Those of the touches follow.
    freed: bool  # A joint has just ended, and its bodies may now collide.
    has_forces: bool  # of `forces/`
    in_pile: bool  # a machine that the pile solver carries, which sees to its contacts and forces


class Handover(Struct):
    """An impulse that a guest gave to a body of a crowd."""

    guest: int
    support: int
    impulse: Trio


class Precise(Struct):
    moving: Table[int]  # its bodies that are awake
    queue: Table[Event]
    visit: int  # a new number for each walk over bodies, which marks those that it has seen
    sums: int  # of the forces, ever
    elastic_hits: int  # ever, that lost no energy
    plans: Table[Plan]
    strides: Table[Stride]
    region: Region  # that an event is about
    spare: Region
    start: Constraints  # the region's rows where it is now...
    mean: Constraints  # and for its strides
    gauge: Separation
    system: System
    loads: Table[float]  # N: the latest force of each row of a joint
    handovers: Table[Handover]
    pace: float  # rad/s of the fastest motion that the forces cause, in the substep being tried
    phase: float  # rad, of the substep that was accepted last
