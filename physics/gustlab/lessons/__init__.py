"""The ready lessons: plain scene files in this folder."""

from functools import cache
from importlib.resources import files

from gustlab._errors import SceneError, nearest
from gustlab._loading import parse_scene
from gustlab.model.scene import Scene

# The playground, and then topic by topic, easy before hard.
_GALLERY = (
    "playground",
    "galileo",
    "ticker-tape",
    "light-gates",
    "projectile",
    "relative-motion",
    "tug-of-war",
    "wind-and-mass",
    "pit",
    "friction",
    "hooke",
    "terminal-velocity",
    "second-law",
    "ramp",
    "lift",
    "atwood",
    "bounce",
    "skate-bowl",
    "spot-the-fake",
    "loop",
    "cradle",
    "collisions",
    "crumple-zone",
    "ballistic-pendulum",
    "rocket",
    "moments",
    "tipping",
    "tower",
    "rolling-race",
    "skater",
    "ladder",
    "pendulum",
    "spring",
    "resonance",
    "chaos",
    "planet-x",
    "newtons-cannon",
    "kepler",
    "floating",
    "gas",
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
