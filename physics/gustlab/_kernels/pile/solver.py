"""A step of all the piles: collect contacts, take warm-started substeps, bounce, remove overlap."""

from gustlab._kernels.constants import STEP
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.detours import encloses, pair_anew
from gustlab._kernels.geometry.paths import sweep
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.machines import move_machine, start_machines
from gustlab._kernels.pile.bodies import (
    adopt_motion,
    move,
    repeat_last_change,
    start_velocities,
    straighten,
)
from gustlab._kernels.pile.bounce import bounce
from gustlab._kernels.pile.effort import count_slices, count_substeps
from gustlab._kernels.pile.overlap import find_room, stop_at_fixed
from gustlab._kernels.pile.packing import pack_contacts, unpack_contacts
from gustlab._kernels.pile.sweeps import push, relax
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of


@kernel
def advance_piles(sim: Sim) -> None:
    pile = sim.pile
    start_machines(sim)
    pile.substeps = count_substeps(sim)
    slices = count_slices(sim, pile.substeps)
    pile.substep, pile.duration = STEP / pile.substeps, STEP / slices
    for number in range(slices):
        pile.clock = number * pile.duration
        if number:
            _find_new_pairs(sim)
        _advance_slice(sim, pile.substeps // slices)
    find_room(sim)
    for row in pile.members:
        adopt_motion(sim, row)
        if sim.motions[row].first_joint < 0:
            straighten(sim, row)
        if pile.overlapping.count:
            sim.motions[row].pose.position += pile.moves[row].linear
        if sim.fixed_bodies:
            stop_at_fixed(sim, row)


@kernel
def _advance_slice(sim: Sim, substeps: int) -> None:
    pile = sim.pile
    start_velocities(sim)
    pack_contacts(sim)
    for substep in range(substeps):
        if substep:
            repeat_last_change(pile)
        poll(sim.control, pile.blocks.count)
        push(pile)
        move(sim)
        for seed in sim.machines:
            move_machine(sim, seed, pile.substep, substep == 0)
        relax(pile)
    unpack_contacts(sim)
    bounce(sim)


@kernel
def _find_new_pairs(sim: Sim) -> None:
    for row in sim.pile.members:
        adopt_motion(sim, row)
        motion = sim.motions[row]
        motion.pose.axis = axis_of(motion.pose.angle)
        motion.acceleration = motion.drive
        low, high = sweep(motion, sim.pile.duration)
        if not encloses(sim.bounds[row], low, high):
            pair_anew(sim, row, low, high)
