"""The rows of which joints are made."""

import math

from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import (
    DRIVE,
    RIGID,
    Constraint,
    Constraints,
    Stride,
    add_push,
    add_row,
    add_term,
    mean_direction,
    spans,
)
from gustlab._kernels.schedule import Clock, factor, is_constant, mean_rate
from gustlab._kernels.vectors import dot, inner, norm

Ends = tuple[Attachment, Attachment]


@kernel
def add_distance_row(
    out: Constraints, strides: Table[Stride], ends: Ends, law: int, sense: float
) -> Constraint:
    """g is the distance between the anchors, times `sense`. For -1, λ is the tension."""
    a, b = ends
    before, after = spans(strides[a.body], a.anchor, strides[b.body], b.anchor)
    row, along = add_row(out, law, sense * norm(before)), mean_direction(before, after) * sense
    add_push(out, strides[a.body], -along, a.anchor, a.row)
    add_push(out, strides[b.body], along, b.anchor, b.row)
    return row


@inline
def add_length(row: Constraint, joint: Joint, clock: Clock) -> None:
    """Add the joint's length, as its schedule has it, to a row's g."""
    row.error += joint.length * factor(clock, joint.schedule)
    if not is_constant(joint.schedule):
        row.carried += joint.length * mean_rate(clock, joint.schedule)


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


@inline
def add_pin_rows(out: Constraints, strides: Table[Stride], ends: Ends) -> None:
    add_offset_row(out, strides, ends, RIGID, Vec(1.0, 0.0))
    add_offset_row(out, strides, ends, RIGID, Vec(0.0, 1.0))


@inline
def rim_of(strides: Table[Stride], ends: Ends) -> float:
    """m: the radius at which turning is measured, so that every row's rate is in m/s."""
    a, b = strides[ends[0].body], strides[ends[1].body]
    return max(a.reach * (a.slot != 0), b.reach * (b.slot != 0)) or 1.0


@kernel
def add_turn_row(
    out: Constraints, strides: Table[Stride], ends: Ends, law: int, rim: float, angle: float
) -> Constraint:
    """g is how far a is turned against b beyond `angle`, times `rim`."""
    a, b = strides[ends[0].body], strides[ends[1].body]
    row = add_row(out, law, rim * (a.angle - b.angle - angle))
    add_term(out, a, Vec(0.0, 0.0), rim * a.gearing, ends[0].row)
    add_term(out, b, Vec(0.0, 0.0), -rim * b.gearing, ends[1].row)
    return row


@kernel
def add_motor_row(
    out: Constraints, strides: Table[Stride], ends: Ends, spin: float, torque: float
) -> None:
    """Hold a's spin against b's."""
    row, rim = add_row(out, DRIVE, 0.0), rim_of(strides, ends)
    row.carried, row.least, row.most = -spin * rim, -torque / rim, torque / rim
    add_term(out, strides[ends[0].body], Vec(0.0, 0.0), rim, ends[0].row)
    add_term(out, strides[ends[1].body], Vec(0.0, 0.0), -rim, ends[1].row)


@inline
def has_stops(joint: Joint) -> bool:
    return joint.high < math.inf


@kernel
def present_rate(
    out: Constraints, strides: Table[Stride], attachments: Table[Attachment], row: Constraint
) -> float:
    """Of a joint's row, at its strides' velocities."""
    rate = row.carried
    for number in range(row.first, row.end):
        term = out.terms[number]
        stride = strides[attachments[term.attachment].body]
        rate += inner(term.jacobian, stride.velocity) if stride.slot else 0.0
    return rate
