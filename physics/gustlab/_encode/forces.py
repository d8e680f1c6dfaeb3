"""Turns the air and the scene's forces into the kernels' rows."""

from collections.abc import Collection

import numpy as np

from gustlab._fields import Vector
from gustlab._kernels.forces import state
from gustlab._memory import Rows
from gustlab.model.forces.spec import KINDS, ForceSpec
from gustlab.model.scale import Scale


def force_rows(specs: Collection[ForceSpec], density: float, flow: Vector, scale: Scale) -> Rows:
    """The air comes last, unless it is a vacuum."""
    rows = np.zeros(len(specs) + (density > 0), state.Force.kind.dtype)
    for row, spec in zip(rows, specs, strict=False):
        row["type"] = getattr(state, spec.type.upper())
        for column, (value, unit) in KINDS[spec.type].columns(spec).items():
            row[column] = value / scale.of(unit)
    if density > 0:
        air = rows[-1]
        air["type"], air["strength"] = state.AIR, density / scale.of("kg/m³")
        air["velocity"] = np.divide(flow, scale.of("m/s"))
    return rows
