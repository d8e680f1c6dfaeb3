"""One measurement for each combination of some parameters' values."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice, product
from os import PathLike
from typing import Any

import numpy as np

from gustlab._arguments import checked_count
from gustlab._errors import GustlabError, SceneError
from gustlab._loading import SceneSource, parse_scene
from gustlab._probes import Source
from gustlab._world import World
from gustlab.lab.bindings import with_value
from gustlab.lab.recording import measurement, record, steps_in
from gustlab.lab.table import Table
from gustlab.lab.workers import run_all
from gustlab.lessons import lesson_scene
from gustlab.model.parameters import find
from gustlab.model.scene import Scene

MAX_RUNS = 1_000_000

Wish = tuple[str, str] | tuple[str, str, Mapping[str, Any]]


def sweep(
    name: SceneSource | PathLike[str],
    *,
    seconds: float,
    measure: Wish | Mapping[str, Wish],
    seed: int | None = None,
    **values: Iterable[float] | float,
) -> Table:
    """Run a lesson, a scene or a scene file once for each combination of the parameters' values.

    sweep("pendulum", seconds=10, measure=("bob.x", "period"), length=[0.5, 1, 2])

    `measure` is a channel, a take and optionally a dict of options, as for `Recording.measure`.
    Its column is named after the take; a dict of such gives a column for each key. A number that
    a run does not show is NaN. With a `seed`, each run draws its own scatter.
    """
    scene = _scene(name)
    world = World.from_scene(scene)
    wishes = _wishes(measure)
    units = {key: find(scene.parameters, key).unit for key in values}
    for column, (channel, take, options) in wishes.items():
        if column in values:
            raise SceneError(f"`{column}` is a parameter: name the measure, as in measure={{...}}")
        units[column] = _unit(world, channel, take, options)
    steps_in(world, seconds, 2 * len(wishes))
    lists = [_listed(world, key, given) for key, given in values.items()]
    if (count := math.prod(map(len, lists))) > MAX_RUNS:
        raise SceneError(f"a sweep has {MAX_RUNS:,} runs at most, and this would have {count:,}")
    rows = [dict(zip(values, row, strict=True)) for row in product(*lists)]
    seed = None if seed is None else checked_count(seed, "seed")
    seeds = np.random.default_rng(seed).integers(2**48, size=count).tolist()
    cases = [(row, None if seed is None else own) for row, own in zip(rows, seeds, strict=True)]
    results = np.array(run_all(partial(_trial, scene, seconds, wishes), cases)).T
    columns = {key: np.array([row[key] for row in rows]) for key in values}
    return Table(columns | dict(zip(wishes, results, strict=True)), units, len(values))


_Wishes = dict[str, tuple[str, str, dict[str, Any]]]


def _trial(
    scene: Scene,
    seconds: float,
    wishes: _Wishes,
    case: tuple[dict[str, float], int | None],
    announce: Callable[[World], None],
) -> list[float]:
    row, seed = case
    try:
        announce(world := World.from_scene(scene, parameters=row, seed=seed))
        run = record(world, seconds, [channel for channel, _, _ in wishes.values()])
        values = [run.measure(channel, take, **more) for channel, take, more in wishes.values()]
    except GustlabError as error:
        given = ", ".join(f"{key}={value:g}" for key, value in row.items())
        raise error.saying(f"with {given}: {error}" if given else str(error)) from None
    return [math.nan if value is None else value for value in values]


def _scene(name: SceneSource | PathLike[str]) -> Scene:
    if isinstance(name, PathLike) or (isinstance(name, str) and name.lower().endswith(".json")):
        return parse_scene(World.load(name).to_scene())
    return lesson_scene(name) if isinstance(name, str) and "{" not in name else parse_scene(name)


def _wishes(measure: object) -> _Wishes:
    wishes: _Wishes = {}
    for column, wish in measure.items() if isinstance(measure, Mapping) else [(None, measure)]:
        match wish:
            case [str() as channel, str() as take]:
                wishes[column or take] = channel, take, {}
            case [str() as channel, str() as take, Mapping() as options]:
                wishes[column or take] = channel, take, dict(options)
            case _:
                raise SceneError(
                    f'measure: expected a channel and a take, such as ("bob.x", "period"),'
                    f" got {wish!r:.60}"
                )
    if not wishes:
        raise SceneError("measure: expected at least one")
    return wishes


def _unit(world: World, channel: str, take: str, options: dict[str, Any]) -> str:
    wish = measurement(world, channel, take, options, {})
    unit, other = Source.of(wish).unit, Source.of(wish.against).unit if wish.against else "s"
    units = {
        "period": "s",
        "when": "s",
        "slope": f"{unit} per {other}",
        "area": f"{unit} × {other}",
    }
    return units.get(wish.take, unit)


def _listed(world: World, name: str, given: Iterable[float] | float) -> list[float]:
    """Each is checked before any run is made."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    listed = list(islice(given, MAX_RUNS + 1)) if is_many else [given]  # type: ignore[arg-type]
    if not 0 < len(listed) <= MAX_RUNS:
        raise SceneError(f"{name}: expected 1 to {MAX_RUNS:,} values")
    return [find(with_value(world, name, value), name).value for value in listed]
