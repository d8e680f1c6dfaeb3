"""The piles' inner loop: sequential impulses (Catto 2005), four contacts at a time.

Each substep h takes one sweep, from the impulses of the substep before (Macklin and others 2019).
A contact point is a soft constraint (Catto 2011), whose impulse λ ≥ 0 is to meet

    parting speed + (gap + λ·h / m) / RELAXATION = 0,

m being the effective mass. So at rest it is a spring of stiffness m / h². A single sweep resists
quick motion with about twice that, and the difference is what damps a pile's vibration.
"""

from gustlab._kernels.constants import STEP
from gustlab._kernels.lang.access import prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import LaneRows, Lanes, Vecs, larger, smaller, where_positive
from gustlab._kernels.lang.transpose import across
from gustlab._kernels.scratch.pile import Block, Gauges, LanePoint, Packing, Pile, Twist
from gustlab._kernels.vectors import within

RELAXATION = 2.0 * STEP
"""s. It damps best what vibrates at its reciprocal, as does a pile that has sunk by 1 cm."""
NO_POINT = 1e100
"""m: the gap of a second point that a contact lacks."""
_LIFT = 0.3  # of the overlap that no load caused. It goes at this over RELAXATION: 9 /s.
_FASTEST_LIFT = 0.2  # m/s. A body that left a contact at that would hop by 2 mm.
_AHEAD = 3  # blocks

Triple = tuple[Lanes, Lanes, Lanes]
"""Speeds or impulses: along the normal at the first point and at the second, and across it. Or a
body's velocity and spin."""


@inline
def gather(twists: Table[Twist], rows: LaneRows) -> Triple:
    twist = across(twists, rows)
    return twist.linear.x, twist.linear.y, twist.angular


@inline
def speeds(block: Block, a: Triple, b: Triple) -> Triple:
    x, y = b[0] - a[0], b[1] - a[1]
    parting = x * block.normal_x + y * block.normal_y
    return (
        parting + (b[2] * block.first.turn_b - a[2] * block.first.turn_a),
        parting + (b[2] * block.second.turn_b - a[2] * block.second.turn_a),
        (y * block.normal_x - x * block.normal_y) + (b[2] * block.roll_b - a[2] * block.roll_a),
    )


@inline
def apply_impulses(
    velocities: Table[Twist], block: Block, a: Triple, b: Triple, impulses: Triple
) -> None:
    """Give them to b, and their opposites to a, which have these velocities."""
    first, second, friction = impulses
    x = (first + second) * block.normal_x - friction * block.normal_y
    push = Vecs(x, (first + second) * block.normal_y + friction * block.normal_x)
    twist = across(velocities, block.a)
    turn = first * block.first.turn_a + second * block.second.turn_a + friction * block.roll_a
    twist.linear = Vecs(a[0], a[1]) - push * block.inverse_mass_a
    twist.angular = a[2] - turn * block.inverse_inertia_a
    twist = across(velocities, block.b)
    turn = first * block.first.turn_b + second * block.second.turn_b + friction * block.roll_b
    twist.linear = Vecs(b[0], b[1]) + push * block.inverse_mass_b
    twist.angular = b[2] + turn * block.inverse_inertia_b


@inline
def _apply_torque(velocities: Table[Twist], block: Block, impulse: Lanes) -> None:
    across(velocities, block.a).angular -= impulse * block.inverse_inertia_a
    across(velocities, block.b).angular += impulse * block.inverse_inertia_b


@inline
def _turning(block: Block, one: tuple[Lanes, Lanes], other: tuple[Lanes, Lanes]) -> Lanes:
    """The speed that an impulse with one pair of moment arms gives at the other, through spin."""
    return block.inverse_inertia_a * one[0] * other[0] + block.inverse_inertia_b * one[1] * other[1]


@inline
def _reciprocal(inverse: Lanes) -> Lanes:
    """An empty lane has no mass, and does nothing."""
    return where_positive(inverse, 1.0 / inverse, 0.0)


@inline
def warm_start(pile: Pile, block: Block, packing: Packing) -> None:
    """Work out how a block's impulses act, and apply those that held in the last step."""
    first, second, rolls = block.first, block.second, (block.roll_a, block.roll_b)
    one, other = (first.turn_a, first.turn_b), (second.turn_a, second.turn_b)
    both = block.inverse_mass_a + block.inverse_mass_b
    block.tangent_mass = _reciprocal(both + _turning(block, rolls, rolls))
    block.coupling = both + _turning(block, one, other)
    # Two points share the bodies' mass. Else their springs together would outrun the sweep.
    paired = NO_POINT - second.gap
    shared = where_positive(paired, abs(block.coupling), 0.0)
    pressed = first.impulse + second.impulse
    _prepare(pile, first, both + _turning(block, one, one), shared, pressed)
    inverse = _prepare(pile, second, both + _turning(block, other, other), shared, pressed)
    block.joint_mass = _reciprocal(inverse - block.coupling * block.coupling * first.mass)
    first.slip_coupling = _turning(block, one, rolls) * block.tangent_mass
    second.slip_coupling = _turning(block, other, rolls) * block.tangent_mass
    first.total = second.total = block.friction_total = both * 0.0
    a, b = gather(pile.velocities, block.a), gather(pile.velocities, block.b)
    impulses = first.impulse, second.impulse, block.friction_impulse
    apply_impulses(pile.velocities, block, a, b, impulses)
    if pile.any_rolling:
        _apply_torque(pile.velocities, block, packing.rolling_impulse)


@inline
def _prepare(pile: Pile, point: LanePoint, inverse: Lanes, shared: Lanes, pressed: Lanes) -> Lanes:
    """Make a point with this inverse effective mass a spring, and return its inverse mass then.

    The spring would throw bodies apart whose overlap no load caused, so it sees only what one did.
    But nothing else can lift what lies above. So while it is pressed it sees a share of the rest,
    until it bears the whole pile's weight: then the bodies are jammed.
    """
    point.softness = (inverse + shared) * pile.softness
    point.mass = _reciprocal(inverse + point.softness)
    loaded = point.impulse * point.softness * RELAXATION
    lift = smaller(_LIFT * larger(-point.gap - loaded, 0.0), _FASTEST_LIFT * RELAXATION)
    lift = where_positive(smaller(pressed, pile.weight * pile.substep - pressed), lift, 0.0)
    point.gap = larger(point.gap, -loaded - lift)
    return inverse + point.softness


@inline
def _error(point: LanePoint, speed: Lanes, rate: float, soft: bool) -> Lanes:
    """m/s by which the point parts too fast. An open gap may close within the substep."""
    closing = point.gap * where_positive(point.gap, rate, soft / RELAXATION)
    return speed + (closing + point.softness * point.impulse if soft else closing)


@inline
def _press(block: Block, one: Lanes, other: Lanes) -> tuple[Lanes, Lanes]:
    """The changes of both normal impulses for these errors, solved together and exactly.

    One after the other, they would make a tall stack creep to one side.
    """
    first, second = block.first, block.second
    # Grouped so that each result waits for the one before as briefly as it can.
    yields = block.coupling * first.mass, block.coupling * second.mass
    less = smaller(block.joint_mass * (other - yields[0] * one), second.impulse)
    at_first = larger(yields[0] * less - first.mass * one, -first.impulse)
    at_second = -smaller(yields[1] * at_first + second.mass * other, second.impulse)
    first.impulse += at_first
    second.impulse += at_second
    return at_first, at_second


@inline
def _rub(block: Block, slip: Lanes, at_first: Lanes, at_second: Lanes) -> Lanes:
    """The change of friction that stops the slip after those of `_press`, by Coulomb's law."""
    first, second, before = block.first, block.second, block.friction_impulse
    wanted = before - block.tangent_mass * slip
    wanted = wanted - at_first * first.slip_coupling - at_second * second.slip_coupling
    block.friction_impulse = within(wanted, block.friction * (first.impulse + second.impulse))
    return block.friction_impulse - before


@inline
def _solve(pile: Pile, block: Block, soft: bool) -> Triple:
    """Correct the block's impulses, and return their changes."""
    a, b = gather(pile.velocities, block.a), gather(pile.velocities, block.b)
    one, other, slip = speeds(block, a, b)
    one = _error(block.first, one, pile.rate, soft)
    first, second = _press(block, one, _error(block.second, other, pile.rate, soft))
    changes = first, second, _rub(block, slip, first, second)
    apply_impulses(pile.velocities, block, a, b, changes)
    return changes


@kernel
def sweep_softly(pile: Pile, elapsed: float) -> None:
    """The bodies have moved for so long at their `previous` velocities since the last sweep."""
    for number in range(pile.blocks.count):
        block = pile.blocks[number]
        prefetch(pile.blocks, number + _AHEAD)
        opening = speeds(block, gather(pile.previous, block.a), gather(pile.previous, block.b))
        block.first.gap += opening[0] * elapsed
        block.second.gap += opening[1] * elapsed
        _solve(pile, block, True)
        block.first.total += block.first.impulse
        block.second.total += block.second.impulse
        block.friction_total += block.friction_impulse
        if pile.any_rolling:
            _resist_rolling(pile.velocities, block, pile.packings[number])


@kernel
def sweep_rigidly(pile: Pile) -> None:
    """With no springs. It takes back the speed that they have given."""
    for number in range(pile.blocks.count):
        block = pile.blocks[number]
        prefetch(pile.blocks, number + _AHEAD)
        changes = _solve(pile, block, False)
        _gauge(pile.gauges, block, changes)
        block.first.total += changes[0]
        block.second.total += changes[1]
        block.friction_total += changes[2]
        if pile.any_rolling:
            _resist_rolling(pile.velocities, block, pile.packings[number])


@inline
def _gauge(gauges: Gauges, block: Block, changes: Triple) -> None:
    inverse = block.inverse_mass_a + block.inverse_mass_b
    first, second, friction = changes
    largest = larger(larger(abs(first + second), abs(friction)), abs(first))
    gauges.unmet = larger(gauges.unmet, largest * inverse)
    along = first * block.first.total + second * block.second.total
    gauges.progress += (along + friction * block.friction_total) * inverse


@kernel
def _resist_rolling(velocities: Table[Twist], block: Block, packing: Packing) -> None:
    """Rolling resistance is friction for the bodies' turning on each other."""
    turning = across(velocities, block.b).angular - across(velocities, block.a).angular
    inertia = _reciprocal(block.inverse_inertia_a + block.inverse_inertia_b)
    limit = packing.rolling * (block.first.impulse + block.second.impulse)
    before = packing.rolling_impulse
    packing.rolling_impulse = within(before - inertia * turning, limit)
    _apply_torque(velocities, block, packing.rolling_impulse - before)
