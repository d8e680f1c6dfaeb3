"""Turns bodies into the kernels' rows."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from gustlab import limits
from gustlab._fields import Vector
from gustlab._kernels import constants, state
from gustlab._kernels.islands import FULL_CREDIT
from gustlab._kernels.shapes.state import BOX, DISC
from gustlab._memory import Rows
from gustlab.model.bodies import BodySpec

_BALL_DRAG, _CUBE_DRAG = 0.47, 1.05  # drag coefficients
_WALL_HALF = 2 * limits.MAX_LENGTH  # so thick that no body is ever nearer to its far side
_NO_BOUNCINESS, _NO_FRICTION = -1.0, math.inf  # lose to the other body's value


def _half_size(spec: BodySpec) -> Vector:
    if spec.size is not None:
        return spec.size[0] / 2, spec.size[1] / 2
    return spec.radius or 0.0, spec.radius or 0.0


def with_defaults(spec: BodySpec, name: str) -> BodySpec:
    """The body with its id and mass, and if it is free its materials, filled in."""
    filled: dict[str, Any] = {"id": name}
    if spec.mass is None:
        x, y = _half_size(spec)
        area = (math.pi if spec.shape == "disc" else 4) * x * y
        filled["mass"] = min(max(limits.DENSITY * area, limits.MIN_MASS), limits.MAX_MASS)
    if spec.fixed:
        filled |= {"velocity": (0.0, 0.0), "angular_velocity": 0.0}
    else:
        filled["bounciness"] = _given(spec.bounciness, limits.DEFAULT_BOUNCINESS)
        filled["friction"] = _given(spec.friction, limits.DEFAULT_FRICTION)
    return spec.model_copy(update=filled)


def _given(value: float | None, default: float) -> float:
    return default if value is None else value


def drag_area(spec: BodySpec) -> float:
    """By default that of a ball, or of a block with the box's face towards the wind."""
    x, y = _half_size(spec)
    return _given(
        spec.drag_area, (_BALL_DRAG * math.pi if spec.shape == "disc" else _CUBE_DRAG * 4) * x * y
    )


def inertia(spec: BodySpec) -> float:
    """Of a uniform plate about its centre."""
    x, y = _half_size(spec)
    return (spec.mass or 0.0) * (x * x / 2 if spec.shape == "disc" else (x * x + y * y) / 3)


def body_rows(specs: Sequence[BodySpec]) -> Rows:
    """Rows for bodies that have their defaults filled in."""
    rows = np.zeros(len(specs), state.Body.kind.dtype)
    if not specs:
        return rows
    for field in ("position", "velocity", "angle", "mass", "fixed", "force"):
        rows[field] = [getattr(spec, field) for spec in specs]
    rows["spin"] = [spec.angular_velocity for spec in specs]
    shapes = rows["shape"]
    shapes["half"] = [_half_size(spec) for spec in specs]
    is_disc = np.array([spec.shape == "disc" for spec in specs])
    shapes["type"], shapes["thickness"] = np.where(is_disc, DISC, BOX), shapes["half"].min(axis=1)
    rows["reach"] = np.where(is_disc, shapes["half"][:, 0], np.hypot(*shapes["half"].T))
    rows["inverse_mass"] = ~rows["fixed"] / rows["mass"]
    rows["inverse_inertia"] = ~rows["fixed"] / np.array([inertia(spec) for spec in specs])
    rows["bounciness"] = [_given(spec.bounciness, _NO_BOUNCINESS) for spec in specs]
    rows["friction"] = [_given(spec.friction, _NO_FRICTION) for spec in specs]
    rows["static_friction"] = [
        _given(spec.static_friction, _given(spec.friction, _NO_FRICTION)) for spec in specs
    ]
    rows["drag_area"] = [drag_area(spec) for spec in specs]
    rows["life"] = [_given(spec.life, math.inf) for spec in specs]
    rows["applied"] = rows["force"]
    rows["credit"] = FULL_CREDIT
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
    width, height = size
    walls["position"] = [
        (-_WALL_HALF, 0),
        (width + _WALL_HALF, 0),
        (0, -_WALL_HALF),
        (0, height + _WALL_HALF),
    ]
    return rows
