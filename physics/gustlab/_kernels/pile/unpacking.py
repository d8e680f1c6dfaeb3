"""Reads a slice's results from the blocks: the contacts' forces, the hits, and the pile's loads."""

from typing import Any

from gustlab._kernels.constants import CALM_SPEED
from gustlab._kernels.lang.access import append, prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH, Lanes, larger, positive_lanes, smaller, where_positive
from gustlab._kernels.lang.transpose import across, lane
from gustlab._kernels.pile.narrow_phase import HIT_SPEED
from gustlab._kernels.pile.position_correction import excess_overlap, note_overlap
from gustlab._kernels.pile.substeps import HEAP_STRAIN, stack_strain
from gustlab._kernels.pile.sweeps import RELAXATION
from gustlab._kernels.scratch.pile import Block, Gauges, Packing, Pile
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp, perp

_AHEAD = 3  # blocks
_TINY = 1e-200  # N·s, in the place of none


@kernel
def unpack_contacts(sim: Sim, keep_forces: bool) -> None:
    pile, flat_strain = sim.pile, stack_strain(sim.pile)
    pile.hits.count, pile.overlaps.count = 0, 0
    for number in range(pile.blocks.count):
        block, packing = pile.blocks[number], pile.packings[number]
        later = pile.packings[min(number + _AHEAD, pile.blocks.count - 1)]
        prefetch(pile.packings, number + 2 * _AHEAD)
        prefetch(pile.blocks, number + _AHEAD)
        for place in range(WIDTH):
            prefetch(sim.contacts, lane(later, place).contact)
        contact = across(sim.contacts, packing.contact)
        _weigh(pile.gauges, block, packing)
        pile.gauges.absorbed += _absorbed(block, packing, contact, pile.duration)
        _unpack(pile, block, contact, keep_forces)
        if keep_forces and pile.any_rolling:
            contact.rolling_torque = packing.rolling_impulse * pile.rate
        _note_trouble(sim, block, packing)
    metres = RELAXATION * pile.substep / pile.duration  # of mean compression, for each m/s
    for number in range(WIDTH):
        gauge, loads = lane(pile.gauges, number), pile.loads
        loads.compression += gauge.compression * metres
        loads.deepest = max(loads.deepest, gauge.deepest * metres)
        loads.allowed += gauge.flat * flat_strain + gauge.heaped * HEAP_STRAIN
        loads.heaped += gauge.heaped
        loads.span += gauge.flat + gauge.heaped
        loads.absorbed += gauge.absorbed


@inline
def _weigh(gauges: Gauges, block: Block, noted: Packing) -> None:
    """Add to the sums of `Loads`."""
    first, second = block.first, block.second
    total, flat = first.total + second.total, smaller(first.total, second.total)
    one, other = first.total * first.softness, second.total * second.softness
    gauges.compression += first.total * one + second.total * other
    deepest = where_positive(total, larger(one, other) / noted.size, 0.0)
    gauges.deepest = larger(gauges.deepest, deepest)
    gauges.flat += where_positive(flat, total * noted.span, 0.0)
    gauges.heaped += where_positive(flat, 0.0, total * noted.span)


@inline
def _absorbed(block: Block, noted: Packing, contact: Any, duration: float) -> Lanes:
    """Kelvin's formula for the energy that an impulse takes in stopping an approach.

    The load that a contact bore already stops nothing: it only passes on the weight above.
    """
    first = larger(block.first.total - contact.first.normal_force * duration, 0.0)
    second = larger(block.second.total - contact.second.normal_force * duration, 0.0)
    work = first * noted.first_approach + second * noted.second_approach
    return where_positive(work - CALM_SPEED * (first + second), 0.5 * work, 0.0)


@inline
def _unpack(pile: Pile, block: Block, contact: Any, keep_forces: bool) -> None:
    """A contact's friction is shared out as its normal force is."""
    first, second, normal = block.first, block.second, contact.normal
    total, pressed = first.total + second.total, first.impulse + second.impulse
    mean = block.friction_total / larger(total, _TINY)
    latest = block.friction_impulse / larger(pressed, _TINY)
    for point, packed in ((contact.first, first), (contact.second, second)):
        point.normal_impulse += packed.total
        point.friction_impulse += packed.total * mean
        if keep_forces:
            force = packed.impulse * pile.rate
            point.normal_force, point.friction_force = force, force * latest
    contact.normal_impulse += normal * total
    contact.friction_impulse += perp(normal) * (total * mean)


@inline
def _note_trouble(sim: Sim, block: Block, packing: Packing) -> None:
    """List the hits and the overlaps. Most blocks have neither."""
    first, second = block.first, block.second
    pressed, closing = (
        first.impulse + second.impulse,
        larger(packing.first_approach, packing.second_approach),
    )
    hits = positive_lanes(smaller(closing - HIT_SPEED, first.total + second.total))
    overlaps = positive_lanes(excess_overlap(packing.gap, packing.size, pressed))
    for place in range(WIDTH if hits | overlaps else 0):
        noted, points = lane(packing, place), lane(block, place)
        if overlaps >> place & 1 and noted.time == 0.0:  # A later time's geometry is a forecast.
            note_overlap(
                sim, noted.contact, noted.size, points.first.impulse + points.second.impulse > 0.0
            )
        if hits >> place & 1:
            _note_hit(sim.pile, block, packing, place)


@inline
def _note_hit(pile: Pile, whole: Block, notes: Packing, place: int) -> None:
    block, noted = lane(whole, place), lane(notes, place)
    hit, first, second = pile.hits[append(pile.hits)], block.first, block.second
    hit.contact, hit.stopping = noted.contact, first.total + second.total
    is_inner = min(block.inverse_mass_a, block.inverse_mass_b) > 0.0
    pile.loads.inner_hits += is_inner and pile.clock == 0.0  # Later ones may be a blow's own wave.
    hit.share = second.total / hit.stopping
    hit.approach = noted.first_approach + (noted.second_approach - noted.first_approach) * hit.share
    hit.turn_a = first.turn_a + (second.turn_a - first.turn_a) * hit.share
    hit.turn_b = first.turn_b + (second.turn_b - first.turn_b) * hit.share
    closing = max(noted.first_approach, noted.second_approach)
    hit.time = pile.clock + clamp(noted.gap / closing, 0.0, pile.duration)
