"""Who may send each command, and what it does to a room."""

from typing import assert_never

from pydantic import ValidationError

from gustlab.lab import Measured
from gustlab.lesson import ClassQuestion
from gustlab_server import presets
from gustlab_server.errors import Refusal
from gustlab_server.lab import EditCommand, LabCommand, MeasureCommand, refusing
from gustlab_server.lab.commands import Edit, OpenLesson, OpenScene, Reset, SetStart
from gustlab_server.room import commands as c
from gustlab_server.room.people import Person
from gustlab_server.room.room import Room
from gustlab_server.room.spawning import body_fields, bounded
from gustlab_server.room.withheld import for_pupils, keeping_questions
from gustlab_server.wire import Json

# What leaves something in a room that opening its lesson afresh would not bring back.
_Work = Edit | OpenScene | SetStart | c.Spawn | c.ClassCommand | c.Ask | c.AskLesson


def authorize(room: Room, person: Person, command: c.RoomCommand) -> None:
    """Refuse what this person may not do. Whatever is not named here is for the host alone."""
    if person.host or isinstance(command, MeasureCommand | c.Release):
        return
    if isinstance(command, c.Spawn | c.Clear):
        room.rules.require(person, "spawn")
    elif isinstance(command, c.Grab | c.Drag):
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
        _run_class(room, command, now)
        return None
    if isinstance(command, c.QuestionCommand):
        return _question(room, command)
    return _work_in_lab(room, person, command)


def _work_in_lab(room: Room, person: Person, command: LabCommand) -> Json | None:
    if not person.host and isinstance(command, Edit):
        command = keeping_questions(command, room.lab.lesson)
    if room.state.personal and isinstance(command, OpenLesson):
        scene = for_pupils(presets.load(command.name).to_dict())
        command = OpenScene(type="open_scene", scene=scene)
    generation, was_lessons = room.lab.generation, _asks_lessons_question(room)
    reply = room.lab.handle(command, for_host=person.host)
    # Its answer would be measured in another experiment.
    if was_lessons and not _asks_lessons_question(room):
        room.questions.dismiss()
        room.touch()
    # Generated ids come round again, and the new bodies are nobody's.
    if isinstance(command, EditCommand | Reset) and room.lab.generation != generation:
        room.state.owners = {}
    elif isinstance(command, EditCommand) and reply is not None:
        for body in reply.get("bodies", ()):
            room.state.owners.pop(body, None)
    return reply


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
    quota = room.rules.quota_of(person)
    if quota is not None:
        fields = bounded(fields, area, room.lab.world.scale)
        if len(room.bodies_of(person.id)) >= quota:
            raise _over_quota(quota)
    if not person.host:
        fields["color"] = person.color
    body = room.lab.spawn(fields, as_edit=quota is None)
    room.state.owners[body] = person.id
    return body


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


def _run_class(room: Room, command: c.ClassCommand, now: float) -> None:
    match command:
        case c.SetRules():
            room.rules.allow.update(command.allow)
            changes = command.model_dump(exclude={"type", "ref", "allow"}, exclude_none=True)
            for name, value in changes.items():
                setattr(room.rules, name, value)
        case c.RemovePerson():
            _remove_person(room, room.roster.get(command.person))
        case c.Readmit():
            room.roster.get(command.person).removed = False
        case c.ClearBodies():
            _clear_bodies(room, command.person)
        case c.MakeHost():
            _make_host(room, room.roster.get(command.person), keep=command.keep)
        case c.CallBack():
            room.state.call_backs += 1
            room.rules.allow["copy"] = False
            for person in room.roster.people.values():
                person.away = False
        case _:
            assert_never(command)
    room.balance_teams(now)
    room.touch()


def _remove_person(room: Room, person: Person) -> None:
    if person.host:
        raise Refusal(
            "invalid",
            "host_not_removable",
            "A host cannot be removed. Move control to one device first.",
        )
    _remove(room, room.bodies_of(person.id))
    person.removed = True


def _clear_bodies(room: Room, person_id: int | None) -> None:
    if person_id is not None:
        _remove(room, room.bodies_of(room.roster.get(person_id).id))
        return
    hosts = {person.id for person in room.roster.people.values() if person.host}
    _remove(room, [body for body, owner in room.state.owners.items() if owner not in hosts])


def _make_host(room: Room, heir: Person, *, keep: bool) -> None:
    if not heir.online or heir.away or heir.removed:
        raise Refusal(
            "invalid", "absent", "{name} is not here, so cannot take control.", name=heir.name
        )
    room.roster.make_host(heir, keep=keep)


def _question(room: Room, command: c.QuestionCommand) -> Json | None:
    questions = room.questions
    match command:
        case c.Ask():
            choices = command.choices or []
            questions.ask(ClassQuestion(text=command.text, choices=choices, unit=command.unit))
        case c.AskLesson():
            questions.ask(_lesson_question(room, command.index))
        case c.Reveal():
            typed, question = command.measured, questions.require_current().question
            questions.reveal(
                room.lab.measured_answer(question) if typed is None else Measured(typed)
            )
        case c.Dismiss():
            questions.dismiss()
        case c.ExportAnswers():
            text = questions.to_csv(decimal_comma=command.decimal_comma)
            return {"type": "file", "name": f"answers-{room.code}.csv", "text": text}
        case _:
            assert_never(command)
    room.touch()
    return None


def _offered_questions(room: Room) -> list[ClassQuestion]:
    return room.lab.lesson.class_questions if room.lab.lesson else []


def _asks_lessons_question(room: Room) -> bool:
    poll = room.questions.current
    return poll is not None and poll.question in _offered_questions(room)


def _lesson_question(room: Room, index: int) -> ClassQuestion:
    offered = _offered_questions(room)
    if index >= len(offered):
        raise Refusal(
            "not_found",
            "no_such_question",
            "this lesson has no question {index}, counted from 0.",
            index=index,
        ).at("index")
    return offered[index]
