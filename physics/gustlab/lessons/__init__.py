"""The ready lessons: plain scene files in this folder."""

from functools import cache
from importlib.resources import files

from gustlab._errors import SceneError, nearest
from gustlab._loading import parse_scene
from gustlab.model.scene import Scene

_GALLERY = (
    "playground",
    "wind-and-mass",
    "collisions",
    "bounce",
    "galileo",
    "projectile",
    "terminal-velocity",
    "ramp",
    "pendulum",
    "planet-x",
    "spring",
    "light-gates",
    "ticker-tape",
    "hooke",
    "second-law",
    "moments",
    "crumple-zone",
    "floating",
    "friction",
    "cradle",
    "gas",
    "tug-of-war",
    "tower",
    "spot-the-fake",
    "pit",
    "relative-motion",
    "lift",
    "atwood",
    "skate-bowl",
    "loop",
    "ballistic-pendulum",
    "rocket",
    "tipping",
    "ladder",
    "rolling-race",
    "skater",
    "resonance",
    "chaos",
    "newtons-cannon",
    "kepler",
    "boyle",
    "empty",
)


def lesson_names() -> list[str]:
    """The names of the ready lessons, in the gallery's order."""
    return list(_GALLERY)


def lesson_scene(name: str) -> Scene:
    if name not in _GALLERY:
        raise SceneError.because(
            "no_such_lesson",
            "there is no lesson `{name}` (did you mean `{meant}`?). The lessons are {known}.",
            name=str(name)[:50],
            meant=nearest(str(name), _GALLERY),
            known=", ".join(_GALLERY),
        )
    return _read(name)


@cache
def _read(name: str) -> Scene:
    return parse_scene(files(__name__).joinpath(f"{name}.json").read_bytes())
