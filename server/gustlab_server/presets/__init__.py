"""The ready lessons: plain scene files in this folder."""

from functools import cache
from importlib.resources import files

from gustlab import Lesson, Scene, parse_scene
from gustlab_server.errors import Refusal

DEFAULT = "playground"

_GALLERY = (
    DEFAULT,
    "wind-and-mass",
    "collisions",
    "bounce",
    "galileo",
    "projectile",
    "terminal-velocity",
    "ramp",
    "pendulum",
    "spring",
    "cradle",
    "gas",
    "tug-of-war",
    "tower",
    "spot-the-fake",
    "pit",
    "empty",
)


def names() -> list[str]:
    """Every preset, in gallery order."""
    return list(_GALLERY)


@cache
def load(name: str) -> Scene:
    """The scene of a preset."""
    if name not in _GALLERY:
        known = ", ".join(_GALLERY)
        raise Refusal(
            "not_found",
            "no_such_preset",
            "There is no preset {name}. The presets are {known}.",
            name=repr(name[:50]),
            known=known,
        )
    return parse_scene(files(__name__).joinpath(f"{name}.json").read_bytes())


def catalog() -> list[dict[str, str | None]]:
    """What the gallery shows of each preset."""
    return [_card(name) for name in _GALLERY]


def _card(name: str) -> dict[str, str | None]:
    scene = load(name)
    lesson = scene.lesson or Lesson()
    return {
        "name": name,
        "title": scene.title,
        "summary": lesson.summary,
        "question": lesson.question,
        "formula": lesson.formula,
    }
