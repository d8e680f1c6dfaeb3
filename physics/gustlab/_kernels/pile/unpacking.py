"""Reads a slice's results from the blocks: the contacts' forces, the hits, and the pile's loads."""

from gustlab._kernels.constants import CALM_SPEED
from gustlab._kernels.contacts import tally
from gustlab._kernels.lang.access import append, prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH, larger, smaller, where_positive
from gustlab._kernels.lang.transpose import lane
from gustlab._kernels.pile.narrow_phase import HIT_SPEED
from gustlab._kernels.pile.position_correction import note_overlap
from gustlab._kernels.pile.substeps import HEAP_STRAIN, stack_strain
from gustlab._kernels.pile.sweeps import RELAXATION
from gustlab._kernels.scratch.pile import Block, Gauges, Noted, Pile
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp

_AHEAD = 3  # blocks
_WIDEST_SPAN = 4.0  # of the thinner body: a grain under a boulder is judged by its own size
_TINY = 1e-200  # N·s, in the place of none


@kernel
def unpack_contacts(sim: Sim, keep_forces: bool) -> None:
    pile, flat_strain = sim.pile, stack_strain(sim.pile)
    pile.hits.count, pile.overlaps.count = 0, 0
    for number in range(pile.blocks.count):
        block, packing = pile.blocks[number], pile.packings[number]
        later = pile.packings[min(number + _AHEAD, pile.blocks.count - 1)]
        prefetch(pile.blocks, number + _AHEAD)
        prefetch(pile.packings, number + 3 * _AHEAD)
        _weigh(pile.gauges, block, packing.lanes)
        for place in range(packing.count):
            prefetch(sim.contacts, lane(later.lanes, place).contact)
            _unpack(sim, block, packing.lanes, place, keep_forces)
    metres = RELAXATION * pile.substep / pile.duration  # of mean compression, for each m/s
    for number in range(WIDTH):
        gauge, loads = lane(pile.gauges, number), pile.loads
        loads.compression += gauge.compression * metres
        loads.deepest = max(loads.deepest, gauge.deepest * metres)
        loads.allowed += gauge.flat * flat_strain + gauge.heaped * HEAP_STRAIN
        loads.heaped += gauge.heaped
        loads.span += gauge.span
        loads.absorbed += gauge.absorbed


@inline
def _weigh(gauges: Gauges, block: Block, noted: Noted) -> None:
    """Add to the sums of `Loads`."""
    first, second = block.first, block.second
    total, flat = first.total + second.total, smaller(first.total, second.total)
    one, other = first.total * first.softness, second.total * second.softness
    gauges.compression += first.total * one + second.total * other
    deepest = where_positive(total, larger(one, other) / noted.size, 0.0)
    gauges.deepest = larger(gauges.deepest, deepest)
    judged = total * smaller(noted.span, _WIDEST_SPAN * noted.size)
    gauges.flat += where_positive(flat, judged, 0.0)
    gauges.heaped += where_positive(flat, 0.0, judged)
    gauges.span += total * noted.span
    # Kelvin's formula for the energy that an impulse takes in stopping an approach.
    work = first.total * noted.first_approach + second.total * noted.second_approach
    gauges.absorbed += where_positive(work - CALM_SPEED * total, 0.5 * work, 0.0)


@inline
def _unpack(sim: Sim, whole: Block, notes: Noted, place: int, keep_forces: bool) -> None:
    """A contact's friction is shared out as its normal force is."""
    pile, block, noted = sim.pile, lane(whole, place), lane(notes, place)
    contact, first, second = sim.contacts[noted.contact], block.first, block.second
    total, pressed = first.total + second.total, first.impulse + second.impulse
    mean = block.friction_total / max(total, _TINY)
    if keep_forces:
        latest = block.friction_impulse / max(pressed, _TINY)
        for point, packed in ((contact.first, first), (contact.second, second)):
            point.normal_force = packed.impulse * pile.rate
            point.friction_force = point.normal_force * latest
        contact.rolling_torque = block.rolling_impulse * pile.rate
    tally(contact, contact.first, first.total, first.total * mean)
    tally(contact, contact.second, second.total, second.total * mean)
    note_overlap(sim, noted.contact, noted.size, pressed > 0.0)
    if pile.approach > HIT_SPEED:
        closing = max(noted.first_approach, noted.second_approach)
        if (closing > HIT_SPEED) & (total > 0.0):
            _note_hit(pile, whole, notes, place)


@inline
def _note_hit(pile: Pile, whole: Block, notes: Noted, place: int) -> None:
    block, noted = lane(whole, place), lane(notes, place)
    hit, first, second = pile.hits[append(pile.hits)], block.first, block.second
    hit.contact, hit.stopping = noted.contact, first.total + second.total
    pile.loads.inner_hits += min(block.inverse_mass_a, block.inverse_mass_b) > 0.0
    hit.share = second.total / hit.stopping
    hit.approach = noted.first_approach + (noted.second_approach - noted.first_approach) * hit.share
    hit.turn_a = first.turn_a + (second.turn_a - first.turn_a) * hit.share
    hit.turn_b = first.turn_b + (second.turn_b - first.turn_b) * hit.share
    closing = max(noted.first_approach, noted.second_approach)
    hit.time = pile.clock + clamp(noted.gap / closing, 0.0, pile.duration)
