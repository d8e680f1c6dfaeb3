"""Finds a pair's contact of the step before, whose loads are both solvers' first guess."""

from gustlab._kernels.constants import NONE
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import fill

# An entry of the index is the pair's key above its row of the cache. A body's row fits in 16 bits.
_ROW_BITS = 31
_ROW_MASK = (1 << _ROW_BITS) - 1
_MIXER = 0x5851F42D4C957F2D  # any large odd number whose bits look random
_NEAR = 4  # places
_SPARSENESS = 3  # places for each contact, at least


@inline
def _key(a: int, b: int) -> int:
    return a << 16 | b


@inline
def _home(sim: Sim, a: int, b: int, parts: int) -> int:
    """Neighbours mostly have near rows. So they get near places, which share the cache."""
    return 3 * (a + 2 * b) + (parts * _MIXER >> 36) & sim.index.count - 1


@inline
def _place_of(sim: Sim, a: int, b: int, parts: int) -> int:
    """Where the pair is, or would go. From crowded places the search jumps to a random one."""
    key, place, tried = _key(a, b), _home(sim, a, b, parts), 1
    while sim.index[place] != NONE:
        entry = sim.index[place]
        if entry >> _ROW_BITS == key and sim.cache[entry & _ROW_MASK].parts == parts:
            break
        # Three steps and an even jump make an odd stride, which reaches every place.
        place = place + (1 if tried % _NEAR else key * _MIXER >> 36 << 1) & sim.index.count - 1
        tried += 1
    return place


@kernel
def start_index(sim: Sim) -> None:
    size = 8
    while size < _SPARSENESS * sim.cache.count:
        size *= 2
    fill(sim.index, size, NONE)


@inline
def add_to_index(sim: Sim, row: int) -> None:
    a, b = sim.cache[row].a, sim.cache[row].b
    sim.index[_place_of(sim, a, b, sim.cache[row].parts)] = _key(a, b) << _ROW_BITS | row


@inline
def is_contact_of(contact: Contact, pair: Pair) -> bool:
    same = (contact.a == pair.a) & (contact.b == pair.b) & (contact.parts == pair.parts)
    return same & (contact.count > 0)


@inline
def cached_row(sim: Sim, pair: Pair) -> int:
    """The row of this pair's contact in the step before, if it had one."""
    entry = sim.index[_place_of(sim, pair.a, pair.b, pair.parts)]
    return NONE if entry == NONE else entry & _ROW_MASK


@inline
def recall(sim: Sim, contact: Contact, row: int) -> int:
    """Give the contact the loads of a cached row, and return that row's feature."""
    old = sim.cache[row]
    contact.rolling_torque = old.rolling_torque
    contact.first.normal_force, contact.first.friction_force = (
        old.first.normal_force,
        old.first.friction_force,
    )
    contact.second.normal_force, contact.second.friction_force = (
        old.second.normal_force,
        old.second.friction_force,
    )
    return old.feature
