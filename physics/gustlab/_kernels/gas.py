"""The free discs as a gas."""

import math

from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import DISC
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import highest, lowest, norm


@inline
def is_gas(body: Body) -> bool:
    return body.shape.type == DISC and not body.fixed


@kernel
def pressure(sim: Sim) -> float:
    """N/m: the normal force on all that holds the gas in the last step, over the gas's edge."""
    impulse = 0.0
    for contact in sim.cache:
        if is_gas(sim.bodies[contact.a]) != is_gas(sim.bodies[contact.b]):
            impulse += norm(contact.normal_impulse)
    size = _room(sim)
    return impulse / (STEP * 2.0 * (size.x + size.y))


@inline
def _room(sim: Sim) -> Vec:
    """The walls, if nothing else stands within them. Else the upright rectangle that it fills."""
    low, high = Vec(math.inf, math.inf), Vec(-math.inf, -math.inf)
    count, radii = 0, 0.0
    for row in range(FIRST_BODY, sim.bodies.count):
        body = sim.bodies[row]
        if is_gas(body):
            low, high = lowest(low, body.position), highest(high, body.position)
            count, radii = count + 1, radii + body.reach
    if sim.environment.walls and count == sim.bodies.count - FIRST_BODY:
        return sim.environment.size
    if count < 2:
        return Vec(math.nan, math.nan)
    # n points that are spread evenly by chance span (n - 1)/(n + 1) of their room.
    return (high - low) * ((count + 1.0) / (count - 1.0)) + 2.0 * radii / count
