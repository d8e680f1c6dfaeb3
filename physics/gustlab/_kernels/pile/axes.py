"""One impulse between two bodies of a pile, for what is not solved in blocks."""

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.pile import Twist
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import dot

Axis = tuple[Vec, float, float]
"""A direction, and its moment arms on a and on b."""


@inline
def rate_and_mass(sim: Sim, a: int, b: int, axis: Axis) -> tuple[float, float]:
    """How fast b leaves a along the axis, and the impulse that would change that by 1 m/s."""
    direction, turn_a, turn_b = axis
    twist_a, twist_b = sim.pile.velocities[a], sim.pile.velocities[b]
    rate = dot(twist_b.linear - twist_a.linear, direction)
    rate += turn_b * twist_b.angular - turn_a * twist_a.angular
    body_a, body_b = sim.bodies[a], sim.bodies[b]
    give = (body_a.inverse_mass + body_b.inverse_mass) * dot(direction, direction)
    give += body_a.inverse_inertia * turn_a**2 + body_b.inverse_inertia * turn_b**2
    return rate, 1.0 / give


@inline
def exert(
    sim: Sim, twists: Table[Twist], ends: tuple[int, int], axis: Axis, impulse: float
) -> None:
    """Give the impulse to the second body, and its opposite to the first."""
    a, b = ends
    twists[a].linear -= axis[0] * (impulse * sim.bodies[a].inverse_mass)
    twists[a].angular -= axis[1] * impulse * sim.bodies[a].inverse_inertia
    twists[b].linear += axis[0] * (impulse * sim.bodies[b].inverse_mass)
    twists[b].angular += axis[2] * impulse * sim.bodies[b].inverse_inertia
