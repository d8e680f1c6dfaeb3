"""Adds, replaces and removes joints, and the hands that count among them."""

from collections.abc import Collection, Sequence

import numpy as np

from gustlab import limits
from gustlab._encode.joints import Encoded, encode_joint, keep_joints, write_joint
from gustlab._parts.body_state import current_body
from gustlab._parts.index import Parts
from gustlab._parts.roster import Hand, check_total, new_ids
from gustlab.model.bodies import BodySpec
from gustlab.model.joints.spec import JointSpec


def add_joints(parts: Parts, specs: Sequence[JointSpec]) -> list[str]:
    roster = parts.roster
    check_total(len(roster.joints) + len(specs), limits.MAX_JOINTS, "joints")
    names = new_ids([(s.id, s.type) for s in specs], roster.joints, roster.joints_made)
    placed = [_placed(parts, spec, name) for spec, name in zip(specs, names, strict=True)]
    for name, (spec, encoded) in zip(names, placed, strict=True):
        put_joint(parts, name, spec, encoded)
    roster.joints_made += len(specs)
    parts.wake()
    return names


def add_stuck(parts: Parts, weld: JointSpec) -> None:
    """Add a joint that a step has made. That is no edit, so the step's readings stand."""
    [name] = new_ids([(None, "stuck")], parts.roster.joints, parts.roster.joints_made)
    put_joint(parts, name, *_placed(parts, weld, name))
    parts.roster.joints_made += 1


def replace_joint(parts: Parts, name: str, spec: JointSpec) -> None:
    old, (spec, encoded) = parts.roster.joints[name], _placed(parts, spec, name)
    if old and (spec.via, spec.spool_a) != (old.via, old.spool_a):
        spec.check_rims(held_by(parts, spec))
    put_joint(parts, name, spec, encoded)
    parts.wake()


def put_joint(parts: Parts, key: str | Hand, spec: JointSpec | None, encoded: Encoded) -> None:
    """A hand has no spec, and makes no new revision."""
    if key not in parts.roster.joints:
        parts.index_new_joint(key)
    write_joint(parts.memory, parts.joint_row(key), encoded)
    parts.joints = parts.memory.rows("joints")
    parts.roster.joints[key] = spec
    parts.revision += spec is not None


def remove_joints(parts: Parts, keys: Collection[str | Hand]) -> None:
    keep = np.ones(len(parts.joints), bool)
    keep[[parts.joint_row(key) for key in keys]] = False
    for key in keys:
        parts.wake(parts.attachments(key)["body"])
    keep_joints(parts.memory, keep)
    for key in keys:
        parts.revision += parts.roster.joints.pop(key) is not None
    parts.index_joints()


def held_by(parts: Parts, spec: JointSpec) -> dict[str, BodySpec]:
    """Those of its bodies that the world has, as they are now."""
    held = spec._bodies().values()
    return {key: current_body(parts, key) for key in held if key in parts.roster.bodies}


def _placed(parts: Parts, spec: JointSpec, name: str) -> tuple[JointSpec, Encoded]:
    bodies, scale = held_by(parts, spec), parts.scale
    with scale.limits():
        spec = spec._placed(bodies).model_copy(update={"id": name})
        return spec, encode_joint(parts.memory, spec, bodies, parts.body_row, scale, parts.time)
