"""From a spawn command to the fields of a body, with a pupil's held within bounds."""

import math
import random

from pydantic import ValidationError

from gustlab import BodySpec, Scale
from gustlab.limits import DENSITY
from gustlab_server.errors import Refusal
from gustlab_server.limits import PUPIL_MASS, PUPIL_SIZE, PUPIL_SPEED, PUPIL_SPIN
from gustlab_server.room.commands import Spawn
from gustlab_server.room.winds import Vector
from gustlab_server.wire import Json

USUAL_AREA = (16.0, 9.0)  # m
# In a scene of that size, where each weighs about 2 kg at the default density.
DEFAULT_RADIUS = 0.25
DEFAULT_SIZE = (0.45, 0.45)

# Every other field of a body, also one that is added later, needs the right to edit.
_PUPILS_FIELDS = frozenset({
    "shape", "radius", "size", "position", "angle", "velocity", "angular_velocity", "mass",
    "bounciness", "friction", "static_friction", "life", "color",
})  # fmt: skip


def fit(area: Vector) -> float:
    """The factor on the sizes of new bodies in a scene, to one digit so that they stay round."""
    return float(f"{min(area[0] / USUAL_AREA[0], area[1] / USUAL_AREA[1]):.1g}")


def body_fields(command: Spawn, area: Vector) -> Json:
    """The command's fields, with a size and a place where it gives none."""
    fields: Json = {"shape": command.shape, **(command.model_extra or {})}
    if command.shape == "disc":
        fields.setdefault("radius", DEFAULT_RADIUS * fit(area))
    else:
        fields.setdefault("size", [side * fit(area) for side in DEFAULT_SIZE])
    fields.setdefault("position", [area[0] * random.uniform(0.1, 0.9), area[1] * 0.85])
    return fields


def bounded(fields: Json, area: Vector, scale: Scale) -> Json:
    """The fields for a pupil's body, or a refusal that names what is out of bounds."""
    try:
        with scale.limits():
            body = BodySpec.model_validate(fields)
    except ValidationError as error:
        raise Refusal.invalid(error, BodySpec) from error
    for name, field in BodySpec.model_fields.items():
        default = field.get_default(call_default_factory=True)
        if name not in _PUPILS_FIELDS and getattr(body, name) != default:
            raise Refusal(
                "forbidden", "editors_field", "only someone who may edit can set this."
            ).at(name)
    least, most = (end * fit(area) for end in PUPIL_SIZE)
    if body.size is not None:
        for side in body.size:
            _check("size", side, (least, most), "m")
        surface = math.prod(body.size)
    else:
        radius = body.radius or DEFAULT_RADIUS
        _check("radius", radius, (least / 2, most / 2), "m")
        surface = math.pi * radius**2
    lightest, heaviest = (end * scale.of("m²") for end in PUPIL_MASS)
    mass = body.mass or min(max(DENSITY * surface, lightest), heaviest)
    _check("mass", mass, (lightest, heaviest), "kg")
    speed, spin = PUPIL_SPEED * scale.of("m/s"), PUPIL_SPIN * scale.of("rad/s")
    _check("velocity", math.hypot(*body.velocity), (0, speed), "m/s")
    _check("angular_velocity", body.angular_velocity, (-spin, spin), "rad/s")
    for coordinate, extent in zip(body.position, area, strict=True):
        _check("position", coordinate, (0, extent), "m")
    return fields | {"mass": mass}


def _check(name: str, value: float, bounds: tuple[float, float], unit: str) -> None:
    low, high = bounds
    if not low <= value <= high:
        raise Refusal(
            "invalid",
            "pupil_limit",
            "a pupil's body takes {low:g} to {high:g} {unit}, got {got:g}.",
            low=low,
            high=high,
            unit=unit,
            got=value,
        ).at(name)
