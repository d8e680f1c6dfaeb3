"""A blow: a hit on a pile that rests or moves as one, and that takes much of its kinetic energy.

The contacts' springs would store that energy and give it back, whatever the bounciness. So the
step is taken again with rigid contacts, as an inelastic impact (Moreau 1988). Its sweeps go on
until they converge, with a momentum that restarts when it stops helping (O'Donoghue and Candès
2015). Rebounds follow, as after any other slice.
"""

from gustlab._kernels.constants import CALM_SPEED, STEP
from gustlab._kernels.control import Control, poll
from gustlab._kernels.lang.access import clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH, where_positive
from gustlab._kernels.lang.transpose import gather, lane
from gustlab._kernels.pile.bodies import move
from gustlab._kernels.pile.substeps import HEAP_STRAIN, is_quiet
from gustlab._kernels.pile.sweeps import NO_POINT, apply_impulses, speeds, sweep_contacts
from gustlab._kernels.scratch.pile import Block, Pile

_SHARE = 0.1  # of the kinetic energy. The springs take in a layer a substep, so this is 60 deep.
# A pile's substeps are what it takes a wave to cross it a few times, whatever its masses.
_SWEEPS_A_SUBSTEP = 40
# Of the blow's speed, at any contact. Rigid loops never quite fit, so the bound grows to the last.
_FIRST_ERROR, _LAST_ERROR = 3e-4, 1e-2


@inline
def is_blow(pile: Pile) -> bool:
    """Of the step that was just tried. A heap ignores what could not lift it by its tolerance."""
    loads = pile.loads
    least = _SHARE * pile.kinetic + HEAP_STRAIN * loads.heaped / STEP
    return loads.absorbed > least and is_quiet(pile)


@kernel
def take_rigidly(pile: Pile, control: Control, speed: float) -> bool:
    """A slice in one substep: the move that closes the gaps, then the velocities that follow."""
    if not _converge(pile, control, speed):
        return False
    move(pile)
    for block in pile.blocks:
        opening = speeds(block, gather(pile.velocities, block.a), gather(pile.velocities, block.b))
        for point, rate in ((block.first, opening[0]), (block.second, opening[1])):
            apart = point.gap + rate * pile.substep - CALM_SPEED * STEP
            point.gap = where_positive(point.impulse, 0.0, where_positive(apart, NO_POINT, 0.0))
    if not _converge(pile, control, speed):
        return False
    for block in pile.blocks:
        block.first.total, block.second.total = block.first.impulse, block.second.impulse
        block.friction_total = block.friction_impulse
    return True


@kernel
def _converge(pile: Pile, control: Control, speed: float) -> bool:
    """Meanwhile the totals hold each impulse's change since the sweep before."""
    run, most = 0, _SWEEPS_A_SUBSTEP * pile.substeps
    for sweep in range(most):
        poll(control, pile.blocks.count)
        for block in pile.blocks:
            _extrapolate(pile, block, run / (run + 3.0))
        clear(pile.gauges)
        sweep_contacts(pile, False, True)
        unmet, progress = 0.0, 0.0
        for number in range(WIDTH):
            gauge = lane(pile.gauges, number)
            unmet, progress = max(unmet, gauge.unmet), progress + gauge.progress
        if unmet < speed * (_FIRST_ERROR + _LAST_ERROR * (sweep / most) ** 2):
            return True
        run = run + 1 if progress >= 0.0 else 0
    return False


@inline
def _extrapolate(pile: Pile, block: Block, momentum: float) -> None:
    for point in (block.first, block.second):
        point.total *= momentum
        point.impulse += point.total
    block.friction_total *= momentum
    block.friction_impulse += block.friction_total
    a, b = gather(pile.velocities, block.a), gather(pile.velocities, block.b)
    changes = block.first.total, block.second.total, block.friction_total
    apply_impulses(pile.velocities, block, a, b, changes)
