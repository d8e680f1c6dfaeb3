"""Spawning, grabbing and clearing bodies, within each person's quota."""

from typing import assert_never

from gustlab.lab import Add, Duplicate, Remove
from gustlab_server.errors import Refusal
from gustlab_server.lab.commands import (
    Edit,
)
from gustlab_server.room import commands as c
from gustlab_server.room.people import Person
from gustlab_server.room.room import Room
from gustlab_server.room.spawning import body_fields, bounded
from gustlab_server.wire import Json


def play(room: Room, person: Person, command: c.PlayCommand) -> Json | None:
    match command:
        case c.Spawn():
            body = _spawn(room, person, command)
            return None if command.ref is None else {"type": "spawned", "id": body}
        case c.Clear():
            room.lab.remove(room.bodies_of(person.id))
        case c.Grab():
            room.grab(person, command.body, command.point)
        case c.Drag():
            room.drag(person, command.point)
        case c.Release():
            room.release(person.id)
        case _:
            assert_never(command)
    return None


def _spawn(room: Room, person: Person, command: c.Spawn) -> str:
    area = room.lab.world.settings.size
    fields = body_fields(command, area)
    may_edit = room.rules.permits(person, "edit")
    if not may_edit:
        fields = bounded(fields, area, room.lab.world.scale)
    _check_quota(room, person, 1)
    if not person.host:
        fields["color"] = room.team_color(person) or person.color
    body = room.lab.spawn(fields, as_edit=may_edit)
    room.state.owners[body] = person.id
    return body


def check_edit_quota(room: Room, person: Person, command: Edit) -> None:
    _check_quota(room, person, _net_bodies(room, person, command))


def _net_bodies(room: Room, person: Person, command: Edit) -> int:
    """By how many an edit raises the number of a person's bodies."""
    own, change = set(room.bodies_of(person.id)), 0
    for edit in command.edits:
        if isinstance(edit, Add) and edit.op == "add_body":
            change += 1
        elif isinstance(edit, Duplicate):
            change += len(set(edit.ids))
        elif isinstance(edit, Remove) and edit.op == "remove_body" and edit.id in own:
            own.remove(edit.id)
            change -= 1
    return change


def _check_quota(room: Room, person: Person, more: int) -> None:
    quota = room.rules.quota_of(person)
    if quota is not None and more > 0 and len(room.bodies_of(person.id)) + more > quota:
        raise _over_quota(quota)


def _over_quota(quota: int) -> Refusal:
    if quota == 0:
        return Refusal("quota", "quota_none", "The host allows no bodies for now.")
    if quota == 1:
        return Refusal("quota", "quota_one", "You have your one body. Clear it to add another.")
    return Refusal(
        "quota", "quota_used", "You have your {quota} bodies. Clear them to add more.", quota=quota
    )
