"""Shared by the engine's tests. Scenes are written with benchmarks/parts.py."""

from benchmarks.parts import scene
from gustlab import World


def build(*parts, **settings):
    return World.from_scene(scene(*parts, **settings))


def bits(world):
    """Everything that moves, in a form that is equal only if every bit is."""
    arrays = world.positions, world.angles, world.velocities, world.angular_velocities
    return world.tick, list(world.ids), [array.tobytes() for array in (*arrays, world.asleep)]


def events_during(world, steps):
    events = []
    for _ in range(steps):
        world.step()
        events += world.events()
    return events


def period_of(world, read, about):
    """From the times at which a reading rises through zero, over three periods of about this."""
    times, before = [], read()
    for _ in range(round(3.2 * about / world.scale.step)):
        world.step()
        if before < 0 <= (now := read()):
            times.append(world.time - world.scale.step * now / (now - before))
        before = read()
    return (times[-1] - times[0]) / (len(times) - 1)
