"""How an edit carries over to the scene that reset returns to.

A teacher who changes a mass halfway through a run expects the new mass, in the old place, after
a reset. So what things are is kept, and where the run has taken them is not.
"""

from gustlab import SceneError, World
from gustlab_server.lab.batch import Batch
from gustlab_server.lab.commands import Fields, Update
from gustlab_server.lab.layout import Layout, Parts, Patch, joined_bodies, settings_of

_MOTION = {"position", "angle", "velocity", "angular_velocity"}
_GEOMETRY = {"a", "b", "anchor_a", "anchor_b", "via", "length"}


def carry_over(start: Layout, world: World, batch: Batch, done: Patch) -> Layout:
    """The start after a batch of edits, whose effect on the world was `done`."""
    running = world.tick > 0
    bodies: Parts = dict(done.bodies)
    if running:
        bodies = {key: _lasting(start, world, key, new) for key, new in done.bodies.items()}
    joints: Parts = {
        key: None if new is None else world.joint(key).to_dict() for key, new in done.joints.items()
    }
    settings = settings_of(world) if done.settings else {}
    resized: list[Update] = []
    rejoined: list[str] = []
    for key, new in done.joints.items():
        geometry = _GEOMETRY & new.keys() if new else set()
        if new and running and geometry == {"length"} and key in batch.set_lengths:
            resized.append(Update(op="update_joint", id=key, fields={"length": new["length"]}))
        elif geometry:
            rejoined += joined_bodies(world.joint(key).to_dict())

    # A joint fits its bodies only as they are now, so they come along as they are.
    group = [key for key in batch.rigging.group(rejoined) if key is not None] if rejoined else []
    free = [key for key in group if not world.body(key).fixed]
    bodies |= {key: world.body(key).to_dict() for key in group}
    joints |= {joint.id: joint.to_dict() for joint in batch.rigging.joints_of(free)}

    kept = {key: new for key, new in bodies.items() if new != {}}
    return _slid_to_lengths(start.patched(Patch(settings, kept, joints)), resized)


def _lasting(start: Layout, world: World, key: str, new: Fields | None) -> Fields | None:
    if new is None or "id" in new:
        return new
    if key not in start.bodies:
        return {}
    fields = world.body(key).to_dict()
    if fields["fixed"]:
        return fields
    # All its properties, not only the changed ones: some are valid only together.
    moving = _MOTION | ({"life"} - new.keys())
    return fields | {name: start.bodies[key][name] for name in moving}


def _slid_to_lengths(start: Layout, resized: list[Update]) -> Layout:
    """Set lengths in the start too, so that a longer pendulum starts at its old angle."""
    resized = [edit for edit in resized if edit.id in start.joints]
    if not resized:
        return start
    joined = {key: start.bodies[key] for j in start.joints.values() for key in joined_bodies(j)}
    world = World.from_scene(
        Layout({"scale": start.settings["scale"]}, joined, start.joints).to_scene()
    )
    batch = Batch(world, max_bodies=len(joined))
    try:
        batch.run(resized)
    except SceneError:  # it would crush another joint; the first step pulls it to length instead
        return start
    return start.patched(batch.patches()[0])
