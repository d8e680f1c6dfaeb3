"""A step of each pile: find contacts, take substeps, judge them, bounce and remove overlap."""

from gustlab._kernels.constants import NONE, STEP
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.detours import keep_paired
from gustlab._kernels.geometry.paths import sweep
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.machines import (
    give_up_pile,
    move_machine,
    rewind_machines,
    settle_machines,
    start_machines,
)
from gustlab._kernels.movers import carry_all, drive_pile
from gustlab._kernels.pile.blows import is_blow, take_rigidly
from gustlab._kernels.pile.bodies import (
    adopt_motion,
    apply_forces,
    follow_parabola,
    load_bodies,
    make_rows,
    move,
    repeat_last_change,
    return_to_start,
)
from gustlab._kernels.pile.groups import adopt_new_pairs, sort_into_piles, take_group
from gustlab._kernels.pile.narrow_phase import HIT_SPEED
from gustlab._kernels.pile.packing import pack_contacts
from gustlab._kernels.pile.position_correction import find_room, stop_at_fixed
from gustlab._kernels.pile.restitution import bounce
from gustlab._kernels.pile.substeps import (
    FEWEST_SUBSTEPS,
    MOST_SLICES,
    MOST_SUBSTEPS,
    TOO_FEW,
    count_slices,
    next_substeps,
    substeps_of_slice,
)
from gustlab._kernels.pile.sweeps import RELAXATION, sweep_rigidly, sweep_softly
from gustlab._kernels.pile.tunnelling import look_for_tunnelling
from gustlab._kernels.pile.unpacking import unpack_contacts
from gustlab._kernels.pile.untangling import note_move
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of


@kernel
def advance_piles(sim: Sim) -> None:
    """Take every body that is marked `piled` from the step's start to its end."""
    pile = sim.pile
    sort_into_piles(sim)
    make_rows(pile, sim.bodies)
    pile.blank = append(sim.contacts)
    clear(sim.contacts[pile.blank])
    member, pair, border = 0, 0, 0
    while member < pile.all_members.count:
        group = pile.present = pile.all_members[member] >> 32
        member = take_group(pile.all_members, member, group, pile.members)
        pair = take_group(pile.all_pairs, pair, group, pile.pairs)
        border = take_group(pile.all_borders, border, group, pile.borders)
        start_machines(sim)
        pile.known_pairs = sim.pairs.count
        _settle(sim, _take_step(sim))
        settle_machines(sim)
        for meeting in pile.outsiders:
            sim.tunnelled[append(sim.tunnelled)] = meeting


@inline
def _take_step(sim: Sim) -> int:
    """Try again if it was a blow, the contacts yielded too much, or else a member tunnelled.

    Returns the next step's substeps.
    """
    pile, collisions, struck = sim.pile, sim.fresh_collisions.count, False
    load_bodies(pile, sim.bodies, sim.motions)
    before = pile.substeps = max(pile.substeps, FEWEST_SUBSTEPS)
    pile.fewest_slices = 1
    while True:
        _try_step(sim, False)
        wanted = next_substeps(pile)
        enough = wanted <= TOO_FEW * pile.substeps
        if not enough and pile.substeps == MOST_SUBSTEPS:
            give_up_pile(sim)
        pile.substeps = min(wanted, MOST_SUBSTEPS)
        if not struck and is_blow(pile):
            _take_back(sim, collisions)
            enough = _try_step(sim, True)
            if enough and not pile.loads.tunnelled:
                return before
            struck = not enough
        elif enough and not pile.loads.tunnelled:
            return pile.substeps
        if enough:
            pile.fewest_slices = 2 * pile.slices
            if pile.fewest_slices > MOST_SLICES:
                give_up_pile(sim)
        _take_back(sim, collisions)


@kernel
def _take_back(sim: Sim, collisions: int) -> None:
    sim.fresh_collisions.count = collisions
    rewind_machines(sim)
    return_to_start(sim.pile, sim.motions)


@kernel
def _try_step(sim: Sim, blow: bool) -> bool:
    """With springs, or rigidly if the last try showed a blow. False if that did not converge."""
    pile, speed = sim.pile, sim.pile.loads.approach
    slices = pile.slices = max(count_slices(pile, sim.motions), pile.fewest_slices)
    substeps = substeps_of_slice(pile, slices)
    pile.duration, pile.softness = STEP / slices, STEP / (slices * substeps * RELAXATION)
    pile.substep = pile.duration if blow else pile.duration / substeps
    pile.rate, pile.outsiders.count = 1.0 / pile.substep, 0
    clear(pile.loads)
    for number in range(slices):
        pile.clock = number * pile.duration
        carry_all(sim, pile.clock)
        if number:
            _find_new_pairs(sim)
        apply_forces(pile)
        drive_pile(sim, pile.clock)
        pack_contacts(sim)
        if not blow:
            _take_substeps(sim, substeps)
        elif not take_rigidly(sim, speed):
            return False
        unpack_contacts(sim, not blow)  # A blow is no guess of the next forces.
        bounce(sim)
        if not pile.loads.tunnelled:
            look_for_tunnelling(sim)
    return True


@inline
def _take_substeps(sim: Sim, substeps: int) -> None:
    pile = sim.pile
    for substep in range(substeps):
        poll(sim.control, pile.blocks.count)
        if substep:
            repeat_last_change(pile)
            drive_pile(sim, pile.clock + substep * pile.substep)
        sweep_softly(pile, pile.substep * (substep > 0))
        move(pile)
        for seed in sim.machines:
            move_machine(sim, seed, pile.substep, substep == 0)
    if pile.approach > HIT_SPEED:
        sweep_rigidly(pile)  # so that a hit rebounds by its bounciness alone


@inline
def _settle(sim: Sim, substeps: int) -> None:
    """Give the bodies their new poses, moved out of what they overlap."""
    pile = sim.pile
    carry_all(sim, STEP)
    find_room(sim)
    for row in pile.members:
        motion = sim.motions[row]
        adopt_motion(pile, motion.pose, row)
        if motion.first_joint == NONE:
            follow_parabola(pile, motion, row)
        motion.substeps = substeps
        if pile.overlaps.count:
            motion.pose.position += pile.shifts[row].linear
        if sim.fixed_bodies:
            stop_at_fixed(sim, row)
        note_move(sim, row)


@kernel
def _find_new_pairs(sim: Sim) -> None:
    pile = sim.pile
    for row in pile.members:
        motion = sim.motions[row]
        adopt_motion(pile, motion.pose, row)
        motion.pose.axis = axis_of(motion.pose.angle)
    for row in pile.members:
        motion = sim.motions[row]
        motion.acceleration = motion.drive
        low, high = sweep(motion, pile.duration)
        keep_paired(sim, row, low, high)
    adopt_new_pairs(sim)
