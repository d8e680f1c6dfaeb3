"""One step of the world, and the one function through which Python reaches the kernels."""

from gustlab._kernels.begin import begin
from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.contact_cache import read_cache
from gustlab._kernels.control import TooFastError, poll
from gustlab._kernels.crowd_loads import load_crowds
from gustlab._kernels.crowds import check_supports, enlist_crowds, find_crowds, join_crowd
from gustlab._kernels.finish import age, finish, is_finite, keep_sleeping_contacts, write_readings
from gustlab._kernels.geometry.broadphase import find_pairs
from gustlab._kernels.geometry.crossings import board_tracks
from gustlab._kernels.geometry.pairs import add_pairs
from gustlab._kernels.islands import form_islands
from gustlab._kernels.lang.access import clear, pointer_to
from gustlab._kernels.lang.jit import entry_point, inline, kernel
from gustlab._kernels.movers import carry_all, is_mover, keep_riders_awake
from gustlab._kernels.pile.solver import advance_piles
from gustlab._kernels.pile.untangling import untangle
from gustlab._kernels.precise.events import advance_precisely, read_precisely
from gustlab._kernels.probes import sample
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.survey import list_touching, measure
from gustlab._kernels.tables import LOW_HALF
from gustlab._kernels.toy import kick_overlapping_discs

STEP_ON, READ_FORCES, LIST_TOUCHING, MEASURE, SAMPLE = range(5)
"""What Python asks for. All but the first leave the future as it was."""

_MOST_STIRS = 3  # attempts in which guests may stir more of a crowd. Each costs a whole step.

_sim_at = pointer_to(Sim)


@inline
def _step(sim: Sim) -> None:
    _forget_attempts(sim)
    attempts, known = 0, -1
    while _surprises(sim) > known:
        known, attempts = _surprises(sim), attempts + 1
        sim.may_stir = attempts <= _MOST_STIRS
        _sort_out(sim)
        advance_precisely(sim)  # impacts at their true time; joints and forces by a direct solve
        _advance_crowds(sim)
        check_supports(sim)
    if not is_finite(sim):
        raise TooFastError
    if sim.pile.unchecked.count:
        untangle(sim)
    sim.work.pairs = sim.pairs.count
    finish(sim)  # write back, and let still islands sleep


@inline
def _forget_attempts(sim: Sim) -> None:
    sim.stirred.count, sim.yielded.count, sim.tunnelled.count = 0, 0, 0


@inline
def _surprises(sim: Sim) -> int:
    """Each that an attempt at the step adds calls for another."""
    return sim.stirred.count + sim.yielded.count + sim.tunnelled.count


@kernel
def _sort_out(sim: Sim) -> None:
    begin(sim)  # every body on its parabola, with bounds around it
    find_pairs(sim)  # whose bounds overlap
    for meeting in sim.tunnelled:
        add_pairs(sim, meeting >> 32, meeting & LOW_HALF, True)
    read_cache(sim)
    board_tracks(sim)
    keep_riders_awake(sim)
    if sim.environment.toy and sim.task == STEP_ON:
        kick_overlapping_discs(sim)
    form_islands(sim)
    find_crowds(sim)


@kernel
def _advance_crowds(sim: Sim) -> None:
    sim.pile.unchecked.count = 0
    for meeting in sim.tunnelled:
        join_crowd(sim, meeting >> 32)
        join_crowd(sim, meeting & LOW_HALF)
    if sim.any_crowd and enlist_crowds(sim):
        advance_piles(sim)
        if sim.forces.count:
            load_crowds(sim, True)


@inline
def _read_forces(sim: Sim) -> None:
    """After an edit. Those in a crowd come from a trial step. The contacts stay in `contacts`."""
    _forget_attempts(sim)
    _sort_out(sim)
    read_precisely(sim)
    _advance_crowds(sim)
    carry_all(sim, 0.0)
    keep_sleeping_contacts(sim)
    if not is_finite(sim):
        raise TooFastError
    write_readings(sim)


@inline
def _any_awake(sim: Sim) -> bool:
    for row in range(FIRST_BODY, sim.bodies.count):
        body = sim.bodies[row]
        if is_mover(body) if body.fixed else not body.asleep:
            return True
    return False


@inline
def _step_on(sim: Sim, last_tick: int) -> bool:
    while True:
        if sim.recording.due:  # here, so that it follows the removal of bodies and a table's growth
            sample(sim)
        if sim.environment.tick >= last_tick:
            return False
        poll(sim.control, sim.bodies.count)
        clear(sim.work)
        if _any_awake(sim):
            _step(sim)
        sim.recording.due = sim.recording.probes.count > 0
        if age(sim):
            return True


@entry_point
def run(address: int, task: int, last_tick: int) -> bool:
    """Do a task with the `Sim` at this address. Steps end early, with True, if bodies depart."""
    sim = _sim_at(address)
    sim.task, sim.surveying, sim.clock.reading = task, task == LIST_TOUCHING, task != STEP_ON
    if task == READ_FORCES:
        _read_forces(sim)
    elif task == LIST_TOUCHING:
        begin(sim)
        find_pairs(sim)
        read_cache(sim)
        board_tracks(sim)
        list_touching(sim)
    elif task == MEASURE:
        measure(sim)
    elif task == SAMPLE:
        sample(sim)
    return task == STEP_ON and _step_on(sim, last_tick)
