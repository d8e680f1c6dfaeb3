"""The slider: a's anchor keeps to a line of b, and a does not turn against b."""

from gustlab._kernels.joints.primitives import Ends, add_turn_row, has_stops, rim_of
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import (
    ONE_SIDED,
    RIGID,
    Constraints,
    Stride,
    add_push,
    add_row,
    add_term,
    mean_arm,
    spans,
)
from gustlab._kernels.vectors import cross, dot, perp, rotate


@kernel
def add_rows(
    out: Constraints, strides: Table[Stride], joint: Joint, attachments: Table[Attachment]
) -> None:
    ends = attachments[joint.first], attachments[joint.last]
    _add_travel_row(out, strides, ends, RIGID, perp(joint.axis), 0.0)
    add_turn_row(out, strides, ends, RIGID, rim_of(strides, ends), joint.rest_angle)
    if has_stops(joint):
        _add_travel_row(out, strides, ends, ONE_SIDED, joint.axis, joint.low)
        _add_travel_row(out, strides, ends, ONE_SIDED, -joint.axis, -joint.high)


@kernel
def _add_travel_row(
    out: Constraints, strides: Table[Stride], ends: Ends, law: int, axis: Vec, start: float
) -> None:
    """g is how far a's anchor lies along an axis of b, beyond `start` from b's anchor."""
    carriage, rail = ends
    a, b = strides[carriage.body], strides[rail.body]
    before, after = spans(b, rail.anchor, a, carriage.anchor)
    add_row(out, law, dot(before, rotate(axis, b.axis)) - start)
    push = mean_arm(b, axis)
    add_push(out, a, push, carriage.anchor, carriage.row)
    # The rail is pressed where the carriage is.
    arm = mean_arm(b, rail.anchor) + (before + after) * 0.5
    add_term(out, b, -push, -cross(arm, push), rail.row)
