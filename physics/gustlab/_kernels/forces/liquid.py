"""A liquid: Archimedes' buoyancy at the centroid of the part under water, and damping.

The potential is the work of lifting the displaced liquid to the surface. The mean force over a
stride is taken by Gauss's rule with two points (the averaged vector field: Quispel and McLaren
2008), so its work is the potential's fall to the fourth order.
"""

import math

from gustlab._kernels.constants import STILL_SPEED
from gustlab._kernels.forces.drag import add_braking
from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.rows import Stride
from gustlab._kernels.shapes.state import DISC, Outlines
from gustlab._kernels.shapes.wetted import wetted
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import cross, highest, linear, lowest, norm, trio

_GAUSS = 0.5 - math.sqrt(3.0) / 6.0


@kernel
def add_force(
    force: Force, stride: Stride, body: Body, outlines: Outlines, gravity: Vec, duration: float
) -> float:
    end = stride.position + stride.shift
    low, high = (
        lowest(stride.position, end) - body.reach,
        highest(stride.position, end) + body.reach,
    )
    if low.y >= force.level or high.x <= force.span.x or low.x >= force.span.y:
        return 0.0
    lift = gravity * (-force.strength * body.volume)  # on the whole body
    at_surface, at_side = high.y > force.level, low.x < force.span.x or high.x > force.span.y
    share, pace = 1.0, 0.0
    if at_surface or at_side:
        turn = duration * stride.velocity.z * stride.gearing
        wet = _wetted_at(force, stride, body, outlines, _GAUSS, turn)
        if duration > 0.0:
            wet = (wet + _wetted_at(force, stride, body, outlines, 1.0 - _GAUSS, turn)) * 0.5
        share, depth = wet.x, wet.z
        if share > 0.0:
            stride.arm = Vec(wet.y / share, force.level - stride.position.y - depth / share)
        pace = _pace_at_edge(stride, body, abs(lift.y), at_side)
    else:
        depth = force.level - stride.position.y
        stride.arm = Vec(0.0, 0.0)
    moment = 0.0 if share <= 0.0 or _is_even(body, at_side) else cross(stride.arm, lift * share)
    stride.force += trio(lift * share, moment * stride.gearing)
    stride.potential += lift.y * depth
    return max(pace, _damp(stride, body, force.damping * share))


@inline
def _is_even(body: Body, at_side: bool) -> bool:
    """A disc's buoyancy has no moment. Rounding would set it turning."""
    return body.shape.type == DISC and not at_side


@inline
def _wetted_at(
    force: Force, stride: Stride, body: Body, outlines: Outlines, along: float, turn: float
) -> Trio:
    """The integrals of `wetted` over the whole area, at this share of the stride."""
    centre = stride.position + stride.shift * along
    depth = force.level - centre.y
    level = min(depth, body.reach)  # Far below the surface, the rest is better added afterwards.
    wet = wetted(outlines, body.shape, stride.angle + turn * along, level, force.span - centre.x)
    return Trio(wet.x, wet.y, wet.z + wet.x * (depth - level)) / body.area


@inline
def _pace_at_edge(stride: Stride, body: Body, lift: float, at_side: bool) -> float:
    """Of bobbing and rocking on the widest waterline that it could have, and of passing through."""
    stiffness = lift * 2.0 * body.reach / body.area
    speed = norm(linear(stride.velocity)) if at_side else abs(stride.velocity.y)
    square = stiffness / stride.mass
    if body.shape.type != DISC:
        square = max(square, stiffness * body.reach**2 / 3.0 * body.inverse_inertia)
        speed += abs(stride.velocity.z) * body.reach
    stride.stiffness += square * stride.mass
    return max(math.sqrt(square), speed / (2.0 * body.shape.thickness))


@inline
def _damp(stride: Stride, body: Body, rate: float) -> float:
    """Speed and spin both decay at this rate. No resistance stands for the spin's: it is a pace."""
    add_braking(stride, rate * stride.mass, linear(stride.velocity))
    spin = stride.velocity.z
    stride.force -= Trio(0.0, 0.0, rate * spin / body.inverse_inertia)
    stride.warming += rate * spin * spin / body.inverse_inertia
    return rate if abs(spin) * body.reach > STILL_SPEED else 0.0
