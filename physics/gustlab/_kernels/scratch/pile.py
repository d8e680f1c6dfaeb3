"""What the pile solver works with."""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import LaneRows, Lanes, Vec


class Twist(Struct):
    """A velocity, a displacement or a place. Four numbers, so that one load fetches it."""

    linear: Vec
    angular: float
    unused: float


class Member(Struct):
    drive: Vec  # m/s² from all outside forces
    spin_drive: float
    mass: float


class LanePoint(Struct):
    turn_a: Lanes  # arm × normal
    turn_b: Lanes
    gap: Lanes
    mass: Lanes  # effective
    softness: Lanes  # m/s of approach that each N·s allows
    slip_coupling: Lanes  # m/s along the tangent for each N·s here
    impulse: Lanes  # in a substep
    total: Lanes


class Block(Struct):
    """Four contacts with no free body in common. Both points of one share a friction force."""

    a: LaneRows
    b: LaneRows
    normal_x: Lanes
    normal_y: Lanes
    friction: Lanes
    inverse_mass_a: Lanes
    inverse_mass_b: Lanes
    inverse_inertia_a: Lanes
    inverse_inertia_b: Lanes
    roll_a: Lanes  # arm × tangent
    roll_b: Lanes
    tangent_mass: Lanes
    joint_mass: Lanes  # effective, at the second point while the first is held
    coupling: Lanes  # m/s at one point for each N·s at the other
    friction_impulse: Lanes
    friction_total: Lanes
    first: LanePoint
    second: LanePoint
    # Last, as most piles never read them.
    rolling: Lanes  # m: the most torque for each N of normal force
    rolling_impulse: Lanes  # N·m·s on b in a substep


class Packing(Struct):
    """Where a contact went in the blocks."""

    contact: int
    place: int  # 4·block + lane
    size: float  # m: the thickness of the thinner body
    span: float  # m of the pile's height that the contact stands for


class Hit(Struct):
    """A contact whose points approach fast enough to bounce."""

    contact: int
    place: int
    time: float  # s into the step
    approach: Vec  # m/s at its first point and at its second
    rebound: float  # N·s


class Overlap(Struct):
    contact: int
    depth: float


class Loads(Struct):
    """Sums over a pile's contacts in a step, each weighted by its normal impulse."""

    compression: float
    allowed: float  # compression
    span: float


class Pile(Struct):
    """The pile that is being solved, and those that wait."""

    group: Table[int]  # for each body: its pile, FIXED or NONE
    all_members: Table[int]  # each is its pile << 32 | its row, in order
    all_pairs: Table[int]
    spare: Table[int]
    bins: Table[int]
    members: Table[int]
    pairs: Table[int]
    substeps: int  # in the whole step
    substep: float
    clock: float  # s into the step at which the present slice began
    duration: float  # of a slice: the time for which one set of contacts is used
    loads: Loads
    next_cached: int  # the row of the cache that the next pair probably has
    weight: float  # N of all outside forces
    work: float  # J: see `load_bodies`
    any_rolling: bool
    # A row for each body.
    bodies: Table[Member]
    start_places: Table[Twist]  # positions and angles as the step began
    start_velocities: Table[Twist]
    places: Table[Twist]
    velocities: Table[Twist]
    previous: Table[Twist]  # the velocities of the substep before
    shifts: Table[Twist]  # out of overlaps
    colours: Table[int]  # a bit for each colour that a body has
    open_places: Table[int]
    blocks: Table[Block]
    packings: Table[Packing]
    hits: Table[Hit]
    overlaps: Table[Overlap]
