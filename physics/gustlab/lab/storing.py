"""A run as plain data, and taking it up again."""

from contextlib import suppress

from gustlab._errors import GustlabError
from gustlab._world import World
from gustlab.lab import stored_records
from gustlab.lab.history import REPLAY_SECONDS
from gustlab.lab.layout import Layout, Patch
from gustlab.lab.operations import Fields
from gustlab.lab.run import Run

# It is written once a second. This holds about three minutes of a class's ever-changing wind.
MAX_LOG_CHARACTERS = 2**18


def is_storable(run: Run) -> bool:
    history = run.history
    too_long = history.characters > MAX_LOG_CHARACTERS or history.seconds > REPLAY_SECONDS
    return history.is_whole and not too_long


def stored(run: Run, setup: Layout) -> Fields | None:
    """None if it is too long to replay."""
    if not is_storable(run):
        return None
    return {
        "start": vars(setup.patch_to(run.start())),
        "ticks": (run.first_tick, run.last_tick),
        "totals": run.first_totals,
        "log": list(run.history.actions()),
        "digest": run.digest(),
    }


def replayed(run: Run, past: Fields, setup: Layout, records: Fields) -> bool:
    """Make a run that is at the set-up into the stored one. False if it has come out otherwise."""
    with suppress(GustlabError, ValueError):
        (first_tick, last_tick), patch = past["ticks"], Patch(**past["start"])
        if patch or first_tick or run.start() is not setup:  # the last, if it has drawn a scatter
            start = setup.patched(patch)
            world = world_at(start.to_scene() | {"totals": past.get("totals")}, first_tick, records)
            run.restart(world, start)
        run.replay(past["log"], last_tick, 2 * REPLAY_SECONDS)  # this machine may be slower
        return bool(run.digest() == past["digest"])
    return False


def world_at(scene: Fields, tick: int, records: Fields) -> World:
    world = World.from_scene(scene)
    world.tick = tick
    stored_records.restore_passages(world, records)
    return world
