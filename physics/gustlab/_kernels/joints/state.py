"""The rows that describe joints."""

import math

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.schedule import Schedule

ROD, ROPE, SPRING, HINGE, SLIDER, WELD, HAND = range(7)

ROWS_AN_ATTACHMENT = 3
"""The most rows that a joint may have, for each of its attachments."""


class Joint(Struct):
    type: int
    first: int  # its attachments: a's, any between, and b's
    last: int
    overlaps: bool  # a and b do not collide
    levers: bool  # It bears on how its bodies are turned, even where it holds their centres.
    broken: bool  # Its life has ended by a force.
    life: float
    breaks_at: float
    length: float
    schedule: Schedule  # of the length, or of a motor's speed
    stiffness: float
    damping: float
    side: float  # of a spring: 1 if it only pulls, -1 if it only pushes
    yields_at: float
    yield_stiffness: float
    speed: float  # a motor's rad/s, or a hand's highest m/s
    torque: float  # a motor's highest
    rest_angle: float  # of a against b, or of a spool's rope against the spool
    axis: Vec  # of a slider, in b's frame
    low: float  # stops: of a hinge's angle, or of a slider's travel
    high: float


class Attachment(Struct):
    """A place where a joint takes hold of a body. The first also has what a step changes of it."""

    body: int
    anchor: Vec  # in the body's frame
    force: Vec  # N on the body: a reading
    radius: float  # of a rope's wheel or spool, positive if counter-clockwise from a to b
    wrap: float  # rad, signed alike; for a spool, the direction in which the rope leaves
    lasting_stretch: float
    # Filled in as a step begins.
    row: int  # its own
    joint: int
    next: int  # of the same body
    visit: int
    cut_at: float  # the time within the step at which the joint ended, or infinity
    stalled: bool  # Its drive is blocked: see `precise/stalls.py`.
    heat: float  # that it has made in this step, by yielding or by ending
    load: Vec  # N on the body, in the latest trial
    strain: float  # the joint's force as the substep starts, over `breaks_at`


class JointReading(Struct):
    error: float  # of its first row
    energy: float
    length: float  # that it has now if it bears no force, and has not yielded


@inline
def is_cut(joint: Joint, ends: Table[Attachment]) -> bool:
    return ends[joint.first].cut_at < math.inf


@inline
def start_end(end: Attachment, lasting: Attachment) -> None:
    """Give a step's copy of an attachment the state with which the step began."""
    end.force, end.cut_at, end.heat, end.stalled = Vec(0.0, 0.0), math.inf, 0.0, False
    end.wrap, end.lasting_stretch = lasting.wrap, lasting.lasting_stretch
