"""The engine's ready lessons, as the gallery offers them."""

import math
import random

from gustlab import Lesson, Parameter, Scene, SceneError, World, lesson_names, parse_scene
from gustlab.lessons import lesson_scene
from gustlab_server.errors import Refusal

DEFAULT = "playground"
_DIGITS = 3  # of a value whose slider has no step


def load(name: str) -> Scene:
    try:
        return lesson_scene(name)
    except SceneError as error:
        raise Refusal.of(error, "not_found") from None


def for_room(name: str) -> Scene:
    """With hidden values of its own, since anybody can look up those that a lesson comes with."""
    scene = load(name)
    values = {
        parameter.name: drawn(parameter) for parameter in scene.parameters if parameter.hidden
    }
    return parse_scene(World.from_scene(scene, parameters=values).to_scene()) if values else scene


def drawn(parameter: Parameter) -> float:
    """A value by chance that the slider can be set to."""
    chance, low, high = random.SystemRandom(), parameter.min, parameter.max
    if parameter.step and math.isfinite(steps := (high - low) / parameter.step):
        value, digits = low + parameter.step * chance.randint(0, round(steps)), 12
    else:
        value, digits = chance.uniform(low, high), _DIGITS
    return min(max(float(f"{value:.{digits}g}"), low), high)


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
