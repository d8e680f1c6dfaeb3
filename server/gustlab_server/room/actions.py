"""Who may send each command, and what it does to a room."""

from typing import assert_never

from pydantic import ValidationError

from gustlab.lab import Add, Duplicate, Remove
from gustlab.lesson import TableSpec
from gustlab_server import presets
from gustlab_server.errors import Refusal
from gustlab_server.lab import EditCommand, LabCommand, MeasureCommand, refusing
from gustlab_server.lab.commands import (
    Edit,
    OpenLesson,
    OpenScene,
    Pull,
    Redo,
    Reset,
    SetStart,
    Undo,
)
from gustlab_server.room import commands as c
from gustlab_server.room import experimenting, withheld
from gustlab_server.room.asking import asks_lessons_question, put_question
from gustlab_server.room.censor import censored
from gustlab_server.room.experiment_commands import ExperimentChange, TakePoint
from gustlab_server.room.people import Person
from gustlab_server.room.room import Room
from gustlab_server.room.spawning import body_fields, bounded
from gustlab_server.room.table_commands import TableChange, TableReading
from gustlab_server.wire import Json

# What leaves something in a room that opening its lesson afresh would not bring back.
_Work = (
    Edit
    | OpenScene
    | SetStart
    | c.Spawn
    | c.ClassCommand
    | c.Ask
    | c.AskLesson
    | TableChange
    | ExperimentChange
)


def authorize(room: Room, person: Person, command: c.RoomCommand) -> None:
    """Refuse what this person may not do. Whatever is not named here is for the host alone."""
    if room.state.bench is not None:
        room.state.bench.require(command)
    if person.host or isinstance(command, MeasureCommand | TableReading | c.Release):
        return
    if person.owner and isinstance(command, c.TakeControl):
        return
    if isinstance(command, TableChange) and not _touches_experiment(room, command):
        room.rules.require(person, "edit")
        return
    if isinstance(command, c.Spawn | c.Clear):
        room.rules.require(person, "spawn")
    elif isinstance(command, c.Grab | c.Drag | Pull):
        room.rules.require(person, "grab")
    elif isinstance(command, EditCommand) and not isinstance(command, OpenScene | OpenLesson):
        room.rules.require(person, "edit")
    else:
        raise Refusal("forbidden", "host_only", "Only the host can do that.")
    # A pupil who may edit can build while the set-up is showing.
    is_building = isinstance(command, EditCommand) and room.lab.world.tick == 0
    if (
        room.lab.rewound and not is_building
    ):  # any change would discard the part of the run that lies ahead
        raise Refusal(
            "forbidden", "rewound", "The host is looking back in time. Wait until it runs again."
        )


def _touches_experiment(room: Room, command: TableChange) -> bool:
    tables = room.tables
    return bool(tables.experiment or tables.experiments.of_table(command.table or 0))


def perform(room: Room, person: Person, command: c.RoomCommand, now: float) -> Json | None:
    """Carry out a command between two steps, and give its reply if it has one."""
    authorize(room, person, command)
    try:
        with refusing():
            reply = _carry_out(room, person, command, now)
    except ValidationError as error:
        raise Refusal.invalid(error) from error
    if isinstance(command, _Work):
        room.note_work()
    return reply


def _carry_out(room: Room, person: Person, command: c.RoomCommand, now: float) -> Json | None:
    if isinstance(command, c.PlayCommand):
        return _play(room, person, command)
    if isinstance(command, c.ClassCommand):
        _run_class(room, person, command, now)
        return None
    if isinstance(command, c.QuestionCommand):
        return put_question(room, command)
    if isinstance(command, TableReading):
        return room.results.read(command, room.code, person)
    if isinstance(command, ExperimentChange):
        experimenting.carry_out(room, command)
        return None
    if isinstance(command, TakePoint):
        if room.state.bench is None:
            raise Refusal("forbidden", "no_bench", "This room is not part of a class experiment.")
        return room.state.bench.take_point(command, room.lab)
    if isinstance(command, TableChange):
        room.results.change(command)
        room.touch()
        return None
    title, generation, table = room.title, room.lab.generation, _lessons_table(room)
    reply = _work_in_lab(room, person, command)
    # The next experiment's readings do not belong in this one's table.
    is_another = room.title != title and room.lab.generation != generation
    is_rewritten = isinstance(command, Edit) and _lessons_table(room) not in (
        table,
        room.tables.current and room.tables.current.spec,
    )
    if isinstance(command, OpenScene | OpenLesson) or (is_rewritten and not room.tables.experiment):
        room.tables.put_away()
        room.touch()
    elif isinstance(command, Undo | Redo) and is_another:
        room.results.take_up_again()
        room.touch()
    return reply


def _lessons_table(room: Room) -> TableSpec | None:
    return room.lab.lesson.table if room.lab.lesson else None


def _work_in_lab(room: Room, person: Person, command: LabCommand) -> Json | None:
    if not person.host and isinstance(command, Edit):
        _check_quota(room, person, _net_bodies(room, person, command))
    command = withheld.permitted(
        command,
        room.lab.world,
        is_host=person.host,
        hides_theory=isinstance(command, Edit) and room.tables.hides_theory,
    )
    secrets = withheld.secrets_from(room.lab.world, is_host=person.host)
    if room.state.personal and isinstance(command, OpenLesson):
        scene = withheld.for_pupils(presets.load(command.name).to_dict())
        command = OpenScene(type="open_scene", scene=scene)
    generation, was_lessons = room.lab.generation, asks_lessons_question(room)
    with withheld.discreet(secrets):
        reply = room.lab.handle(command, for_host=person.host)
    if room.state.bench is not None:
        room.state.bench.follow(command, room.lab)
    # Its answer would be measured in another experiment.
    if was_lessons and not asks_lessons_question(room):
        room.questions.dismiss()
        room.touch()
    _follow_owners(room, person, command, reply, has_jumped=room.lab.generation != generation)
    return censored(reply, command, secrets) if secrets and reply else reply


def _follow_owners(
    room: Room, person: Person, command: LabCommand, reply: Json | None, *, has_jumped: bool
) -> None:
    """Generated ids come round again, so a body that is gone for good must lose its owner."""
    state = room.state
    if has_jumped and isinstance(command, OpenScene | OpenLesson | Undo | Redo | SetStart):
        state.owners = {}
    elif has_jumped and isinstance(command, Edit | Reset):
        pupils, world = {pupil.id for pupil in room.roster.pupils()}, room.lab.world
        state.owners = {b: p for b, p in state.owners.items() if p in pupils and b in world}
    if isinstance(command, Edit) and reply is not None:
        for body in reply["bodies"]:
            if person.host:
                state.owners.pop(body, None)
            else:
                state.owners[body] = person.id


def _play(room: Room, person: Person, command: c.PlayCommand) -> Json | None:
    match command:
        case c.Spawn():
            body = _spawn(room, person, command)
            return None if command.ref is None else {"type": "spawned", "id": body}
        case c.Clear():
            _remove(room, room.bodies_of(person.id))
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


def _remove(room: Room, bodies: list[str]) -> None:
    if bodies:
        room.lab.remove(bodies)


def _run_class(room: Room, sender: Person, command: c.ClassCommand, now: float) -> None:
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
            _remove(room, room.bodies_of(seat.id))
            seat.removed, seat.away = True, False


def _clear_bodies(room: Room, person_id: int | None) -> None:
    if person_id is not None:
        _remove(room, room.bodies_of(room.roster.get(person_id).id))
        return
    hosts = {person.id for person in room.roster.people.values() if person.host}
    _remove(room, [body for body, owner in room.state.owners.items() if owner not in hosts])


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
