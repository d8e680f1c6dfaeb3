"""`Sim`, which holds every table, and what Python reads from it besides the lasting state."""

from gustlab._kernels.contact_state import Collision, Contact
from gustlab._kernels.control import Control
from gustlab._kernels.forces.state import Attraction, Force, ForceReading
from gustlab._kernels.joints.state import Attachment, Joint, JointReading
from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.probe_state import Recording
from gustlab._kernels.schedule import Clock
from gustlab._kernels.scratch.beams import Beams
from gustlab._kernels.scratch.moving import Island, Motion
from gustlab._kernels.scratch.pile import Pile
from gustlab._kernels.scratch.precise import Precise
from gustlab._kernels.scratch.search import Bounds, Clearance, Pair, Strips
from gustlab._kernels.shapes.state import Outlines, Pose
from gustlab._kernels.state import Body, Environment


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
    """Counters of the latest step."""

    substeps: int
    impacts: int
    pairs: int


class Sim(Struct):
    environment: Environment
    bodies: Table[Body]
    outlines: Outlines
    joints: Table[Joint]
    attachments: Table[Attachment]
    forces: Table[Force]
    clock: Clock
    cache: Table[Contact]  # of the step before
    collisions: Table[Collision]

    motions: Table[Motion]
    bounds: Table[Bounds]
    strips: Strips
    pairs: Table[Pair]
    contacts: Table[Contact]
    ends: Table[Attachment]  # the attachments, during the step
    clumps: Table[int]  # see `joints/weld.py`
    any_stuck: bool  # of the contacts
    islands: Table[Island]
    fresh_collisions: Table[Collision]
    toy_collisions: int  # how many of them, which come first
    fixed_bodies: int  # besides the walls
    movers: Table[int]
    mutual: bool  # whether any force is
    all_forced: bool  # whether any acts on every body
    any_flow: bool
    attraction: Attraction
    probe_a: Pose
    probe_b: Pose
    probe: Contact
    clearance: Clearance

    any_crowd: bool
    guests: Table[int]  # that bear on a crowd
    joining: Table[int]
    window: Bounds
    # Over all attempts at this step.
    stirred: Table[int]
    yielded: Table[int]  # guests that the crowd gave way under, or ran into
    tunnelled: Table[int]  # each a << 32 | b: a pile's member, and an outsider that it sank into
    may_stir: bool
    machines: Table[int]
    precise: Precise
    pile: Pile

    control: Control
    task: int
    surveying: bool
    touching: Table[Touching]
    joint_readings: Table[JointReading]
    force_readings: Table[ForceReading]  # for each force, a row for each of its bodies
    recording: Recording
    beams: Beams
    work: Work
