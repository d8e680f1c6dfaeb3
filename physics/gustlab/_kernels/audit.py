"""Takes from an island with joints any energy that its step made without a source.

Either solver can make some when joints are wedged against contacts or against each other. It
would feed on itself, so this check is what bounds such a scene. A sound step never meets it.
"""

import math

from gustlab._kernels.constants import FIRST_BODY, HAND, HAND_STRENGTH, SPRING, STEP
from gustlab._kernels.islands import free_one, island_of, root_of
from gustlab._kernels.joints import stretch_of
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.moving import Ledger
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import cross, dot, norm, perp

_TOLERANCE = 1e-3  # of the kinetic and spring energy, plus what the drive gives in...
_START = 0.3  # s


@kernel
def audit_energy(sim: Sim) -> None:
    resize(sim.ledgers, sim.bodies.count)
    for ledger in sim.ledgers:
        clear(ledger)
    for row in range(FIRST_BODY, sim.bodies.count):
        if sim.motions[row].awake and island_of(sim, row).joints:
            _enter_body(sim, row)
    for number in range(sim.joints.count):
        _enter_joint(sim, number)
    overdrawn = False
    for ledger in sim.ledgers:
        ledger.overdrawn = ledger.gain > _TOLERANCE * ledger.scale and ledger.kinetic > 0.0
        overdrawn |= ledger.overdrawn
    if overdrawn:
        _take_back(sim)


@inline
def _kinetic(body: Body, velocity: Vec, spin: float) -> float:
    return 0.5 * (body.mass * dot(velocity, velocity) + spin * spin / body.inverse_inertia)


@inline
def _ledger_of(sim: Sim, a: int, b: int) -> Ledger:
    return sim.ledgers[root_of(sim, free_one(sim, a, b))]


@inline
def _enter_body(sim: Sim, row: int) -> None:
    body, motion, ledger = sim.bodies[row], sim.motions[row], _ledger_of(sim, row, row)
    pose, before = motion.pose, _kinetic(body, motion.start_velocity, body.spin)
    speed = math.sqrt(
        max(dot(pose.velocity, pose.velocity), dot(motion.start_velocity, motion.start_velocity))
    )
    # For each kg. Where the path is not known, it is the most that the force can have done.
    work = dot(motion.drive, pose.position - body.position)
    if motion.shifted:
        work = max(work, norm(motion.drive) * speed * STEP)
    work += norm(motion.drag_change) * speed
    kinetic = _kinetic(body, pose.velocity, pose.spin)
    ledger.kinetic += kinetic
    ledger.gain += kinetic - before - body.mass * work - body.torque * (pose.angle - body.angle)
    ledger.scale += before + _kinetic(body, motion.drive * _START, 0.0)


@inline
def _enter_joint(sim: Sim, number: int) -> None:
    joint = sim.joints[number]
    motion_a, motion_b = sim.motions[joint.a], sim.motions[joint.b]
    a, b, ledger = sim.bodies[joint.a], sim.bodies[joint.b], _ledger_of(sim, joint.a, joint.b)
    pose_a, pose_b = motion_a.pose, motion_b.pose
    ledger.anchored |= a.fixed or b.fixed
    ledger.gain -= joint.torque * abs(pose_b.angle - b.angle - pose_a.angle + a.angle)
    if joint.type == HAND:
        path = norm(pose_a.position - a.position) + a.reach * abs(pose_a.angle - a.angle)
        ledger.gain -= math.sqrt(2.0) * HAND_STRENGTH * a.mass * path
    elif joint.type == SPRING:
        before = 0.5 * joint.stiffness * sim.links[number].first_stretch ** 2
        ledger.gain, ledger.scale = ledger.gain - before, ledger.scale + before
        # A pile removes overlap last, and that may stretch the spring by any amount.
        if not ((motion_a.piled & motion_a.shifted) | (motion_b.piled & motion_b.shifted)):
            ledger.gain += 0.5 * joint.stiffness * stretch_of(sim, joint) ** 2


@kernel
def _take_back(sim: Sim) -> None:
    """Slow the bodies. In a free island only their motion among themselves, to keep momentum."""
    for pair in sim.pairs:
        _ledger_of(sim, pair.a, pair.b).anchored |= (
            sim.bounds[pair.a].fixed != sim.bounds[pair.b].fixed
        )
    for row in range(FIRST_BODY, sim.bodies.count):
        ledger = _ledger_of(sim, row, row)
        if sim.motions[row].awake and ledger.overdrawn:
            body, pose = sim.bodies[row], sim.motions[row].pose
            offset = _offset(sim, row)
            ledger.mass += body.mass
            ledger.moment += offset * body.mass
            ledger.inertia += body.mass * dot(offset, offset) + 1.0 / body.inverse_inertia
            ledger.momentum += pose.velocity * body.mass
            ledger.turning += body.mass * cross(offset, pose.velocity)
            ledger.turning += pose.spin / body.inverse_inertia
    for row in range(FIRST_BODY, sim.bodies.count):
        if sim.motions[row].awake and _ledger_of(sim, row, row).overdrawn:
            _slow(sim, row)
    for number in range(sim.joints.count):
        if _ledger_of(sim, sim.joints[number].a, sim.joints[number].b).overdrawn:
            sim.links[number].load.force = Vec(0.0, 0.0)  # or the next step would start from it


@inline
def _offset(sim: Sim, row: int) -> Vec:
    return sim.motions[row].pose.position - sim.motions[root_of(sim, row)].pose.position


@inline
def _slow(sim: Sim, row: int) -> None:
    ledger, pose = _ledger_of(sim, row, row), sim.motions[row].pose
    velocity, spin, inner = Vec(0.0, 0.0), 0.0, ledger.kinetic
    if not ledger.anchored:
        centre, drift = ledger.moment / ledger.mass, ledger.momentum / ledger.mass
        turning = ledger.turning - cross(centre, ledger.momentum)
        spin = turning / (ledger.inertia - dot(centre, ledger.moment))
        velocity = drift + perp(_offset(sim, row) - centre) * spin
        inner -= 0.5 * (dot(drift, ledger.momentum) + spin * turning)
    share = math.sqrt(1.0 - ledger.gain / inner) if inner > ledger.gain else 0.0
    pose.velocity = velocity + (pose.velocity - velocity) * share
    pose.spin = spin + (pose.spin - spin) * share
