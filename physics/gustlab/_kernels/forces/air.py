"""The air's drag: ½·density·area·u², against the velocity u relative to the air."""

from gustlab._kernels.control import Control, poll
from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import Stride
from gustlab._kernels.vectors import linear, norm, trio


@kernel
def add_force(force: Force, strides: Table[Stride], bodies: Table[int], control: Control) -> float:
    poll(control, bodies.count)
    for row in bodies:
        body = strides[row]
        airflow = force.velocity - linear(body.velocity)
        damping = 0.5 * force.strength * body.drag_area * norm(airflow)
        body.force += trio(airflow * damping, 0.0)
        body.resistance += 2.0 * damping
    return 0.0
