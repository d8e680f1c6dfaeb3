"""How far a correction may take the bodies along the move that it has found for their joints.

That move comes from the rows as they are now, and knows only what touches already.
"""

from gustlab._kernels.constants import CLING, LONGEST_MOVE, NONE
from gustlab._kernels.contacts import point_of
from gustlab._kernels.geometry.detours import encloses, pair_anew
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.pairs import is_toy_pair, next_pair
from gustlab._kernels.geometry.paths import place, sweep, thickness, turning_reach
from gustlab._kernels.islands import join
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.lcp.state import rate_of
from gustlab._kernels.precise.assembly import stretch_strides, write_rows
from gustlab._kernels.rows import RIGID, Constraints
from gustlab._kernels.scratch.precise import Precise, Region
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import cross, dot, highest, linear, lowest, norm

_TRUSTED = 0.25
"""Of the promised gain, by which the true one may fall short. Such a move goes at most half of the
way to a dead end, where rows turn parallel and their forces grow without bound."""
_LEAST_GAIN = 0.02  # of the squared misfits, so 1% of them: with less, a dead end has been reached
_MOST_HALVINGS = 16  # from the longest move of a body of 10 m down to `CLING`


@kernel
def share_that_helps(sim: Sim, region: Region, share: float) -> float:
    """Halve the share until the joints gain what their rows promise. 0 if that leaves too little.

    This is the Gauss–Newton method's backtracking line search (Armijo 1966).
    """
    precise = sim.precise
    now = _squared_misfit(precise, region, precise.start, 0.0)
    for halvings in range(_MOST_HALVINGS):
        stretch_strides(precise, region, share)
        write_rows(sim, region, precise.mean)
        promised = _squared_misfit(precise, region, precise.start, share)
        true = _squared_misfit(precise, region, precise.mean, share)
        if true - promised <= _TRUSTED * abs(now - promised):
            return share if halvings == 0 or now - true > _LEAST_GAIN * now else 0.0
        share *= 0.5
    return 0.0


@kernel
def _squared_misfit(precise: Precise, region: Region, rows: Constraints, share: float) -> float:
    """After this share of the move, by the Jacobians of these rows."""
    total = 0.0
    for number in range(region.joint_rows):
        row = precise.system.rows[number]
        if row.low < row.high:
            constraint = precise.start.rows[number]
            error = constraint.error + share * rate_of(
                precise.system, rows.terms, row.first, row.end
            )
            total += (error if constraint.law == RIGID else min(error, 0.0)) ** 2
    return total


@kernel
def share_that_is_clear(sim: Sim, region: Region, share: float) -> float:
    """Stop where a body meets something, which then has a row in the next correction."""
    for body in region.bodies:
        _pair_on_the_way(sim, body, _move_of(sim, region, body) * share)
    for body in region.bodies:
        row = sim.motions[body].first_pair
        while row != NONE:
            pair = sim.pairs[row]
            other = pair.a + pair.b - body
            # In a pile, the loose bodies are at another time. Its springs push them aside.
            solid = sim.bounds[other].fixed or _is_in(sim, region, other) or not region.in_pile
            if solid and not is_toy_pair(sim, pair):
                share = min(share, _share_to_meet(sim, region, pair))
            row = next_pair(pair, body)
    return share


@inline
def _is_in(sim: Sim, region: Region, body: int) -> bool:
    return sim.motions[body].visit == sim.motions[region.bodies[0]].visit


@inline
def _move_of(sim: Sim, region: Region, body: int) -> Trio:
    slot = sim.precise.strides[body].slot if _is_in(sim, region, body) else 0
    return sim.precise.system.bodies[slot].velocity


@inline
def _pair_on_the_way(sim: Sim, body: int, move: Trio) -> None:
    motion, bounds, known = sim.motions[body], sim.bounds[body], sim.pairs.count
    far = norm(linear(move)) + abs(move.z) * turning_reach(motion.pose)
    low, high = sweep(motion, 0.0)
    if not encloses(bounds, low - far, high + far):
        pair_anew(sim, body, lowest(bounds.low, low - far), highest(bounds.high, high + far))
    for row in range(known, 0 if motion.piled else sim.pairs.count):
        join(sim, sim.pairs[row].a, sim.pairs[row].b)


@inline
def _share_to_meet(sim: Sim, region: Region, pair: Pair) -> float:
    """They may sink in by `CLING`, so that they surely touch, or in a pile as its springs do."""
    a, b, contact, share = sim.probe_a, sim.probe_b, sim.probe, 1.0
    place(a, sim.motions[pair.a], sim.motions[region.bodies[0]].clock)
    place(b, sim.motions[pair.b], sim.motions[region.bodies[0]].clock)
    collide(sim, pair, a, b, contact)
    move_a, move_b = _move_of(sim, region, pair.a), _move_of(sim, region, pair.b)
    own = thickness(b if sim.bounds[pair.a].fixed else a)
    for number in range(contact.count):
        point = point_of(contact, number)
        room = point.gap + LONGEST_MOVE * own if region.in_pile else max(point.gap, 0.0) + CLING
        closing = dot(linear(move_a - move_b), contact.normal)
        closing += move_a.z * cross(point.position - a.position, contact.normal)
        closing -= move_b.z * cross(point.position - b.position, contact.normal)
        if closing > 0.0:
            share = min(share, max(room, 0.0) / closing)
    return share
