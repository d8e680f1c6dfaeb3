"""Working memory of one step, and `Sim`, which holds every table.

A step reads the lasting state, works here, and writes back only at its end. So it can start over
when a table is full, and an island can start over in the other solver.
"""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import LaneRows, Lanes, Trio, Vec
from gustlab._kernels.state import Body, Collision, Contact, Environment, Joint, Load


class Pose(Struct):
    """A shape at one instant."""

    position: Vec
    velocity: Vec
    axis: Vec  # kept for boxes only
    half: Vec
    angle: float
    spin: float
    shape: int


class Motion(Struct):
    """A body during the step: at `pose` at time `clock`, evenly accelerated up to `until`."""

    pose: Pose
    awake: bool
    planned: bool
    piled: bool
    shifted: bool  # out of an overlap
    crushed: bool  # deep into another body
    bound: bool  # by a joint or contact, in the present plan
    drive: Vec  # m/s² from gravity, wind and applied forces
    first_pair: int
    first_joint: int  # as 2·joint + end
    clock: float
    until: float
    acceleration: Vec
    spin_acceleration: float
    elapsed: float  # s that the last plan ran for
    substep: float  # of the present plan
    pace: float
    start_velocity: Vec  # after any toy collisions
    drag: Vec  # m/s², in the present plan
    drag_change: Vec  # m/s from drag so far
    slot: int
    leader: int  # of its group, in a round of an impact
    visit: int


class Bounds(Struct):
    """A box around everywhere that a body may get to in this step."""

    low: Vec
    high: Vec
    fixed: bool


class Entry(Struct):
    """A body's bounds as the step began, in one of the strips."""

    low: Vec
    high: Vec
    left: int  # low.x and high.x as sort keys
    right: int
    bottom: int  # the level of low.y
    body: int


class Strips(Struct):
    """Horizontal strips of the plane, each with the bounds that reach into it, left to right."""

    levels_per_metre: float
    origin: Vec
    keys_per_metre: float
    last_key: float
    mask: int  # strips wrap around, so that a distant body costs nothing
    starts: Table[int]
    entries: Table[Entry]
    order: Table[int]
    spare: Table[int]
    bins: Table[int]
    # Bounds that changed during the step: linked (body, next) entries for each strip.
    first_detour: Table[int]
    detours: Table[int]
    meetings: Table[int]
    crowding: Table[int]
    found: Table[int]


class Pair(Struct):
    """Two bodies whose bounds overlap, a < b. It is in the list of each one that is free."""

    a: int
    b: int
    next_a: int
    next_b: int
    contact: int
    stamp: int  # of its latest prediction
    visit: int
    held: int  # a bit for each point that the present plan keeps from closing
    slipping: int  # of those, the ones that slide


class Frame(Struct):
    """Where a joint's ends are."""

    arm_a: Vec  # from each centre to its anchor
    arm_b: Vec
    span: Vec  # from a's anchor to b's
    direction: Vec
    distance: float
    reach_a: float  # the arms' lengths
    reach_b: float


class Link(Struct):
    """A joint during the step."""

    load: Load
    next_a: int
    next_b: int
    visit: int
    aim: Vec  # of a hand: the velocity of the pointer relative to the held point
    frame: Frame  # at the present visit
    bend: Vec  # m/s² of its rows' last correction for curved paths: the next one's first guess
    direction: Vec  # of the joint, when the plan began
    brace: Vec  # N across it, in that plan
    stretch: float  # of a spring, then


class Island(Struct):
    """Bodies that may affect each other in this step. Sums are kept at the root of the union."""

    parent: int
    bodies: int
    joints: int
    pressed: int  # load-bearing contacts between free bodies
    credit: float
    benched: float
    income: float  # effort a step
    budget: float
    spent: float
    still: float
    awake: bool
    piled: bool  # goes to the pile solver
    gave_up: bool
    supported: bool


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


class Slot(Struct):
    """A body in the direct solver. Slot 0 stands for every fixed body."""

    body: int
    mass: float
    inertia: float
    velocity: Vec
    spin: float
    free_velocity: Vec  # without constraints
    free_spin: float
    change: Trio  # of velocity and spin
    axis: Vec  # of the turn over the substep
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
    joints: Table[int]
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


class Touching(Struct):
    """A contact point as Python reads it."""

    a: int
    b: int
    position: Vec
    normal: Vec
    depth: float
    normal_impulse: float
    friction_impulse: float


class Work(Struct):
    """Counters of the latest step. Effort is an estimate in µs, made from the state alone."""

    effort: float
    budget: float
    impacts: int
    pairs: int


class Sim(Struct):
    environment: Environment
    bodies: Table[Body]
    joints: Table[Joint]
    memory: Table[Contact]  # of the step before
    collisions: Table[Collision]

    index: Table[int]  # a hash table of the rows of `memory`
    motions: Table[Motion]
    bounds: Table[Bounds]
    strips: Strips
    pairs: Table[Pair]
    contacts: Table[Contact]
    links: Table[Link]
    islands: Table[Island]
    fresh_collisions: Table[Collision]
    toy_collisions: int  # how many of them, which come first
    surveying: bool
    touching: Table[Touching]
    work: Work
    fixed_bodies: int  # besides the walls
    any_exact: bool  # whether an awake island starts in the exact solver
    any_piled: bool

    queue: Table[Event]
    visit: int
    region: Table[int]
    region_joints: Table[int]
    touches: Table[Touch]
    probe_a: Pose
    probe_b: Pose
    probe: Contact
    slots: Table[Slot]
    rows: Table[Row]
    matrix: Table[Tile]
    effort: float  # of the present visit
    allowance: float
    lossless: bool

    pile: Pile
