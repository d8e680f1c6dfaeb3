"""The one place that lists the kinds of joint."""

from gustlab._kernels.joints import hand, hinge, rod, rope, slider, spring, weld
from gustlab._kernels.joints.state import (
    HINGE,
    ROD,
    ROPE,
    ROWS_AN_ATTACHMENT,
    SLIDER,
    SPRING,
    WELD,
    Attachment,
    Joint,
    is_cut,
)
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import Constraints, Stride
from gustlab._kernels.schedule import Clock, factor


@inline
def add_joint_rows(
    out: Constraints,
    strides: Table[Stride],
    joint: Joint,
    attachments: Table[Attachment],
    clock: Clock,
) -> None:
    """Add the joint's rows for these strides: the same number of rows and terms for any stride."""
    if is_cut(joint, attachments):
        return
    out.source = ROWS_AN_ATTACHMENT * joint.first
    if joint.type == ROD:
        rod.add_rows(out, strides, joint, attachments, clock)
    elif joint.type == ROPE:
        rope.add_rows(out, strides, joint, attachments, clock)
    elif joint.type == SPRING:
        spring.add_rows(out, strides, joint, attachments, clock)
    elif joint.type == HINGE:
        hinge.add_rows(out, strides, joint, attachments, clock)
    elif joint.type == SLIDER:
        slider.add_rows(out, strides, joint, attachments)
    elif joint.type == WELD:
        weld.add_rows(out, strides, joint, attachments)
    else:
        hand.add_rows(out, strides, joint, attachments)


@inline
def present_length(
    strides: Table[Stride], joint: Joint, attachments: Table[Attachment], clock: Clock
) -> float:
    """What its schedule or its spool makes of its length, once its rows have been written."""
    wound = rope.wound_on(strides, joint, attachments[joint.first])
    return joint.length * factor(clock, joint.schedule) - wound
