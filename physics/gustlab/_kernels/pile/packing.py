"""Packs a pile's contacts into blocks.

Each takes the next seat in a block of its colour. A full block is then set up, all lanes at once.
"""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from gustlab._kernels.constants import GROUND
from gustlab._kernels.lang.access import append, clear, prefetch, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import (
    WIDTH,
    Lanes,
    larger,
    positive_lanes,
    smaller,
    vecs_where_positive,
    where_positive,
)
from gustlab._kernels.lang.transpose import across, lane
from gustlab._kernels.pile.narrow_phase import update_contact
from gustlab._kernels.pile.sieve import BATCH, sift_pairs, sifted
from gustlab._kernels.pile.sweeps import NO_POINT, speeds, warm_start
from gustlab._kernels.scratch.pile import Block, Packing, Pile
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import append_if
from gustlab._kernels.vectors import cross, dot

_COLOURS = 62  # the bits of a positive integer, less one for all further contacts
_AHEAD = 6  # rows
_SLIDING = 0.02  # m/s. Slower is the sweeps' error, and static friction holds.


@kernel
def pack_contacts(sim: Sim) -> None:
    pile = sim.pile
    pile.vacancies.count, pile.packings.count, pile.full.count = 0, 0, 0
    pile.any_rolling = False
    clear(pile.gauges)
    for start in range(0, pile.pairs.count, BATCH):
        end = min(start + BATCH, pile.pairs.count)
        sift_pairs(sim, start, end)
        for number in range(start, end):
            pair = sim.pairs[pile.pairs[number]]
            prefetch(sim.contacts, sim.contacts.count + _AHEAD)
            needed, time = update_contact(sim, pair, sifted(pile, number - start))
            if needed:
                _take_seat(sim, pair, time)
        _set_up_blocks(sim)
    for colour in range(pile.vacancies.count):
        _close_block(pile, colour)
    _set_up_blocks(sim)
    pile.approach = 0.0
    for number in range(WIDTH):
        pile.approach = max(pile.approach, lane(pile.gauges, number).approach)
    pile.loads.approach = max(pile.loads.approach, pile.approach)


@inline
def _take_seat(sim: Sim, pair: Pair, time: float) -> None:
    """A block has its place in the sweep from its first contact on.

    From its last, a heavy body's contacts would come at the end, and ring.
    """
    pile, colour = sim.pile, _colour_of(sim.pile, pair)
    seat, blocks = pile.vacancies[colour], pile.packings.count
    fresh = seat % WIDTH == 0
    seat += fresh * (WIDTH * blocks - seat)
    resize(pile.packings, blocks + fresh)
    entry = lane(pile.packings[seat // WIDTH], seat % WIDTH)
    entry.contact, entry.a, entry.b, entry.time = pair.contact, pair.a, pair.b, time
    entry.points = sim.contacts[pair.contact].count
    pile.vacancies[colour] = seat + 1
    append_if(pile.full, seat // WIDTH, seat % WIDTH == WIDTH - 1)
    if colour == _COLOURS:  # Past the last colour, each gets its own block.
        _close_block(pile, colour)


@inline
def _colour_of(pile: Pile, pair: Pair) -> int:
    """Greedy colouring: contacts of one colour share no free body, so any four make a block."""
    colour: int = trailing_zeros(~(pile.colours[pair.a] | pile.colours[pair.b]))
    if colour < _COLOURS:
        pile.colours[pair.a] |= int(pile.group[pair.a] >= 0) << colour
        pile.colours[pair.b] |= int(pile.group[pair.b] >= 0) << colour
    if colour == pile.vacancies.count:
        pile.vacancies[append(pile.vacancies)] = 0
    return colour


@kernel
def _close_block(pile: Pile, colour: int) -> None:
    """An empty lane joins the ground to itself, which does nothing."""
    seat, pile.vacancies[colour] = pile.vacancies[colour], 0
    if seat % WIDTH:
        pile.full[append(pile.full)] = seat // WIDTH
        for number in range(seat % WIDTH, WIDTH):
            entry = lane(pile.packings[seat // WIDTH], number)
            entry.contact, entry.a, entry.b = pile.blank, GROUND, GROUND
            entry.time, entry.points = 0.0, 0.0


@kernel
def _set_up_blocks(sim: Sim) -> None:
    pile = sim.pile
    resize(pile.blocks, pile.packings.count)
    for place in range(pile.full.count):
        number = pile.full[place]
        prefetch(pile.blocks, number + _AHEAD)
        prefetch(pile.packings, pile.packings.count + place)  # for the next batch
        block, packing = pile.blocks[number], pile.packings[number]
        block.a, block.b = packing.a, packing.b
        contact = across(sim.contacts, packing.contact)
        a, b = across(sim.motions, packing.a).pose, across(sim.motions, packing.b).pose
        slip = _place_points(block, packing, contact, a, b)
        _read_traits(pile, block, packing, slip)
        block.first.impulse = contact.first.normal_force * pile.substep
        block.second.impulse = contact.second.normal_force * pile.substep
        friction = contact.first.friction_force + contact.second.friction_force
        block.friction_impulse = friction * pile.substep
        packing.rolling_impulse = where_positive(packing.rolling, contact.rolling_torque, 0.0)
        packing.rolling_impulse *= pile.substep
        closing = larger(packing.first_approach, packing.second_approach)
        pile.gauges.approach = larger(pile.gauges.approach, closing)
        warm_start(pile, block, packing)
    pile.full.count = 0


@inline
def _place_points(block: Block, packing: Packing, contact: Any, a: Any, b: Any) -> Lanes:
    """Also note the speeds with which the slice begins, and return that of the slip.

    A contact's geometry may be that of a later `time`, until which its gaps have yet to close.
    """
    first, second, normal, time = block.first, block.second, contact.normal, packing.time
    velocity_a, velocity_b, spin_a, spin_b = a.velocity, b.velocity, a.spin, b.spin
    centre, paired = a.position + velocity_a * time, packing.points - 1.0
    between = b.position + velocity_b * time - centre
    one, other = contact.first.position - centre, contact.second.position - centre
    other = vecs_where_positive(paired, other, one)
    block.normal_x, block.normal_y = normal.x, normal.y
    first.turn_a, second.turn_a = cross(one, normal), cross(other, normal)
    first.turn_b = first.turn_a - cross(between, normal)
    second.turn_b = second.turn_a - cross(between, normal)
    gaps = contact.first.gap, where_positive(paired, contact.second.gap, NO_POINT)
    # Friction acts along the line through both points, or else at the one that touches.
    block.roll_a = dot(vecs_where_positive(gaps[0] - gaps[1], other, one), normal)
    block.roll_b = block.roll_a - dot(between, normal)
    parting = speeds(
        block, (velocity_a.x, velocity_a.y, spin_a), (velocity_b.x, velocity_b.y, spin_b)
    )
    first.gap, second.gap = gaps[0] - parting[0] * time, gaps[1] - parting[1] * time
    packing.gap = smaller(first.gap, second.gap)
    packing.first_approach = -parting[0]
    packing.second_approach = where_positive(paired, -parting[1], 0.0)
    return parting[2]


@inline
def _read_traits(pile: Pile, block: Block, packing: Packing, slip: Lanes) -> None:
    """The rules for a pair's friction and rolling resistance are those of `contacts.py`."""
    a, b = across(pile.traits, packing.a), across(pile.traits, packing.b)
    block.inverse_mass_a, block.inverse_inertia_a = a.inverse_mass, a.inverse_inertia
    block.inverse_mass_b, block.inverse_inertia_b = b.inverse_mass, b.inverse_inertia
    packing.size = smaller(a.thickness, b.thickness)
    packing.span = where_positive(a.inverse_mass, a.thickness, 0.0)
    packing.span += where_positive(b.inverse_mass, b.thickness, 0.0)
    static = where_positive(packing.points, smaller(a.static_friction, b.static_friction), 0.0)
    kinetic = smaller(smaller(a.friction, b.friction), static)
    block.friction = where_positive(abs(slip) - _SLIDING, kinetic, static)
    packing.rolling = larger(a.rolling_resistance, b.rolling_resistance)
    if positive_lanes(packing.rolling):
        least = smaller(a.radius, b.radius)
        packing.rolling *= where_positive(least, least, a.radius + b.radius)
        pile.any_rolling = True
