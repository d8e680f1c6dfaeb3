"""The present values, in full precision, for the inspector, arrows, bars and the histogram."""

import math

import numpy as np

from gustlab import World
from gustlab.lab import Lab
from gustlab.lesson import Subject
from gustlab_server.lab.commands import Readout
from gustlab_server.wire import Json

_NOT_SETTINGS = {"version", "paused", "lesson", "scenery"}
_BINS = 20
_OVERLAP = 0.002  # of the scene's unit of length. A scene that was saved from a pile has less.
_MOST_MISPLACED = 100


class Readouts:
    """Works out each part once for each state of the world, however many screens ask."""

    def __init__(self) -> None:
        self._changes: object = None
        self._parts: dict[Subject, Json] = {}
        self._misplaced: list[Json] | None = None

    def read(self, lab: Lab, command: Readout) -> Json:
        world = lab.world
        if self._changes != lab.changes:
            self._changes, self._parts, self._misplaced = lab.changes, {}, None
        reply: Json = {"type": "readout", "tick": world.tick}
        if command.bodies or command.joints:
            joints = {joint.id for joint in world.joints()} if command.joints else set()
            reply["bodies"] = [self._part(lab, ("body", k)) for k in command.bodies if k in world]
            reply["joints"] = [self._part(lab, ("joint", k)) for k in command.joints if k in joints]
        if command.system:
            reply["system"] = self._part(lab, ("system", ""))["values"]
            mass = float(world.masses[~world.fixed].sum())
            reply["weight"] = [mass * part + 0.0 for part in world.settings.gravity]
        if command.settings:
            reply["settings"] = world.settings.model_dump(mode="json", exclude=_NOT_SETTINGS)
        if command.histogram:
            reply["histogram"] = _histogram(world)
        if command.misplaced:
            if self._misplaced is None:
                self._misplaced = _misplaced(world) if world.tick == 0 else []
            reply["misplaced"] = self._misplaced
        return reply

    def _part(self, lab: Lab, subject: Subject) -> Json:
        if subject not in self._parts:
            kind, key = subject
            more = {} if kind == "system" else (_body if kind == "body" else _joint)(lab.world, key)
            self._parts[subject] = {"id": key, "values": lab.values(subject), **more}
        return self._parts[subject]


def _body(world: World, key: str) -> Json:
    body = world.body(key)
    return {
        "fields": body.to_dict(),
        "vectors": {
            "velocity": body.velocity,
            "momentum": body.momentum,
            "acceleration": body.acceleration,
        },
        "forces": body.forces._asdict(),
        "named_forces": body.named_forces,
    }


def _joint(world: World, key: str) -> Json:
    joint = world.joint(key)
    return {"fields": joint.to_dict(), "ends": joint.ends, "tensions": joint.tensions}


def _misplaced(world: World) -> list[Json]:
    """Each free body that overlaps another or a wall, with one of those."""
    free = {key for key, fixed in zip(world.ids, world.fixed, strict=True) if not fixed}
    inside: dict[str, str] = {}
    for contact in world.contacts():
        if contact.depth > _OVERLAP * world.scale.length and len(inside) < _MOST_MISPLACED:
            inside |= {contact.a: contact.b, contact.b: contact.a}
    return [{"body": key, "inside": other} for key, other in inside.items() if key in free]


def _histogram(world: World) -> Json:
    """Scaled by the rms speed, which a gas keeps, so that the axis holds still."""
    speeds = np.hypot(*world.velocities[~world.fixed].T)
    rms = math.sqrt(speeds @ speeds / len(speeds)) if len(speeds) else 0.0
    width = _round_up(max(2.5 * rms, 0.2 * world.scale.of("m/s")) / _BINS)
    bins = np.minimum(speeds / width, _BINS - 1).astype(np.intp)
    return {"bin_width": width, "counts": np.bincount(bins, minlength=_BINS).tolist()}


def _round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value)
