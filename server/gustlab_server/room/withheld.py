"""What only the teacher may see of a scene: class questions, hidden values and other readouts.

The teacher is the host, unless the scene is `sealed`. Whatever is handed to pupils is sealed, and
stays so through every copy, since there a pupil is the host.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gustlab import Lesson, SceneError, World, parse_scene
from gustlab.lab import Operation, Secrets, UpdateWorld, is_tuning, joined_bodies
from gustlab.lesson import Channel
from gustlab_server.errors import Refusal
from gustlab_server.lab import LabCommand
from gustlab_server.lab.commands import Edit, Redo, Undo
from gustlab_server.wire import Json

# These hold right answers.
_NO_QUESTIONS: Json = {"class_questions": [], "assignment": None}
_TEACHERS_OWN = (*_NO_QUESTIONS, "readouts")


def secrets_from(world: World, *, is_host: bool) -> Secrets:
    """What someone may not be told of a room's world."""
    return Secrets() if _is_teacher(world, is_host) else Secrets.of(world.settings)


def _is_teacher(world: World, is_host: bool) -> bool:
    return is_host and not world.settings.sealed


def for_pupils(scene: Json) -> Json:
    """A scene to make pupils' rooms from. It has the hidden values, so it stays on the server."""
    lesson = scene.get("lesson") or {}
    if _has_hidden(scene) or lesson.get("readouts") is not None:
        scene = scene | {"sealed": True}
    return without_questions(scene)


def without_questions(scene: Json) -> Json:
    if not (lesson := scene.get("lesson")) or not any(map(lesson.get, _NO_QUESTIONS)):
        return scene
    return scene | {"lesson": lesson | _NO_QUESTIONS}


def without_theory(scene: Json) -> Json:
    """While a class is to find it."""
    if not (lesson := scene.get("lesson")):
        return scene
    table = lesson.get("table")
    untold = {"formula": None, "surprise": None, "table": table and untold_table(table)}
    return scene | {"lesson": lesson | untold}


def untold_table(spec: Json) -> Json:
    columns = [column | {"theory": None} for column in spec.get("columns", ())]
    return spec | {"columns": columns, "results": []}


def downloadable(scene: Json, *, is_host: bool) -> Json:
    """A scene as a file that opens again."""
    if is_host and not scene.get("sealed"):
        return scene
    if _has_hidden(scene):
        raise Refusal(
            "forbidden",
            "hidden_values",
            "This scene has a hidden value for you to find, so only its teacher can save it.",
        )
    return without_questions(scene | {"sealed": False} if scene.get("sealed") else scene)


def viewable(scene: Json, *, is_host: bool) -> Json:
    """A scene to draw, or to plan a move in. Its hidden values are null."""
    if (is_host and not scene.get("sealed")) or not _has_hidden(scene):
        return downloadable(scene, is_host=is_host)
    return Secrets.of(parse_scene(scene)).masked_scene(without_questions(scene))


def _has_hidden(scene: Json) -> bool:
    return any(parameter.get("hidden") for parameter in scene.get("parameters", ()))


def check_channels(secrets: Secrets, channels: Sequence[Channel]) -> None:
    if any(map(secrets.hides_channel, channels)):
        raise Refusal("forbidden", "withheld_reading", "Your teacher has hidden that reading.")


def permitted(
    command: LabCommand, world: World, *, is_host: bool, hides_theory: bool = False
) -> LabCommand:
    """The command, made to leave alone what its sender was never told. Or else a refusal."""
    edits = command.edits if isinstance(command, Edit) else []
    if any(isinstance(edit, UpdateWorld) and "sealed" in edit.fields for edit in edits):
        raise Refusal("invalid", "sealed", "only the server sets this.").at("sealed")
    if _is_teacher(world, is_host):
        return command
    secrets = Secrets.of(world.settings)
    # A class has one stack of steps, and hiding was one of them.
    takes_back = isinstance(command, Undo | Redo) and secrets and not is_host
    if takes_back or (secrets.names and any(_exposes(edit, secrets, world) for edit in edits)):
        raise Refusal(
            "forbidden", "hidden_edit", "That touches something that your teacher has hidden."
        )
    if not edits:
        return command
    lesson, names = world.settings.lesson, {*_TEACHERS_OWN}
    if hides_theory and not is_host:
        names |= {"formula", "table"}
    return command.model_copy(update={"edits": [_keeping(edit, lesson, names) for edit in edits]})


def _exposes(edit: Operation, secrets: Secrets, world: World) -> bool:
    """Whether it sets a secret, copies one, or ends its binding and with that its secrecy."""
    if edit.op == "set_parameter":
        return not any(p.name == edit.name and not p.hidden for p in world.settings.parameters)
    if edit.op == "update_world":
        lists = {"forces"} if any(kind == "force" for kind, _ in secrets.units) else set()
        return is_tuning(edit) or bool(edit.fields.keys() & (secrets.fields_of("world") | lists))
    if edit.op == "duplicate":
        return not _holders(secrets, world).isdisjoint(edit.ids)
    if edit.op == "remove_body":
        return edit.id in _holders(secrets, world)
    verb, _, kind = edit.op.partition("_")
    own = {
        path[0]
        for target, paths in secrets.units.items()
        if target == (kind, getattr(edit, "id", None))
        for path in paths
    }
    removes = verb == "remove" or (verb == "cut" and world.tick == 0)
    return bool(own) and (removes or not own.isdisjoint(getattr(edit, "fields", ())))


def _holders(secrets: Secrets, world: World) -> set[str]:
    """The bodies that have a secret, or that take one along when they are copied or removed."""
    joints = (j.to_dict() for j in world.joints() if ("joint", j.id) in secrets.units)
    forces = (f.to_dict() for f in world.forces() if ("force", f.id) in secrets.units)
    return (
        {key for kind, key in secrets.units if kind == "body"}
        | {body for joint in joints for body in joined_bodies(joint)}
        | {force["body"] for force in forces if force.get("body")}
    )


def _keeping(edit: Operation, lesson: Lesson | None, names: set[str]) -> Operation:
    if not isinstance(edit, UpdateWorld) or "lesson" not in edit.fields:
        return edit
    kept, new = (lesson or Lesson()).model_dump(include=names), edit.fields["lesson"]
    if isinstance(new, dict) or (new is None and kept != Lesson().model_dump(include={*kept})):
        new = {**(new or {}), **kept}
    return edit.model_copy(update={"fields": edit.fields | {"lesson": new}})


@contextmanager
def discreet(secrets: Secrets) -> Iterator[None]:
    """An error quotes the numbers that it is about, so one about a secret gets other words."""
    try:
        yield
    except SceneError as error:
        names = {"formula", *(path[0] for paths in secrets.units.values() for path in paths)}
        if not secrets.names or not any(name in str(error) for name in names):
            raise
        raise Refusal(
            "invalid", "hidden_misfit", "That does not fit with a value that is hidden."
        ) from None
