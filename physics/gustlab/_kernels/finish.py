"""Writes a step's results to the lasting state, and lets still islands fall asleep."""

import math

from gustlab import limits
from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.contacts import is_pressed
from gustlab._kernels.islands import BENCH_STEPS, FULL_CREDIT, free_one, island_of
from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.moving import Island, Motion
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body
from gustlab._kernels.toy import capped
from gustlab._kernels.vectors import clamp, dot, highest, lowest

_SLEEP_AFTER = 0.5  # s of stillness, for every body of a supported island
_STILL = 1e-6  # m/s
_STILL_IN_A_PILE = 4e-3  # m/s: the iterative solver never gets much calmer
_PACE_MEMORY = 0.9995  # a step
_PILE_COST = 0.5  # of a step's income, which a step in the pile solver takes
_MOST_COLLISIONS = limits.MAX_COLLISIONS
_MAX_DISTANCE = limits.MAX_DISTANCE


@kernel
def is_finite(sim: Sim) -> bool:
    total = 0.0
    for motion in sim.motions:
        pose = motion.pose
        total += dot(pose.position, pose.velocity) + pose.angle * pose.spin
    return math.isfinite(total)


@kernel
def finish(sim: Sim) -> None:
    _keep_sleeping_contacts(sim)
    _report_collisions(sim)
    # No table grows from here on, so the step cannot be abandoned half written.
    sim.cache.address, sim.contacts.address = sim.contacts.address, sim.cache.address
    sim.cache.capacity, sim.contacts.capacity = sim.contacts.capacity, sim.cache.capacity
    sim.cache.count = sim.contacts.count
    for row in range(FIRST_BODY, sim.bodies.count):
        island = sim.islands[row]
        island.still = math.inf
        if island.parent == row and island.awake:
            sim.work.effort += island.spent
            sim.work.budget += island.budget
    for number in range(sim.joints.count):
        joint = sim.joints[number]
        if sim.motions[joint.a].awake or sim.motions[joint.b].awake:
            joint.load = sim.links[number].load
        _note_support(sim, joint.a, joint.b)
    for row in range(FIRST_BODY, sim.bodies.count):
        if sim.motions[row].awake:
            _write_back(sim, sim.bodies[row], sim.motions[row], island_of(sim, row))
    if sim.environment.sleep:
        for row in range(FIRST_BODY, sim.bodies.count):
            island, body = island_of(sim, row), sim.bodies[row]
            if sim.motions[row].awake and island.supported and island.still >= _SLEEP_AFTER:
                body.asleep, body.velocity, body.spin = True, Vec(0.0, 0.0), 0.0
                body.acceleration, body.spin_acceleration = Vec(0.0, 0.0), 0.0


@inline
def _note_support(sim: Sim, a: int, b: int) -> None:
    if sim.bounds[a].fixed != sim.bounds[b].fixed:
        island_of(sim, free_one(sim, a, b)).supported = True


@kernel
def _keep_sleeping_contacts(sim: Sim) -> None:
    if sim.environment.sleep:
        for contact in sim.cache:
            if contact.count and not (sim.motions[contact.a].awake or sim.motions[contact.b].awake):
                sim.contacts[append(sim.contacts)] = contact
        for contact in sim.contacts:
            if is_pressed(contact):
                _note_support(sim, contact.a, contact.b)


@kernel
def _report_collisions(sim: Sim) -> None:
    start = sim.collisions.count
    resize(sim.collisions, min(start + sim.fresh_collisions.count, _MOST_COLLISIONS))
    for row in range(start, sim.collisions.count):
        sim.collisions[row] = sim.fresh_collisions[row - start]
        collision = sim.collisions[row]
        collision.time += sim.environment.tick * STEP
        collision.a, collision.b = sim.bodies[collision.a].serial, sim.bodies[collision.b].serial


@inline
def _write_back(sim: Sim, body: Body, motion: Motion, island: Island) -> None:
    environment, pose = sim.environment, motion.pose
    position = pose.position
    if environment.walls:
        position = lowest(highest(position, Vec(0.0, 0.0)), environment.size)
    velocity = capped(pose.velocity) if environment.toy else pose.velocity

    moved, turned = (position - body.position) / STEP, (pose.angle - body.angle) / STEP
    speed_squared = max(dot(velocity, velocity), dot(moved, moved))
    speed_squared += max(pose.spin**2, turned**2) * body.reach**2
    pushed = body.push.x != 0.0 or body.push.y != 0.0 or body.torque != 0.0
    still = speed_squared < (_STILL_IN_A_PILE if motion.piled else _STILL) ** 2 and not pushed
    body.still = body.still + STEP if still else 0.0
    island.still = min(island.still, body.still)

    body.acceleration = (velocity - body.velocity) / STEP
    body.spin_acceleration = (pose.spin - body.spin) / STEP
    body.position, body.angle, body.velocity, body.spin = position, pose.angle, velocity, pose.spin
    body.drag = motion.drag_change * (body.mass / STEP)
    body.applied, body.push, body.torque = body.force + body.push, Vec(0.0, 0.0), 0.0
    body.asleep, body.shifted, body.pace = False, motion.shifted, motion.pace * _PACE_MEMORY
    body.substeps = sim.pile.substeps if motion.piled else 0
    if island.gave_up:
        body.credit, body.benched = 0.0, BENCH_STEPS
    else:
        earned = 1.0 - _PILE_COST * motion.piled
        saved = island.credit / island.bodies + earned - island.spent / island.income
        body.credit, body.benched = clamp(saved, 0.0, FULL_CREDIT), max(body.benched - 1.0, 0.0)


@kernel
def age(sim: Sim) -> bool:
    """Let a step's time pass, and say whether any body has expired or flown out of the world."""
    sim.environment.tick += 1
    departing = False
    for row in range(FIRST_BODY, sim.bodies.count):
        body = sim.bodies[row]
        body.life -= STEP
        lost = dot(body.position, body.position) > _MAX_DISTANCE**2 and not body.fixed
        body.departing = lost or body.life < 1e-9
        departing |= body.departing
    return departing
