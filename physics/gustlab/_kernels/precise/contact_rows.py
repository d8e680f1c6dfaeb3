"""The rows of a contact point: its gap, its slip, and the rolling of its bodies on each other."""

from gustlab._kernels.constants import FACE_OF_A, FACE_OF_B, NONE, ROUND
from gustlab._kernels.contact_state import Contact, Point
from gustlab._kernels.contacts import friction_of, point_of, rolling_of
from gustlab._kernels.geometry.separation import start_separation
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import (
    FRICTION,
    ONE_SIDED,
    RIGID,
    Constraints,
    Stride,
    add_row,
    add_term,
    mean_arm,
    mean_direction,
    spans,
)
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import Pose
from gustlab._kernels.vectors import cross, dot, perp, rotate, unrotate

GAP, SLIP, ROLL = range(3)
"""A row's `source` is 8·touch + 4·point + one of these."""


@inline
def role_of(source: int) -> int:
    return source & 3


@inline
def touch_of(source: int) -> int:
    return source >> 3


@inline
def point_at(contact: Contact, source: int) -> Point:
    return point_of(contact, source >> 2 & 1)


@kernel
def add_point_rows(sim: Sim, out: Constraints, contact: Contact, touch: int, number: int) -> None:
    """The gap is between a point of each body, or between a point and a face: see `Separation`.

    A contact that is stuck holds all three, until a weld takes its place as the step ends.
    """
    gauge, point = sim.precise.gauge, point_of(contact, number)
    pose_a, pose_b = sim.motions[contact.a].pose, sim.motions[contact.b].pose
    a, b = sim.precise.strides[contact.a], sim.precise.strides[contact.b]
    start_separation(gauge, contact, number, pose_a, pose_b)
    anchor_a, anchor_b = unrotate(gauge.arm_a, pose_a.axis), unrotate(gauge.arm_b, pose_b.axis)
    arm_a, arm_b = mean_arm(a, anchor_a), mean_arm(b, anchor_b)
    between = (b.position - a.position) + (b.shift - a.shift) * 0.5
    if gauge.face == ROUND:
        before, after = spans(a, anchor_a, b, anchor_b)
        normal = mean_direction(before, after)
    elif gauge.face == FACE_OF_A:  # The face is pressed beneath the other body's point.
        normal, arm_a = _turned(gauge.normal, pose_a, a), between + arm_b
    else:
        normal, arm_b = _turned(gauge.normal, pose_b, b), arm_a - between
    if gauge.curvature != 0.0:
        before, after = spans(a, anchor_a, b, anchor_b)
        pose, stride = (pose_a, a) if gauge.face == FACE_OF_A else (pose_b, b)
        own = unrotate(gauge.normal, pose.axis)
        normal = mean_direction(
            rotate(own, stride.axis) + before * gauge.curvature,
            rotate(own, stride.end_axis) + after * gauge.curvature,
        )
    out.source = 8 * touch + 4 * number + GAP  # and `SLIP` for the next row
    add_row(out, RIGID if contact.stuck else ONE_SIDED, point.gap)
    add_term(out, a, -normal, -cross(arm_a, normal), NONE)
    add_term(out, b, normal, cross(arm_b, normal), NONE)

    gap_row, law = out.rows.count - 1, RIGID if contact.stuck else FRICTION
    kinetic, static = friction_of(sim, contact)
    if static > 0.0 or contact.stuck:
        # Friction acts on both bodies at one place, which keeps their angular momentum.
        if gauge.face == FACE_OF_B:
            depth = dot(point.position - pose_a.position - gauge.arm_a, gauge.normal)
            lever_a = dot(arm_a + normal * depth, normal)
        else:
            depth = dot(point.position - pose_b.position - gauge.arm_b, gauge.normal)
            lever_a = dot(between + arm_b + normal * depth, normal)
        row = add_row(out, law, 0.0)
        row.normal, row.kinetic, row.static = gap_row, kinetic, static
        add_term(out, a, -perp(normal), -lever_a, NONE)
        add_term(out, b, perp(normal), lever_a - dot(between, normal), NONE)
    rolling = rolling_of(sim, contact)
    if rolling > 0.0 or contact.stuck:
        rim, out.source = rim_of(sim, contact), 8 * touch + 4 * number + ROLL
        row = add_row(out, law, 0.0)
        row.normal, row.kinetic, row.static = gap_row, rolling / rim, rolling / rim
        add_term(out, a, Vec(0.0, 0.0), -rim, NONE)
        add_term(out, b, Vec(0.0, 0.0), rim, NONE)


@inline
def _turned(normal: Vec, pose: Pose, stride: Stride) -> Vec:
    """The mean, over the stride, of a direction that turns with the body."""
    return mean_arm(stride, unrotate(normal, pose.axis)) if stride.levered else normal


@inline
def rim_of(sim: Sim, contact: Contact) -> float:
    """m: the radius at which rolling is measured, so that its rate is in m/s like any other."""
    return min(sim.bodies[contact.a].reach, sim.bodies[contact.b].reach)
