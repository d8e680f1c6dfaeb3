"""Gives each pair its contact of the step before, whose loads are both solvers' first guess."""

from gustlab._kernels.constants import NONE, STEP
from gustlab._kernels.contacts import is_lossless
from gustlab._kernels.geometry.pairs import listed_row
from gustlab._kernels.lang.access import prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.sim import Sim

_AHEAD = 24  # contacts
_ROUNDING = 1e-4  # m/s²: the load between bodies that merely stand side by side
_SKIPPED = 8  # pairs without a contact, at most, before a search is quicker


@kernel
def read_cache(sim: Sim) -> None:
    """Find the pairs of the last step's contacts, and note the signs of a crowd among them."""
    guess = 0
    for row in range(sim.cache.count):
        prefetch(sim.cache, row + _AHEAD)
        contact = sim.cache[row]
        if contact.count:
            guess = _match_pair(sim, row, guess)
            if min(sim.islands[contact.a].inverse_mass, sim.islands[contact.b].inverse_mass) > 0.0:
                _note_contact(sim, row)
    for island in sim.islands:
        # A graph has as many loops as it has links beyond one for each node.
        island.loops, island.recent_members = island.loops - island.bearing, island.crowd_steps > 0


@inline
def _note_contact(sim: Sim, row: int) -> None:
    contact = sim.cache[row]
    a, b = sim.islands[contact.a], sim.islands[contact.b]
    load = contact.first.normal_force + contact.second.normal_force
    bearing = load * a.inverse_mass > _ROUNDING
    a.loops += bearing
    a.bearing |= bearing
    b.bearing |= bearing
    impulse = contact.first.normal_impulse + contact.second.normal_impulse
    hit = impulse * a.inverse_mass > _ROUNDING * STEP
    lossy = not is_lossless(sim, contact) if hit > bearing else bearing
    a.lossy_contacts += lossy
    b.lossy_contacts += lossy


@inline
def _match_pair(sim: Sim, cached: int, guess: int) -> int:
    """Note this row of the cache in its pair, and return the guess for the next row's pair.

    A pile's contacts are in the order of their pairs, so most need no search.
    """
    contact = sim.cache[cached]
    for row in range(guess, min(guess + _SKIPPED, sim.pairs.count)):
        pair = sim.pairs[row]
        if pair.a > contact.a:
            break
        if (pair.a == contact.a) & (pair.b == contact.b) & (pair.parts == contact.parts):
            pair.cached = cached
            return row + 1
    row = listed_row(sim, contact.a, contact.b, contact.parts)
    if row == NONE:
        return guess
    sim.pairs[row].cached = cached
    return row + 1
