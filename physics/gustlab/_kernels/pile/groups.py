"""Sorts the piled bodies and their pairs by island, so that each pile is solved on its own."""

from gustlab._kernels.constants import NONE
from gustlab._kernels.geometry.pairs import is_toy_pair
from gustlab._kernels.islands import root_of
from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import LOW_HALF, append_if, bits_for, sort_by_digit

FIXED = -2


@kernel
def sort_into_piles(sim: Sim) -> None:
    pile = sim.pile
    resize(pile.group, sim.bodies.count)
    for row in range(sim.bodies.count):
        pile.group[row] = FIXED if sim.islands[row].inverse_mass == 0.0 else NONE
    pile.all_members.count, pile.all_pairs.count, pile.all_borders.count, several = 0, 0, 0, False
    for row in pile.members:
        group = pile.group[row] = root_of(sim, row)
        several |= group != pile.group[pile.members[0]]
        pile.all_members[append(pile.all_members)] = group << 32 | row
    for row in range(sim.pairs.count):
        pair = sim.pairs[row]
        group = _pile_of(sim, pair)
        append_if(pile.all_pairs, group << 32 | row, group >= 0)
        if _is_border(sim, pair):
            for side in (pile.group[pair.a], pile.group[pair.b]):
                append_if(pile.all_borders, side << 32 | row, side >= 0)
    if several:
        for table in (pile.all_members, pile.all_pairs, pile.all_borders):
            resize(pile.spare, table.count)
            sort_by_digit(table, pile.spare, pile.bins, 32, bits_for(sim.bodies.count))
            for row in range(table.count):
                table[row] = pile.spare[row]


@kernel
def adopt_new_pairs(sim: Sim) -> None:
    """Each of them has a member of the present pile."""
    pile = sim.pile
    for row in range(pile.known_pairs, sim.pairs.count):
        append_if(pile.pairs, row, _pile_of(sim, sim.pairs[row]) >= 0)
        append_if(pile.borders, row, _is_border(sim, sim.pairs[row]))
    pile.known_pairs = sim.pairs.count


@inline
def _is_border(sim: Sim, pair: Pair) -> bool:
    """Whether it is of a pile's member and a free body outside that pile."""
    one, other = sim.pile.group[pair.a], sim.pile.group[pair.b]
    return (one != other) & (min(one, other) != FIXED) and not is_toy_pair(sim, pair)


@inline
def _pile_of(sim: Sim, pair: Pair) -> int:
    """A pile solves a pair of two of its members, or of one and a fixed body. Else negative."""
    one, other = sim.pile.group[pair.a], sim.pile.group[pair.b]
    ours = ((one == other) | (min(one, other) == FIXED)) & (not is_toy_pair(sim, pair))
    return max(one, other) if ours else NONE


@kernel
def take_group(source: Table[int], start: int, group: int, target: Table[int]) -> int:
    """Copy the group's rows, which begin at `start`, and return where the next group's do."""
    target.count = 0
    while start < source.count and source[start] >> 32 == group:
        target[append(target)] = source[start] & LOW_HALF
        start += 1
    return start
