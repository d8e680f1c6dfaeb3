"""A body's free-body diagram."""

import math
from collections.abc import Iterator
from typing import cast

import numpy as np

from gustlab._fields import Vector, pair
from gustlab._parts import Hand, Parts
from gustlab._results import ForceKind, NamedForce
from gustlab.limits import STEP
from gustlab.model.bodies import to_world
from gustlab.model.joints.spec import JointSpec

_Found = tuple[str, ForceKind, str | None, Vector, Vector]  # a `NamedForce` in the scene's units


def named_forces(parts: Parts, row: int) -> list[NamedForce]:
    parts.meter.update()
    newtons, metres = parts.scale.of("N"), parts.scale.length
    found = (*_at_a_distance(parts, row), *_of_contacts(parts, row), *_of_joints(parts, row))
    return [
        NamedForce(name, (x * newtons, y * newtons), (at_x * metres, at_y * metres), kind, source)
        for name, kind, source, (x, y), (at_x, at_y) in found
        if x or y
    ]


def _at_a_distance(parts: Parts, row: int) -> Iterator[_Found]:
    body, environment = parts.table[row], parts.memory.environment
    centre = pair(body["position"])
    if not body["fixed"]:
        yield "weight", "weight", None, pair(environment["gravity"] * body["mass"] + 0.0), centre
        yield "wind", "wind", None, pair(environment["wind"]), centre
        yield "applied", "applied", None, pair(body["applied"]), centre
    specs, readings = list(parts.roster.forces.values()), parts.meter.forces()
    for reading in readings[readings["body"] == row]:
        force, braking = reading["force"][:2] + 0.0, reading["braking"] + 0.0
        if reading["source"] == len(specs):
            yield "drag", "drag", None, pair(force), centre
            continue
        spec = specs[reading["source"]]
        name, point = spec.label or spec.type, pair(body["position"] + reading["arm"])
        yield name, "applied", spec.id, pair(force - braking), point
        yield name if spec.type == "drag" else "damping", "applied", spec.id, pair(braking), centre


def _of_contacts(parts: Parts, row: int) -> Iterator[_Found]:
    """Each at its centre of pressure. The rows hold what acts on b; a gets the opposite."""
    contacts = parts.meter.contacts()
    for contact in contacts[(contacts["a"] == row) | (contacts["b"] == row)]:
        first, second = contact["first"], contact["second"]
        load = first["normal_impulse"] + second["normal_impulse"]
        share = second["normal_impulse"] / load if load > 0 else 0.0
        point = pair(first["position"] + (second["position"] - first["position"]) * share)
        other = parts.name_of(contact["a"] + contact["b"] - row)
        rate = 1 / STEP if contact["b"] == row else -1 / STEP
        yield "normal", "normal", other, pair(contact["normal_impulse"] * rate + 0.0), point
        yield "friction", "friction", other, pair(contact["friction_impulse"] * rate + 0.0), point


def _of_joints(parts: Parts, row: int) -> Iterator[_Found]:
    ends = parts.memory.rows("attachments")
    for number in np.flatnonzero(ends["body"] == row):
        key = parts.joint_key(int(parts.joints["last"].searchsorted(number)))
        spec = parts.roster.joints[key]
        # A rail is pressed where its carriage is.
        end = parts.attachments(key)[0] if spec and spec.type == "slider" else ends[number]
        body = parts.table[end["body"]]
        point = to_world(pair(end["anchor"]), pair(body["position"]), float(body["angle"]))
        if isinstance(key, Hand):
            yield "hand", "applied", key.name, pair(ends["force"][number]), point
        else:
            yield from _of_joint(parts, key, int(number), point)


def _of_joint(parts: Parts, key: str, number: int, anchor: Vector) -> Iterator[_Found]:
    """A rope pulls along each span that leaves a stop: on a wheel or a spool, at the rim."""
    spec, ends = cast(JointSpec, parts.roster.joints[key]), parts.attachments(key)
    name = "tension" if spec.length is not None else spec.type
    stop = number - int(parts.joints["first"][parts.joint_row(key)])
    pulls, radius = ends["force"][:-1].cumsum(axis=0), float(ends["radius"][stop])
    for span, sign in ((stop - 1, -1), (stop, 1)):
        if 0 <= span < len(pulls) and (size := math.hypot(*pulls[span])):
            x, y = pair(pulls[span], radius / size)
            yield (
                name,
                "tension",
                key,
                pair(pulls[span] * sign + 0.0),
                (anchor[0] + y, anchor[1] - x),
            )
