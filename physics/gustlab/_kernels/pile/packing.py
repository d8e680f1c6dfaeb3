"""Packs a pile's contacts into blocks.

Contacts wait in a batch for each colour. A full batch becomes a block, all lanes at once.
"""

from numba.cpython.unsafe.numbers import trailing_zeros

from gustlab._kernels.constants import GROUND
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import rolling_of
from gustlab._kernels.lang.access import append, clear, prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH, Vec, larger, smaller, where_positive
from gustlab._kernels.lang.transpose import gather, lane
from gustlab._kernels.pile.narrow_phase import update_contact
from gustlab._kernels.pile.sweeps import NO_POINT, speeds, warm_start
from gustlab._kernels.scratch.pile import Batch, Block, Noted, Pile
from gustlab._kernels.scratch.sim import Sim

_COLOURS = 62
_AHEAD = 6  # rows
_SLIDING = 0.02  # m/s. Slower is the sweeps' error, and static friction holds.


@kernel
def pack_contacts(sim: Sim) -> None:
    pile = sim.pile
    pile.batches.count, pile.blocks.count, pile.packings.count = 0, 0, 0
    pile.any_rolling = False
    clear(pile.gauges)
    for number in range(pile.pairs.count):
        pair = sim.pairs[pile.pairs[number]]
        _prefetch(sim, number)
        needed, time, ahead = update_contact(sim, pair)
        if needed:
            contact = sim.contacts[pair.contact]
            colour = _colour_of(pile, contact)
            batch = pile.batches[colour]
            a = sim.probe_a if time else sim.motions[pair.a].pose
            b = sim.probe_b if time else sim.motions[pair.b].pose
            _add_to_batch(sim, batch, pair.contact, (a.position, b.position), ahead)
            # Past the last colour, each gets its own block.
            if batch.count == WIDTH or colour == _COLOURS:
                _make_block(pile, batch)
    for batch in pile.batches:
        if batch.count:
            _empty_the_rest(batch)
            _make_block(pile, batch)
    pile.approach = 0.0
    for number in range(WIDTH):
        pile.approach = max(pile.approach, lane(pile.gauges, number).approach)
    pile.loads.approach = max(pile.loads.approach, pile.approach)


@inline
def _prefetch(sim: Sim, number: int) -> None:
    """A large pile waits mostly for memory."""
    last = sim.pile.pairs.count - 1
    prefetch(sim.pairs, sim.pile.pairs[min(number + 3 * _AHEAD, last)])
    later = sim.pairs[sim.pile.pairs[min(number + _AHEAD, last)]]
    prefetch(sim.motions, later.b)
    prefetch(sim.contacts, sim.contacts.count + _AHEAD)
    prefetch(sim.cache, later.cached)


@inline
def _colour_of(pile: Pile, contact: Contact) -> int:
    """Greedy colouring: contacts of one colour share no free body, so any four make a block."""
    colour: int = trailing_zeros(~(pile.colours[contact.a] | pile.colours[contact.b]))
    if colour < _COLOURS:
        pile.colours[contact.a] |= int(pile.group[contact.a] >= 0) << colour
        pile.colours[contact.b] |= int(pile.group[contact.b] >= 0) << colour
    if colour == pile.batches.count:
        clear(pile.batches[append(pile.batches)])
    return colour


@inline
def _add_to_batch(sim: Sim, batch: Batch, row: int, centres: tuple[Vec, Vec], ahead: Vec) -> None:
    """`ahead` is how far each point has yet to close before the bodies have these centres."""
    pile, contact, entry = sim.pile, sim.contacts[row], lane(batch.lanes, batch.count)
    if batch.count == 0:  # Not once it is full: a heavy body's contacts would come last, and ring.
        batch.block = append(pile.blocks)
        prefetch(pile.blocks, batch.block)
        prefetch(pile.packings, append(pile.packings))
    batch.count += 1
    entry.contact, entry.a, entry.b = row, contact.a, contact.b
    entry.normal_x, entry.normal_y = contact.normal.x, contact.normal.y
    between = centres[1] - centres[0]
    entry.between_x, entry.between_y = between.x, between.y
    for point, entered in ((contact.first, entry.first), (contact.second, entry.second)):
        arm = point.position - centres[0]
        entered.arm_x, entered.arm_y, entered.force = arm.x, arm.y, point.normal_force
    entry.first.gap = contact.first.gap + ahead.x
    entry.second.gap = contact.second.gap + ahead.y if contact.count == 2 else NO_POINT
    entry.friction_force = contact.first.friction_force + contact.second.friction_force
    entry.rolling, entry.rolling_torque = 0.0, contact.rolling_torque
    a, b = pile.surfaces[contact.a], pile.surfaces[contact.b]
    if a.rolling_resistance + b.rolling_resistance > 0.0:
        entry.rolling, pile.any_rolling = rolling_of(sim, contact), True


@inline
def _empty_the_rest(batch: Batch) -> None:
    """Such a lane joins the ground to itself, which does nothing."""
    for number in range(batch.count, WIDTH):
        entry = lane(batch.lanes, number)
        entry.a, entry.b, entry.first.force, entry.second.force = GROUND, GROUND, 0.0, 0.0
        entry.friction_force, entry.rolling, entry.rolling_torque = 0.0, 0.0, 0.0


@kernel
def _make_block(pile: Pile, batch: Batch) -> None:
    block, packing = pile.blocks[batch.block], pile.packings[batch.block]
    entry, first, second = batch.lanes, block.first, block.second
    noted, packing.count = packing.lanes, batch.count
    block.a, block.b, noted.contact = entry.a, entry.b, entry.contact
    block.inverse_mass_a, block.inverse_inertia_a, size_a = gather(pile.inertias, entry.a)
    block.inverse_mass_b, block.inverse_inertia_b, size_b = gather(pile.inertias, entry.b)
    noted.size = smaller(size_a, size_b)
    noted.span = where_positive(block.inverse_mass_a, size_a, 0.0)
    noted.span += where_positive(block.inverse_mass_b, size_b, 0.0)
    x, y = block.normal_x, block.normal_y = entry.normal_x, entry.normal_y
    for point, entered in ((first, entry.first), (second, entry.second)):
        point.turn_a = entered.arm_x * y - entered.arm_y * x
        point.turn_b = point.turn_a - (entry.between_x * y - entry.between_y * x)
        point.gap, point.impulse = entered.gap, entered.force * pile.substep
    # Friction acts along the line through both points, or else at the one that touches.
    block.roll_a = where_positive(
        first.gap - second.gap,
        entry.second.arm_x * x + entry.second.arm_y * y,
        entry.first.arm_x * x + entry.first.arm_y * y,
    )
    block.roll_b = block.roll_a - (entry.between_x * x + entry.between_y * y)
    block.friction_impulse = entry.friction_force * pile.substep
    block.rolling = entry.rolling
    block.rolling_impulse = where_positive(entry.rolling, entry.rolling_torque * pile.substep, 0.0)
    _note_speeds(pile, block, noted)
    batch.count = 0
    warm_start(pile, block)


@inline
def _note_speeds(pile: Pile, block: Block, noted: Noted) -> None:
    """Those with which the slice begins say which friction holds, and what is a hit."""
    one, other, slip = speeds(block, gather(pile.previous, block.a), gather(pile.previous, block.b))
    a, b = gather(pile.surfaces, block.a), gather(pile.surfaces, block.b)
    static = where_positive(block.inverse_mass_a + block.inverse_mass_b, smaller(a[1], b[1]), 0.0)
    kinetic = smaller(smaller(a[0], b[0]), static)
    block.friction = where_positive(larger(slip, -slip) - _SLIDING, kinetic, static)
    noted.first_approach = -one
    noted.second_approach = where_positive(NO_POINT - block.second.gap, -other, 0.0)
    noted.gap = smaller(block.first.gap, block.second.gap)
    closing = larger(noted.first_approach, noted.second_approach)
    pile.gauges.approach = larger(pile.gauges.approach, closing)
