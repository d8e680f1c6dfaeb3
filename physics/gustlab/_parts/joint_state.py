"""What a run does to joints: it ages, stretches, unwinds and ends them, and makes new welds."""

from typing import Any, cast

import numpy as np

from gustlab import limits
from gustlab._fields import pair
from gustlab._kernels.constants import FIRST_BODY, LIFE_SLACK
from gustlab._parts.body_state import current_body
from gustlab._parts.index import Parts
from gustlab._parts.joints import add_stuck, remove_joints
from gustlab._results import JointRemoval
from gustlab.model.bodies import to_local
from gustlab.model.joints.kind import SLACK
from gustlab.model.joints.spec import JointSpec


def current_joint(parts: Parts, name: str) -> JointSpec:
    """As it is now. What has not changed reads as it was typed."""
    row, scale = parts.joint_row(name), parts.scale
    spec, now = cast(JointSpec, parts.roster.joints[name]), dict[str, Any]()
    if spec.life is not None:
        now["life"] = parts.joints["life"][row], scale.time
    if spec.yields_at is not None:
        now["lasting_stretch"] = parts.attachments(name)["lasting_stretch"][0], scale.length
    if spec.spool_a:
        unwound = parts.meter.joints()["length"][row]
        now["length"] = np.clip(unwound, limits.MIN_LENGTH, limits.MAX_LENGTH), scale.length
    changed = {
        field: float(value) * unit
        for field, (value, unit) in now.items()
        if abs(value - (getattr(spec, field) or 0.0) / unit) > SLACK
    }
    return spec.model_copy(update=changed) if changed else spec


def weld_stuck(parts: Parts) -> None:
    """Where a sticky body has hit in the last step, at the point at which they touch."""
    contacts, welded = parts.memory.rows("cache"), set()
    for contact in contacts[contacts["stuck"]]:
        rows = int(contact["a"]), int(contact["b"])
        if rows not in welded:
            welded.add(rows)
            a, b = sorted(rows, key=lambda r: (parts.table["fixed"][r], ~parts.table["sticky"][r]))
            body = current_body(parts, parts.name_of(a))
            point = pair(contact["first"]["position"], parts.scale.length)
            anchor = to_local(point, body.position, body.angle)
            other = parts.name_of(b) if b >= FIRST_BODY else None
            with parts.scale.limits():
                weld = JointSpec(type="weld", a=parts.name_of(a), b=other, anchor_a=anchor)
            add_stuck(parts, weld)
    contacts["stuck"] = False


def remove_ended(parts: Parts, time: float) -> list[JointRemoval]:
    """What is left of such a joint's life is less than nothing, by the time since it ended."""
    joints = parts.joints
    removals = [
        JointRemoval(
            time + min(float(joints["life"][row]), 0.0) * parts.scale.time,
            cast(str, parts.joint_key(row)),
            "broken" if joints["broken"][row] else "expired",
        )
        for row in np.flatnonzero(joints["life"] < LIFE_SLACK).tolist()
    ]
    if removals:
        remove_joints(parts, [removal.joint for removal in removals])
    return removals
