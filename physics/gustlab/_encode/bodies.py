"""Turns bodies into the kernels' rows."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from gustlab import limits
from gustlab._encode.schedules import schedule_row
from gustlab._encode.shapes import write_shapes
from gustlab._fields import Vector
from gustlab._kernels import constants, state
from gustlab._kernels.shapes.state import BOX
from gustlab._memory import Memory, Rows
from gustlab.model.bodies import BodySpec
from gustlab.model.scale import SI, Scale

_WALL_HALF = 2 * limits.MAX_LENGTH  # so thick that no body is ever nearer to its far side
_NO_BOUNCINESS, _NO_FRICTION = -1.0, math.inf  # lose to the other body's value


def with_defaults(spec: BodySpec, name: str, scale: Scale) -> BodySpec:
    """The body with its id and mass, and if it is free its materials, filled in."""
    filled: dict[str, Any] = {"id": name}
    if spec.mass is None:
        least, most = (mass * scale.of("m²") for mass in limits.DEFAULT_MASS_RANGE)
        mass = min(max(limits.DENSITY * spec.outline().area, least), most)
        filled["mass"] = min(max(mass, limits.MIN_MASS), limits.MAX_MASS)
    if spec.shape == "disc":
        filled["mass_layout"] = spec.mass_layout or "plate"
    if spec.fixed:
        filled |= {"velocity": (0.0, 0.0), "angular_velocity": 0.0}
    else:
        filled["bounciness"] = _given(spec.bounciness, limits.DEFAULT_BOUNCINESS)
        filled["friction"] = _given(spec.friction, limits.DEFAULT_FRICTION)
    return spec.model_copy(update=filled)


def _given(value: float | None, default: float) -> float:
    return default if value is None else value


def drag_area(spec: BodySpec) -> float:
    return _given(spec.drag_area, spec.outline().drag_area)


def volume(spec: BodySpec) -> float:
    return _given(spec.volume, spec.outline().area * limits.DEPTH)


def inertia(spec: BodySpec) -> float:
    """About its centre."""
    return _given(spec.inertia, (spec.mass or 0.0) * spec.outline().gyration)


def body_rows(memory: Memory, specs: Sequence[BodySpec], serials: Rows, scale: Scale) -> Rows:
    """Rows for centred bodies that have their defaults. Their edges go into `memory`."""
    rows, specs = np.zeros(len(specs), state.Body.kind.dtype), list(map(scale.reduce, specs))
    if not specs:
        return rows
    rows["serial"], outlines = serials, [spec.outline() for spec in specs]
    write_shapes(memory, rows, [(s.shape, o) for s, o in zip(specs, outlines, strict=True)])
    for field in ("position", "velocity", "angle", "mass", "fixed", "force", "rolling_resistance"):
        rows[field] = [getattr(spec, field) for spec in specs]
    rows["sticky"] = [spec.sticky for spec in specs]
    rows["spin"] = [spec.angular_velocity for spec in specs]
    rows["reach"] = [outline.reach for outline in outlines]
    rows["inverse_mass"] = ~rows["fixed"] / rows["mass"]
    rows["inverse_inertia"] = ~rows["fixed"] / np.array(
        [
            _given(s.inertia, (s.mass or 0.0) * o.gyration)
            for s, o in zip(specs, outlines, strict=True)
        ]
    )
    rows["track_piece"] = [_given(spec.track_piece, constants.NONE) for spec in specs]
    rows["bounciness"] = [_given(spec.bounciness, _NO_BOUNCINESS) for spec in specs]
    rows["friction"] = [_given(spec.friction, _NO_FRICTION) for spec in specs]
    rows["static_friction"] = [
        _given(spec.static_friction, _given(spec.friction, _NO_FRICTION)) for spec in specs
    ]
    rows["drag_area"] = [
        _given(s.drag_area, o.drag_area) for s, o in zip(specs, outlines, strict=True)
    ]
    rows["area"], depth = [outline.area for outline in outlines], limits.DEPTH / scale.length
    rows["volume"] = [
        _given(s.volume, o.area * depth) for s, o in zip(specs, outlines, strict=True)
    ]
    rows["own_inertia"] = [spec.inertia is not None for spec in specs]
    rows["life"] = [_given(spec.life, math.inf) for spec in specs]
    for row, spec in enumerate(specs):
        if motion := spec.motion:
            rows["drift"][row, :3] = *motion.velocity, motion.angular_velocity
            rows["schedule"][row] = schedule_row(memory, motion.schedule, SI)
            rows["peak_factor"][row] = motion.peak_factor
    rows["applied"] = rows["force"]
    return rows


def frame_rows(size: Vector) -> Rows:
    """The rows before the first body: the ground, and the walls in the order of `WALL_IDS`."""
    rows = np.zeros(constants.FIRST_BODY, state.Body.kind.dtype)
    rows["fixed"], rows["life"], rows["bounciness"] = True, math.inf, _NO_BOUNCINESS
    rows["friction"] = rows["static_friction"] = _NO_FRICTION
    rows["serial"] = -np.arange(len(rows))
    walls = rows[constants.FIRST_WALL :]
    shapes, walls["reach"] = walls["shape"], _WALL_HALF * 2**0.5
    shapes["type"], shapes["half"], shapes["thickness"] = BOX, _WALL_HALF, _WALL_HALF
    shapes["count"] = 4
    width, height = size
    walls["position"] = [
        (-_WALL_HALF, 0),
        (width + _WALL_HALF, 0),
        (0, -_WALL_HALF),
        (0, height + _WALL_HALF),
    ]
    return rows
