"""A blow: a hit on a pile that rests or moves as one, and that takes much of its kinetic energy.

The contacts' springs would store that energy and give it back, whatever the bounciness. So the
step is taken again with rigid contacts, as an inelastic impact (Moreau 1988). Its sweeps go on
until they converge, with a momentum that restarts when it stops helping (O'Donoghue and Candès
2015). Rebounds follow, as after any other slice.
"""

from gustlab._kernels.constants import CALM_SPEED, STEP
from gustlab._kernels.control import poll
from gustlab._kernels.lang.access import clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH, where_positive
from gustlab._kernels.lang.transpose import lane
from gustlab._kernels.machines import brace_machine, break_machines, land_machines, launch_machines
from gustlab._kernels.pile.bodies import move
from gustlab._kernels.pile.substeps import HEAP_STRAIN, is_quiet, stack_strain
from gustlab._kernels.pile.sweeps import NO_POINT, apply_impulses, gather, speeds, sweep_rigidly
from gustlab._kernels.scratch.pile import Block, Pile
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp, dot

_SHARE = 0.1  # of the kinetic energy. The springs take in a layer a substep, so this is 60 deep.
# A pile's substeps are what it takes a wave to cross it a few times, whatever its masses.
_SWEEPS_A_SUBSTEP = 40
# Of the blow's speed, at any contact. Rigid loops never quite fit, so the bound grows to the last.
_FIRST_ERROR, _LAST_ERROR = 3e-4, 1e-2


@inline
def is_blow(pile: Pile) -> bool:
    """Of the step that was just tried. A heap ignores what could not lift it by its tolerance."""
    loads = pile.loads
    heap = loads.heaped / loads.span if loads.span else 0.0  # A wall has a few such contacts too.
    ignored, striker = heap * HEAP_STRAIN * loads.heaped / STEP, 0.0
    if loads.absorbed <= ignored or not is_quiet(pile):
        return False
    for row in pile.members:  # A wrecking ball keeps most of its energy, and still deals a blow.
        velocity = pile.start_velocities[row].linear
        striker = max(striker, 0.5 * pile.bodies[row].mass * dot(velocity, velocity))
    # A wall bobs on its own springs, with no more energy than would lift it by its tolerance.
    bobbing = clamp(_energy_along_weight(pile) - striker, 0.0, stack_strain(pile) * pile.work)
    return loads.absorbed - max(ignored, bobbing) > _SHARE * (pile.kinetic - striker)


@inline
def _energy_along_weight(pile: Pile) -> float:
    """J in the rise or fall of its centre of mass, at the step's start."""
    mass, power = 0.0, 0.0
    for row in pile.members:
        member = pile.bodies[row]
        mass += member.mass
        power += member.mass * dot(member.drive, pile.start_velocities[row].linear)
    return 0.5 * mass * (power / pile.weight) ** 2 if pile.weight else 0.0


@kernel
def take_rigidly(sim: Sim, speed: float) -> bool:
    """A slice in one substep: the move that closes the gaps, then the velocities that follow."""
    pile = sim.pile
    launch_machines(sim)
    if not _converge(sim, speed):
        return False
    move(pile)
    for block in pile.blocks:
        opening = speeds(block, gather(pile.velocities, block.a), gather(pile.velocities, block.b))
        for point, rate in ((block.first, opening[0]), (block.second, opening[1])):
            apart = point.gap + rate * pile.substep - CALM_SPEED * STEP
            point.gap = where_positive(point.impulse, 0.0, where_positive(apart, NO_POINT, 0.0))
    if not _converge(sim, speed):
        return False
    land_machines(sim)
    for block in pile.blocks:
        block.first.total, block.second.total = block.first.impulse, block.second.impulse
        block.friction_total = block.friction_impulse
    return True


@kernel
def _converge(sim: Sim, speed: float) -> bool:
    """Meanwhile the totals hold each impulse's change since the sweep before."""
    pile = sim.pile
    run, most = 0, _SWEEPS_A_SUBSTEP * pile.substeps
    for sweep in range(most):
        poll(sim.control, pile.blocks.count)
        for block in pile.blocks:
            _extrapolate(pile, block, run / (run + 3.0))
        for seed in sim.machines:
            brace_machine(sim, seed)
        clear(pile.gauges)
        sweep_rigidly(pile)
        unmet, progress = 0.0, 0.0
        for number in range(WIDTH):
            gauge = lane(pile.gauges, number)
            unmet, progress = max(unmet, gauge.unmet), progress + gauge.progress
        if unmet < speed * (_FIRST_ERROR + _LAST_ERROR * (sweep / most) ** 2):
            if not break_machines(sim):
                return True
            progress = -1.0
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
