"""What a script records of a world. It is sampled and measured as a room's run is."""

import math
from array import array
from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from gustlab._arguments import checked
from gustlab._errors import SceneError, nearest
from gustlab._probes import Probes, Source
from gustlab._snapshot import Snapshot
from gustlab._world import World
from gustlab.lab.hits import Hits
from gustlab.lab.layout import Layout
from gustlab.lab.measures import measure
from gustlab.lab.run import Run
from gustlab.lab.table import Column, Table
from gustlab.lesson import QUANTITIES, Measurement, Subject
from gustlab.limits import STEPS_PER_SECOND
from gustlab.model.bodies import WALL_IDS

MAX_VALUES = 50_000_000  # 400 MB
_USUAL = ("x", "y", "angle", "vx", "vy", "angular_velocity")


class Recording(Table):
    """From `World.record`: `time`, and an array for each channel, as in `run["bob.x"]`."""

    _style = "-"

    def __init__(self, channels: dict[str, Source], samples: Column, start: Snapshot) -> None:
        self._channels, self._samples, self._start = channels, samples, start
        self._inputs = ["time"]
        self._run: Run | None = None

    @cached_property
    def _columns(self) -> dict[str, Column]:  # type: ignore[override]
        start, ticks = self._start, np.arange(len(self._samples))
        time = (start.tick + ticks) / STEPS_PER_SECOND * start._settings.scale.time
        channels = dict(zip(self._channels, self._samples.T, strict=True))
        return {"time": time + start._time_offset} | channels

    @cached_property
    def units(self) -> dict[str, str]:  # type: ignore[override]
        return {"time": "s"} | {name: source.unit for name, source in self._channels.items()}

    @property
    def time(self) -> Column:
        """Seconds, from the moment at which the recording began."""
        return self["time"]

    def measure(self, channel: str, take: str = "last", **options: Any) -> float | None:
        """One number, as a class question takes it, or None if the record does not show it.

        `take` is last, first, max, min, mean, slope, peak, period, after_hit, area, amplitude,
        when, at or at_peak. The options are `start` and `end` in seconds, `factor`, `offset`,
        another channel to go `against`, and the change `by` which `when` and `at` go.
        """
        run = self._as_run()
        known = self._channels
        wish = measurement(
            run.world, channel, take, {"start": float(self.time[0])} | options, known
        )
        return measure(run, wish, math.inf).value

    def _as_run(self) -> Run:
        """As a room's, rewound to its start."""
        if self._run is None:
            world = World()
            world.restore(self._start)
            self._run = run = Run(world, Layout({}, {}, {}))
            run.wanted.pinned = list(self._channels.values())
            run.recorder.follow(run.wanted.pinned, world.tick)
            for name, source in self._channels.items():
                run.recorder.tracks[source].values = array("d", self[name].tobytes())
            run.last_tick, run.recorder.is_stale = world.tick + len(self) - 1, False
            run.hits = Hits(whole_until=0.0)  # so a measure replays the steps whose hits it needs
        return self._run


def record(world: World, seconds: float, names: Sequence[str]) -> Recording:
    if names:
        sources = [source_named(world, name) for name in names]
        channels = dict(zip(names, sources, strict=True))
    else:
        free = (key for key, fixed in zip(world.ids, world.fixed, strict=True) if not fixed)
        channels = {f"{key}.{q}": Source("body", key, q) for key in free for q in _USUAL}
    steps = steps_in(world, seconds, len(channels))
    start = world.snapshot()
    if channels:
        probes = Probes(list(channels.values()))
        values = probes.record(world._parts, steps, lambda: world._step(steps, probes))
    else:
        world.step(steps)
        values = np.empty((steps + 1, 0))
    return Recording(channels, values, start)


def steps_in(world: World, seconds: object, channels: int) -> int:
    most = MAX_VALUES // (channels + 1) * world.scale.step
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, int | float | Real)
        or not 0 <= float(seconds) <= most
    ):
        raise SceneError(
            f"seconds: expected 0 to {most:g}, got {seconds!r:.40}"
            f" (a recording holds {MAX_VALUES:,} values at most)"
        )
    return round(float(seconds) / world.scale.step)


def source_named(world: World, name: object) -> Source:
    """Of "bob.x", "rod.force" or "total_energy". A body wins over a joint of the same id."""
    if not isinstance(name, str):
        raise SceneError(f'expected a channel such as "bob.x", got {name!r:.40}')
    key, _, quantity = name.rpartition(".")
    if not key and quantity in QUANTITIES["system"]:
        return Source("system", "", quantity)
    if (key in world or key in WALL_IDS) and quantity in QUANTITIES["body"]:
        return Source("body", key, quantity)
    if key in world._parts.roster.joints and quantity in QUANTITIES["joint"]:
        return Source("joint", key, quantity)
    joints = [joint.id for joint in world.joints()]
    subjects: list[Subject] = [("system", "")]
    if world.ids:
        subjects += [("body", nearest(key or name, world.ids))]
    if joints:
        subjects += [("joint", nearest(key or name, joints))]
    known = (f"{key}.{q}".removeprefix(".") for kind, key in subjects for q in QUANTITIES[kind])
    raise SceneError(f"there is no channel `{name[:80]}` (did you mean `{nearest(name, known)}`?)")


def measurement(
    world: World, channel: str, take: str, options: dict[str, Any], known: dict[str, Source]
) -> Measurement:
    """`known` has channels whose bodies may have left the world."""

    def fields(name: str) -> dict[str, str]:
        is_known = isinstance(name, str) and name in known
        source = known[name] if is_known else source_named(world, name)
        return {"quantity": source.quantity} | ({source.kind: source.key} if source.key else {})

    if options.get("against") is not None:
        options = options | {"against": fields(options["against"])}
    return checked(Measurement, options, fields(channel) | {"take": take}, world.scale)
