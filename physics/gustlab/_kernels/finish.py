"""Writes a step's results to the lasting state, and lets still islands fall asleep."""

import math

from gustlab._kernels.beams import report_crossings, watch_crowds
from gustlab._kernels.constants import FIRST_BODY, LIFE_SLACK, STEP
from gustlab._kernels.contacts import is_pressed
from gustlab._kernels.forcing import finish_forces
from gustlab._kernels.geometry.crossings import piece_ridden
from gustlab._kernels.islands import island_of
from gustlab._kernels.joints.state import Joint
from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.movers import carry_all, keep_riders_awake, write_back_movers
from gustlab._kernels.schedule import is_constant, is_settled
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import run_time
from gustlab._kernels.tally import tally_body
from gustlab._kernels.toy import capped
from gustlab._kernels.vectors import dot, highest, linear, lowest
from gustlab.limits import MAX_COLLISIONS, MAX_DISTANCE

_SLEEP_AFTER = 0.5  # s of stillness, for every body of a supported island
_STILL = 1e-6  # m/s
_STILL_IN_A_PILE = 4e-3  # m/s: the iterative solver never gets much calmer
_RATE = 1.0 / STEP  # A division takes four times as long.


@kernel
def is_finite(sim: Sim) -> bool:
    total = 0.0
    for motion in sim.motions:
        pose = motion.pose
        total += dot(pose.position, pose.velocity) + pose.angle * pose.spin
    return math.isfinite(total)


@kernel
def finish(sim: Sim) -> None:
    carry_all(sim, STEP)
    keep_riders_awake(sim)
    keep_sleeping_contacts(sim)
    watch_crowds(sim)
    _report_collisions(sim)
    # No table grows from here on, so the step cannot be abandoned half written.
    report_crossings(sim)
    _write_joint_forces(sim)
    sim.cache.address, sim.contacts.address = sim.contacts.address, sim.cache.address
    sim.cache.capacity, sim.contacts.capacity = sim.contacts.capacity, sim.cache.capacity
    sim.cache.count = sim.contacts.count
    for joint in sim.joints:
        _write_back_joint(sim, joint)
    if sim.forces.count:
        finish_forces(sim)
    for row in range(FIRST_BODY, sim.bodies.count):
        if sim.motions[row].awake:
            _write_acceleration(sim, row)
            tally_body(sim, row)
            _write_back(sim, row)
    write_back_movers(sim)
    if sim.environment.sleep:
        for row in range(FIRST_BODY, sim.bodies.count):
            island, body = island_of(sim, row), sim.bodies[row]
            if sim.motions[row].awake and island.supported and not island.restless:
                body.asleep, body.velocity, body.spin = True, Vec(0.0, 0.0), 0.0
                body.acceleration, body.spin_acceleration = Vec(0.0, 0.0), 0.0


@kernel
def write_readings(sim: Sim) -> None:
    """The accelerations and the joints' forces. No solver reads them."""
    for row in sim.movers:
        sim.bodies[row].acceleration = sim.motions[row].acceleration
    for row in range(FIRST_BODY, sim.bodies.count):
        if sim.motions[row].awake:
            _write_acceleration(sim, row)
    _write_joint_forces(sim)


@inline
def _write_acceleration(sim: Sim, row: int) -> None:
    body, motion = sim.bodies[row], sim.motions[row]
    body.applied = body.force + body.push
    if motion.piled:
        body.acceleration = (motion.pose.velocity - body.velocity) * _RATE
        body.spin_acceleration = (motion.pose.spin - body.spin) * _RATE
    else:
        impact = sim.precise.plans[row].impact_change if motion.visit else Trio(0.0, 0.0, 0.0)
        change = linear(impact) + (motion.start_velocity - body.velocity)
        body.acceleration = motion.acceleration + change * _RATE
        body.spin_acceleration = motion.spin_acceleration + impact.z * _RATE


@kernel
def _write_joint_forces(sim: Sim) -> None:
    for joint in sim.joints:
        awake = False
        for row in range(joint.first, joint.last + 1):
            awake |= sim.motions[sim.ends[row].body].awake
        for row in range(joint.first, joint.last + 1 if awake else 0):
            sim.attachments[row].force = sim.ends[row].force


@inline
def _write_back_joint(sim: Sim, joint: Joint) -> None:
    if sim.ends[joint.first].cut_at < joint.life:
        joint.life, joint.broken = sim.ends[joint.first].cut_at, True
    sim.environment.heat += sim.ends[joint.first].heat
    now = run_time(sim.environment, 0.0)
    steady = is_constant(joint.schedule) or is_settled(sim.clock, joint.schedule, now)
    for row in range(joint.first, joint.last + 1):
        end, lasting = sim.ends[row], sim.attachments[row]
        lasting.wrap, lasting.lasting_stretch = end.wrap, end.lasting_stretch
        if row < joint.last:
            _note_support(sim, end.body, sim.ends[row + 1].body)
        if joint.life < math.inf or not steady:
            island_of(sim, end.body).restless = True


@inline
def _note_support(sim: Sim, a: int, b: int) -> None:
    if sim.bounds[a].fixed != sim.bounds[b].fixed:
        island_of(sim, b if sim.bounds[a].fixed else a).supported = True


@kernel
def keep_sleeping_contacts(sim: Sim) -> None:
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
    resize(sim.collisions, min(start + sim.fresh_collisions.count, MAX_COLLISIONS))
    for row in range(start, sim.collisions.count):
        sim.collisions[row] = sim.fresh_collisions[row - start]
        collision = sim.collisions[row]
        collision.time += sim.environment.tick * STEP
        collision.a, collision.b = sim.bodies[collision.a].serial, sim.bodies[collision.b].serial


@inline
def _write_back(sim: Sim, row: int) -> None:
    body, motion = sim.bodies[row], sim.motions[row]
    environment, pose = sim.environment, motion.pose
    position = pose.position
    if environment.walls:
        position = lowest(highest(position, Vec(0.0, 0.0)), environment.size)
    velocity = capped(pose.velocity) if environment.toy else pose.velocity
    if environment.sleep:
        _note_stillness(sim, row, position, velocity)
    body.position, body.angle, body.velocity, body.spin = position, pose.angle, velocity, pose.spin
    body.push, body.torque, body.asleep = Vec(0.0, 0.0), 0.0, False
    body.pace = sim.precise.plans[row].pace if motion.bound else 0.0
    body.piled, body.crowd_steps = motion.piled, sim.islands[row].crowd_steps * motion.piled
    body.substeps, body.track_piece = motion.substeps, piece_ridden(sim, motion)


@inline
def _note_stillness(sim: Sim, row: int, position: Vec, velocity: Vec) -> None:
    body, motion, pose = sim.bodies[row], sim.motions[row], sim.motions[row].pose
    moved, turned = (position - body.position) * _RATE, (pose.angle - body.angle) * _RATE
    speed_squared = max(dot(velocity, velocity), dot(moved, moved))
    speed_squared += max(pose.spin**2, turned**2) * body.reach**2
    pushed = body.push.x != 0.0 or body.push.y != 0.0 or body.torque != 0.0
    still = speed_squared < (_STILL_IN_A_PILE if motion.piled else _STILL) ** 2 and not pushed
    body.still = body.still + STEP if still else 0.0
    island_of(sim, row).restless |= body.still < _SLEEP_AFTER


@kernel
def age(sim: Sim) -> bool:
    """Let a step's time pass, and say whether Python has a body or a joint to remove or add."""
    sim.environment.tick += 1
    departing, sim.any_stuck = sim.any_stuck, False
    for joint in sim.joints:
        joint.life -= STEP
        departing |= joint.life < LIFE_SLACK
    for row in range(FIRST_BODY, sim.bodies.count):
        body = sim.bodies[row]
        body.life -= STEP
        lost = dot(body.position, body.position) > MAX_DISTANCE**2 and not body.fixed
        body.departing = lost or body.life < LIFE_SLACK
        departing |= body.departing
    return departing
