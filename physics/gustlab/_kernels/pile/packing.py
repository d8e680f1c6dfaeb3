"""Packs the piles' contacts four to a block, and reads the results back."""

from numba.cpython.unsafe.numbers import trailing_zeros

from gustlab._kernels.contact_cache import expect
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import (
    friction_of,
    point_of,
    tally,
)
from gustlab._kernels.geometry.pairs import is_toy_pair
from gustlab._kernels.geometry.paths import point_velocity, thickness
from gustlab._kernels.lang.access import append, clear, prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH
from gustlab._kernels.lang.transpose import lane
from gustlab._kernels.pile.renewal import HIT_SPEED, renew_contact
from gustlab._kernels.pile.sweeps import warm_start
from gustlab._kernels.scratch.pile import Packing
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.tables import fill
from gustlab._kernels.vectors import cross, dot

_COLOURS = 62
_AHEAD = 6  # rows
_FIRM = 0.04  # of the thinner body: the overlap beyond which a contact stiffens
_NO_POINT = 1e9  # m: the gap of a second point that a contact lacks
_TINY = 1e-100  # N·s, in the place of none
_SLIDING = 0.02  # m/s. Slower is the iterative solver's error, and static friction holds.


@kernel
def pack_contacts(sim: Sim) -> None:
    pile = sim.pile
    fill(pile.colours, sim.bodies.count, 0)
    fill(pile.open_places, _COLOURS + 1, 0)
    pile.blocks.count, pile.packings.count, pile.bouncing.count = 0, 0, 0
    pile.overlapping.count = 0
    for number in range(sim.pairs.count):
        pair = sim.pairs[number]
        _look_ahead(sim, number)
        a, b = sim.motions[pair.a].piled, sim.motions[pair.b].piled
        ours = (a and (b or sim.bounds[pair.b].fixed)) or (b and sim.bounds[pair.a].fixed)
        if not ours or is_toy_pair(sim, pair):
            continue
        needed, first, second = renew_contact(sim, pair)
        if needed:
            if max(first, second) > HIT_SPEED:
                pile.bouncing[append(pile.bouncing)] = pile.packings.count
            packing = pile.packings[append(pile.packings)]
            packing.first_approach, packing.second_approach = first, second
            packing.contact = pair.contact
            _pack(sim, packing, sim.contacts[pair.contact])
    for place in pile.open_places:
        if place:
            warm_start(pile, pile.blocks[(place - 1) // WIDTH])


@inline
def _look_ahead(sim: Sim, number: int) -> None:
    """A large pile waits mostly for memory. Contacts come in much the same order in each step."""
    later = sim.pairs[min(number + _AHEAD, sim.pairs.count - 1)]
    expect(sim, later.a, later.b)
    prefetch(sim.motions, later.a)
    prefetch(sim.motions, later.b)
    prefetch(sim.bodies, later.a)
    prefetch(sim.bodies, later.b)
    prefetch(sim.contacts, sim.contacts.count + _AHEAD)
    prefetch(sim.cache, sim.contacts.count + 4 * _AHEAD)


@inline
def _find_place(sim: Sim, contact: Contact) -> int:
    """Contacts of one colour share no free body, so any four of them can share a block."""
    pile = sim.pile
    colour: int = trailing_zeros(~(pile.colours[contact.a] | pile.colours[contact.b]))
    if colour < _COLOURS:
        pile.colours[contact.a] |= int(not sim.bodies[contact.a].fixed) << colour
        pile.colours[contact.b] |= int(not sim.bodies[contact.b].fixed) << colour
    place = pile.open_places[colour]
    if place % WIDTH == 0 or colour == _COLOURS:  # Past the last colour, each gets its own block.
        if place:  # The colour's last block is done, and still in the cache.
            warm_start(pile, pile.blocks[(place - 1) // WIDTH])
        place = WIDTH * append(pile.blocks)
        clear(pile.blocks[place // WIDTH])
        prefetch(pile.blocks, place // WIDTH + 2)
    pile.open_places[colour] = place + 1
    return place


@inline
def _pack(sim: Sim, packing: Packing, contact: Contact) -> None:
    packing.place = _find_place(sim, contact)
    block = lane(sim.pile.blocks[packing.place // WIDTH], packing.place % WIDTH)
    body_a, body_b = sim.bodies[contact.a], sim.bodies[contact.b]
    kinetic, static = friction_of(sim, contact)
    a, b = sim.motions[contact.a].pose, sim.motions[contact.b].pose
    block.friction, block.firm = static, _FIRM * min(thickness(a), thickness(b))
    if kinetic < static:
        slip = point_velocity(b, contact.first.position) - point_velocity(a, contact.first.position)
        block.friction = kinetic if abs(cross(contact.normal, slip)) > _SLIDING else static
    block.a, block.b = contact.a, contact.b
    block.normal_x, block.normal_y = contact.normal.x, contact.normal.y
    block.inverse_mass_a, block.inverse_inertia_a = body_a.inverse_mass, body_a.inverse_inertia
    block.inverse_mass_b, block.inverse_inertia_b = body_b.inverse_mass, body_b.inverse_inertia
    first, second = contact.first, contact.second
    paired = contact.count == 2
    # Friction acts along the line through both points, or else at the one that touches.
    nearest = point_of(contact, paired & (second.gap < first.gap)).position
    block.roll_a = dot(nearest - a.position, contact.normal)
    block.roll_b = dot(nearest - b.position, contact.normal)
    block.friction_impulse = (first.friction_force + second.friction_force) * sim.pile.substep
    for point, packed in ((first, block.first), (second, block.second)):
        packed.turn_a = cross(point.position - a.position, contact.normal)
        packed.turn_b = cross(point.position - b.position, contact.normal)
        # Excess overlap is no concern of the velocities: to them, the surfaces just touch.
        packed.gap = max(point.gap, min(point.gap + contact.excess, 0.0))
        packed.impulse = point.normal_force * sim.pile.substep
    block.second.gap += _NO_POINT * (not paired)


@kernel
def unpack_contacts(sim: Sim) -> None:
    """A contact's friction is shared out as its normal force is."""
    rate = 1.0 / sim.pile.substep
    for packing in sim.pile.packings:
        prefetch(sim.contacts, packing.contact + _AHEAD)
        if packing.place % WIDTH == 0:
            prefetch(sim.pile.blocks, packing.place // WIDTH + _AHEAD)
        contact = sim.contacts[packing.contact]
        block = lane(sim.pile.blocks[packing.place // WIDTH], packing.place % WIDTH)
        first, second = block.first, block.second
        packing.stopping = first.total + second.total
        grip = block.friction_impulse / max(first.impulse + second.impulse, _TINY)
        mean_grip = block.friction_total / max(packing.stopping, _TINY)
        for point, packed in ((contact.first, first), (contact.second, second)):
            point.normal_force, point.friction_force = (
                packed.impulse * rate,
                packed.impulse * rate * grip,
            )
            tally(contact, point, packed.total, packed.total * mean_grip)
        contact.squeeze = max(0.0, -first.gap, -second.gap)
        packing.share = second.total / max(packing.stopping, _TINY)
