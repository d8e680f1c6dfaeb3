"""One step of the world, and the one function through which Python reaches the kernels."""

from gustlab._kernels.audit import audit_energy
from gustlab._kernels.begin import begin
from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.exact.events import advance_exactly
from gustlab._kernels.finish import age, finish, is_finite
from gustlab._kernels.geometry.broadphase import find_pairs
from gustlab._kernels.islands import form_islands
from gustlab._kernels.lang.access import clear, pointer_to
from gustlab._kernels.lang.jit import entry_point, inline
from gustlab._kernels.pile.solver import advance_piles
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.survey import list_touching
from gustlab._kernels.toy import kick_overlapping_discs

DONE, DEPARTURES, NOT_FINITE = range(3)
SURVEY = -1
"""In the place of a tick: list the contacts and take no step."""

_sim_at = pointer_to(Sim)


@inline
def _step(sim: Sim) -> bool:
    awake = begin(sim)  # every body on its parabola, with bounds around it
    find_pairs(sim)  # whose bounds overlap
    if sim.environment.toy:
        kick_overlapping_discs(sim)
    form_islands(sim, awake)  # and give each its budget
    if sim.any_exact:
        advance_exactly(sim)  # impacts at their true time; forces by a direct solve
    if sim.any_piled:
        advance_piles(sim)  # whatever was too large or too busy for that
    if sim.joints.count:
        audit_energy(sim)
    if not is_finite(sim):
        return False
    sim.work.pairs = sim.pairs.count
    finish(sim)  # write back, and let still islands sleep
    return True


@inline
def _any_awake(sim: Sim) -> bool:
    row = FIRST_BODY
    while row < sim.bodies.count and (sim.bodies[row].asleep or sim.bodies[row].fixed):
        row += 1
    return row < sim.bodies.count


@entry_point
def run(address: int, last_tick: int) -> int:
    """Step the `Sim` at this address up to a tick, or until Python has something to do."""
    sim = _sim_at(address)
    sim.surveying = last_tick == SURVEY
    if sim.surveying:
        begin(sim)
        find_pairs(sim)
        list_touching(sim)
    while sim.environment.tick < last_tick:
        clear(sim.work)
        if _any_awake(sim) and not _step(sim):
            return NOT_FINITE
        if age(sim):
            return DEPARTURES
    return DONE
