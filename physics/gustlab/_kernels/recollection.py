"""Finds a pair's contact of the step before, whose loads are both solvers' first guess."""

from gustlab._kernels.constants import NONE
from gustlab._kernels.lang.access import prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Contact
from gustlab._kernels.tables import fill

# An entry of the index is the pair's key above its row of `memory`. A body's row fits in 16 bits.
_ROW_BITS = 31
_MIXER = 0x5851F42D4C957F2D  # any large odd number whose bits look random
_SPARSENESS = 3  # places for each contact, at least


@inline
def _key(a: int, b: int) -> int:
    return a << 16 | b


@inline
def _home(sim: Sim, key: int) -> int:
    return key * _MIXER >> 36 & sim.index.count - 1


@kernel
def start_index(sim: Sim) -> None:
    size = 8
    while size < _SPARSENESS * sim.memory.count:
        size *= 2
    fill(sim.index, size, NONE)


@inline
def add_to_index(sim: Sim, row: int) -> None:
    key = _key(sim.memory[row].a, sim.memory[row].b)
    place = _home(sim, key)
    while sim.index[place] != NONE:
        place = place + 1 & sim.index.count - 1
    sim.index[place] = key << _ROW_BITS | row


@inline
def expect(sim: Sim, a: int, b: int) -> None:
    prefetch(sim.index, _home(sim, _key(a, b)))


@inline
def remembered(sim: Sim, a: int, b: int) -> int:
    """The row of this pair's contact in the step before, if it had one."""
    key = _key(a, b)
    place = _home(sim, key)
    while sim.index[place] >> _ROW_BITS != key:
        if sim.index[place] == NONE:
            return NONE
        place = place + 1 & sim.index.count - 1
    return sim.index[place] & (1 << _ROW_BITS) - 1


@inline
def recall(sim: Sim, contact: Contact, row: int) -> int:
    """Give the contact the loads of a remembered row, and return that row's feature."""
    old = sim.memory[row]
    contact.excess, contact.squeeze = old.excess, old.squeeze
    contact.first.load, contact.first.grip = old.first.load, old.first.grip
    contact.second.load, contact.second.grip = old.second.load, old.second.grip
    return old.feature
