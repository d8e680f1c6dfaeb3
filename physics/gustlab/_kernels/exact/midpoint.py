"""Joints under strain: their motion is too fast for any substep that the region can afford.

RATTLE would then make energy. Here each joint acts in the direction that it has halfway through
the substep, equally in both halves. It then does no work, however long the substep (the implicit
midpoint rule), and making the final velocities fit the joints can only take energy away.

The directions depend on the answer, so each round of the solver aims the rows anew.
"""

import math

from gustlab._kernels.constants import HAND, HINGE
from gustlab._kernels.exact.rows import AXIAL, BRACE, PIN, add_row, rate_of
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.exact import Row, Slot
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of, cross, dot, norm, perp, rotate, unit

_JOLT = 1e-3  # of the kinetic energy, plus what the drive gives in...
_START = 0.3  # s
_TRUSTED_TURN = 0.5  # rad in a substep
_CLOSE = 1e-5  # rad by which an answer may miss its aim...
_PATIENCE = 4.0  # times as much in each round after the third, up to...
_WIDEST_MISS = 0.02
_MOST_ROUNDS = 9  # with a wider miss
_SPRINGS_AT_A_BODY = 4.0  # that may pull the same way
_SHORTEST = 1e-3  # m, so that a spring whose ends meet is not infinitely stiff sideways
_SIDEWAYS, _TURN_OF_A, _TURN_OF_B = range(3)  # a brace's `part`


@kernel
def is_jolted(sim: Sim) -> bool:
    """Whether the forces just found are sudden, as when a chain snaps taut. No pace foresees that.

    RATTLE's error in the energy is about the kinetic energy of half a substep's change of velocity.
    """
    error, energy = 0.0, 0.0
    for number in range(1, sim.slots.count):
        slot = sim.slots[number]
        pose, drive = sim.motions[slot.body].pose, sim.motions[slot.body].drive
        change, turn = slot.velocity - pose.velocity, slot.spin - pose.spin
        error += slot.mass * dot(change, change) + slot.inertia * turn * turn
        energy += slot.mass * (dot(pose.velocity, pose.velocity) + dot(drive, drive) * _START**2)
        energy += slot.inertia * pose.spin**2
    for row in sim.rows:
        if row.soft:  # A spring or a hand gives way, however sudden its force.
            error -= _SPRINGS_AT_A_BODY * row.impulse**2 / row.mass
    return error > _JOLT * energy


@kernel
def add_braces(sim: Sim, number: int) -> None:
    """Soft rows that tell the solver how the joint's force turns with the answer.

    A joint of length L under force F resists sideways motion like a spring of stiffness F/L, and
    an arm r resists turning like F·r. Once the aim is right, these rows carry nothing.
    """
    joint, frame = sim.joints[number], sim.links[number].frame
    if joint.type != HINGE and joint.type != HAND:
        _add_brace(sim, number, _SIDEWAYS, perp(frame.direction))
    if frame.reach_a > 0.0 and not sim.bounds[joint.a].fixed:
        _add_brace(sim, number, _TURN_OF_A, Vec(0.0, 0.0))
    if frame.reach_b > 0.0 and not sim.bounds[joint.b].fixed:
        _add_brace(sim, number, _TURN_OF_B, Vec(0.0, 0.0))


@inline
def _add_brace(sim: Sim, number: int, part: int, direction: Vec) -> None:
    joint = sim.joints[number]
    turn_a, turn_b = 1.0 * (part == _TURN_OF_A), 1.0 * (part == _TURN_OF_B)
    row = add_row(sim, joint.a, joint.b, direction, turn_a, turn_b)
    row.role, row.source, row.part, row.soft = BRACE, number, part, True


@inline
def expect_steady_motion(sim: Sim, substep: float) -> None:
    """The first aim. Velocities that would turn a joint far are a vibration's, and count less."""
    turn = 0.0
    for row in sim.rows:
        if row.role == BRACE or row.role == AXIAL:
            turn = max(turn, _turn(sim, row, row.rate) * substep)
    sim.strain.miss, sim.strain.share = math.inf, 1.0
    scale = min(1.0, _TRUSTED_TURN / turn)
    for slot in sim.slots:
        slot.expected, slot.expected_spin = slot.velocity * scale, slot.spin * scale


@kernel
def aim_rows(sim: Sim, substep: float, share: float) -> None:
    """Move the expected velocities by `share` towards the slots', and aim the rows for them."""
    for slot in sim.slots:
        slot.expected += (slot.velocity - slot.expected) * share
        slot.expected_spin += (slot.spin - slot.expected_spin) * share
        half_turn = 0.5 * substep * slot.expected_spin
        slot.axis = axis_of(half_turn) if half_turn else Vec(1.0, 0.0)
    impulse, joint = Vec(0.0, 0.0), sim.rows[0]
    for row in sim.rows:
        if row.role == AXIAL or row.role == PIN:
            _aim(sim, row, substep)
            joint, row.rate = row, rate_of(sim, row)
            impulse = Vec(impulse.x, row.impulse) if row.part else Vec(row.impulse, 0.0)
        elif row.role == BRACE:
            _aim_brace(sim, row, joint, 0.5 * substep * norm(impulse))
    sim.effort += 0.012 * sim.rows.count


@kernel
def is_on_aim(sim: Sim, substep: float, round_number: int) -> bool:
    """Whether the answer turns every loaded joint as its rows expected. Later rounds allow more."""
    strain, miss = sim.strain, 0.0
    for row in sim.rows:
        if row.role == BRACE and row.stiffness > 0.0:
            miss = max(miss, _turn(sim, row, row.rate - row.target) * substep)
    if miss > 0.5 * strain.miss:
        strain.share = 0.5  # The answers are swinging about the aim.
    strain.miss = miss
    return miss < min(_CLOSE * _PATIENCE ** max(round_number - 2, 0), _WIDEST_MISS)


@inline
def is_lost(sim: Sim) -> bool:
    return sim.strain.miss >= _WIDEST_MISS


@inline
def aim_again(sim: Sim, substep: float, round_number: int) -> bool:
    """False if that is no use any more."""
    if round_number >= _MOST_ROUNDS and is_lost(sim):
        return False
    aim_rows(sim, substep, sim.strain.share)
    return True


@inline
def _turn(sim: Sim, row: Row, rate: float) -> float:
    """rad/s for a rate of this brace, or of a row along a joint."""
    return abs(rate) / (1.0 if row.part else max(sim.links[row.source].frame.distance, _SHORTEST))


@inline
def _midway(arm: Vec, slot: Slot, substep: float) -> Vec:
    """The arm whose tip, moving straight, would end where the turning arm's does."""
    half_turn = 0.5 * substep * slot.expected_spin
    return rotate(arm, slot.axis) * (slot.axis.y / half_turn) if half_turn else arm


@inline
def _aim(sim: Sim, row: Row, substep: float) -> None:
    a, b = sim.slots[row.a], sim.slots[row.b]
    arm_a, arm_b = _midway(row.arm_a, a, substep), _midway(row.arm_b, b, substep)
    if row.role == AXIAL:
        velocity = b.expected + perp(arm_b) * b.expected_spin
        end = row.span + (velocity - a.expected - perp(arm_a) * a.expected_spin) * substep
        # A little shorter than a unit, so that the rate is exactly the change of length.
        row.direction = unit(row.span + end, norm(row.span) + norm(end))
    row.turn_a, row.turn_b = cross(arm_a, row.direction), cross(arm_b, row.direction)


@inline
def _aim_brace(sim: Sim, row: Row, joint: Row, tautness: float) -> None:
    """`tautness` is the joint's impulse times half the substep."""
    a, b = sim.slots[row.a], sim.slots[row.b]
    if row.part == _SIDEWAYS:
        row.direction = perp(joint.direction)
        row.turn_a = dot(rotate(joint.arm_a, a.axis), joint.direction)
        row.turn_b = dot(rotate(joint.arm_b, b.axis), joint.direction)
        row.stiffness = tautness / max(norm(joint.span), _SHORTEST)
    else:
        row.stiffness = tautness * norm(joint.arm_a if row.part == _TURN_OF_A else joint.arm_b)
    row.target = dot(b.expected - a.expected, row.direction)
    row.target += row.turn_b * b.expected_spin - row.turn_a * a.expected_spin
    row.base_target, row.rate = row.target, rate_of(sim, row)
