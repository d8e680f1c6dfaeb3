"""Sets up a step's working memory from the lasting state."""

import math

from gustlab._kernels.constants import FIRST_BODY, NONE, STEP
from gustlab._kernels.forcing import list_forces
from gustlab._kernels.geometry.paths import horizon, margin, start_pose, sweep
from gustlab._kernels.islands import start_island
from gustlab._kernels.joints.state import ROWS_AN_ATTACHMENT, start_end
from gustlab._kernels.joints.weld import find_clumps
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.movers import is_mover, start_mover
from gustlab._kernels.scratch.sim import Sim


@kernel
def begin(sim: Sim) -> None:
    """Put every body on its path of free flight."""
    count, environment = sim.bodies.count, sim.environment
    sim.fixed_bodies, sim.movers.count = 0, 0
    resize(sim.motions, count)
    resize(sim.bounds, count)
    resize(sim.islands, count)
    resize(sim.precise.plans, count)
    resize(sim.precise.strides, count)
    for row in range(count):
        body, motion, bounds = sim.bodies[row], sim.motions[row], sim.bounds[row]
        clear(motion)
        start_pose(motion.pose, body)
        motion.start_velocity, motion.start_spin = body.velocity, body.spin
        motion.fixed, motion.spin_drive = body.fixed, body.torque * body.inverse_inertia
        motion.first_pair, motion.first_joint = NONE, NONE
        motion.until, motion.covered = math.inf, STEP
        motion.awake = not (body.fixed or body.asleep)
        if not body.fixed:
            steady = environment.wind + body.force + body.push
            motion.drive = environment.gravity + steady * body.inverse_mass
        if motion.awake:
            motion.acceleration, motion.spin_acceleration = motion.drive, motion.spin_drive
            motion.covered = horizon(motion)
        if row >= FIRST_BODY:
            low, high = sweep(motion, motion.covered)
            bounds.low, bounds.high = low - margin(motion.pose), high + margin(motion.pose)
            sim.fixed_bodies += body.fixed
            if body.fixed and is_mover(body):
                start_mover(sim, row)
        bounds.fixed = body.fixed
        start_island(sim.islands[row], row, motion.awake)
        sim.islands[row].inverse_mass = body.inverse_mass
        sim.islands[row].crowd_steps = max(body.crowd_steps - 1, 0)
    sim.beams.fresh.count = 0
    list_joints(sim)
    find_clumps(sim.clumps, count, sim.joints, sim.ends)
    list_forces(sim)
    sim.contacts.count, sim.fresh_collisions.count, sim.toy_collisions = 0, 0, 0
    sim.precise.visit, sim.precise.handovers.count, sim.precise.moving.count = 0, 0, 0


@kernel
def list_joints(sim: Sim) -> None:
    """Copy the attachments to `ends`, and list each body's."""
    resize(sim.ends, sim.attachments.count)
    resize(sim.precise.loads, ROWS_AN_ATTACHMENT * sim.attachments.count)
    for row in range(sim.precise.loads.count):
        sim.precise.loads[row] = 0.0
    for number in range(sim.joints.count):
        for row in range(sim.joints[number].first, sim.joints[number].last + 1):
            sim.ends[row] = sim.attachments[row]
            end = sim.ends[row]
            start_end(end, sim.attachments[row])
            end.row, end.joint, end.visit = row, number, 0
            end.next, sim.motions[end.body].first_joint = sim.motions[end.body].first_joint, row
