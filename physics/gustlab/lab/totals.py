"""What a run has added up and a scene does not hold: its heat, and its bodies' paths."""

from gustlab._world import World
from gustlab.lab.operations import Fields


def totals_of(world: World) -> Fields:
    """In the scene's own units, so that they come back to the bit."""
    paths = zip(world.ids, world._parts.bodies["travelled"].tolist(), strict=True)
    heat = float(world._parts.memory.environment["heat"])
    return {"heat": heat, "paths": {key: path for key, path in paths if path}}


def restore_totals(world: World, totals: Fields) -> None:
    paths = totals.get("paths", {})
    world._parts.memory.environment["heat"] = totals.get("heat", 0.0)
    world._parts.bodies["travelled"] = [paths.get(key, 0.0) for key in world.ids]
