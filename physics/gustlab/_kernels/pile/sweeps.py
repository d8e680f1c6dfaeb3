"""The piles' inner loops: sequential impulses, four contacts at a time.

In a substep, `push` treats each contact as a stiff, heavily damped spring, which keeps a deep
pile from sinking. After the bodies have moved, `relax` solves the contacts rigidly,
which takes back the speed that the springs gave.
"""

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Lanes, larger, smaller, where_positive
from gustlab._kernels.lang.transpose import gather, lane, scatter
from gustlab._kernels.scratch import Block, LanePoint, Pile

# One implicit step of the spring. A stiffer one (more _BIAS, less _YIELD) sinks less, but a pyramid
# of a hundred rows then sways for longer, and at last shakes itself apart.
_BIAS = 0.09  # of the overlap that a substep removes
_YIELD = 0.05  # of the impulse that a substep gives up
_FASTEST_PUSH = 3.0  # m/s

Velocity = tuple[Lanes, Lanes, Lanes]
"""x, y and spin."""
Axis = tuple[Lanes, Lanes, Lanes, Lanes]
"""A direction's x and y, and its moment arms on a and on b."""


@inline
def _normal(block: Block, point: LanePoint) -> Axis:
    return block.normal_x, block.normal_y, point.turn_a, point.turn_b


@inline
def _tangent(block: Block, point: LanePoint) -> Axis:
    return -block.normal_y, block.normal_x, point.roll_a, point.roll_b


@inline
def _along(axis: Axis, a: Velocity, b: Velocity) -> Lanes:
    x, y, arm_a, arm_b = axis
    return ((b[0] - a[0]) * x + (b[1] - a[1]) * y) + (b[2] * arm_b - a[2] * arm_a)


@inline
def _apply(
    block: Block, axis: Axis, impulse: Lanes, a: Velocity, b: Velocity
) -> tuple[Velocity, Velocity]:
    x, y, arm_a, arm_b = axis
    give_a, give_b = block.inverse_mass_a, block.inverse_mass_b
    turn_a, turn_b = block.inverse_inertia_a * arm_a, block.inverse_inertia_b * arm_b
    return (
        (a[0] - give_a * x * impulse, a[1] - give_a * y * impulse, a[2] - turn_a * impulse),
        (b[0] + give_b * x * impulse, b[1] + give_b * y * impulse, b[2] + turn_b * impulse),
    )


@inline
def _mass(block: Block, axis: Axis) -> Lanes:
    give = block.inverse_mass_a + block.inverse_mass_b
    give += (
        block.inverse_inertia_a * axis[2] * axis[2] + block.inverse_inertia_b * axis[3] * axis[3]
    )
    return where_positive(give, 1.0 / give, 0.0)  # An empty lane has no mass, and does nothing.


@inline
def _store(pile: Pile, block: Block, a: Velocity, b: Velocity) -> None:
    scatter(pile.velocities, block.a, a[0], a[1], a[2])
    scatter(pile.velocities, block.b, b[0], b[1], b[2])


@inline
def _rub(block: Block, a: Velocity, b: Velocity) -> tuple[Velocity, Velocity]:
    for number in range(lane(block, 0).points):
        point = block.second if number else block.first
        tangent, limit = _tangent(block, point), block.friction * point.normal_impulse
        impulse = point.friction_impulse - point.tangent_mass * _along(tangent, a, b)
        impulse = larger(smaller(impulse, limit), -limit)
        a, b = _apply(block, tangent, impulse - point.friction_impulse, a, b)
        point.friction_impulse = impulse
    return a, b


@kernel
def warm_start(pile: Pile) -> None:
    """Work out the effective masses, and apply the impulses that held in the last step."""
    for block in pile.blocks:
        a, b = gather(pile.velocities, block.a), gather(pile.velocities, block.b)
        for number in range(lane(block, 0).points):
            point = block.second if number else block.first
            normal, tangent = _normal(block, point), _tangent(block, point)
            point.normal_mass, point.tangent_mass = _mass(block, normal), _mass(block, tangent)
            a, b = _apply(block, normal, point.normal_impulse, a, b)
            a, b = _apply(block, tangent, point.friction_impulse, a, b)
        _store(pile, block, a, b)


@kernel
def push(pile: Pile) -> None:
    rate = 1.0 / pile.substep
    for block in pile.blocks:
        a, b = gather(pile.velocities, block.a), gather(pile.velocities, block.b)
        for number in range(lane(block, 0).points):
            point = block.second if number else block.first
            normal, gap = _normal(block, point), point.gap
            # An open gap may close within the substep, but no further.
            spring = (gap + smaller(gap + block.firm, 0.0)) * (_BIAS * rate)
            bias = where_positive(gap, gap * rate, larger(spring, -_FASTEST_PUSH))
            rigid = point.normal_impulse - point.normal_mass * (_along(normal, a, b) + bias)
            impulse = larger(rigid * where_positive(gap, 1.0, 1.0 - _YIELD), 0.0)
            a, b = _apply(block, normal, impulse - point.normal_impulse, a, b)
            point.normal_impulse = impulse
        a, b = _rub(block, a, b)
        _store(pile, block, a, b)


@kernel
def relax(pile: Pile) -> None:
    rate = 1.0 / pile.substep
    for block in pile.blocks:
        a, b = gather(pile.velocities, block.a), gather(pile.velocities, block.b)
        moved_a, moved_b = gather(pile.moves, block.a), gather(pile.moves, block.b)
        for number in range(lane(block, 0).points):
            point = block.second if number else block.first
            normal = _normal(block, point)
            point.gap += _along(normal, moved_a, moved_b)
            speed = _along(normal, a, b) + larger(point.gap, 0.0) * rate
            impulse = larger(point.normal_impulse - point.normal_mass * speed, 0.0)
            a, b = _apply(block, normal, impulse - point.normal_impulse, a, b)
            point.normal_impulse = impulse
            point.normal_total += impulse
        a, b = _rub(block, a, b)
        _store(pile, block, a, b)
        block.first.friction_total += block.first.friction_impulse
        block.second.friction_total += block.second.friction_impulse
