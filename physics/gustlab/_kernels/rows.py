"""Rows: the one language in which joints and contacts speak to the solver.

A row is a quantity g of the bodies' poses, such as a rod's shortfall or a contact's gap, and a
law for the force λ that acts on it. It has a term for each of its bodies: the Jacobian J, which
turns the body's (vx, vy, ω) into its part of the rate of g, and λ into its force and torque. The
rest of that rate is `carried`: it comes from time alone, as when a winch winds or a motor turns.

Rows are written for a stride, a move of each body from one pose to another. J is then a discrete
gradient (Gonzalez 1996): duration × J × mean velocity is exactly the change of g, so that the
force does exactly its due work. For a stride of no length that is the ordinary gradient.
"""

import math

from gustlab._kernels.constants import NONE
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.vectors import cross, inner, norm, rotate, unit

# The laws. Those up to `ONE_SIDED` bear on positions, and those from `DRIVE` on, on rates alone.
RIGID = 0
"""g stays zero."""
ONE_SIDED = 1
"""g stays zero or more, and λ only pushes it up. With g above `TOUCH` the row is open."""
ELASTIC = 2
"""λ = -stiffness·g - damping·rate. As g changes, λ follows a slope that is less by `softening`."""
DRIVE = 3
"""The rate is held at zero by a limited force; with `damping`, λ = -damping·rate."""
FRICTION = 4
"""The rate is held at zero by at most a coefficient times the force of the row `normal`."""


class Stride(Struct):
    """A body's move over a substep."""

    position: Vec
    shift: Vec
    angle: float  # where the substep starts
    axis: Vec  # of its angle before, and after. A body that is not `levered` keeps the first.
    end_axis: Vec
    start_velocity: Trio  # with the spin
    velocity: Trio  # the mean
    gearing: float  # its turn, over duration × spin: see `strides.py`
    mass: float
    reach: float
    drag_area: float
    slot: int  # its solver body, or 0 if it cannot be moved
    levered: bool  # some row acts on it through an arm that turns with it
    # What the forces of `forces/` add up to.
    summed: int  # the number of the latest sum that it was part of
    force: Trio
    braking: Vec  # the part of that which a medium's friction makes, at the centre
    arm: Vec  # from the centre to where the rest of the last force acts
    resistance: float  # N·s/m by which that falls as the body gets faster
    stiffness: float  # N/m by which it may fall as the body moves
    warming: float  # W of heat
    potential: float


class Term(Struct):
    jacobian: Trio
    slot: int
    attachment: int  # that takes its force for the readings


class Constraint(Struct):
    """A row, as a joint or contact states it."""

    first: int  # its terms, up to but not including `end`
    end: int
    law: int
    source: int  # where its force is kept, as the first guess of the next
    error: float  # g, where the stride starts
    rate: float  # all of it, where the stride starts
    carried: float  # the part of the rate that no solver body has, as a mean over the stride
    least: float  # limits of λ
    most: float
    stiffness: float
    softening: float
    damping: float
    floor: float  # An elastic law holds while g is between these, and a substep ends at either.
    ceiling: float
    normal: int
    kinetic: float
    static: float


class Constraints(Struct):
    rows: Table[Constraint]
    terms: Table[Term]
    source: int  # of the next row
    actual: bool  # The poses are those that the bodies have reached, and not those of a trial.


@inline
def add_row(out: Constraints, law: int, error: float) -> Constraint:
    """Begin a row. The terms that are added next belong to it."""
    row = out.rows[append(out.rows)]
    clear(row)
    row.first, row.end, row.law, row.error = out.terms.count, out.terms.count, law, error
    row.source, row.normal = out.source, NONE
    row.least, row.most = 0.0 if law == ONE_SIDED else -math.inf, math.inf
    row.floor, row.ceiling = -math.inf, math.inf
    out.source += 1
    return row


@inline
def add_term(out: Constraints, body: Stride, push: Vec, moment: float, attachment: int) -> None:
    """For each newton of the row's force, this body gets this force and torque."""
    term = out.terms[append(out.terms)]
    term.jacobian, term.slot, term.attachment = Trio(push.x, push.y, moment), body.slot, attachment
    row = out.rows[out.rows.count - 1]
    row.end = out.terms.count
    if body.slot == 0:
        row.carried += inner(term.jacobian, body.velocity)


@inline
def add_push(out: Constraints, body: Stride, push: Vec, anchor: Vec, attachment: int) -> None:
    """A term for a force at a point of the body's own frame."""
    add_term(out, body, push, cross(mean_arm(body, anchor), push), attachment)


@inline
def stored_energy(row: Constraint) -> float:
    return 0.5 * row.stiffness * row.error**2 if row.law == ELASTIC else 0.0


@inline
def mean_arm(body: Stride, anchor: Vec) -> Vec:
    return rotate(anchor, (body.axis + body.end_axis) * 0.5)


@inline
def spans(a: Stride, anchor_a: Vec, b: Stride, anchor_b: Vec) -> tuple[Vec, Vec]:
    """From a point of a to a point of b, before the stride and after it."""
    between = b.position - a.position
    before = between + (rotate(anchor_b, b.axis) - rotate(anchor_a, a.axis))
    after = between + (b.shift - a.shift)
    return before, after + (rotate(anchor_b, b.end_axis) - rotate(anchor_a, a.end_axis))


@inline
def mean_direction(before: Vec, after: Vec) -> Vec:
    """The discrete gradient of a length: |s₁| - |s₀| = (s₁ - s₀)·(s₀ + s₁)/(|s₀| + |s₁|)."""
    return unit(before + after, norm(before) + norm(after))
