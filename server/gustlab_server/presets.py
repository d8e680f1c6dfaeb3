"""The engine's ready lessons, as the gallery offers them."""

from gustlab import Lesson, Scene, SceneError, lesson_names
from gustlab.lessons import lesson_scene
from gustlab_server.errors import Refusal

DEFAULT = "playground"


def load(name: str) -> Scene:
    try:
        return lesson_scene(name)
    except SceneError as error:
        raise Refusal.of(error, "not_found") from None


def catalog() -> list[dict[str, object]]:
    """What the gallery shows of each preset."""
    return [_card(name) for name in lesson_names()]


def _card(name: str) -> dict[str, object]:
    scene = load(name)
    lesson = scene.lesson or Lesson()
    return {
        "name": name,
        "title": scene.title,
        "summary": lesson.summary,
        "question": lesson.question,
        "formula": lesson.formula,
        "topic": lesson.topic,
        "ages": lesson.ages,
        "practical": lesson.practical,
    }
