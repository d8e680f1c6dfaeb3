"""The direct solver: meets all rows at once, to rounding, whatever the mass ratios.

Each round runs Newton's method with stiff rows, then takes the impulses as the next guess (an
augmented Lagrangian), which removes what the rows yielded. The same rounds settle what depends on
the answer: friction limits, static or kinetic friction, and the curvature of the paths.
"""

from gustlab._kernels.constants import STILL_SPEED
from gustlab._kernels.exact.curvature import bend_targets
from gustlab._kernels.exact.friction import limit_friction, reclassify_friction, switch_friction
from gustlab._kernels.exact.matrix import lay_out
from gustlab._kernels.exact.midpoint import aim_again, aim_rows, is_lost, is_on_aim
from gustlab._kernels.exact.newton import minimise
from gustlab._kernels.exact.rows import (
    ACTIVE,
    AT_HIGH,
    AT_LOW,
    AXIAL,
    FRICTION,
    MOTOR,
    rate_of,
)
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp

_STIFFNESS = 1e5  # times the total mass: a round leaves about 1e-5 of the error
MOST_STIFFNESS = 1e11  # times a row's own mass: beyond it, rounding would show
# Where statics leaves a choice, rows share a load by their stiffness. So free bodies rub on each
# other only as far as they must: a crate that pushes another along the floor does not also lift it.
_RELUCTANCE = 1e-3
_MOTOR_LOAD = 1e3  # times a motor's own inertia, in the place of the total mass
_TOLERANCE = 1e-7  # m/s, and as a share of the speeds
_FRICTION_WEIGHT = 0.02  # friction limits converge slowly, and matter less
_BOLD_ROUNDS = 4  # in later ones, friction limits that may be cycling move only by...
_CAUTIOUS_SHARE = 0.6
_PATIENT_ROUNDS = 10  # later ones accept ever more error
_MOST_ROUNDS = 26
_DIVERGING = 0.5  # m/s of correction for curved paths, from the third round on


@kernel
def solve(sim: Sim, substep: float) -> bool:
    """Solve the rows, starting from the slots' velocities. False if unaffordable or impossible.

    With a `substep`, a row holds for the displacement over that time at the velocities found.
    """
    if sim.rows.count == 0:
        return True
    tolerance = _TOLERANCE * (1.0 + _prepare(sim))
    matrix_effort = lay_out(sim)
    if _solve_fully(sim, substep, tolerance, matrix_effort):
        return True
    if substep > 0.0 and sim.region_joints.count and (not sim.strain.high or is_lost(sim)):
        return False  # The midpoint rule, or a shorter substep, does better than straight paths.
    return sim.effort < sim.allowance and _solve_jam(sim, tolerance, matrix_effort)


@inline
def _solve_fully(sim: Sim, substep: float, tolerance: float, matrix_effort: float) -> bool:
    stale, aiming = True, substep > 0.0 and sim.strain.high
    if aiming:
        aim_rows(sim, substep, 0.0)
    for round_number in range(_MOST_ROUNDS):
        if not minimise(sim, stale or aiming, matrix_effort):
            return False
        error = _renew_guesses(sim)
        if substep > 0.0:
            bend = bend_targets(sim, substep)
            if bend > _DIVERGING and round_number > 1 and sim.region_joints.count and not aiming:
                return False
            error = max(error, bend)
        share = 1.0 if round_number < _BOLD_ROUNDS else _CAUTIOUS_SHARE
        settled = max(error, _FRICTION_WEIGHT * limit_friction(sim, share, True)) < tolerance
        if aiming:
            settled &= is_on_aim(sim, substep, round_number)
        if settled and not (round_number == 0 and _is_uneven(sim)) and not switch_friction(sim):
            return True
        if round_number >= _PATIENT_ROUNDS:
            tolerance *= 2.0
        stale = reclassify_friction(sim)
        if aiming and not aim_again(sim, substep, round_number):
            return False
    return False


@kernel
def _solve_jam(sim: Sim, tolerance: float, matrix_effort: float) -> bool:
    """In a wedge, friction and normal force can raise each other without end (Painlevé's paradox).

    So start over with straight paths, and with friction limits that come from the frictionless
    answer and then only fall. That always settles, and friction still only takes energy.
    """
    for slot in sim.slots:
        slot.velocity, slot.spin = slot.free_velocity, slot.free_spin
    for row in sim.rows:
        row.target, row.rate, row.state = row.base_target, rate_of(sim, row), ACTIVE
        row.guess = row.guess if row.soft else 0.0
        if row.role == FRICTION:
            row.low, row.high, row.state = 0.0, 0.0, AT_LOW
    for round_number in range(_MOST_ROUNDS):
        if not minimise(sim, True, matrix_effort):
            return False
        error = _renew_guesses(sim)
        if max(error, _FRICTION_WEIGHT * limit_friction(sim, 1.0, round_number == 0)) < tolerance:
            return True
        tolerance *= 2.0
        reclassify_friction(sim)
    return False


@inline
def _renew_guesses(sim: Sim) -> float:
    """Take the impulses as the next guesses, and return the most that a row yielded, in m/s."""
    error = 0.0
    for row in sim.rows:
        if not row.soft:
            error = max(error, abs(row.impulse - row.guess) / row.stiffness)
            row.guess = row.impulse
    return error


@kernel
def _prepare(sim: Sim) -> float:
    """Choose each row's stiffness and likely state, and return the highest rate."""
    total_mass, fastest, cold = 0.0, 0.0, True
    for row in sim.rows:
        cold &= row.guess == 0.0
    for slot in sim.slots:
        total_mass += slot.mass
        slot.free_velocity, slot.free_spin = slot.velocity, slot.spin
    for row in sim.rows:
        row.target, row.rate = row.target + row.base_target, rate_of(sim, row)
        fastest = max(fastest, abs(row.rate))
        if not row.soft:
            # A motor's row has an inertia where the others have a mass.
            scale = total_mass if row.role != MOTOR else _MOTOR_LOAD * row.mass
            if row.role == FRICTION and row.a and row.b:
                scale *= _RELUCTANCE
            row.stiffness = min(_STIFFNESS * scale, MOST_STIFFNESS * row.mass)
            if row.guess == 0.0 and row.role != FRICTION:
                row.guess = row.mass * (row.target - row.rate)
            if row.role != FRICTION:
                row.guess = clamp(row.guess, row.low, row.high)
        row.impulse = row.guess
    limit_friction(sim, 1.0, True)
    for row in sim.rows:
        if row.role == FRICTION and row.slip:
            row.guess = row.low if row.slip > 0.0 else row.high
        row.state = AT_LOW if row.guess <= row.low else AT_HIGH if row.guess >= row.high else ACTIVE
        # Otherwise a load would find its way through a stack or a rope one row at a time.
        if (cold or row.role == AXIAL) and row.low < row.high:
            closed = (row.rate - row.target) * row.state > -STILL_SPEED
            row.state = ACTIVE if closed and row.role != FRICTION else row.state
    return fastest


@inline
def _is_uneven(sim: Sim) -> bool:
    """Whether the masses differ so much that the first round's rounding is worth a second."""
    uneven = False
    for row in sim.rows:
        uneven |= row.stiffness > 100.0 * _STIFFNESS * row.mass
    return uneven and sim.slots.count <= 5
