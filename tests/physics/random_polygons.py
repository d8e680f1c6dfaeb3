"""Seeded random polygons, and the same scene at another scale."""

import cmath
import math
import random

from benchmarks.parts import pair
from tests.physics.random_scenes import spaced

# The powers of length and of time in each field, written out here to check the specs' own.
_DIMENSIONS = {
    **dict.fromkeys(["size", "radius", "vertices", "position", "length", "point"], (1, 0)),
    **dict.fromkeys(["anchor_a", "anchor_b"], (1, 0)),
    **dict.fromkeys(["time", "life"], (0, 1)),
    **dict.fromkeys(["angular_velocity", "motor_speed", "damping"], (0, -1)),
    **dict.fromkeys(["velocity", "speed"], (1, -1)),
    **dict.fromkeys(["gravity", "force"], (1, -2)),
    "stiffness": (0, -2),
    "motor_torque": (2, -2),
    "drag_area": (2, 0),
    "inertia": (2, 0),
    "density": (-3, 0),
    "constant": (3, -2),
}


def scaled(value, metre, second, factor=1):
    """A scene from `to_scene`, with all its lengths and times multiplied, its scale's too."""
    if isinstance(value, dict):
        powers = {name: _DIMENSIONS.get(name, (0, 0)) for name in value}
        powers |= {"points": (1, 0)} if "shape" in value else {}
        return {
            name: scaled(value[name], metre, second, metre**p * second**q)
            for name, (p, q) in powers.items()
        }
    if isinstance(value, list):
        return [scaled(item, metre, second, factor) for item in value]
    return value * factor if isinstance(value, float) else value


def outline(rng, reach):
    """Corners in turn round the origin: on an ellipse, or at any distance, which makes hollows."""
    count, squash, convex = rng.randint(3, 9), rng.uniform(0.4, 1), rng.random() < 0.5
    corners = [
        cmath.rect(
            1 if convex else rng.uniform(0.35, 1), math.tau * (i + rng.uniform(0, 0.4)) / count
        )
        for i in range(count)
    ]
    return [pair(reach * complex(corner.real, squash * corner.imag)) for corner in corners]


def with_polygons(scene, seed, share=0.7):
    """That share of a scene's bodies become polygons, each within the body's old circle."""
    rng, bodies = random.Random(seed), []
    for body in scene["bodies"]:
        reach = body.get("radius") or math.hypot(*body["size"]) / 2
        shape = {"shape": "polygon", "radius": None, "size": None, "vertices": outline(rng, reach)}
        bodies.append(body | shape if reach > 0.03 and rng.random() < share else body)
    return scene | {"bodies": bodies}


def polygons(seed, **settings):
    return with_polygons(spaced(seed, most=16, **settings), seed)
