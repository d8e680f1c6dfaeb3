"""The piles' inner loops: sequential impulses, four contacts at a time.

In a substep, `push` treats each contact as a stiff, heavily damped spring, which keeps a deep
pile from sinking. After the bodies have moved, `relax` solves the contacts rigidly,
which takes back the speed that the springs gave.
"""

from gustlab._kernels.lang.access import prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Lanes, larger, smaller, where_positive
from gustlab._kernels.lang.transpose import gather, scatter
from gustlab._kernels.scratch.pile import Block, LanePoint, Pile, Twist

# One implicit step of the spring. A stiffer one (more _BIAS, less YIELD) sinks less, but a pyramid
# of a hundred rows then sways for longer, and at last shakes itself apart.
_BIAS = 0.09  # of the overlap that a substep removes
YIELD = 0.05  # of the impulse that a substep gives up
FASTEST_PUSH = 3.0  # m/s
_AHEAD = 3  # blocks

Triple = tuple[Lanes, Lanes, Lanes]
"""Speeds or impulses: along the normal at the first point and at the second, and across it."""


@inline
def _speeds(block: Block, twists: Table[Twist]) -> Triple:
    a, b = gather(twists, block.a), gather(twists, block.b)
    x, y = b[0] - a[0], b[1] - a[1]
    parting = x * block.normal_x + y * block.normal_y
    return (
        parting + (b[2] * block.first.turn_b - a[2] * block.first.turn_a),
        parting + (b[2] * block.second.turn_b - a[2] * block.second.turn_a),
        (y * block.normal_x - x * block.normal_y) + (b[2] * block.roll_b - a[2] * block.roll_a),
    )


@inline
def _apply(pile: Pile, block: Block, impulses: Triple) -> None:
    first, second, friction = impulses
    x = (first + second) * block.normal_x - friction * block.normal_y
    y = (first + second) * block.normal_y + friction * block.normal_x
    a, b = gather(pile.velocities, block.a), gather(pile.velocities, block.b)
    turn = first * block.first.turn_a + second * block.second.turn_a + friction * block.roll_a
    give, spin = block.inverse_mass_a, a[2] - turn * block.inverse_inertia_a
    scatter(pile.velocities, block.a, a[0] - give * x, a[1] - give * y, spin)
    turn = first * block.first.turn_b + second * block.second.turn_b + friction * block.roll_b
    give, spin = block.inverse_mass_b, b[2] + turn * block.inverse_inertia_b
    scatter(pile.velocities, block.b, b[0] + give * x, b[1] + give * y, spin)


@inline
def _turning(block: Block, one: tuple[Lanes, Lanes], other: tuple[Lanes, Lanes]) -> Lanes:
    """The speed that an impulse with one pair of moment arms gives at the other, through spin."""
    return block.inverse_inertia_a * one[0] * other[0] + block.inverse_inertia_b * one[1] * other[1]


@inline
def _mass(block: Block, arms: tuple[Lanes, Lanes]) -> Lanes:
    give = block.inverse_mass_a + block.inverse_mass_b + _turning(block, arms, arms)
    return where_positive(give, 1.0 / give, 0.0)  # An empty lane has no mass, and does nothing.


@kernel
def warm_start(pile: Pile, block: Block) -> None:
    """Work out how a block's impulses act, and apply those that held in the last step."""
    first, second, rolls = block.first, block.second, (block.roll_a, block.roll_b)
    one, other = (first.turn_a, first.turn_b), (second.turn_a, second.turn_b)
    first.mass, first.slip_given = _mass(block, one), _turning(block, one, rolls)
    second.mass, second.slip_given = _mass(block, other), _turning(block, other, rolls)
    block.tangent_mass = _mass(block, rolls)
    block.mutual = block.inverse_mass_a + block.inverse_mass_b + _turning(block, one, other)
    _apply(pile, block, (first.impulse, second.impulse, block.friction_impulse))


@inline
def _press(point: LanePoint, speed: Lanes, kept: Lanes | float) -> Lanes:
    """Keep this share of the impulse that would stop the speed, and return the change."""
    before = point.impulse
    point.impulse = larger(before * kept - (point.mass * kept) * speed, 0.0)
    return point.impulse - before


@inline
def _rub(block: Block, slip: Lanes, first: Lanes, second: Lanes) -> Lanes:
    """The same for friction, after these changes at the two points."""
    slip = slip + first * block.first.slip_given + second * block.second.slip_given
    limit = block.friction * (block.first.impulse + block.second.impulse)
    before = block.friction_impulse
    block.friction_impulse = larger(smaller(before - block.tangent_mass * slip, limit), -limit)
    return block.friction_impulse - before


@inline
def _spring(block: Block, gap: Lanes, rate: float) -> tuple[Lanes, Lanes]:
    """The approach that a point may keep, and the share of its impulse."""
    spring = (gap + smaller(gap + block.firm, 0.0)) * (_BIAS * rate)
    # An open gap may close within the substep, but no further.
    allowed = where_positive(gap, gap * rate, larger(spring, -FASTEST_PUSH))
    return allowed, where_positive(gap, 1.0, 1.0 - YIELD)


@kernel
def push(pile: Pile) -> None:
    rate = 1.0 / pile.substep
    for number in range(pile.blocks.count):
        block = pile.blocks[number]
        prefetch(pile.blocks, number + _AHEAD)
        one, other, slip = _speeds(block, pile.velocities)
        allowed, kept = _spring(block, block.first.gap, rate)
        first = _press(block.first, one + allowed, kept)
        allowed, kept = _spring(block, block.second.gap, rate)
        second = _press(block.second, other + allowed + first * block.mutual, kept)
        _apply(pile, block, (first, second, _rub(block, slip, first, second)))


@kernel
def relax(pile: Pile) -> None:
    rate = 1.0 / pile.substep
    for number in range(pile.blocks.count):
        block = pile.blocks[number]
        prefetch(pile.blocks, number + _AHEAD)
        opened = _speeds(block, pile.moves)
        block.first.gap += opened[0]
        block.second.gap += opened[1]
        one, other, slip = _speeds(block, pile.velocities)
        first = _press(block.first, one + larger(block.first.gap, 0.0) * rate, 1.0)
        other += larger(block.second.gap, 0.0) * rate
        second = _press(block.second, other + first * block.mutual, 1.0)
        _apply(pile, block, (first, second, _rub(block, slip, first, second)))
        block.first.total += block.first.impulse
        block.second.total += block.second.impulse
        block.friction_total += block.friction_impulse
