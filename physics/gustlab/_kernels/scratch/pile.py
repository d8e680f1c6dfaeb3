"""What the pile solver works with."""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import LaneRows, Lanes, Vec


class Twist(Struct):
    """A velocity, a displacement or a place. Four numbers, so that one load fetches it."""

    linear: Vec
    angular: float
    unused: float


class LanePoint(Struct):
    turn_a: Lanes  # arm × normal
    turn_b: Lanes
    gap: Lanes
    mass: Lanes  # effective
    slip_given: Lanes  # m/s for each N·s here
    impulse: Lanes  # in a substep
    total: Lanes


class Block(Struct):
    """Four contacts with no free body in common. Both points of one share a friction force."""

    a: LaneRows
    b: LaneRows
    normal_x: Lanes
    normal_y: Lanes
    friction: Lanes
    firm: Lanes  # m of overlap beyond which the spring is twice as stiff
    inverse_mass_a: Lanes
    inverse_mass_b: Lanes
    inverse_inertia_a: Lanes
    inverse_inertia_b: Lanes
    roll_a: Lanes  # arm × tangent
    roll_b: Lanes
    tangent_mass: Lanes
    mutual: Lanes  # m/s at one point for each N·s at the other
    friction_impulse: Lanes
    friction_total: Lanes
    first: LanePoint
    second: LanePoint


class Packing(Struct):
    """Where a contact went in the blocks."""

    contact: int
    place: int  # 4·block + lane
    first_approach: float  # m/s when the step began
    second_approach: float
    stopping: float  # N·s along the normal in this slice
    share: float  # of that, at the second point
    rebound: float  # N·s


class Pile(Struct):
    substeps: int  # in the whole step
    substep: float
    clock: float  # s into the step at which the present slice began
    duration: float  # of a slice: the time for which one set of contacts is used
    members: Table[int]
    velocities: Table[Twist]
    previous: Table[Twist]  # when the substep began
    moves: Table[Twist]  # over the latest substep
    places: Table[Twist]  # positions and angles
    colours: Table[int]  # a bit for each colour that a body has
    open_places: Table[int]
    blocks: Table[Block]
    packings: Table[Packing]
    absorbed: float  # J that stopping the bouncy contacts took
    bouncing: Table[int]  # packings
    overlapping: Table[int]  # contacts
