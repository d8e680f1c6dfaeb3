"""The bodies, pairs, joints and islands of a step, which both solvers use."""

from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.state import Pose
from gustlab._kernels.state import Load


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
    first_joint: int  # a joint's end, as 2·joint for a and 2·joint + 1 for b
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
    first_stretch: float  # of a spring, as the step began and once overlap was removed
    aim: Vec  # of a hand: the velocity of the pointer relative to the held point
    frame: Frame  # at the present visit
    bend: Vec  # m/s² of its rows' last correction for curved paths: the next one's first guess
    # In the present plan.
    strained: bool
    pull: Vec  # N on b
    twist: Vec  # N·m of the pull about a's centre and about b's, kept if strained
    stretch: float  # of a spring, at the start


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


class Ledger(Struct):
    """The energy of an island with joints, in J, at the row of its root."""

    gain: float  # in this step, beyond the work of every source
    kinetic: float
    scale: float  # against which the gain is judged
    overdrawn: bool
    anchored: bool  # near or joined to a fixed body
    # Of the island as one rigid body, about its root.
    mass: float
    moment: Vec
    inertia: float
    momentum: Vec
    turning: float
