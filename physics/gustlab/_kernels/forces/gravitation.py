"""Newton's gravitation between every two bodies, as point masses.

The potential is -G·m₁·m₂/r. Over a stride from r₀ to r₁, its discrete gradient is
G·m₁·m₂/(r₀·r₁) along the mean direction (LaBudde and Greenspan 1974).
"""

import math

from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.control import Control, poll
from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import Stride
from gustlab._kernels.vectors import dot, linear, trio

_CORE = 1e-3  # m. No two bodies that collide get this near, but hinged ones may share a centre.


@kernel
def add_force(force: Force, strides: Table[Stride], bodies: Table[int], control: Control) -> float:
    fastest = 0.0
    for row in bodies:
        poll(control, strides.count)
        body, pulls = strides[row], Vec(0.0, 0.0)
        at_rest = body.shift.x == 0.0 and body.shift.y == 0.0  # as when it is being measured
        for other_row in range(FIRST_BODY, strides.count):
            other = strides[other_row]
            if other.slot and other_row <= row:
                continue  # The pair has its turn from the other side.
            before = other.position - body.position
            after = before + (other.shift - body.shift)
            near, far = _distance(before), _distance(after)
            inverse_cube = 1.0 / (near * far * (near + far))
            field = force.strength * inverse_cube
            pull = (before + after) * (field * body.mass * other.mass)
            pulls += pull
            other.force -= trio(pull, 0.0)
            attracting = other.mass + (body.mass if other.slot else 0.0)
            # Squared, the paces of a circular orbit and of a pass. A pass counts by its pull.
            orbit, velocity = 2.0 * field * attracting, linear(other.velocity - body.velocity)
            passing = dot(velocity, velocity) * inverse_cube * (near + far)
            fastest = max(fastest, orbit * (orbit + 4.0 * passing))
            if at_rest:  # Each has the share of the potential that it would gain in a fall.
                potential = -force.strength * body.mass * other.mass / (near * attracting)
                body.potential += potential * other.mass
                other.potential += potential * body.mass
        body.force += trio(pulls, 0.0)
    return math.sqrt(math.sqrt(fastest))


@inline
def _distance(between: Vec) -> float:
    square = dot(between, between)
    return math.sqrt(square) if square > _CORE * _CORE else _CORE
