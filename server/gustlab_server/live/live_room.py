"""A room in memory: its beats, its clients' commands, and its checkpoints."""

import asyncio
import logging
import time
from functools import partial
from typing import NamedTuple, Self

from msgspec import json

from gustlab import Interrupted
from gustlab_server.errors import Refusal, t
from gustlab_server.lab import LabCommand, MeasureCommand, RoomLab
from gustlab_server.lab.commands import OpenLesson, OpenScene, Pause, Reset, SetSpeed, StopAt
from gustlab_server.limits import LAB_WORK
from gustlab_server.live.audience import Audience, Client, Headcount
from gustlab_server.live.beat import Beat
from gustlab_server.live.guard import Guard
from gustlab_server.live.pacer import Pacer
from gustlab_server.live.scheduler import Scheduler
from gustlab_server.live.watches import Watches
from gustlab_server.rate import Bucket
from gustlab_server.room import commands as c
from gustlab_server.room.actions import authorize, perform
from gustlab_server.room.experiment_commands import SetExperiment, StartExperiment, TakePoint
from gustlab_server.room.people import Person
from gustlab_server.room.questions import Answer, encode_entry
from gustlab_server.room.room import Room
from gustlab_server.room.state import write_document
from gustlab_server.room.table_commands import TableChange, TableReading, TakeRow
from gustlab_server.store import Checkpoint, Entries, Lease, Standing
from gustlab_server.stream.viewer import Viewer
from gustlab_server.wire import Json

log = logging.getLogger(__name__)

# An empty room runs on for this many seconds, so that a reload does not stop the experiment.
RUN_ON_SECONDS = 10.0

MOVING_MESSAGE = t("This room is restarting. It will be back in a moment.")

# These take no step and are always short, so they need no thread.
_Brief = (
    Pause
    | SetSpeed
    | StopAt
    | c.ClassCommand
    | c.Ask
    | c.AskLesson
    | c.Dismiss
    | c.PastQuestions
    | c.ReadAnswers
)
# These are stored before they are acknowledged. If the store refuses, the room says so.
_Lasting = c.RoleCommand | c.SetRightAnswer | c.ShowQuestion | c.ShowAnswer | SetExperiment


class _Stamp(NamedTuple):
    """Differs whenever a checkpoint may."""

    lab: tuple[object, bool]  # with whether it has the records
    deeds: tuple[object, int]  # what people have done, in the lab and in the room

    @classmethod
    def of(cls, room: Room, *, with_records: bool = False) -> Self:
        return cls((room.lab.changes, with_records), (room.lab.deeds, room.version))


class LiveRoom:
    """Implements the scheduler's `Beating` and the lease's `Tenant`."""

    def __init__(
        self, room: Room, lease: Lease, headcount: Headcount, scheduler: Scheduler
    ) -> None:
        self.room = room
        self.lease = lease
        self.visited_at = time.monotonic()
        self.pacer = Pacer(self.visited_at)
        self.audience = Audience(headcount)
        self.guard = Guard(room, self.pacer, self.audience, scheduler)
        self.beats = Beat(room, self.pacer, self.guard, self.audience)

        self._scheduler = scheduler
        self._runs_until = 0.0
        self._hosts_work, self._pupils_work = Bucket(LAB_WORK), Bucket(LAB_WORK)
        self._saved: _Stamp | None = None
        self._lab_json = b""

    @property
    def is_running(self) -> bool:
        return len(self.audience) > 0 or time.monotonic() < self._runs_until

    def run_on(self) -> None:
        self.visited_at = time.monotonic()
        if not self.is_running:
            self.pacer.restart(self.visited_at)
        self._runs_until = self.visited_at + RUN_ON_SECONDS

    @property
    def is_personal(self) -> bool:
        return self.room.state.personal

    @property
    def is_awaited(self) -> bool:
        return self.beats.is_awaited

    def hurry(self) -> None:
        self._scheduler.hurry(self)

    def is_due(self, now: float) -> bool:
        if self.beats.is_resting(now) or not self.pacer.is_due(now):
            return False
        return self.is_running and self.lease.held and not self.guard.is_broken

    @property
    def can_beat_at_once(self) -> bool:
        return self.beats.is_brief and self.guard.is_free and self.lease.held

    def beat_at_once(self, now: float) -> None:
        self.beats.run_at_once(now, self._measure_at_once)

    async def beat(self) -> None:
        try:
            try:
                await self.beats.run()
            except Refusal:
                # A paused room is at a good state, so a second fault in a row would never end.
                self.beats.stir()
                await self.beats.run()
        except Interrupted:
            self.pacer.back_off(time.monotonic())
        except Exception:
            log.exception("A room cannot go on; it is loaded from its last checkpoint")
            self.guard.is_broken = True

    def interrupt(self) -> None:
        self.room.lab.interrupt()

    def tend(self, now: float) -> None:
        """The chores that must be done even while the world is too busy to beat."""
        self.room.balance_teams(now)
        if len(self.audience) > 0:
            self.beats.describe(now)
        self.audience.tend(now)

    def join(self, hello: c.Hello, *, owner: bool = False) -> tuple[Client, str]:
        """Seat a client, and give its seat's token."""
        now = time.monotonic()
        person, token = self.room.admit(hello, now, owner=owner)
        viewer = Viewer(self.beats.broadcast, person, hello.view)
        client = Client(viewer, Watches(viewer), heard_at=now)
        self.run_on()
        self.audience.add(client)
        self.beats.stir()
        return client, token

    def leave(self, client: Client) -> None:
        self.run_on()
        if self.audience.remove(client):
            self.room.leave(client.viewer.person, time.monotonic())

    async def command(self, person: Person, command: c.RoomCommand) -> Json | None:
        """Carry out a command between two steps, and give its reply if it has one."""
        authorize(self.room, person, command)
        job = partial(self._perform, person, command)
        if isinstance(command, TableChange | StartExperiment):
            await self._work_in_lab(person, command)
            await asyncio.shield(self.lease.save())
            return None
        if isinstance(command, _Lasting):
            async with self.guard.lock:
                await self.guard.run(job, here=True)
            await asyncio.shield(self.lease.save())
            return None
        if isinstance(command, _Brief):
            async with self.guard.lock:
                return await self.guard.run(job, here=True)
        if is_urgent(command) or isinstance(command, c.Reveal | c.ExportAnswers):
            return await self.guard.run_long(job)
        if isinstance(command, LabCommand | TableReading | TakePoint):
            return await self._work_in_lab(person, command)
        async with self.guard.lock:
            return await self.guard.run(job)

    async def answer(self, person: Person, command: c.GiveAnswer) -> None:
        """Return once the answer is in the store. It needs no world, so no step holds it up."""
        self.require_lease()
        answer = self.room.questions.propose(person, command.question, command.value, command.text)
        await asyncio.shield(self._hand_in(answer))  # a socket may close while it is written

    async def checkpoint(self, *, last: bool) -> Checkpoint | None:
        room, guard = self.room, self.guard
        with_records = last and not room.lab.is_replayable
        if _Stamp.of(room, with_records=with_records) == self._saved:
            return None
        async with guard.track.routine(), guard.lock:
            if guard.is_broken:
                return None
            lab_json, stamp = self._lab_json, _Stamp.of(room, with_records=with_records)
            if not (lab_json and self._saved and self._saved.lab == stamp.lab):
                # A thread would hold up the loop for as long, as all of it needs the interpreter.
                is_brief = not (guard.is_large or with_records)
                encode = partial(encode_lab, room.lab, with_records)
                lab_json = await guard.run(encode, here=is_brief)
            # A class's people change while its world stands still. Copies are many, and seldom do.
            self._lab_json = b"" if room.state.personal else lab_json
            self._saved = _Stamp.of(room, with_records=with_records)
            return checkpoint_of(room, lab_json)

    def take_entries(self) -> Entries:
        return self.room.questions.take_entries() | self.room.tables.take_entries()

    def may_wait(self) -> bool:
        """Whether it is a personal room that has only been playing since it was saved."""
        if self._saved is None or not self.is_personal:
            return False
        stamp = _Stamp.of(self.room)
        return stamp == self._saved if self.room.lab.paused else stamp.deeds == self._saved.deeds

    def report_trouble(self, trouble: str | None) -> None:
        self.room.storage_error = trouble
        self.room.touch()

    def end_control(self) -> None:
        """Every page joins again, and so the owner's gets a new key."""
        self.room.roster.end_control()
        self.room.touch()
        self.evict()

    def evict(self) -> None:
        self.audience.dismiss_all(Refusal("unavailable", "moving", MOVING_MESSAGE))

    async def _hand_in(self, answer: Answer) -> None:
        await self.lease.hand_in(answer.key, encode_entry(answer))
        self.room.questions.accept(answer)
        self.room.touch()

    async def _work_in_lab(self, person: Person, command: c.RoomCommand) -> Json | None:
        """These commands can cost anything, so their cost is rationed and not just their number."""
        guard = self.guard
        if delay := self._allowance(person).wait(time.monotonic()):
            await asyncio.sleep(delay)
        async with guard.lock:
            is_slow = self._is_slow(person, command)
        if is_slow:
            run = guard.run_long if person.host else guard.visit
            return await run(partial(self._perform, person, command))
        async with guard.track.routine(), guard.lock:
            return await guard.run(partial(self._perform_rationed, person, command))

    def _measure_at_once(self, viewer: Viewer, command: MeasureCommand) -> Json | None:
        """None for a refusal too: asked again the long way, it gets its words."""
        person = viewer.person
        if self._allowance(person).is_empty(time.monotonic()) or self._is_slow(person, command):
            return None
        try:
            return self._perform_rationed(person, command)
        except (Refusal, Interrupted):
            return None

    def _allowance(self, person: Person) -> Bucket:
        return self._hosts_work if person.host else self._pupils_work

    def _perform_rationed(self, person: Person, command: c.RoomCommand) -> Json | None:
        started = time.perf_counter()
        try:
            return self._perform(person, command)
        finally:
            # What takes longer is a kernel, which leaves the interpreter to the others.
            spent = 1000 * (time.perf_counter() - started)
            is_plain = isinstance(command, TableReading)  # which runs none
            self._allowance(person).spend(spent if is_plain else min(spent, LAB_WORK.burst))

    def _is_slow(self, person: Person, command: c.RoomCommand) -> bool:
        if isinstance(command, LabCommand):
            return self.room.lab.is_slow(command, for_host=person.host)
        return isinstance(command, TakeRow | TakePoint | StartExperiment)  # a replay, or a set-up

    def _perform(self, person: Person, command: c.RoomCommand) -> Json | None:
        self.require_lease()
        if not isinstance(command, MeasureCommand | TableReading):
            self.beats.stir()
        reply = perform(self.room, person, command, time.monotonic())
        if isinstance(command, c.RemovePerson):
            self.audience.dismiss_removed()
        return reply

    def require_lease(self) -> None:
        if not self.lease.held:
            raise Refusal("unavailable", "moving", MOVING_MESSAGE)


def is_urgent(command: c.RoomCommand) -> bool:
    """Whether it ends what the world is doing, and so need not wait for a slow step."""
    if isinstance(command, Pause):
        return command.paused
    return isinstance(command, Reset | OpenScene | OpenLesson)


def encode_lab(lab: RoomLab, with_records: bool = False) -> bytes:
    return json.encode(lab.checkpoint(with_records=with_records))


def checkpoint_of(room: Room, lab_json: bytes) -> Checkpoint:
    state = room.state
    document = write_document(room.title, state, lab_json)
    return Checkpoint(document, Standing(guest=state.personal, untouched=state.untouched))
