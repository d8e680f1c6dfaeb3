"""The newton meter: a damped spring whose far end a steady hand draws away.

While a body stays put the force rises evenly, up to what static friction can bear. Once it slides,
the force settles at what keeps it going.
"""

import math

from gustlab import limits
from gustlab._errors import SceneError
from gustlab._world import World
from gustlab.instruments import NewtonMeter
from gustlab.lab.operations import Fields

METER = "newton-meter"
"""The id of its joint, which is in the run alone."""

_RISE = 5.0  # s of watching up to the full range, so that a step hides 1/300 of it at most
_STRETCHES = 20  # that the hand goes. The spring's far end stands in for it, that far away.


def is_attached(world: World, joint: str = METER) -> bool:
    return joint in world._parts.roster.joints


def joint_for(world: World, meter: NewtonMeter, angle: float) -> Fields:
    """It pulls at the body's centre, in this direction."""
    if meter.body is None:
        raise SceneError.because("meter_built_in", "this newton meter is part of the apparatus")
    body, scale = world.body(meter.body), world.scale
    if body.fixed:
        raise SceneError.because("fixed_pulled", "a fixed body cannot be pulled")
    # At the full range it has stretched by the size of the body.
    size = 2 * float(world._parts.column("reach", "m")[body.index])
    length = min(_STRETCHES * size, limits.MAX_LENGTH * scale.length)
    stiffness, (x, y), now = meter.range * _STRETCHES / length, body.position, world.time
    # Critical damping or more, so that it never sticks again. A power of two keeps the mass hidden.
    mass = 2.0 ** math.ceil(math.log2(body.mass))
    return {
        "id": METER,
        "type": "spring",
        "acts": "pull",
        "a": body.id,
        "anchor_b": [x + length * math.cos(angle), y + length * math.sin(angle)],
        "length": length,
        "stiffness": stiffness,
        "damping": 2 * math.sqrt(stiffness * mass),
        "breaks_at": meter.range,
        "schedule": {
            "points": [[now, 1], [now + (_STRETCHES - 1) * _RISE * scale.time, 1 / _STRETCHES]]
        },
    }
