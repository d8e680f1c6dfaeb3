"""Impacts: impulses at one instant, passed on from contact to contact until none approaches.

All contacts that approach are solved together, so a symmetric hit has a symmetric result. One
that the impulse reaches in turn waits for the next round, which is what makes a cradle work.
Joints, and contacts that bear a load, act as rigid parts of whatever is hit.
"""

from gustlab._kernels.constants import HAND, HOP_SPEED, SPRING, STILL_SPEED
from gustlab._kernels.contacts import bounciness_of, friction_of, log_collision, point_of
from gustlab._kernels.exact.direct import solve
from gustlab._kernels.exact.joint_rows import add_joint_rows, is_slack
from gustlab._kernels.exact.matrix import inner
from gustlab._kernels.exact.newton import departure, masses
from gustlab._kernels.exact.readout import tally_impulses
from gustlab._kernels.exact.region import contact_at, parting_at
from gustlab._kernels.exact.rows import (
    FRICTION,
    NORMAL,
    add_point_rows,
    adopt_velocities,
    start_problem,
)
from gustlab._kernels.exact.struck import find_struck, is_struck
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.scratch.exact import Touch
from gustlab._kernels.scratch.sim import Sim

_BEARING = 0.1  # m/s²: a contact pressed together this hard bears a load
_MOST_DECAY = 8.0  # hits × loss of speed in each: less than e⁻⁸ of the first speed is left
_LEAST_LOSS = 1e-3  # counted even for an elastic hit, so that those end too
_AUDIBLE = 1e-3  # m/s: a slower approach is not reported as a collision


@kernel
def resolve_impacts(sim: Sim, time: float) -> bool:
    """False if the region's impacts cannot be afforded."""
    # A joint made or edited since the last step may be pulled at with a finite speed.
    yanked = time == 0.0 and _joints_yanked(sim)
    while _note_approaches(sim) or yanked:
        sim.work.impacts += 1
        # A wedged body may have no way to bounce, or none that keeps within its energy.
        bounced = _any_bounce(sim) and _exchange(sim, True, yanked) and _guard_energy(sim)
        if not bounced and not _exchange(sim, False, yanked):
            return False
        yanked = False
        adopt_velocities(sim)
        tally_impulses(sim)
        for row in sim.rows:
            if row.role == NORMAL:
                sim.touches[row.source].impulse += row.impulse
    for touch in sim.touches:
        if touch.speed > _AUDIBLE and touch.impulse > 0.0:
            log_collision(sim, contact_at(sim, touch), time, touch.impulse)
    return True


@kernel
def _add_rigid_joints(sim: Sim, everywhere: bool) -> None:
    start_problem(sim)
    for number in sim.region_joints:
        joint = sim.joints[number]
        rigid = joint.type != SPRING and joint.type != HAND and not is_slack(sim, number)
        if rigid and (everywhere or is_struck(sim, joint.a, joint.b)):
            add_joint_rows(sim, number, 0.0)


@inline
def _joints_yanked(sim: Sim) -> bool:
    if sim.region_joints.count == 0:
        return False
    _add_rigid_joints(sim, True)
    yanked = False
    for row in sim.rows:
        yanked |= row.rate > STILL_SPEED or (row.rate < -STILL_SPEED and row.high > 0.0)
    return yanked


@kernel
def _note_approaches(sim: Sim) -> bool:
    found = False
    sim.effort += 0.01 * sim.touches.count
    for touch in sim.touches:
        contact = contact_at(sim, touch)
        first = parting_at(sim, contact, 0) if touch.points & 1 else 0.0
        second = parting_at(sim, contact, 1) if touch.points & 2 else 0.0
        touch.parting, touch.approach = Vec(first, second), max(-first, -second, 0.0)
        if touch.approach > STILL_SPEED:
            touch.hits += 1
            touch.speed = max(touch.speed, touch.approach)
            found = True
    return found


@kernel
def _restitution(sim: Sim, touch: Touch) -> float:
    contact = contact_at(sim, touch)
    bounciness = bounciness_of(sim, contact)
    # Inelastic bodies can hit each other endlessly at one instant, ever more gently, and an
    # elastic one can be wedged. The limit of both is that the bodies move on together.
    if touch.hits * (1.0 - bounciness + _LEAST_LOSS) > _MOST_DECAY:
        return 0.0
    give = sim.bodies[contact.a].inverse_mass + sim.bodies[contact.b].inverse_mass
    bearing = (contact.first.normal_force + contact.second.normal_force) * give > _BEARING
    return 0.0 if bearing and touch.approach < HOP_SPEED else bounciness


@inline
def _any_bounce(sim: Sim) -> bool:
    bounces = False
    for touch in sim.touches:
        if touch.approach > STILL_SPEED:
            restitution = _restitution(sim, touch)
            bounces |= restitution > 0.0
            sim.lossless &= (
                restitution == 1.0 and friction_of(sim, contact_at(sim, touch))[1] == 0.0
            )
    return bounces


@inline
def _choose_points(sim: Sim, touch: Touch, bouncy: bool) -> None:
    """Points take part if they approach, or would pass an impulse on without a bounce."""
    contact, rigid = contact_at(sim, touch), _restitution(sim, touch) == 0.0
    touch.acting = touch.points if rigid and not bouncy else 0
    for number in range(contact.count):
        parting = touch.parting.y if number else touch.parting.x
        pivot = touch.approach > STILL_SPEED and point_of(contact, number).normal_force > 0.0
        if parting < -STILL_SPEED or ((rigid or pivot) and parting < STILL_SPEED):
            touch.acting |= touch.points & 1 << number


@kernel
def _exchange(sim: Sim, bouncy: bool, everywhere: bool) -> bool:
    """Solve one round by Newton's law of restitution, or with none if not `bouncy`."""
    for touch in sim.touches:
        _choose_points(sim, touch, bouncy)
    find_struck(sim)
    _add_rigid_joints(sim, everywhere)
    for source in range(sim.touches.count):
        touch = sim.touches[source]
        contact = contact_at(sim, touch)
        if not (touch.acting and (everywhere or is_struck(sim, contact.a, contact.b))):
            continue
        restitution = _restitution(sim, touch) if bouncy else 0.0
        for number in range(contact.count):
            if touch.acting >> number & 1:
                row = add_point_rows(sim, source, number, 0.0, True)
                row.base_target = restitution * max(-row.rate, 0.0)
    for row in sim.rows:
        if row.role == FRICTION:
            row.slip = 0.0  # An impact has no before and after in which a slip could reverse.
    return solve(sim, 0.0) and sim.effort <= sim.allowance


@kernel
def _guard_energy(sim: Sim) -> bool:
    """With friction, Newton's law can add energy. Scale the impulses down to where it does not.

    At scale s the gain is s·linear + s²·quadratic. False if little would be left of the impact.
    """
    linear, quadratic = 0.0, 0.0
    for slot in sim.slots:
        change, free = departure(slot), slot.free_velocity
        linear += inner(change * masses(slot), Trio(free.x, free.y, slot.free_spin))
        quadratic += 0.5 * inner(change * masses(slot), change)
    if linear + quadratic <= 0.0:
        return True
    scale = -linear / quadratic
    if scale < 0.5:
        return False
    for slot in sim.slots:
        slot.velocity = slot.free_velocity + (slot.velocity - slot.free_velocity) * scale
        slot.spin = slot.free_spin + (slot.spin - slot.free_spin) * scale
    for row in sim.rows:
        row.impulse *= scale
    return True
