"""`Sim`, which holds every table, and what Python reads from it besides the lasting state."""

from gustlab._kernels.contact_state import Collision, Contact
from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.exact import Event, Row, Slot, Strain, Tile, Touch
from gustlab._kernels.scratch.moving import Island, Ledger, Link, Motion
from gustlab._kernels.scratch.pile import Pile
from gustlab._kernels.scratch.search import Bounds, Pair, Strips
from gustlab._kernels.shapes.state import Outlines, Pose
from gustlab._kernels.state import Body, Environment, Joint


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
    outlines: Outlines
    joints: Table[Joint]
    cache: Table[Contact]  # of the step before
    collisions: Table[Collision]

    index: Table[int]  # a hash table of the rows of `cache`
    motions: Table[Motion]
    bounds: Table[Bounds]
    strips: Strips
    pairs: Table[Pair]
    contacts: Table[Contact]
    links: Table[Link]
    islands: Table[Island]
    ledgers: Table[Ledger]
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
    strain: Strain

    pile: Pile
