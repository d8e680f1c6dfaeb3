"""What the direct solver works with."""

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.rows import Term
from gustlab._kernels.vectors import inner

AT_LOW, ACTIVE, AT_HIGH = -1, 0, 1
"""A row's impulse is at its lower limit, between the limits, or at the upper one."""


class SolverBody(Struct):
    """Each Trio is along x, along y and about the centre. Body 0 stands for all that is fixed."""

    mass: Trio
    inverse_mass: Trio
    free: Trio  # the velocity without the rows
    velocity: Trio
    change: Trio
    # Its part of the matrix: see `matrix.py`.
    lower: Trio  # of its own tile: L's entries yx, zx and zy...
    reciprocal: Trio  # and the reciprocal of D
    first: int  # the lowest body that it shares a row with
    origin: int  # its tile with body n is at origin + n


class Tile(Struct):
    """The 3×3 part of the matrix between two bodies, by columns."""

    x: Trio
    y: Trio
    z: Trio


class Row(Struct):
    first: int  # its terms, up to but not including `end`
    end: int
    target: float
    bend: float  # the part of the target that makes up for a curved path, and for what is carried
    low: float  # limits of the impulse
    high: float
    soft: bool  # It yields by `stiffness`, about its `guess`. Other rows are met exactly.
    stiffness: float  # kg: impulse for each m/s of error
    guess: float
    mass: float  # effective, if no other row acts
    impulse: float
    rate: float
    rate_change: float
    state: int
    # Of friction: its limits are ±coefficient × the impulse of the row `normal`.
    normal: int
    coefficient: float
    kinetic: float
    static: float
    slip: float  # the sign of the slip with which it began, or 0


class System(Struct):
    bodies: Table[SolverBody]
    rows: Table[Row]
    terms: Table[Term]
    matrix: Table[Tile]
    tolerance: float  # m/s
    rounding: float  # the share of a Newton step that the factorisation may get wrong
    laid_out: bool
    factorised: bool  # for the rows' present states
    rough: bool  # It has friction rows.
    jammed: bool


@inline
def rate_of(system: System, terms: Table[Term], first: int, end: int) -> float:
    rate = 0.0
    for number in range(first, end):
        rate += inner(terms[number].jacobian, system.bodies[terms[number].slot].velocity)
    return rate
