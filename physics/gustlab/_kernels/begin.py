"""Sets up a step's working memory from the lasting state."""

import math

from gustlab._kernels.constants import FIRST_BODY, GROUND, HAND, NONE, STEP
from gustlab._kernels.contact_cache import add_to_index, start_index
from gustlab._kernels.forces import drive_of
from gustlab._kernels.geometry.paths import margin, start_pose, sweep
from gustlab._kernels.islands import start_island
from gustlab._kernels.joints import hand_aim, note_stretch
from gustlab._kernels.lang.access import clear, prefetch, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import norm

_AHEAD = 24  # contacts
_ROUNDING = 1e-4  # m/s²: the load between bodies that merely stand side by side


@kernel
def begin(sim: Sim) -> int:
    """Put every body on its path of free flight, and return how many are awake."""
    count, awake = sim.bodies.count, 0
    sim.fixed_bodies = 0
    resize(sim.motions, count)
    resize(sim.bounds, count)
    resize(sim.islands, count)
    for row in range(count):
        body, motion, bounds = sim.bodies[row], sim.motions[row], sim.bounds[row]
        clear(motion)
        start_pose(motion.pose, body)
        motion.start_velocity = motion.pose.velocity
        motion.first_pair, motion.first_joint = NONE, NONE
        motion.until, motion.pace = math.inf, body.pace
        motion.awake = not (body.fixed or body.asleep)
        if not body.fixed:
            motion.drive = drive_of(sim, body)
        if motion.awake:
            motion.acceleration = motion.drive
            motion.spin_acceleration = body.torque * body.inverse_inertia
            awake += 1
        if row >= FIRST_BODY:
            low, high = sweep(motion, STEP)
            bounds.low, bounds.high = low - margin(motion.pose), high + margin(motion.pose)
            sim.fixed_bodies += body.fixed
        bounds.fixed = body.fixed
        start_island(sim, row)
    _index_cache(sim)
    _list_joints(sim)
    sim.contacts.count, sim.fresh_collisions.count, sim.toy_collisions, sim.visit = 0, 0, 0, 0
    return awake


@kernel
def _index_cache(sim: Sim) -> None:
    start_index(sim)
    for row in range(sim.cache.count):
        prefetch(sim.cache, row + _AHEAD)
        contact = sim.cache[row]
        if contact.count:
            add_to_index(sim, row)
            anchored = sim.bounds[contact.a].fixed | sim.bounds[contact.b].fixed
            load = contact.first.normal_force + contact.second.normal_force
            bearing = load * sim.bodies[contact.a].inverse_mass > _ROUNDING
            sim.islands[contact.a].pressed += bearing & (not anchored)


@kernel
def _list_joints(sim: Sim) -> None:
    resize(sim.links, sim.joints.count)
    for row in range(sim.joints.count):
        joint, link = sim.joints[row], sim.links[row]
        a, b = sim.motions[joint.a], sim.motions[joint.b]
        link.next_a, link.next_b, link.visit = a.first_joint, b.first_joint, 0
        a.first_joint, b.first_joint = 2 * row, 2 * row + 1
        link.bend, link.frame.reach_a = Vec(0.0, 0.0), norm(joint.anchor_a)
        link.frame.reach_b = 0.0 if joint.b == GROUND else norm(joint.anchor_b)
        start_load(sim, row)
        if joint.type == HAND:
            link.aim = hand_aim(sim, joint)


@inline
def start_load(sim: Sim, joint: int) -> None:
    load = sim.links[joint].load
    load.force, load.torque = sim.joints[joint].load.force, sim.joints[joint].load.torque
    load.impulse, load.tension = Vec(0.0, 0.0), 0.0
    note_stretch(sim, joint)
