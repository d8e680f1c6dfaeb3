"""The air's drag: ½·density·area·u², against the velocity u relative to the air."""

from gustlab._kernels.forces.drag import add_braking
from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.rows import Stride
from gustlab._kernels.vectors import linear, norm


@inline
def add_force(force: Force, body: Stride) -> None:
    airspeed = linear(body.velocity) - force.vector
    coefficient = 0.5 * force.strength * body.drag_area * norm(airspeed)
    add_braking(body, coefficient, airspeed)
    body.resistance += coefficient  # once more, as the coefficient itself grows with the speed
