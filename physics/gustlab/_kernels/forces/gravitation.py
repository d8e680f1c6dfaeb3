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
from gustlab._kernels.rows import Stride
from gustlab._kernels.vectors import dot, linear, norm, trio

_CORE = 1e-3  # m. No two bodies that collide get this near, but hinged ones may share a centre.


@kernel
def add_force(force: Force, strides: Table[Stride], bodies: Table[int], control: Control) -> float:
    fastest = 0.0
    for row in bodies:
        poll(control, strides.count)
        body = strides[row]
        for other_row in range(FIRST_BODY, strides.count):
            other = strides[other_row]
            if other.slot and other_row <= row:
                continue  # The pair has its turn from the other side.
            before = other.position - body.position
            after = before + (other.shift - body.shift)
            near, far = max(norm(before), _CORE), max(norm(after), _CORE)
            field = force.strength / (near * far * (near + far))
            pull = trio((before + after) * (field * body.mass * other.mass), 0.0)
            body.force += pull
            other.force -= pull
            # Each has the share of the potential that it would gain in a fall from rest.
            potential = -force.strength * body.mass * other.mass / near
            attracting = other.mass + (body.mass if other.slot else 0.0)
            body.potential += potential * (other.mass / attracting)
            other.potential += potential * (body.mass / attracting)
            fastest = max(fastest, _pace(2.0 * field * attracting, body, other))
    return math.sqrt(math.sqrt(fastest))


@inline
def _pace(orbit: float, body: Stride, other: Stride) -> float:
    """(rad/s)⁴, from the squared pace of a circular orbit. A quick pass counts by its pull."""
    between, velocity = other.position - body.position, linear(other.velocity - body.velocity)
    passing = dot(velocity, velocity) / max(dot(between, between), _CORE**2)
    return orbit * (orbit + 4.0 * passing)
