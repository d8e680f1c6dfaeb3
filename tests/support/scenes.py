"""Scenes for tests of the server, and ways to read them."""

import math
import random


def gas(count, seed=1):
    """Discs that never come to rest."""
    rng = random.Random(seed)
    columns = math.ceil(math.sqrt(count))
    bodies = [
        {
            "shape": "disc",
            "radius": 0.1,
            "position": [1 + index % columns, 1 + index // columns],
            "velocity": [rng.uniform(-3, 3), rng.uniform(1, 3)],
            "bounciness": 1,
            "friction": 0,
        }
        for index in range(count)
    ]
    return {"size": [columns + 1, columns + 1], "gravity": [0, 0], "bodies": bodies}


def by_id(scene):
    return {body["id"]: body for body in scene["bodies"]}


def runaway(count=5000):
    """Elastic discs of 5 mm at 999 m/s in a 1 m box. A step takes minutes."""
    scene = gas(count)
    spacing = 1 / scene["size"][0]
    for disc in scene["bodies"]:
        speed = math.hypot(*disc["velocity"])
        disc["position"] = [spacing * part for part in disc["position"]]
        disc["velocity"] = [999 * part / speed for part in disc["velocity"]]
        disc["radius"] = 0.005
    return scene | {"size": [1, 1], "paused": True}
