"""How finely a pile's step is divided: until what its contacts yield is within a tolerance.

Twice the substeps make the contacts four times as stiff, at any ratio of masses. The residual is
their compression, weighted by their loads, over what is allowed. Over the contacts' spans instead,
that is the share of its height that the pile loses. No one contact may go past `DEEPEST` either.
"""

import math

from gustlab._kernels.constants import STEP
from gustlab._kernels.geometry.paths import thickness, turning_reach
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.pile.bodies import DEEPEST
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.scratch.pile import Pile
from gustlab._kernels.vectors import clamp, dot, norm

MOST_SUBSTEPS = 1 << 18
"""Enough for 1,000 tonnes on bricks of a gram."""
FEWEST_SUBSTEPS = 6  # They take less time than finding the contacts does, so fewer gain little.
# A stack's height has a formula, and what rolls on it feels any tilt. So it is held to 0.1% up to
# 1,000 bodies, and closer as far as that is cheap.
_STRAIN_A_BODY = 8e-7  # which leaves a fifth of that for the errors of the sweeps
_LEAST_STRAIN = 2e-4
HEAP_STRAIN = 1e-2
"""A heap's height varies by more than this with how its bodies happen to fall."""
_QUIET_PAIRS = 16  # for each hit between two members. A pile that tumbles has far fewer.
_TUMBLING = 0.01  # of its weight's work: with this much kinetic energy a pile has no height yet
# A change of stiffness jolts a pile, so the residual may drift between the least and 1.
_LEAST_RESIDUAL = 0.5
_AIMED_RESIDUAL = 0.8  # about midway
_EASING = 0.9  # the least share that is kept in a step, as a pile that sways is briefly unloaded
TOO_FEW = 1.5
"""With this many times too few substeps, a pile yields twice what it may."""
_SUBSTEPS_A_SLICE = 16  # take longer than finding the contacts again does
_FEW_BODIES = 256  # over a pile's own number: the slices that it may take, but at least two
_TRAVEL = 0.5  # of a body's thickness in a slice...
_FEWEST_A_SLICE = 10  # and so 5% in a substep, which is about how deep a hit sinks in
MOST_SLICES = MOST_SUBSTEPS // _FEWEST_A_SLICE


@inline
def stack_strain(pile: Pile) -> float:
    """The strain allowed where a contact is pressed at two points."""
    return clamp(_STRAIN_A_BODY * pile.members.count, _LEAST_STRAIN, HEAP_STRAIN)


@inline
def is_quiet(pile: Pile) -> bool:
    """Whether it rested or moved as one in the step that was just tried, and did not tumble."""
    return (pile.loads.inner_hits + 1) * _QUIET_PAIRS <= pile.pairs.count


@kernel
def next_substeps(pile: Pile) -> int:
    """How many the step that has just been tried should have had."""
    residual, loads = 0.0, pile.loads
    if loads.allowed != 0.0:
        kinetic = 0.0
        for row in pile.members:
            velocity = pile.velocities[row].linear
            kinetic += 0.5 * pile.bodies[row].mass * dot(velocity, velocity)
        # The contacts may not yet bear the load that they will at rest.
        at_rest = pile.work / (loads.span / STEP + kinetic / _TUMBLING)
        residual = loads.compression / loads.allowed * max(at_rest, 1.0)
        # While it tumbles the worst loads are brief, and `untangling.py` takes back their excess.
        deepest = DEEPEST if kinetic < _TUMBLING * pile.work else 2.0 * DEEPEST
        residual = max(residual, loads.deepest / deepest)
    if _LEAST_RESIDUAL <= residual <= 1.0:
        return pile.substeps
    if residual < _LEAST_RESIDUAL:
        # A tumbling pile's hits soon pass. It keeps only enough to take the last in one try again.
        tumbles = pile.kinetic > _TUMBLING * pile.work and not is_quiet(pile)
        change = max(math.sqrt(residual / _AIMED_RESIDUAL), 1.0 / TOO_FEW if tumbles else _EASING)
        return max(int(pile.substeps * change), FEWEST_SUBSTEPS)
    wanted = pile.substeps * math.sqrt(residual / _AIMED_RESIDUAL)
    return math.ceil(wanted) if wanted < 2.0 * MOST_SUBSTEPS else 2 * MOST_SUBSTEPS


@kernel
def count_slices(pile: Pile, motions: Table[Motion]) -> int:
    """How often the contacts are found anew, so that fast bodies do not outrun them."""
    small = _FEW_BODIES // pile.members.count
    most = max(pile.substeps // _SUBSTEPS_A_SLICE, small + (small == 1))
    if most < 2 or pile.pairs.count == 0:
        return 1
    travel = 0.0
    for row in pile.members:
        pose = motions[row].pose
        turning = abs(pose.spin) * turning_reach(pose)
        speed = norm(pose.velocity) + turning + 0.5 * STEP * norm(motions[row].drive)
        travel = max(travel, speed * STEP / thickness(pose))
    return 1 + int(min(travel / _TRAVEL, most - 1.0))


@inline
def substeps_of_slice(pile: Pile, slices: int) -> int:
    return max((pile.substeps + slices - 1) // slices, _FEWEST_A_SLICE * (slices > 1))
