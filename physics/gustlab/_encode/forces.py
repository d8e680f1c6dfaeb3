"""Turns the air and the scene's forces into the kernels' rows."""

from collections.abc import Callable, Collection

import numpy as np

from gustlab._encode.schedules import schedule_row
from gustlab._fields import Vector
from gustlab._kernels.constants import GROUND
from gustlab._kernels.forces import state
from gustlab._memory import Memory
from gustlab.model.forces.spec import KINDS, ForceSpec
from gustlab.model.scale import Scale


def write_forces(
    memory: Memory, specs: Collection[ForceSpec], row_of: Callable[[str], int], scale: Scale
) -> None:
    """Replace the rows of the scene's forces. The air's, if there is one, stays the last."""
    rows, old = np.zeros(len(specs), state.Force.kind.dtype), memory.rows("forces")
    for row, spec in zip(rows, specs, strict=True):
        row["type"] = getattr(state, spec.type.upper())
        row["body"] = GROUND if spec.body is None else row_of(spec.body)
        row["schedule"] = schedule_row(memory, spec.schedule, scale)
        for column, (value, unit) in KINDS[spec.type].columns(spec).items():
            row[column] = np.divide(value, scale.of(unit))
    air = old[old["type"] == state.AIR]
    memory.replace("forces", rows)
    memory.extend("forces", air)


def write_air(memory: Memory, row: int, density: float, flow: Vector, scale: Scale) -> None:
    """It follows the scene's forces, unless it is a vacuum."""
    memory.resize("forces", row)
    if density > 0:
        air = np.zeros(1, state.Force.kind.dtype)
        air["type"], air["strength"] = state.AIR, density / scale.of("kg/m³")
        air["vector"] = np.divide(flow, scale.of("m/s"))
        memory.extend("forces", air)
