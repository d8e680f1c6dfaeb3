"""The present values, in full precision, for the inspector, arrows, bars and the histogram."""

import math
from typing import Any

import numpy as np

from gustlab import World
from gustlab.lesson import Subject, SubjectKind
from gustlab_server.lab.commands import Readout
from gustlab_server.lab.probes import free_speeds, read_all
from gustlab_server.lab.timeline import Timeline

_NOT_SETTINGS = {"version", "paused", "lesson"}
_BINS = 20


class Readouts:
    """Works out each part once for each state of the world, however many screens ask."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._changes = timeline.changes
        self._parts: dict[Subject, dict[str, Any]] = {}

    def read(self, command: Readout) -> dict[str, Any]:
        world = self._timeline.world
        if self._changes != self._timeline.changes:
            self._changes, self._parts = self._timeline.changes, {}
        reply: dict[str, Any] = {"type": "readout", "tick": world.tick}
        if command.bodies or command.joints:
            joints = {joint.id for joint in world.joints()} if command.joints else set()
            reply["bodies"] = [self._part("body", key) for key in command.bodies if key in world]
            reply["joints"] = [self._part("joint", key) for key in command.joints if key in joints]
        if command.system:
            reply["system"] = self._part("system", "")
        if command.settings:
            reply["settings"] = world.settings.model_dump(mode="json", exclude=_NOT_SETTINGS)
        if command.histogram:
            reply["histogram"] = _histogram(world)
        return reply

    def _part(self, kind: SubjectKind, key: str) -> dict[str, Any]:
        if (kind, key) not in self._parts:
            world = self._timeline.world
            if kind == "system":
                self._parts[kind, key] = read_all(world, (kind, key))
            else:
                describe = _body if kind == "body" else _joint
                self._parts[kind, key] = describe(world, key)
        return self._parts[kind, key]


def _body(world: World, key: str) -> dict[str, Any]:
    body = world.body(key)
    return {
        "id": key,
        "fields": body.to_dict(),
        "values": read_all(world, ("body", key)),
        "vectors": {
            "velocity": body.velocity,
            "momentum": body.momentum,
            "acceleration": body.acceleration,
        },
        "forces": body.forces._asdict(),
    }


def _joint(world: World, key: str) -> dict[str, Any]:
    joint = world.joint(key)
    values = read_all(world, ("joint", key))
    return {"id": key, "fields": joint.to_dict(), "values": values, "ends": joint.ends}


def _histogram(world: World) -> dict[str, Any]:
    """Scaled by the rms speed, which a gas keeps, so that the axis holds still."""
    speeds = free_speeds(world)
    rms = math.sqrt(speeds @ speeds / len(speeds)) if len(speeds) else 0.0
    width = _round_up(max(2.5 * rms, 0.2 * world.scale.of("m/s")) / _BINS)
    bins = np.minimum(speeds / width, _BINS - 1).astype(np.intp)
    return {"bin_width": width, "counts": np.bincount(bins, minlength=_BINS).tolist()}


def _round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value)
