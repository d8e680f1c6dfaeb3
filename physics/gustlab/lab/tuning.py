"""Gives a world's parameters their values: those that were chosen, or those that a run draws."""

import random
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from gustlab._arguments import checked_count
from gustlab._errors import SceneError
from gustlab._world import World
from gustlab.lab.batch import Batch
from gustlab.lab.bindings import following, true_values, with_value
from gustlab.lab.operations import Fields, UpdateWorld
from gustlab.model.parameters import find

# Even at the edge of a field's range, half of all draws fit. So many fail once in a million.
_MOST_DRAWS = 20


def new_seed() -> int:
    return secrets.randbits(48)  # whole in JSON, wherever that is read


def begin(world: World, values: Mapping[str, float] | None, seed: int | None) -> None:
    """Of a world that has just been built."""
    if not isinstance(values, Mapping | None):
        raise SceneError(f"parameters: expected a dict of values, got {values!r:.40}")
    if values:
        set_parameters(world, values, every=True)
    if seed is not None:
        world._scatter = scatter(world, checked_count(seed, "seed"))


def configure(world: World, fields: Fields) -> None:
    """Change settings among which are parameters or bindings, or else nothing."""
    _wholly(world, lambda batch: batch.run([UpdateWorld(op="update_world", fields=fields)]))


def set_parameters(world: World, values: Mapping[str, object], *, every: bool = False) -> None:
    """With `every`, even the bindings that use none of these are worked out."""

    def work(batch: Batch) -> None:
        for name, value in values.items():
            world._configure({"parameters": with_value(world, name, value)})
        bindings, parameters = world.settings.bindings, world.settings.parameters
        names = {find(parameters, name).name for name in values}
        batch.work_out(bindings if every else following(bindings, names), true_values(world))

    _wholly(world, work)


def scatter(world: World, seed: int) -> dict[str, float]:
    """Draw the true values. Gives how far each lies from the chosen one, or none if unused.

    A draw that a field cannot take, such as a negative mass, is made again.
    """
    spreads = {p.name: p.scatter for p in world.settings.parameters if p.scatter}
    bindings, chosen = following(world.settings.bindings, spreads), world.parameters
    for attempt in range(_MOST_DRAWS if bindings else 0):
        drawn = {
            name: random.Random(f"{seed} {name} {attempt}").normalvariate(0.0, spread)
            for name, spread in spreads.items()
        }
        values = {name: value + drawn.get(name, 0.0) for name, value in chosen.items()}
        with suppress(SceneError):
            _wholly(world, partial(Batch.work_out, wanted=bindings, values=values, relabel=False))
            return drawn
    return {}


def _wholly(world: World, work: Callable[[Batch], None]) -> None:
    before = world.snapshot()
    try:
        work(Batch(world))
    except BaseException:
        world.restore(before)
        raise
