"""What the pile solver works with."""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import LaneRows, Lanes, Vec
from gustlab._kernels.scratch.search import Quartet


class Twist(Struct):
    """A velocity, a displacement or a place."""

    linear: Vec
    angular: float


class Member(Struct):
    drive: Vec  # m/s² from all outside forces
    spin_drive: float
    mass: float
    leeway: float  # m from its centre within which it may meet another in a step, besides its move


class Traits(Struct):
    """A copy of what a contact needs to know of a body, in one line of the processor's cache."""

    inverse_mass: float
    inverse_inertia: float
    friction: float
    static_friction: float
    rolling_resistance: float
    radius: float  # of a disc, or else 0
    thickness: float
    shape_kind: int  # see `pile/bodies.py`


class LanePoint(Struct):
    turn_a: Lanes  # arm × normal: Box2D's rnA
    turn_b: Lanes
    gap: Lanes
    mass: Lanes  # effective
    softness: Lanes  # m/s of approach that each N·s allows
    slip_coupling: Lanes  # N·s of friction that stop the slip which each N·s here causes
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
    roll_a: Lanes  # arm × tangent: Box2D's rtA
    roll_b: Lanes
    tangent_mass: Lanes
    joint_mass: Lanes  # effective, at the second point while the first is held
    coupling: Lanes  # m/s at one point for each N·s at the other
    friction_impulse: Lanes
    friction_total: Lanes
    first: LanePoint
    second: LanePoint


class Packing(Struct):
    """What is known of a block's contacts, and most sweeps do not need."""

    contact: LaneRows
    a: LaneRows
    b: LaneRows
    points: Lanes  # none in an empty lane
    time: Lanes  # s into the slice for which the contact's geometry holds
    size: Lanes  # m: the thickness of the thinner body
    span: Lanes  # m of the pile's height that the contact stands for
    rolling: Lanes  # m: the most torque for each N of normal force
    rolling_impulse: Lanes  # N·m·s on b in a substep
    # As the slice began.
    gap: Lanes
    first_approach: Lanes  # m/s
    second_approach: Lanes


class Hit(Struct):
    """A contact that stopped an approach which was fast enough to bounce."""

    contact: int
    time: float  # s into the step
    stopping: float  # N·s along the normal in this slice...
    share: float  # and the second point's share of it
    # At the centre of those impulses.
    approach: float  # m/s
    turn_a: float
    turn_b: float
    rebound: float  # N·s


class Overlap(Struct):
    contact: int
    depth: float


class Loads(Struct):
    """What a pile's contacts went through in a step."""

    approach: float  # m/s, the fastest
    inner_hits: int  # between two members, in the first slice
    absorbed: float  # J, in stopping approaches
    deepest: float  # compression of one contact, as a share of its thinner body
    tunnelled: bool  # a member into another
    # Sums, each weighted by the normal impulse.
    compression: float
    allowed: float  # compression
    span: float
    heaped: float  # the span of those that are not pressed at two points


class Gauges(Struct):
    """What a pass over the blocks has found in each lane."""

    approach: Lanes  # m/s, the fastest
    unmet: Lanes  # m/s: the largest correction of a rigid sweep
    progress: Lanes  # its corrections times the changes that came before them
    # For `Loads`.
    compression: Lanes
    flat: Lanes
    heaped: Lanes
    absorbed: Lanes
    deepest: Lanes


class Pile(Struct):
    """The pile that is being solved, and those that wait."""

    group: Table[int]  # for each body: its pile, FIXED or NONE
    all_members: Table[int]  # each is its pile << 32 | its row, in order
    all_pairs: Table[int]
    all_borders: Table[int]
    spare: Table[int]
    bins: Table[int]
    present: int  # the pile that is being solved
    members: Table[int]
    pairs: Table[int]
    borders: Table[int]  # pairs of a member and a free body outside it
    known_pairs: int  # of the `Sim`'s. Those that were found later are not yet among its own.
    substeps: int  # in the whole step
    slices: int
    fewest_slices: int  # twice those of a try at this step in which a member tunnelled
    substep: float
    rate: float  # its reciprocal
    clock: float  # s into the step at which the present slice began
    duration: float  # of a slice: the time for which one set of contacts is used
    loads: Loads
    gauges: Gauges
    approach: float  # m/s: the fastest of any point as the slice began
    softness: float  # of a contact, as a share of its inverse mass
    kinetic: float  # J as the step began
    weight: float  # N of all outside forces
    work: float  # J: see `load_bodies`
    thinnest: float  # m: the least thickness of a member
    any_rolling: bool
    blank: int  # a contact without points or loads, for empty lanes
    # A row for each body.
    bodies: Table[Member]
    traits: Table[Traits]
    start_places: Table[Twist]  # positions and angles as the step began
    start_velocities: Table[Twist]
    places: Table[Twist]
    velocities: Table[Twist]
    previous: Table[Twist]  # the velocities of the substep before
    shifts: Table[Twist]  # out of overlaps
    colours: Table[int]  # a bit for each colour that a body has
    quartets: Table[Quartet]
    seats: Table[int]  # of a batch's pairs in those: each WIDTH * its row + its lane
    vacancies: Table[int]  # the next seat in a block of each colour
    full: Table[int]  # blocks that are yet to be set up
    blocks: Table[Block]
    packings: Table[Packing]  # one for each block
    hits: Table[Hit]
    overlaps: Table[Overlap]
    outsiders: Table[int]  # like `Sim.tunnelled`, but of this try alone
    unchecked: Table[int]  # bodies that have moved, and may have run into others
