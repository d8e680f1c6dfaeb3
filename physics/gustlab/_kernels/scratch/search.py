"""What the search for pairs works with."""

from gustlab._kernels.lang.layout import Short, Struct, Table
from gustlab._kernels.lang.simd import LaneRows, Lanes, Vec, Vecs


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

    laid: bool  # for this step's bounds
    levels_per_metre: float
    origin: Vec
    keys_per_metre: float
    last_key: float
    mask: int  # strips wrap around, so that a distant body costs nothing
    starts: Table[int]
    widest: Table[int]  # of each strip's entries, in keys
    entries: Table[Entry]
    order: Table[int]
    spare: Table[int]
    bins: Table[int]
    # Bounds that changed during the step: linked (body, next) entries for each strip.
    first_detour: Table[int]
    detours: Table[int]
    batch: Table[int]  # of meetings, each a << 32 | b
    meetings: Table[int]
    neighbours: Table[int]  # that each body has met
    crowding: Table[int]  # of those, the ones that it lies deep in
    found: Table[int]
    # Kept from step to step: see `geometry/pens.py`.
    pens: Table[Bounds]
    near: Table[int]  # the meetings of the pens, in order
    penned: bool  # whether `near` is complete, and no body has left its pen
    pens_age: int  # steps since they were made, or if negative until they may be made again


class Pair(Struct):
    """A convex part each of two bodies a < b, which may touch. Each free one lists the pair."""

    a: Short
    b: Short
    parts: int  # which of their convex parts: a's number << PART_BITS | b's
    next_a: Short
    next_b: Short
    contact: Short
    cached: Short  # its row of the cache, if it had a contact in the step before
    stamp: Short  # of its latest prediction
    held: Short  # a bit for each point that the present plan keeps from closing
    visit: int


class QuartetPoint(Struct):
    position: Vecs
    gap: Lanes


class Quartet(Struct):
    """Four pairs of one kind, and the geometry of their contacts."""

    a: LaneRows
    b: LaneRows
    # As in `Contact`.
    count: Lanes
    feature: Lanes
    face: Lanes
    normal: Vecs
    first: QuartetPoint
    second: QuartetPoint


class Clearance(Struct):
    """How far a feature of a track is from touching. Each Vec but the pivot is m and m/s."""

    pivot: Vec  # the point of one body whose path in the other's frame decides the rest
    gap: Vec
    start: Vec  # The feature holds while these are not negative: the piece's ends...
    end: Vec
    left: Vec  # and those of the rider's face.
    right: Vec
    bend_radius: float  # of the circle inside which the pivot touches, or infinity
    hidden: bool
    open: bool  # It is of another branch, which the rider passes through.
