"""What the host's commands for the class do: rules, roles, and removing people or bodies."""

from typing import assert_never

from gustlab_server.errors import Refusal
from gustlab_server.room import commands as c
from gustlab_server.room.people import Person
from gustlab_server.room.room import Room


def run_class(room: Room, sender: Person, command: c.ClassCommand, now: float) -> None:
    match command:
        case c.SetRules():
            room.rules.allow.update(command.allow)
            changes = command.model_dump(exclude={"type", "ref", "allow"}, exclude_none=True)
            for name, value in changes.items():
                setattr(room.rules, name, value)
        case c.RemovePerson():
            _remove_person(room, room.roster.get(command.person))
        case c.Readmit():
            for seat in room.roster.seats_of_device(room.roster.get(command.person)):
                seat.removed = False
        case c.ClearBodies():
            _clear_bodies(room, command.person)
        case c.MakeHost() | c.SetRole() | c.TakeControl():
            _change_role(room, sender, command)
        case c.CallBack():
            room.state.call_backs += 1
            room.rules.allow["copy"] = False
            for person in room.roster.people.values():
                person.away = False
        case _:
            assert_never(command)
    room.follow_roles(now)


def _remove_person(room: Room, person: Person) -> None:
    if person.host or person.owner:
        raise Refusal(
            "invalid",
            "host_not_removable",
            "A host cannot be removed. Take its control back first.",
        )
    for seat in room.roster.seats_of_device(person):
        if not seat.host and not seat.owner:
            room.lab.remove(room.bodies_of(seat.id))
            seat.removed, seat.away = True, False


def _clear_bodies(room: Room, person_id: int | None) -> None:
    if person_id is not None:
        room.lab.remove(room.bodies_of(room.roster.get(person_id).id))
        return
    hosts = {person.id for person in room.roster.people.values() if person.host}
    room.lab.remove([body for body, owner in room.state.owners.items() if owner not in hosts])


def _change_role(room: Room, sender: Person, command: c.RoleCommand) -> None:
    roster = room.roster
    if isinstance(command, c.TakeControl):
        if not sender.host:
            roster.make_host(sender, keep=True)
        return
    person = roster.get(command.person)
    if isinstance(command, c.SetRole):
        if person.owner and (command.role == "pupil" or not sender.owner):
            raise Refusal(
                "forbidden", "owners_seat", "{name} is the room's owner.", name=person.name
            )
        roster.set_role(person, command.role)
    elif not person.online or person.away or person.removed:
        raise Refusal(
            "invalid", "absent", "{name} is not here, so cannot take control.", name=person.name
        )
    else:
        roster.make_host(person, keep=command.keep, giver=sender)
