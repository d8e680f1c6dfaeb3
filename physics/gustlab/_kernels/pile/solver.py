"""A step of all the piles: collect contacts, take warm-started substeps, bounce, remove overlap."""

from gustlab._kernels.begin import start_load
from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.forces import mean_drag
from gustlab._kernels.geometry.detours import encloses, pair_anew
from gustlab._kernels.geometry.paths import start_pose, sweep
from gustlab._kernels.islands import island_of
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.pile.bodies import (
    adopt_motion,
    move,
    repeat_last_change,
    start_velocities,
    straighten,
)
from gustlab._kernels.pile.bounce import bounce
from gustlab._kernels.pile.effort import count_slices, count_substeps
from gustlab._kernels.pile.joints import PUSH, RELAX, WARM_START, solve_joints
from gustlab._kernels.pile.overlap import find_room, stop_at_fixed
from gustlab._kernels.pile.packing import pack_contacts, unpack_contacts
from gustlab._kernels.pile.sweeps import push, relax
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of


@kernel
def advance_piles(sim: Sim) -> None:
    pile = sim.pile
    if not _enlist(sim):
        return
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
        solve_joints(sim, WARM_START)
        solve_joints(sim, PUSH)
        push(pile)
        move(sim)
        solve_joints(sim, RELAX)
        relax(pile)
    unpack_contacts(sim)
    bounce(sim)


@kernel
def _enlist(sim: Sim) -> bool:
    """List the piles' bodies and joints, undoing whatever the exact solver began on them."""
    pile = sim.pile
    pile.members.count, pile.joints.count = 0, 0
    for row in range(FIRST_BODY, sim.bodies.count):
        island = island_of(sim, row)
        if not (island.piled and island.awake):
            continue
        pile.members[append(pile.members)] = row
        body, motion = sim.bodies[row], sim.motions[row]
        if motion.visit or motion.planned:
            start_pose(motion.pose, body)
            motion.pose.velocity, motion.clock = motion.start_velocity, 0.0
        if sim.environment.air_density * body.drag_area > 0.0:
            others = body.acceleration - body.drag / body.mass
            motion.drag = mean_drag(sim, body, motion.start_velocity, others, STEP)
            motion.drag_change = motion.drag * STEP
        motion.piled, motion.awake = True, True
    if pile.members.count == 0:
        return False
    for number in range(sim.joints.count):
        if sim.motions[sim.joints[number].a].piled or sim.motions[sim.joints[number].b].piled:
            pile.joints[append(pile.joints)] = number
            start_load(sim, number)
    collisions, kept = sim.fresh_collisions, sim.toy_collisions
    for row in range(kept, collisions.count):
        if not (sim.motions[collisions[row].a].piled or sim.motions[collisions[row].b].piled):
            collisions[kept] = collisions[row]
            kept += 1
    collisions.count = kept
    return True


@kernel
def _find_new_pairs(sim: Sim) -> None:
    for row in sim.pile.members:
        adopt_motion(sim, row)
        motion = sim.motions[row]
        motion.pose.axis = axis_of(motion.pose.angle)
        motion.acceleration, motion.spin_acceleration = motion.drive, 0.0
        low, high = sweep(motion, sim.pile.duration)
        if not encloses(sim.bounds[row], low, high):
            pair_anew(sim, row, low, high)
