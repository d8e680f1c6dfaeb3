"""How long a region's next substep may be. It depends on the state alone."""

import math

from gustlab._kernels.constants import HAND, HINGE, ROUND, SPRING, STEP
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import point_of
from gustlab._kernels.exact.region import contact_at
from gustlab._kernels.forces import drag_rate
from gustlab._kernels.geometry.manifold import time_to_corner
from gustlab._kernels.geometry.paths import point_velocity
from gustlab._kernels.islands import island_of
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round, rolling_radius
from gustlab._kernels.vectors import cross, dot, norm, perp

_TURN = 0.01
"""rad that the fastest motion advances in a substep. Energy then wobbles by about 0.003%."""
# To stay below these, a region may also spend its savings.
_URGENT_TURN = 0.012  # with joints
_WIDEST_TURN = 0.15  # of a box, beyond which another of its faces may sweep into what it leans on
_STRAIN = 0.06  # With joints, a larger turn is left to the midpoint rule...
_STRAINED_EFFORT = 2.0  # whose substep costs this many others
_RESERVE = 50.0  # steps of income that are kept for impacts
_INCOME_SHARE = 0.7  # that substeps may take
_SAVINGS_SHARE = 0.3  # that one step may take
_BODY_EFFORT = 0.3  # of a substep, for each body...
_ROW_EFFORT = 0.9  # and each joint or contact point
_SPARE_SUBSTEPS = 4.0  # A region that can afford more also ends one where a force jumps.
_MOST_SUBSTEPS = 1024.0
_MOST_REMEMBERED = 40.0  # rad/s: a brief whip should not cost for minutes
_SHORTEST = STEP / 512  # of a substep that is cut short
_SHORTEST_JOINT = 0.01  # m
# These motions need not be followed as closely.
_CONTACT_SHARE = 0.25
_DAMPING_SHARE = 0.25
_DRAG_SHARE = 0.5
_ROCKING_SHARE = 0.1
_HAND_SHARE = 0.1
_VIBRATION_SHARE = 0.06


@kernel
def choose_substep(sim: Sim, time: float) -> float:
    pace, swing, turning, limit, points = 0.0, 0.0, 0.0, math.inf, 0
    strain = 0.0
    for number in sim.region_joints:
        moving, straining, latent = _joint_pace(sim, number)
        pace, strain, swing = max(pace, moving), max(strain, straining), max(swing, latent)
    pace, swing = max(math.sqrt(pace), _drag_pace(sim)), math.sqrt(swing)
    for touch in sim.touches:
        if touch.held:
            contact = contact_at(sim, touch)
            points += contact.count
            turning = max(turning, _contact_pace(sim, contact))
            swing = max(swing, _ROCKING_SHARE * _rocking_pace(sim, contact))
            limit = min(limit, _time_to_change(sim, contact, touch.held))
    pace = max(pace, _CONTACT_SHARE * turning)

    island = island_of(sim, sim.region[0])
    cost = _BODY_EFFORT * sim.region.count + _ROW_EFFORT * (sim.region_joints.count + points)
    affordable = _INCOME_SHARE * island.income / cost
    savings = island.budget - island.spent - _RESERVE * island.income
    steady = min(_cached_row(sim, max(pace, swing)) * STEP / _TURN, affordable)
    urgent = pace / _URGENT_TURN if sim.region_joints.count else turning / _WIDEST_TURN
    count = max(steady, min(urgent * STEP, _SAVINGS_SHARE * savings / cost))
    sim.strain.high = math.sqrt(strain) * STEP > _STRAIN * math.ceil(count)
    if sim.strain.high:
        count /= _STRAINED_EFFORT
    substep = _fit(STEP / max(1, math.ceil(min(count, _MOST_SUBSTEPS) - 1e-9)), STEP - time)
    return min(substep, max(limit, _SHORTEST)) if affordable > _SPARE_SUBSTEPS else substep


@inline
def _fit(substep: float, left: float) -> float:
    """Shorten it so that a whole number of them ends with the step."""
    return left / math.ceil(left / substep - 1e-6) if left > 0.01 * substep else substep


@inline
def _drag_pace(sim: Sim) -> float:
    rate = 0.0
    if sim.environment.air_density > 0.0:
        for body in sim.region:
            motion = sim.motions[body]
            rate = max(rate, drag_rate(sim, sim.bodies[body], motion.pose.velocity, motion.drive))
    return _DRAG_SHARE * rate


@inline
def _cached_row(sim: Sim, pace: float) -> float:
    """Joints keep their fastest pace: a substep that followed each swing would let energy drift."""
    if sim.region_joints.count:
        for body in sim.region:
            pace = max(pace, sim.motions[body].pace)
        for body in sim.region:
            sim.motions[body].pace = min(pace, _MOST_REMEMBERED)
    return pace


@inline
def _joint_pace(sim: Sim, number: int) -> tuple[float, float, float]:
    """Squared rad/s of the motion under way, of the part of it that RATTLE must follow to stay
    stable, and of the swing that the drive could give it.
    """
    joint, frame = sim.joints[number], sim.links[number].frame
    a, b = sim.bodies[joint.a], sim.bodies[joint.b]
    motion_a, motion_b = sim.motions[joint.a], sim.motions[joint.b]
    force = norm(sim.links[number].load.force)
    pull = math.sqrt(max(dot(motion_a.drive, motion_a.drive), dot(motion_b.drive, motion_b.drive)))
    spinning, vibration, swing = 0.0, 0.0, 0.0
    for body, motion, arm in ((a, motion_a, frame.reach_a), (b, motion_b, frame.reach_b)):
        if arm > 0.0 and not body.fixed:
            length = arm + body.inverse_mass / (body.inverse_inertia * arm)  # of a simple pendulum
            swing = max(swing, pull / length)
            spinning = max(spinning, motion.pose.spin**2)
            vibration = max(vibration, force * arm * body.inverse_inertia)
    strain = _VIBRATION_SHARE**2 * vibration
    pace = max(spinning, strain)
    if joint.type == HAND:
        return _HAND_SHARE**2 * pace, strain, _HAND_SHARE**2 * swing
    if joint.type == HINGE:
        return pace, pace, swing
    shortness = 1.0 / max(frame.distance, joint.length, _SHORTEST_JOINT)
    velocity = motion_b.pose.velocity + perp(frame.arm_b) * motion_b.pose.spin
    velocity -= motion_a.pose.velocity + perp(frame.arm_a) * motion_a.pose.spin
    give = a.inverse_mass + b.inverse_mass
    vibration, turning = force * give * shortness, dot(velocity, velocity) * shortness**2
    # A vibration matters as far as it is excited, as when a heavy bob whips a light elbow.
    strain = max(strain, _VIBRATION_SHARE**2 * vibration)
    pace = max(pace, strain, turning, math.sqrt(vibration * turning))
    if joint.type != SPRING:
        strain = pace
    else:
        give += a.inverse_inertia * cross(frame.arm_a, frame.direction) ** 2
        give += b.inverse_inertia * cross(frame.arm_b, frame.direction) ** 2
        pace = max(pace, joint.stiffness * give, (_DAMPING_SHARE * joint.damping * give) ** 2)
    return pace, strain, max(swing, pull * shortness)


@inline
def _contact_pace(sim: Sim, contact: Contact) -> float:
    a, b = sim.motions[contact.a].pose, sim.motions[contact.b].pose
    pace = max(0.0 if is_round(a) else abs(a.spin), 0.0 if is_round(b) else abs(b.spin))
    if contact.face == ROUND:
        radius = rolling_radius(a) + rolling_radius(b)
        pace = max(pace, abs(cross(contact.normal, b.velocity - a.velocity)) / radius)
    return pace


@inline
def _rocking_pace(sim: Sim, contact: Contact) -> float:
    """rad/s at which a box would rock on a disc: turning it moves the load by radius × angle."""
    a, b = sim.bodies[contact.a], sim.bodies[contact.b]
    round_a = is_round(sim.motions[contact.a].pose)
    if round_a == is_round(sim.motions[contact.b].pose):
        return 0.0
    box, disc = (b, a) if round_a else (a, b)
    return math.sqrt(contact.first.normal_force * disc.reach * box.inverse_inertia)


@kernel
def _time_to_change(sim: Sim, contact: Contact, held: int) -> float:
    """When a force will jump: a slip is about to stop, or a disc to pass the end of a face."""
    motion_a, motion_b = sim.motions[contact.a], sim.motions[contact.b]
    a, b = motion_a.pose, motion_b.pose
    point, tangent = point_of(contact, 1 - (held & 1)), perp(contact.normal)
    time = math.inf
    slip = dot(point_velocity(b, point.position) - point_velocity(a, point.position), tangent)
    if point.friction_force * slip < 0.0 and abs(slip) > 1e-3:
        change = dot(_acceleration(sim, contact.b)[0] - _acceleration(sim, contact.a)[0], tangent)
        change += _acceleration(sim, contact.b)[1] * cross(point.position - b.position, tangent)
        change -= _acceleration(sim, contact.a)[1] * cross(point.position - a.position, tangent)
        if change * slip < 0.0:
            time = -slip / change
    return min(time, time_to_corner(sim, contact, a, b))


@inline
def _acceleration(sim: Sim, row: int) -> tuple[Vec, float]:
    """Linear and angular, in the plan that just ended or else over the last step."""
    body, motion = sim.bodies[row], sim.motions[row]
    if motion.planned or body.fixed:
        return motion.acceleration, motion.spin_acceleration
    return body.acceleration, body.spin_acceleration
