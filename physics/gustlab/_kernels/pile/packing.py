"""Packs a pile's contacts four to a block, and reads the results back."""

from numba.cpython.unsafe.numbers import trailing_zeros

from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import (
    friction_of,
    least_gap,
    point_of,
    rolling_of,
    tally,
)
from gustlab._kernels.geometry.paths import point_velocity, thickness
from gustlab._kernels.lang.access import append, clear, prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH, Vec
from gustlab._kernels.lang.transpose import lane
from gustlab._kernels.pile.narrow_phase import HIT_SPEED, update_contact
from gustlab._kernels.pile.position_correction import note_overlap
from gustlab._kernels.pile.substeps import HEAP_STRAIN, stack_strain
from gustlab._kernels.pile.sweeps import NO_POINT, RELAXATION, warm_start
from gustlab._kernels.scratch.pile import Packing, Pile
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import Pose
from gustlab._kernels.tables import fill
from gustlab._kernels.vectors import clamp, cross, dot

_COLOURS = 62
_AHEAD = 6  # rows
_WIDEST_SPAN = 4.0  # of the thinner body: a grain under a boulder is judged by its own size
_TINY = 1e-200  # N·s, in the place of none
_SLIDING = 0.02  # m/s. Slower is the sweeps' error, and static friction holds.


@kernel
def pack_contacts(sim: Sim) -> None:
    pile = sim.pile
    fill(pile.open_places, _COLOURS + 1, 0)
    pile.blocks.count, pile.packings.count, pile.hits.count, pile.overlaps.count = 0, 0, 0, 0
    pile.any_rolling = False
    for number in range(pile.pairs.count):
        pair = sim.pairs[pile.pairs[number]]
        _prefetch(sim, number)
        needed, approach, time = update_contact(sim, pair)
        if not needed:
            continue
        contact, packing = sim.contacts[pair.contact], pile.packings[append(pile.packings)]
        a = sim.probe_a if time else sim.motions[pair.a].pose
        b = sim.probe_b if time else sim.motions[pair.b].pose
        packing.contact, packing.place = pair.contact, _find_place(pile, contact)
        _pack(sim, packing, contact, (a, b), approach * time)
        closing = max(approach.x, approach.y)
        if closing > HIT_SPEED:
            hit = pile.hits[append(pile.hits)]
            hit.contact, hit.place, hit.approach = pair.contact, packing.place, approach
            hit.time = pile.clock + clamp(time + least_gap(contact) / closing, 0.0, pile.duration)
    for place in pile.open_places:
        if place:
            warm_start(pile, pile.blocks[(place - 1) // WIDTH])


@inline
def _prefetch(sim: Sim, number: int) -> None:
    """A large pile waits mostly for memory. Contacts come in much the same order in each step."""
    later = sim.pairs[sim.pile.pairs[min(number + _AHEAD, sim.pile.pairs.count - 1)]]
    prefetch(sim.motions, later.b)
    prefetch(sim.bodies, later.b)
    prefetch(sim.contacts, sim.contacts.count + _AHEAD)
    prefetch(sim.cache, sim.pile.next_cached + 2 * _AHEAD)


@inline
def _find_place(pile: Pile, contact: Contact) -> int:
    """Greedy colouring: contacts of one colour share no free body, so any four make a block."""
    colour: int = trailing_zeros(~(pile.colours[contact.a] | pile.colours[contact.b]))
    if colour < _COLOURS:
        pile.colours[contact.a] |= int(pile.group[contact.a] >= 0) << colour
        pile.colours[contact.b] |= int(pile.group[contact.b] >= 0) << colour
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
def _pack(
    sim: Sim, packing: Packing, contact: Contact, poses: tuple[Pose, Pose], ahead: Vec
) -> None:
    """`ahead` is how far each point has yet to close before the bodies have these poses."""
    pile, (a, b) = sim.pile, poses
    block = lane(pile.blocks[packing.place // WIDTH], packing.place % WIDTH)
    body_a, body_b = sim.bodies[contact.a], sim.bodies[contact.b]
    packing.size = min(thickness(a), thickness(b))
    packing.span = thickness(a) * (not body_a.fixed) + thickness(b) * (not body_b.fixed)
    kinetic, static = friction_of(sim, contact)
    block.friction = static
    if kinetic < static:
        slip = point_velocity(b, contact.first.position) - point_velocity(a, contact.first.position)
        block.friction = kinetic if abs(cross(contact.normal, slip)) > _SLIDING else static
    if body_a.rolling_resistance + body_b.rolling_resistance > 0.0:
        block.rolling, pile.any_rolling = rolling_of(sim, contact), True
        block.rolling_impulse = contact.rolling_torque * pile.substep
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
    block.friction_impulse = (first.friction_force + second.friction_force) * pile.substep
    for point, packed in ((first, block.first), (second, block.second)):
        packed.turn_a = cross(point.position - a.position, contact.normal)
        packed.turn_b = cross(point.position - b.position, contact.normal)
        packed.impulse = point.normal_force * pile.substep
    block.first.gap = first.gap + ahead.x
    block.second.gap = second.gap + ahead.y if paired else NO_POINT


@kernel
def unpack_contacts(sim: Sim) -> None:
    """A contact's friction is shared out as its normal force is."""
    pile, rate = sim.pile, 1.0 / sim.pile.substep
    compression, allowed, span, flat_strain = 0.0, 0.0, 0.0, stack_strain(pile)
    for packing in pile.packings:
        prefetch(sim.contacts, packing.contact + _AHEAD)
        if packing.place % WIDTH == 0:
            prefetch(pile.blocks, packing.place // WIDTH + _AHEAD)
        contact = sim.contacts[packing.contact]
        block = lane(pile.blocks[packing.place // WIDTH], packing.place % WIDTH)
        first, second = block.first, block.second
        total = first.total + second.total
        latest = block.friction_impulse / max(first.impulse + second.impulse, _TINY)
        mean = block.friction_total / max(total, _TINY)
        for point, packed in ((contact.first, first), (contact.second, second)):
            point.normal_force = packed.impulse * rate
            point.friction_force = point.normal_force * latest
            tally(contact, point, packed.total, packed.total * mean)
            compression += packed.total**2 * packed.softness
        contact.rolling_torque = block.rolling_impulse * rate
        strain = flat_strain if min(first.total, second.total) > 0.0 else HEAP_STRAIN
        allowed += total * strain * min(packing.span, _WIDEST_SPAN * packing.size)
        span += total * packing.span
        note_overlap(sim, packing, first.impulse + second.impulse > 0.0)
    pile.loads.compression += compression * RELAXATION * pile.substep / pile.duration
    pile.loads.allowed += allowed
    pile.loads.span += span
