"""The rope: it only pulls, along straight spans between its ends, eyes and wheels.

Each of those stops is a circle with a signed radius ρ, zero but for a wheel. A span is their
common tangent: with d from centre to centre, d = length·t + (ρ₂ - ρ₁)·perp(t) for its direction t.
Moving a centre by δ then changes the whole path, wraps included, by t·δ.

One row limits the whole path. While the rope is taut, wheels that can turn grip it, and each
section between two of them is a further row, with a tension of its own.
"""

import math

from gustlab._kernels.constants import HOP_SPEED, TOUCH
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import ONE_SIDED, Constraints, Stride, add_push, add_row, add_term, spans
from gustlab._kernels.vectors import cross, dot, inner, norm, perp, unit


@kernel
def add_rows(
    out: Constraints, strides: Table[Stride], joint: Joint, attachments: Table[Attachment]
) -> None:
    whole, path, arriving = add_row(out, ONE_SIDED, 0.0), 0.0, Vec(0.0, 0.0)
    gripped = False
    for number in range(joint.first, joint.last):
        stop = attachments[number]
        length, leaving = _add_span(out, strides, stop, attachments[number + 1])
        if stop.radius != 0.0:
            stop.wrap = _nearest_turn(arriving, leaving, stop.wrap)
            gripped |= _grips(strides, stop)
        path, arriving = path + length + stop.radius * stop.wrap, leaving
    whole.error = joint.length - path
    if not gripped:
        return
    slackening = 0.0
    for number in range(whole.first, whole.end):
        term = out.terms[number]
        slackening += inner(term.jacobian, strides[attachments[term.attachment].body].velocity)
    slack = math.inf if whole.error > TOUCH or slackening > HOP_SPEED else 0.0
    add_row(out, ONE_SIDED, slack)
    for number in range(joint.first, joint.last):
        stop = attachments[number]
        if _grips(strides, stop):  # Turning, it takes rope from one section for the next.
            wheel = strides[stop.body]
            add_term(out, wheel, Vec(0.0, 0.0), -stop.radius * wheel.gearing, stop.row)
            add_row(out, ONE_SIDED, slack)
            add_term(out, wheel, Vec(0.0, 0.0), stop.radius * wheel.gearing, stop.row)
        _add_span(out, strides, stop, attachments[number + 1])


@inline
def _grips(strides: Table[Stride], stop: Attachment) -> bool:
    return stop.radius != 0.0 and strides[stop.body].slot != 0


@kernel
def _add_span(
    out: Constraints, strides: Table[Stride], start: Attachment, end: Attachment
) -> tuple[float, Vec]:
    """Add its pull on both stops to the last row, and return its length and direction."""
    a, b, step = strides[start.body], strides[end.body], end.radius - start.radius
    before, after = spans(a, start.anchor, b, end.anchor)
    before, after = _tangent(before, step), _tangent(after, step)
    along = unit(before + after, norm(before) + norm(after))
    add_push(out, a, along, start.anchor, start.row)
    add_push(out, b, -along, end.anchor, end.row)
    return norm(before), before


@inline
def _tangent(between: Vec, step: float) -> Vec:
    """The span, from the vector between the centres and the difference of the radii."""
    if step == 0.0:
        return between
    square = max(dot(between, between), step * step)
    length = math.sqrt(square - step * step)
    return (between * length - perp(between) * step) * (length / square)


@inline
def _nearest_turn(arriving: Vec, leaving: Vec, near: float) -> float:
    """The angle from one direction to the other, with the whole turns that it had before."""
    turn = math.atan2(cross(arriving, leaving), dot(arriving, leaving))
    return turn + (2.0 * math.pi) * math.floor((near - turn) / (2.0 * math.pi) + 0.5)
