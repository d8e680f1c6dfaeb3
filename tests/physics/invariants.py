"""What must be true of any world after any step."""

import json

import numpy as np

from gustlab import SimulationError, World


def assert_sound(world):
    """Finite, and inside its walls."""
    when = f"at step {world.tick}"
    for values in (world.positions, world.angles, world.velocities, world.angular_velocities):
        assert np.isfinite(values).all(), f"not finite {when}"
    if world.settings.walls:
        outside = ((world.positions < 0) | (world.positions > world.settings.size)).any(axis=1)
        escaped = [world.ids[row] for row in np.flatnonzero(outside & ~world.fixed)]
        assert not escaped, f"{escaped} left the walls {when}"


def run_soundly(world, steps):
    for _ in range(steps):
        world.step()
        assert_sound(world)


def run_or_stop(world, steps):
    """A scene may be too fast to follow, or its joints conflict. It says so, and stays sound."""
    try:
        run_soundly(world, steps)
    except SimulationError as error:
        if "`scale`" not in str(error) and "joints cannot all be met" not in str(error):
            raise
        assert_sound(world)


def assert_reloads(world):
    saved = world.to_scene()
    again = World.from_scene(json.loads(json.dumps(saved, allow_nan=False)))
    assert again.to_scene() == saved


def assert_gains_no_energy(world, steps, within=1e-3):
    """`within` is a share of the starting kinetic and potential energy."""
    start = world.energy().total
    for _ in range(steps):
        run_soundly(world, 1)
        now = world.energy().total
        assert now <= start + within * abs(start), f"{start} J became {now} at step {world.tick}"


def drift(world, seconds, every=1):
    """The largest change of the total energy, as a share of the largest kinetic energy."""
    energies = [world.energy()]
    for _ in range(round(seconds * 60 / every)):
        world.step(every)
        energies.append(world.energy())
    change = max(abs(energy.total - energies[0].total) for energy in energies)
    return change / max(energy.kinetic for energy in energies)
