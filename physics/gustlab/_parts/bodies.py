"""Adds, replaces and removes bodies."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from gustlab import limits
from gustlab._encode.bodies import body_rows, with_defaults
from gustlab._encode.joints import keep_joints
from gustlab._encode.shapes import OUTLINE_TABLES, forget_shapes
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab._kernels.constants import FIRST_BODY
from gustlab._parts.forces import rewrite_forces
from gustlab._parts.index import Parts
from gustlab._parts.joint_state import current_joint
from gustlab._parts.joints import replace_joint
from gustlab._parts.roster import check_total, new_ids
from gustlab.model.bodies import LOOKS, BodySpec


def add_bodies(parts: Parts, specs: Sequence[BodySpec]) -> list[str]:
    roster = parts.roster
    check_total(len(roster.bodies) + len(specs), limits.MAX_BODIES, "bodies")
    names = new_ids([(s.id, s.shape) for s in specs], roster.bodies, roster.bodies_made)
    specs = [
        with_defaults(spec.centred()[0], name, parts.scale)
        for spec, name in zip(specs, names, strict=True)
    ]
    serials = roster.bodies_made + 1 + np.arange(len(specs))
    rows = body_rows(parts.memory, specs, serials, parts.scale)
    rows["revision"] = parts.revision + 1
    parts.memory.extend("bodies", rows)
    roster.bodies.update(zip(names, specs, strict=True))
    roster.bodies_made += len(rows)
    parts.index_new_bodies(names)
    start_movers(parts, slice(len(parts.ids) - len(names), None))
    # A free body wakes what it touches. A fixed one cannot, nor one that attracts.
    parts.wake(slice(None) if rows["fixed"].any() or roster.forces else slice(0))
    return names


def replace_body(parts: Parts, name: str, spec: BodySpec, changed: Collection[str]) -> None:
    row, (spec, centre) = parts.body_row(name), spec.centred()
    spec = with_defaults(spec, name, parts.scale)
    if LOOKS.issuperset(changed):
        parts.roster.bodies[name] = spec
    else:
        # Moving a body by an edit winds no rope on or off a spool.
        spools = np.flatnonzero(parts.memory.rows("attachments")["radius"][parts.joints["first"]])
        unwound = parts.meter.joints()["length"][spools] if len(spools) else None
        _replace_row(parts, name, spec, centre)
        if unwound is not None:
            parts.joints["length"][spools] += unwound - parts.meter.joints()["length"][spools]
            parts.meter.forget(edited=True)
        _resize_motors(parts, row)
    parts.revision += 1
    parts.table["revision"][row] = parts.revision


def _replace_row(parts: Parts, name: str, spec: BodySpec, centre: Vector) -> None:
    row, memory = parts.body_row(name), parts.memory
    if spec.radius != parts.roster.bodies[name].radius:
        _resize_wheel(parts, name, spec.radius)
    parts.roster.bodies[name] = spec
    if any(centre):
        _shift_anchors(parts, name, centre)
    serial = parts.table["serial"][row : row + 1]
    forget_shapes(memory, serial)
    new = body_rows(memory, [spec], serial, parts.scale)
    for kept in ("push", "torque", "pace", "travelled"):
        new[kept] = parts.table[kept][row]
    parts.table[row] = new[0]
    start_movers(parts, slice(row - FIRST_BODY, row - FIRST_BODY + 1))
    # What it carried is a dangerous first guess for a body that may now be far lighter.
    contacts = memory.rows("cache")
    memory.replace("cache", contacts[(contacts["a"] != row) & (contacts["b"] != row)])
    parts.wake()


def _resize_wheel(parts: Parts, name: str, radius: float | None) -> None:
    """The ropes that wrap a body follow its radius."""
    ends = parts.memory.rows("attachments")
    wraps = (ends["body"] == parts.body_row(name)) & (ends["radius"] != 0)
    wraps[parts.joints["first"]] = False  # A spool has a radius of its own.
    if radius is not None:
        ends["radius"][wraps] = np.sign(ends["radius"][wraps]) * radius / parts.scale.length
    elif wraps.any():
        raise SceneError.because(
            "wheel_not_round", "a rope wraps '{id}', so that must be a disc", id=name
        )


def _resize_motors(parts: Parts, row: int) -> None:
    """A motor that names no torque takes it from the mass and size of its bodies."""
    ends = np.flatnonzero(parts.memory.rows("attachments")["body"] == row)
    for key in map(parts.joint_key, parts.joints["last"].searchsorted(ends).tolist()):
        spec = parts.roster.joints[key]
        if spec and spec.id and spec.motor_speed is not None and spec.motor_torque is None:
            replace_joint(parts, spec.id, current_joint(parts, spec.id))


def _shift_anchors(parts: Parts, name: str, centre: Vector) -> None:
    """A body's origin has moved to this point of its frame. What is fixed to it stays put."""
    ends = parts.memory.rows("attachments")
    joints, forces = parts.roster.joints, parts.roster.forces
    ends["anchor"][ends["body"] == parts.body_row(name)] -= np.divide(centre, parts.scale.length)
    joints.update({key: joint and joint._shifted({name: centre}) for key, joint in joints.items()})
    forces.update({key: force._shifted({name: centre}) for key, force in forces.items()})
    rewrite_forces(parts)


def remove_bodies(parts: Parts, names: Iterable[str]) -> None:
    """Their joints and forces go too."""
    memory, roster, keep = parts.memory, parts.roster, np.ones(len(parts.table), bool)
    keep[[parts.body_row(name) for name in names]] = False
    if keep.all():
        return
    forget_shapes(memory, parts.table["serial"][~keep])
    new_row = np.cumsum(keep) - 1

    ends = memory.rows("attachments")
    joints_kept = np.logical_and.reduceat(keep[ends["body"]], parts.joints["first"])
    ends["body"] = new_row[ends["body"]]
    keep_joints(memory, joints_kept)

    contacts = memory.rows("cache")
    contacts = contacts[keep[contacts["a"]] & keep[contacts["b"]]]
    contacts["a"], contacts["b"] = new_row[contacts["a"]], new_row[contacts["b"]]
    memory.replace("cache", contacts)

    forces = memory.rows("forces")
    forces_kept, forces["body"] = keep[forces["body"]], new_row[forces["body"]]
    memory.replace("forces", forces[forces_kept])

    memory.replace("bodies", parts.table[keep])
    left = replace(
        roster,
        bodies=dict(compress(roster.bodies.items(), keep[FIRST_BODY:].tolist())),
        joints=dict(compress(roster.joints.items(), joints_kept.tolist())),
        forces=dict(compress(roster.forces.items(), forces_kept.tolist())),
    )
    parts.adopt(left)
    parts.wake()


def start_movers(parts: Parts, which: slice = slice(None)) -> None:
    """Give these of the bodies the velocities that their `motion` has at the present time."""
    bodies, names = parts.bodies[which], parts.ids[which]
    for index in np.flatnonzero(bodies["peak_factor"]):
        if motion := parts.roster.bodies[names[index]].motion:
            x, y, spin = bodies["drift"][index, :3] * motion.factor(parts.time) + 0.0
            bodies["velocity"][index], bodies["spin"][index] = (x, y), spin
    parts.refresh()


def take_serials(parts: Parts, other: Parts) -> None:
    """Number the bodies as in another world, which has the same ones."""
    for table in OUTLINE_TABLES:
        owners = parts.memory.rows(table)["owner"]
        owners[:] = other.bodies["serial"][parts.bodies["serial"].searchsorted(owners)]
    parts.bodies["serial"] = other.bodies["serial"]
    parts.roster.bodies_made = other.roster.bodies_made
    parts.roster.joints_made = other.roster.joints_made
    parts.roster.forces_made = other.roster.forces_made
