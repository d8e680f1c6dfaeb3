"""Turns joints into the kernels' rows."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from gustlab._encode.schedules import schedule_row
from gustlab._fields import Vector
from gustlab._kernels.constants import GROUND
from gustlab._kernels.joints import state
from gustlab._memory import Memory, Rows
from gustlab.model.joints.kind import Attachment, Bodies
from gustlab.model.joints.spec import KINDS, JointSpec
from gustlab.model.scale import Scale

Encoded = tuple[Rows, Rows]
"""One row of `joints`, and its rows of `attachments`."""


_PLAIN = np.zeros(1, state.Joint.kind.dtype)
_PLAIN[["life", "breaks_at", "yields_at", "low", "high"]] = (*[math.inf] * 3, -math.inf, math.inf)


def encode_joint(
    memory: Memory,
    spec: JointSpec,
    bodies: Bodies,
    row_of: Callable[[str], int],
    scale: Scale,
    time: float,
) -> Encoded:
    """Of a joint that has been placed among its bodies. Its schedule's points go into `memory`."""
    row, kind = _PLAIN.copy(), KINDS[spec.type]
    row["type"] = getattr(state, spec.type.upper())
    shared = {"life": (spec.life, "s"), "breaks_at": (spec.breaks_at, "N")}
    for column, (value, unit) in (kind.columns(spec, bodies) | shared).items():
        if value is not None:
            row[column] = np.divide(value, scale.of(unit))
    if spec.schedule is not None:
        row["schedule"] = schedule_row(memory, spec.schedule, scale)
        spec = spec.model_copy(update={"length": spec.length and spec.length * spec.factor(time)})
    ends = kind.attachments(spec, bodies)
    rows = [GROUND if end.body is None else row_of(end.body) for end in ends]
    return row, _attachment_rows(rows, ends, scale)


def encode_hand(body: int, anchor: Vector, target: Vector, speed: float, scale: Scale) -> Encoded:
    row = _PLAIN.copy()
    row["type"], row["speed"] = state.HAND, speed / scale.of("m/s")
    ends = [Attachment(None, anchor), Attachment(None, target)]
    return row, _attachment_rows([body, GROUND], ends, scale)


def _attachment_rows(bodies: Sequence[int], ends: Sequence[Attachment], scale: Scale) -> Rows:
    rows = np.zeros(len(ends), state.Attachment.kind.dtype)
    rows["body"], rows["wrap"] = bodies, [end.wrap for end in ends]
    rows["anchor"] = np.divide([end.anchor for end in ends], scale.length)
    rows["radius"] = [end.radius / scale.length for end in ends]
    rows["lasting_stretch"] = [end.lasting_stretch / scale.length for end in ends]
    return rows


def write_joint(memory: Memory, number: int, encoded: Encoded) -> None:
    """Replace the joint of this number, or add it after the last."""
    (row, ends), joints, old = encoded, memory.rows("joints"), memory.rows("attachments")
    if number == len(joints):
        row["first"], row["last"] = len(old), len(old) + len(ends) - 1
        memory.extend("joints", row)
        memory.extend("attachments", ends)
        return
    first, end = joints["first"][number], joints["last"][number] + 1
    row["first"], row["last"] = first, first + len(ends) - 1
    joints[number] = row[0]
    if len(ends) == end - first:
        old[first:end] = ends
    else:
        rest = old[end:].copy()
        memory.resize("attachments", first)
        memory.extend("attachments", ends)
        memory.extend("attachments", rest)
        _renumber(joints)


def keep_joints(memory: Memory, keep: Rows) -> None:
    joints = memory.rows("joints")
    counts = joints["last"] - joints["first"] + 1
    memory.replace("attachments", memory.rows("attachments")[np.repeat(keep, counts)])
    memory.replace("joints", joints[keep])
    _renumber(memory.rows("joints"))


def _renumber(joints: Rows) -> None:
    """Each joint's attachments follow those of the one before."""
    counts = joints["last"] - joints["first"] + 1
    joints["last"] = np.cumsum(counts) - 1
    joints["first"] = joints["last"] - counts + 1
