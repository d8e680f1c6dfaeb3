"""The one place that lists the kinds of force."""

from gustlab._kernels.control import Control
from gustlab._kernels.forces import air, gravitation
from gustlab._kernels.forces.state import AIR, Force
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.rows import Stride


@kernel
def add_force(force: Force, strides: Table[Stride], bodies: Table[int], control: Control) -> float:
    """Add to the strides of these bodies their mean force and resistance.

    Strides of no length get their potential too. Returns the rad/s of the fastest motion that the
    force causes, apart from its resistance.
    A mutual force may read every body's stride; those of `bodies` have a slot.
    """
    if force.type == AIR:
        return air.add_force(force, strides, bodies, control)
    return gravitation.add_force(force, strides, bodies, control)


@kernel
def sum_forces(
    forces: Table[Force], strides: Table[Stride], bodies: Table[int], control: Control
) -> float:
    for row in bodies:
        strides[row].force, strides[row].resistance = Trio(0.0, 0.0, 0.0), 0.0
    pace = 0.0
    for force in forces:
        pace = max(pace, add_force(force, strides, bodies, control))
    return pace
