"""The rope: it only pulls, along straight spans between its ends, eyes and wheels.

Each of those stops is a circle with a signed radius ρ, zero but for a wheel. A span is their
common tangent: with d from centre to centre, d = length·t + (ρ₂ - ρ₁)·perp(t) for its direction t.
Moving a centre by δ then changes the whole path, wraps included, by t·δ.

One row limits the whole path. While the rope is taut, wheels that can turn grip it, and each
section between two of them is a further row, with a tension of its own. A spool is a wheel at the
start: what it has wound on counts as part of the path.
"""

import math

from gustlab._kernels.constants import HOP_SPEED, TOUCH
from gustlab._kernels.joints.primitives import Ends, add_distance_row, add_length, present_rate
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import ONE_SIDED, Constraints, Stride, add_push, add_row, add_term, spans
from gustlab._kernels.schedule import Clock
from gustlab._kernels.vectors import cross, dot, norm, perp, unit
from gustlab.limits import MIN_LENGTH


@kernel
def add_rows(
    out: Constraints,
    strides: Table[Stride],
    joint: Joint,
    attachments: Table[Attachment],
    clock: Clock,
) -> None:
    start = attachments[joint.first]
    whole, path, arriving = add_row(out, ONE_SIDED, 0.0), 0.0, Vec(1.0, 0.0)
    gripped = False
    _add_spool(out, strides, start)
    for number in range(joint.first, joint.last):
        stop = attachments[number]
        length, leaving = _add_span(out, strides, stop, attachments[number + 1])
        if stop.radius != 0.0:
            stop.wrap = _nearest_turn(arriving, leaving, stop.wrap)
        if number > joint.first:
            path, gripped = path + stop.radius * stop.wrap, gripped or _grips(strides, stop)
        path, arriving = path + length, leaving
    whole.error = -path - wound_on(strides, joint, start)
    add_length(whole, joint, clock)
    if gripped:
        slackening = present_rate(out, strides, attachments, whole) > HOP_SPEED
        slack = math.inf if whole.error > TOUCH or slackening else 0.0
        first = add_row(out, ONE_SIDED, 0.0)
        add_length(first, joint, clock)  # A winch takes rope in at a.
        first.error = slack
        _add_sections(out, strides, joint, attachments, slack)
    if start.radius != 0.0 or joint.last > joint.first + 1:
        for number in range(joint.first, joint.last):
            _add_knot(out, strides, (attachments[number], attachments[number + 1]))


@kernel
def _add_knot(out: Constraints, strides: Table[Stride], ends: Ends) -> None:
    """Two stops that are drawn together stop short, as a span of no length has no direction."""
    a, b = ends
    if strides[a.body].slot != strides[b.body].slot:
        row = add_distance_row(out, strides, ends, ONE_SIDED, 1.0)
        row.error -= norm(Vec(b.radius - a.radius, MIN_LENGTH))


@inline
def _add_sections(
    out: Constraints,
    strides: Table[Stride],
    joint: Joint,
    attachments: Table[Attachment],
    slack: float,
) -> None:
    """Fill in the row that has been begun, and add one after each wheel that grips."""
    _add_spool(out, strides, attachments[joint.first])
    for number in range(joint.first, joint.last):
        stop = attachments[number]
        if number > joint.first and _grips(strides, stop):
            wheel = strides[stop.body]  # Turning, it takes rope from one section for the next.
            add_term(out, wheel, Vec(0.0, 0.0), -stop.radius * wheel.gearing, stop.row)
            add_row(out, ONE_SIDED, slack)
            add_term(out, wheel, Vec(0.0, 0.0), stop.radius * wheel.gearing, stop.row)
        _add_span(out, strides, stop, attachments[number + 1])


@inline
def _add_spool(out: Constraints, strides: Table[Stride], start: Attachment) -> None:
    if start.radius != 0.0:
        spool = strides[start.body]
        add_term(out, spool, Vec(0.0, 0.0), start.radius * spool.gearing, start.row)


@inline
def wound_on(strides: Table[Stride], joint: Joint, start: Attachment) -> float:
    """m that a spool has taken in, since the rope had the `length` in its row."""
    return start.radius * (start.wrap - strides[start.body].angle - joint.rest_angle)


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
