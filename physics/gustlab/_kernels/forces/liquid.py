"""A liquid: the pressure of its weight, and damping.

Its surface is square to gravity. The potential is the pressure's integral over the part under
water, and the force is its gradient: Archimedes' buoyancy at that part's centroid, and where an
edge of the span cuts the body, the push of the pressure that nothing beyond the edge balances.

The mean force over a stride is taken by Gauss's rule with two points (the averaged vector field:
Quispel and McLaren 2008), so its work is the potential's fall to the fourth order.
"""

import math

from gustlab._kernels.constants import CLING, STILL_SPEED
from gustlab._kernels.forces.drag import add_braking
from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.rows import Stride
from gustlab._kernels.shapes.state import DISC, Outlines
from gustlab._kernels.shapes.wetted import GAUSS, wetted
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import axis_of, cross, dot, linear, norm, trio

_FRINGE = 0.1
"""Of a body's thickness. The pressure fades over this beyond an edge, or an upright face would meet
all of it at once. A substep's move there is 2·`PHASE` of the thickness, which fits into it."""
_STEEPEST = 1e4  # slope that stands for an upright surface. Its cube is still clear of rounding.


@kernel
def add_force(
    force: Force, stride: Stride, body: Body, outlines: Outlines, gravity: Vec, duration: float
) -> float:
    slope = _slope_under(gravity)
    upward, middle = Vec(-slope, 1.0), 0.5 * (force.span.x + force.span.y)
    pivot = Vec(middle if math.isfinite(middle) else 0.0, force.level)
    depth, sinking = dot(pivot - stride.position, upward), -dot(stride.shift, upward)
    rim = body.reach * norm(upward)  # by which the depths of its points may differ from that
    x, reach = stride.position.x + 0.5 * stride.shift.x, body.reach + 0.5 * abs(stride.shift.x)
    inside = min(x - force.span.x, force.span.y - x)
    if depth + max(sinking, 0.0) <= -rim or inside <= -(reach + CLING + _fringe_of(body)):
        return 0.0
    weight = -gravity.x / slope if slope else gravity.y
    lift = upward * (-weight * force.strength * body.volume)  # on the whole body
    share, pace, pushed, stride.arm = 1.0, 0.0, Vec(0.0, 0.0), Vec(0.0, 0.0)
    if depth + min(sinking, 0.0) < rim or inside < reach:
        wet, moments, points = Trio(0.0, 0.0, 0.0), Vec(0.0, 0.0), 2 if duration > 0.0 else 1
        for point in range(points):
            along = 1.0 - GAUSS if point else GAUSS
            angle = stride.angle + along * duration * stride.velocity.z * stride.gearing
            span = force.span - (stride.position.x + along * stride.shift.x)
            level = depth + along * sinking
            own, push = _wetted_at(outlines, body, angle, level, slope, span)
            moments += Vec(own.y, level * own.x + slope * own.y - own.z) / points
            wet, pushed = wet + own / points, pushed + push / points
        if wet.x > 0.0:
            stride.arm = moments / wet.x
        speed = norm(linear(stride.velocity))
        if inside >= reach:
            speed = abs(dot(linear(stride.velocity), upward)) / norm(upward)
        stiffness = norm(lift) * 2.0 * body.reach / body.area  # on its widest waterline
        if pushed.x != 0.0:
            stiffness *= (depth + rim) / (norm(upward) * _fringe_of(body))
        share, depth, pace = wet.x, wet.z, _pace_at_edge(stride, body, stiffness, speed)
    moment = cross(stride.arm, lift * share) + lift.y * pushed.y
    if body.shape.type == DISC:  # Pressure aims at its centre. Rounding would set it turning.
        moment = 0.0
    stride.force += trio(lift * share + Vec(lift.y * pushed.x, 0.0), moment * stride.gearing)
    stride.potential += lift.y * depth
    return max(pace, _damp(stride, body, force.damping * share))


@inline
def _slope_under(gravity: Vec) -> float:
    if abs(gravity.x) > _STEEPEST * abs(gravity.y):
        return math.copysign(_STEEPEST, gravity.x)
    return -gravity.x / gravity.y if gravity.x else 0.0


@inline
def _fringe_of(body: Body) -> float:
    return _FRINGE * body.shape.thickness


@inline
def _wetted_at(
    outlines: Outlines, body: Body, angle: float, depth: float, slope: float, span: Vec
) -> tuple[Trio, Vec]:
    """The integrals of `wetted`, and those of the edges' push and its torque, over the whole area.

    The liquid reaches `CLING` beyond its span, so that it lies behind what touches a tank's wall.
    """
    axis, fringe, span = axis_of(angle), _fringe_of(body), span + Vec(-CLING, CLING)
    # Far below the surface, the rest of the depth is better added afterwards.
    level = min(depth, body.reach * math.sqrt(1.0 + slope * slope))
    wet = wetted(outlines, body.shape, axis, (level, slope), span)[0]
    wet, pushed = Trio(wet.x, wet.y, wet.z + wet.x * (depth - level)), Vec(0.0, 0.0)
    for edge, way in ((span.x - 0.5 * fringe, -1.0), (span.y + 0.5 * fringe, 1.0)):
        if abs(edge) < body.reach + 0.5 * fringe:
            strip = Vec(-0.5, 0.5) * fringe + edge
            own, moments = wetted(outlines, body.shape, axis, (depth, slope), strip)
            fading = way / fringe  # The pressure counts by ½ - fading·(x - edge).
            wet += own * 0.5 - (Trio(own.y, moments.x, moments.y) - own * edge) * fading
            pushed += Vec(own.z, -moments.z) * fading
    return wet / body.area, pushed / body.area


@inline
def _pace_at_edge(stride: Stride, body: Body, stiffness: float, speed: float) -> float:
    """Of bobbing and rocking at this many N/m, and of passing through at this speed."""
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
