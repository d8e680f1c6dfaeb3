"""The spring, with a damper beside it. Its force is straight in pieces, of which a row is one.

It yields as a metal does with linear hardening (Simo and Hughes 1998, 1.2): drawn to an extension
x beyond its limit x₀, it keeps (x - x₀)·(1 - k₂/k) of that for good. One that only pushes yields
in the mirror image of that.
"""

import math

from gustlab._kernels.constants import SLOP, STILL_SPEED
from gustlab._kernels.joints.primitives import add_distance_row, add_length, present_rate
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import ELASTIC, Constraint, Constraints, Stride
from gustlab._kernels.schedule import Clock


@kernel
def add_rows(
    out: Constraints,
    strides: Table[Stride],
    joint: Joint,
    attachments: Table[Attachment],
    clock: Clock,
) -> None:
    start = attachments[joint.first]
    row = add_distance_row(out, strides, (start, attachments[joint.last]), ELASTIC, -1.0)
    add_length(row, joint, clock)
    row.stiffness, row.damping, lasting = joint.stiffness, joint.damping, start.lasting_stretch
    way = -1.0 if joint.side < 0.0 else 1.0
    if joint.yields_at < math.inf:
        extension = -way * row.error
        limit = joint.yields_at / joint.stiffness
        kept = 1.0 - joint.yield_stiffness / joint.stiffness
        lasting = max(lasting, (extension - limit) * kept)
        if out.actual:
            mean = 0.5 * (start.lasting_stretch + lasting)
            force = joint.yields_at + joint.yield_stiffness * mean / kept
            start.heat += force * (lasting - start.lasting_stretch)
            start.lasting_stretch = lasting
        farthest = limit + lasting / kept  # of its extensions so far
        stretching = way * present_rate(out, strides, attachments, row) < -STILL_SPEED
        if stretching and extension > farthest - SLOP:
            row.softening = joint.stiffness * kept
        elif way > 0.0:
            row.floor = lasting - farthest
        else:
            row.ceiling = farthest - lasting
    row.error += way * lasting
    if joint.side != 0.0:
        _act_one_way(row, joint.side)


@inline
def _act_one_way(row: Constraint, side: float) -> None:
    """Beyond its length it has no force. Within it, the damper cannot reverse the force."""
    if side * row.error > 0.0:
        row.stiffness, row.softening, row.damping = 0.0, 0.0, 0.0
        row.floor, row.ceiling = (0.0, math.inf) if side > 0.0 else (-math.inf, 0.0)
    elif side > 0.0:
        row.ceiling, row.least = 0.0, 0.0
    else:
        row.floor, row.most = 0.0, 0.0
