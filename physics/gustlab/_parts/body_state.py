"""What a run has made of bodies, read back from their rows in SI."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

import numpy as np

from gustlab import limits
from gustlab._kernels.constants import FIRST_BODY
from gustlab._memory import Rows
from gustlab._parts.index import Parts
from gustlab.model.bodies import BodySpec

Motion = dict[str, Any]
MOTION = {
    "position": ("position", "m"),
    "angle": ("angle", "rad"),
    "velocity": ("velocity", "m/s"),
    "angular_velocity": ("spin", "rad/s"),
    "mass": ("mass", "kg"),
    "life": ("life", "s"),
}
"""The scene fields that a step changes, each with its column and its unit."""


def motion_of(parts: Parts, name: str, field: str) -> Any:
    """One of the fields in `MOTION`."""
    column, unit = MOTION[field]
    value = parts.table[column][parts.body_row(name)].tolist()
    return _in_si(parts.roster.bodies[name], field, value, parts.scale.of(unit))


def current_body(parts: Parts, name: str) -> BodySpec:
    index = parts.body_row(name) - FIRST_BODY
    [(spec, motion)] = with_motion(parts, slice(index, index + 1))
    return spec.model_copy(update=motion)


def with_motion(parts: Parts, which: slice = slice(None)) -> Iterator[tuple[BodySpec, Motion]]:
    """Each body's spec, and its present motion as far as a scene can hold it."""
    rows, specs = parts.bodies[which], [parts.roster.bodies[name] for name in parts.ids[which]]
    columns: dict[str, Iterable[Any]] = {
        "track_piece": [None if piece < 0 else piece for piece in rows["track_piece"].tolist()]
    }
    for field, (column, unit) in MOTION.items():
        values, factor = rows[column], parts.scale.of(unit)
        if field not in {"life", "mass"}:
            values = np.clip(values, -limits.MAX_STATE, limits.MAX_STATE)
        if factor == 1 and field != "life":  # which rounds nothing
            columns[field] = map(tuple, values.tolist()) if values.ndim > 1 else values.tolist()
        else:
            columns[field] = map(_in_si, specs, repeat(field), values.tolist(), repeat(factor))
    for spec, *motion in zip(specs, *columns.values(), strict=True):
        yield spec, dict(zip(columns, motion, strict=True))


def _in_si(spec: BodySpec, field: str, value: Any, unit: float) -> Any:
    """What has not changed reads as it was typed, which converting it back would round."""
    typed = getattr(spec, field)
    if isinstance(value, list):
        return tuple(t if t / unit == v else v * unit for t, v in zip(typed, value, strict=True))
    if field == "life" and (value == np.inf or value <= 0.0):
        return None if value > 0.0 else 0.0
    return typed if typed / unit == value else value * unit


def potentials(parts: Parts, rows: slice) -> Rows:
    """Joules of these rows' bodies, in gravity and in the scene's forces."""
    bodies, gravity = parts.table[rows], parts.memory.environment["gravity"]
    energies = 0.0 - bodies["mass"] * (bodies["position"] @ gravity)
    if parts.roster.forces:
        readings = parts.meter.forces()
        energies += np.bincount(readings["body"], readings["potential"], len(parts.table))[rows]
    return np.where(bodies["fixed"], 0.0, energies * parts.scale.of("J"))
