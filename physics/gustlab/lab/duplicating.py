"""The fields of the copies that Duplicate makes. Nothing here changes a world."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from gustlab._fields import Vector
from gustlab._joint import Joint
from gustlab._world import World
from gustlab.lab.layout import joined_bodies
from gustlab.lab.newton_meter import METER
from gustlab.lab.operations import Duplicate, Fields


def copied_bodies(world: World, edit: Duplicate) -> dict[str, Fields]:
    """By the id of their originals. A copy of ramp-1 is ramp-2."""
    copies = {key: without_id(world.body(key).to_dict()) for key in edit.ids}
    unused: dict[str, Iterator[str]] = {}
    for key, body in copies.items():
        body["position"] = _shifted(body["position"], edit.offset)
        if (named := re.fullmatch(r"([a-z]{1,20})-\d+", key)) and named[1] != body["shape"]:
            body["id"] = next(unused.setdefault(named[1], _unused_ids(world, named[1])))
    return copies


def copied_joint(
    world: World, joint: Joint, copies: Mapping[str, str], offset: Vector
) -> Fields | None:
    """A copy hangs from the same fixed supports as its original, at points moved with it.

    None for a joint that is not copied.
    """

    def move(fields: Fields, body: str, point: str) -> None:
        if (key := fields[body]) is None:
            fields[point] = _shifted(fields[point], offset)
        elif key in copies:
            fields[body] = copies[key]
        else:
            support = world.body(key)
            fields[point] = support.local_point(
                _shifted(support.world_point(fields[point]), offset)
            )

    fields = without_id(joint.to_dict())
    stops = fields["via"] or ()
    others = [key for key in joined_bodies(fields) if key not in copies]
    on_other_wheel = any(stop["wheel"] in others for stop in stops)
    if joint.id == METER or on_other_wheel or not all(world.body(key).fixed for key in others):
        return None
    move(fields, "a", "anchor_a")
    move(fields, "b", "anchor_b")
    for stop in stops:
        move(stop, "wheel" if stop["wheel"] else "body", "point")
    return fields


def without_id(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != "id"}


def _shifted(point: Sequence[float], offset: Vector) -> Vector:
    return point[0] + offset[0], point[1] + offset[1]


def _unused_ids(world: World, stem: str) -> Iterator[str]:
    return (key for number in count(1) if (key := f"{stem}-{number}") not in world)
