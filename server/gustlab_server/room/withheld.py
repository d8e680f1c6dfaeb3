"""What only a host may see of a scene: the lesson's class questions, which hold the answers."""

from gustlab import Lesson
from gustlab.lab import Operation, UpdateWorld
from gustlab_server.lab.commands import Edit
from gustlab_server.wire import Json


def for_pupils(scene: Json) -> Json:
    """A scene, or its settings, without the class questions."""
    if not (lesson := scene.get("lesson")) or not lesson.get("class_questions"):
        return scene
    return scene | {"lesson": lesson | {"class_questions": []}}


def keeping_questions(edit: Edit, lesson: Lesson | None) -> Edit:
    """A pupil's edit, made to leave alone the questions that the pupil was never sent."""
    questions = lesson.class_questions if lesson else []

    def keep(operation: Operation) -> Operation:
        if not isinstance(operation, UpdateWorld) or "lesson" not in operation.fields:
            return operation
        new = operation.fields["lesson"]
        if isinstance(new, dict) or (new is None and questions):
            new = {**(new or {}), "class_questions": [asked.model_dump() for asked in questions]}
        return operation.model_copy(update={"fields": operation.fields | {"lesson": new}})

    return edit.model_copy(update={"edits": [keep(operation) for operation in edit.edits]})
