"""Linear drag: -coefficient × velocity."""

from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import Stride
from gustlab._kernels.vectors import dot, linear, trio


@inline
def add_force(force: Force, body: Stride) -> None:
    add_braking(body, force.strength, linear(body.velocity))


@inline
def add_braking(body: Stride, coefficient: float, velocity: Vec) -> None:
    """Against a velocity through some medium."""
    body.force -= trio(velocity * coefficient, 0.0)
    body.braking -= velocity * coefficient
    body.resistance += coefficient
    body.warming += coefficient * dot(velocity, velocity)
