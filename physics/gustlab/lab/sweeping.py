"""One measurement for each combination of some parameters' values."""

import math
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice, product
from os import PathLike
from typing import Any

import numpy as np

from gustlab._arguments import checked_count
from gustlab._compiling import load_kernels
from gustlab._errors import GustlabError, Interrupted, SceneError
from gustlab._loading import SceneSource, parse_scene
from gustlab._probes import Source
from gustlab._world import World
from gustlab.lab.bindings import with_value
from gustlab.lab.recording import Recording, measurement, record, steps_in
from gustlab.lab.table import Table
from gustlab.lessons import lesson_scene
from gustlab.model.parameters import find
from gustlab.model.scene import Scene

MAX_RUNS = 1_000_000
_QUIET_SECONDS = 1.0  # a shorter sweep shows no progress
_LOOK_SECONDS = 0.1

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
    work = _Sweep(scene, seconds, wishes, rows, [None] * count if seed is None else seeds)
    work.run()
    columns = {key: np.array([row[key] for row in rows]) for key in values}
    return Table(columns | dict(zip(wishes, work.results, strict=True)), units, len(values))


_Wishes = dict[str, tuple[str, str, dict[str, Any]]]


class _Sweep:
    """Threads serve, as the kernels release the GIL. They need no guard in the caller's script."""

    def __init__(
        self,
        scene: Scene,
        seconds: float,
        wishes: _Wishes,
        rows: list[dict[str, float]],
        seeds: Sequence[int | None],
    ) -> None:
        self._scene, self._seconds, self._wishes = scene, seconds, wishes
        self._rows, self._seeds = rows, seeds
        self._next = iter(range(len(rows)))
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self._worlds: list[World | None] = [None] * min(cores, len(rows))
        self._done = [0] * len(self._worlds)
        self._stopping = False
        self.results = np.full((len(wishes), len(rows)), math.nan)

    def run(self) -> None:
        load_kernels()  # here, where Ctrl-C can end a compilation
        began, shown = time.monotonic(), None
        with ThreadPoolExecutor(len(self._worlds)) as pool:
            jobs = []
            try:
                jobs += [pool.submit(self._work, worker) for worker in range(len(self._worlds))]
                while wait(jobs, _LOOK_SECONDS, FIRST_EXCEPTION).not_done and not self._stopping:
                    if time.monotonic() - began > _QUIET_SECONDS:
                        shown = self._show(shown)
            finally:
                self._stopping = True
                while wait(jobs, _LOOK_SECONDS / 10).not_done:
                    for world in self._worlds:
                        if world is not None:
                            world.interrupt()
                if shown is not None:
                    self._show(shown)
                    print(file=sys.stderr)
        for job in jobs:
            job.result()

    def _show(self, shown: int | None) -> int:
        done, count = sum(self._done), len(self._rows)
        if (percent := 100 * done // count) != shown:
            print(f"\r{done:,} of {count:,} runs ({percent}%)", end="", file=sys.stderr, flush=True)
        return percent

    def _work(self, worker: int) -> None:
        for index in self._next:
            if self._stopping:
                return
            row = self._rows[index]
            try:
                world = World.from_scene(self._scene, parameters=row, seed=self._seeds[index])
                self._worlds[worker] = world
                with suppress(Interrupted):
                    channels = [channel for channel, _, _ in self._wishes.values()]
                    self.results[:, index] = list(
                        self._measured(record(world, self._seconds, channels))
                    )
            except GustlabError as error:
                self._stopping = True
                given = ", ".join(f"{key}={value:g}" for key, value in row.items())
                raise error.saying(f"with {given}: {error}" if given else str(error)) from None
            self._done[worker] += 1

    def _measured(self, run: Recording) -> Iterator[float]:
        for channel, take, options in self._wishes.values():
            value = run.measure(channel, take, **options)
            yield math.nan if value is None else value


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
    return {"period": "s", "slope": f"{unit} per {other}", "area": f"{unit} × {other}"}.get(
        wish.take, unit
    )


def _listed(world: World, name: str, given: Iterable[float] | float) -> list[float]:
    """Each is checked before any run is made."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    listed = list(islice(given, MAX_RUNS + 1)) if is_many else [given]  # type: ignore[arg-type]
    if not 0 < len(listed) <= MAX_RUNS:
        raise SceneError(f"{name}: expected 1 to {MAX_RUNS:,} values")
    return [find(with_value(world, name, value), name).value for value in listed]
