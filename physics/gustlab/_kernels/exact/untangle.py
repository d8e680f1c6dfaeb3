"""Removes overlap, and brings joints to their length, by moving bodies. It leaves no velocity."""

from gustlab._kernels.constants import HAND, HINGE, LONGEST_MOVE, ROPE, SPRING, TOUCH
from gustlab._kernels.contacts import point_of
from gustlab._kernels.exact.direct import MOST_STIFFNESS, solve
from gustlab._kernels.exact.joint_rows import add_joint_rows
from gustlab._kernels.exact.region import contact_at
from gustlab._kernels.exact.rows import AXIAL, NORMAL, add_point_rows, start_problem
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.joints import note_stretch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of, dot, norm

_JOINT_SLOP = 1e-6  # m
_STIFFNESS = 1e4  # times the total mass. Rows yield, because a wedged body has nowhere to go.
_DEEP_MOVE = 0.1  # of its overlap, if that is more: a small body must leave a large one in time
_LARGEST_TURN = 0.1  # rad


@kernel
def is_tangled(sim: Sim) -> bool:
    for touch in sim.touches:
        contact = contact_at(sim, touch)
        for number in range(contact.count):
            if point_of(contact, number).gap < -TOUCH:
                return True
    for number in sim.region_joints:
        joint = sim.joints[number]
        if joint.type != SPRING and joint.type != HAND:
            excess = sim.links[number].frame.distance - (
                0.0 if joint.type == HINGE else joint.length
            )
            if excess > _JOINT_SLOP or (excess < -_JOINT_SLOP and joint.type != ROPE):
                return True
    return False


@kernel
def untangle(sim: Sim) -> bool:
    """The direct solver finds the smallest displacements, with them in the place of velocities."""
    start_problem(sim)
    for number in sim.region_joints:
        if sim.joints[number].type != SPRING:
            add_joint_rows(sim, number, 0.0)
    for source in range(sim.touches.count):
        contact = contact_at(sim, sim.touches[source])
        for number in range(contact.count):
            add_point_rows(sim, source, number, 0.0, False).base_target = -point_of(
                contact, number
            ).gap
    total_mass = 0.0
    for slot in sim.slots:
        slot.velocity, slot.spin = Vec(0.0, 0.0), 0.0
        total_mass += slot.mass
    for row in sim.rows:
        row.soft, row.stiffness = True, min(_STIFFNESS * total_mass, MOST_STIFFNESS * row.mass)
        if row.role != NORMAL:
            length = sim.joints[row.source].length if row.role == AXIAL else 0.0
            row.base_target = length - dot(row.span, row.direction)
    if not solve(sim, 0.0):
        return False
    _shift(sim)
    for number in sim.region_joints:
        note_stretch(sim, number)
    return True


@inline
def _shift(sim: Sim) -> None:
    """By one scale for all, so that the centre of mass stays where it is."""
    scale = 1.0
    for number in range(1, sim.slots.count):
        slot = sim.slots[number]
        longest = LONGEST_MOVE * thickness(sim.motions[slot.body].pose)
        if norm(slot.velocity) > longest:
            longest = max(longest, _DEEP_MOVE * _deepest_overlap(sim, number))
        scale = min(scale, longest / norm(slot.velocity), _LARGEST_TURN / abs(slot.spin))
    for number in range(1, sim.slots.count):
        slot = sim.slots[number]
        pose = sim.motions[slot.body].pose
        pose.position += slot.velocity * scale
        pose.angle += slot.spin * scale
        pose.axis = axis_of(pose.angle)
        sim.motions[slot.body].shifted = True


@inline
def _deepest_overlap(sim: Sim, slot: int) -> float:
    depth = 0.0
    for row in sim.rows:
        if row.role == NORMAL and (row.a == slot or row.b == slot):
            depth = max(depth, row.base_target)
    return depth
