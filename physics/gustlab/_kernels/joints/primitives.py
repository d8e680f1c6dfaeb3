"""The rows of which joints are made."""

from gustlab._kernels.joints.state import Attachment
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import (
    DRIVE,
    Constraint,
    Constraints,
    Stride,
    add_push,
    add_row,
    add_term,
    mean_direction,
    spans,
)
from gustlab._kernels.vectors import dot, norm

Ends = tuple[Attachment, Attachment]


@kernel
def add_distance_row(
    out: Constraints, strides: Table[Stride], ends: Ends, law: int, length: float
) -> Constraint:
    """g is how much nearer the two anchors are than `length`, and λ the tension."""
    a, b = ends
    before, after = spans(strides[a.body], a.anchor, strides[b.body], b.anchor)
    row, along = add_row(out, law, length - norm(before)), mean_direction(before, after)
    add_push(out, strides[a.body], along, a.anchor, a.row)
    add_push(out, strides[b.body], -along, b.anchor, b.row)
    return row


@kernel
def add_offset_row(
    out: Constraints, strides: Table[Stride], ends: Ends, law: int, axis: Vec
) -> Constraint:
    """g is how far a's anchor lies beyond b's, along an axis of the world."""
    a, b = ends
    before, _ = spans(strides[a.body], a.anchor, strides[b.body], b.anchor)
    row = add_row(out, law, -dot(before, axis))
    add_push(out, strides[a.body], axis, a.anchor, a.row)
    add_push(out, strides[b.body], -axis, b.anchor, b.row)
    return row


@kernel
def add_motor_row(
    out: Constraints, strides: Table[Stride], ends: Ends, spin: float, torque: float
) -> None:
    """Hold a's spin against b's. It is measured at a rim, so that every row's rate is in m/s."""
    a, b = strides[ends[0].body], strides[ends[1].body]
    rim = max(a.reach * (a.slot != 0), b.reach * (b.slot != 0))
    row = add_row(out, DRIVE, 0.0)
    row.carried, row.least, row.most = -spin * rim, -torque / rim, torque / rim
    add_term(out, a, Vec(0.0, 0.0), rim, ends[0].row)
    add_term(out, b, Vec(0.0, 0.0), -rim, ends[1].row)
