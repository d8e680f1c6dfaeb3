"""How finely the piles' step is divided. Small piles can afford more than large ones."""

import math

from gustlab._kernels.constants import STEP
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import BOX
from gustlab._kernels.vectors import clamp, norm

_FEWEST_SUBSTEPS = 4
_MOST_SUBSTEPS = 16.0  # for bodies of even mass
_BODY_SUBSTEPS = 1400.0  # that they may take in a step
_MOST_EXTRA = 4.0  # times as many, under a heavy load
_FEW = 32
_BODY_SLICES = 400
_TRAVEL = 0.5  # of a body's thickness in a slice


@kernel
def count_substeps(sim: Sim) -> int:
    """Twice as many make the contacts four times as stiff, which heavy loads need."""
    members = sim.pile.members
    if members.count * _FEWEST_SUBSTEPS > _MOST_EXTRA * _BODY_SUBSTEPS:
        return _FEWEST_SUBSTEPS
    logs, lightest, heaviest, before = 0.0, math.inf, 0.0, 0
    for row in members:
        body = sim.bodies[row]
        logs += math.log(body.mass)
        lightest, heaviest = min(lightest, body.mass), max(heaviest, body.mass)
        before = max(before, body.substeps)
    # Among many bodies, a single light one should not stiffen all the others.
    light = math.exp(logs / members.count) if members.count > _FEW else lightest
    extra = clamp(0.4 * math.sqrt(heaviest / light), 1.0, _MOST_EXTRA)
    wanted = extra * min(_MOST_SUBSTEPS, _BODY_SUBSTEPS / members.count)
    # A change of stiffness jolts a pile, so one body more or less must not flip it back and forth.
    if 0.4 * wanted < before < 1.3 * wanted:
        return before
    substeps = _FEWEST_SUBSTEPS
    while 2 * substeps <= wanted:
        substeps *= 2
    return substeps


@kernel
def count_slices(sim: Sim, substeps: int) -> int:
    """How often the contacts are found anew, so that fast bodies do not outrun them."""
    members = sim.pile.members
    most = min(substeps // 2, _BODY_SLICES // members.count)
    if most < 2:
        return 1
    travel = 0.0
    for row in members:
        pose = sim.motions[row].pose
        turning = abs(pose.spin) * norm(pose.shape.half) if pose.shape.type == BOX else 0.0
        travel = max(travel, (norm(pose.velocity) + turning) * STEP / thickness(pose))
    slices = 1
    while 2 * slices <= most and slices * _TRAVEL < travel:
        slices *= 2
    return slices
