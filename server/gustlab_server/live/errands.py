"""What a class experiment needs of the store and of other rooms."""

import asyncio
from collections.abc import Callable
from functools import partial

from gustlab_server.errors import Refusal
from gustlab_server.live.copies import Copies
from gustlab_server.live.live_room import LiveRoom
from gustlab_server.room import experiment_commands as c
from gustlab_server.room.experimenting import require_experiment
from gustlab_server.room.experiments import FIRST_POINT, GONE, Point, Sketch, no_such_row
from gustlab_server.room.people import Person
from gustlab_server.wire import Json


async def run_errand(
    live: LiveRoom, copies: Copies, person: Person, command: c.ExperimentErrand
) -> Json | None:
    room = live.room
    if isinstance(command, c.OpenPoint) and not person.host:
        raise Refusal("forbidden", "host_only", "Only the host can do that.")
    live.require_lease()
    experiment, experiments = require_experiment(room), room.tables.experiments
    if isinstance(command, c.OpenPoint):
        return await copies.repeat(live, person, experiment, experiment.point(command.row).trial)
    experiment.require_stage(person, "sketch" if isinstance(command, c.SendSketch) else "measure")
    if isinstance(command, c.JoinExperiment):
        return await copies.make_bench(person, experiment)
    if isinstance(command, c.NextValue):
        experiment.deal_next(person)
        experiments.note_change(experiment)
        room.touch()
        await asyncio.shield(live.lease.save())
        return None
    if isinstance(command, c.WithdrawPoint):
        if (point := experiment.point(command.row)).person != person.id:
            raise no_such_row()
        key, entry, note = point.key, GONE, partial(experiments.forget, experiment, point)
    else:
        work: Point | Sketch
        if isinstance(command, c.SendSketch):
            work = experiment.propose_sketch(person, command.heights)
        else:
            work = experiment.propose_point(person, command.receipt)
            if FIRST_POINT + work.number not in experiment.points:
                room.tables.check_space_for_point()
        key, entry = work.key, work.model_dump_json().encode()
        note = partial(experiments.accept, experiment, work)
    # A socket may close while it is written.
    await asyncio.shield(_hand_in(live, experiment.key_of(key), entry, note))
    return None


async def _hand_in(live: LiveRoom, key: str, entry: bytes, note: Callable[[], None]) -> None:
    await live.lease.hand_in(key, entry)
    note()
    live.room.touch()
