"""The one place that lists the kinds of force."""

from gustlab._kernels.control import Control
from gustlab._kernels.forces import air, drag, gravitation, liquid, push
from gustlab._kernels.forces.state import AIR, LIQUID, PUSH, Attraction, Force
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import Stride
from gustlab._kernels.schedule import Clock
from gustlab._kernels.shapes.state import Outlines
from gustlab._kernels.state import Body


@inline
def add_to_body(
    force: Force, stride: Stride, body: Body, clock: Clock, outlines: Outlines, gravity: Vec
) -> float:
    """Add its mean over the stride, and for a stride of no length its potential.

    Returns the rad/s of the fastest motion that the force causes, apart from its resistance.
    """
    if force.type == LIQUID:
        return liquid.add_force(force, stride, body, outlines, gravity, clock.duration)
    if force.type == PUSH:
        return push.add_force(force, stride, body, clock)
    if force.type == AIR:
        air.add_force(force, stride)
    else:
        drag.add_force(force, stride)
    return 0.0


@inline
def add_mutual(
    force: Force,
    strides: Table[Stride],
    bodies: Table[int],
    work: Attraction,
    control: Control,
) -> float:
    """The same for a force between bodies. It may read every stride; those of `bodies` move."""
    return gravitation.add_force(force, strides, bodies, work, control)
