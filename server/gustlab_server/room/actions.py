"""Who may send each command, and which part of a room carries it out."""

from pydantic import ValidationError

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
from gustlab_server.room.managing import run_class
from gustlab_server.room.people import Person
from gustlab_server.room.playing import check_edit_quota, play
from gustlab_server.room.room import Room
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
    if isinstance(command, MeasureCommand):
        return _work_in_lab(room, person, command)
    if isinstance(command, c.PlayCommand):
        return play(room, person, command)
    if isinstance(command, c.ClassCommand):
        run_class(room, person, command, now)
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
        check_edit_quota(room, person, command)
    command = withheld.permitted(
        command,
        room.lab.world,
        is_host=person.host,
        hides_theory=isinstance(command, Edit) and room.tables.hides_theory,
    )
    secrets = withheld.secrets_from(room.lab.world, is_host=person.host)
    if room.state.personal and isinstance(command, OpenLesson):
        scene = withheld.for_pupils(presets.for_room(command.name).to_dict())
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
