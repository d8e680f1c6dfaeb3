"""A room in memory: its task, its clients' commands, and its checkpoints."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import json

from gustlab_server.errors import Refusal
from gustlab_server.lab import Lab, LabCommand, MeasureCommand
from gustlab_server.limits import LAB_WORK
from gustlab_server.live.audience import Audience, Client, Headcount
from gustlab_server.live.beat import Beat
from gustlab_server.live.guard import Guard
from gustlab_server.live.turns import Turns
from gustlab_server.rate import Bucket
from gustlab_server.room.actions import authorize, perform
from gustlab_server.room.commands import Hello, RemovePerson, RoomCommand
from gustlab_server.room.people import Person
from gustlab_server.room.room import Room
from gustlab_server.room.state import write_document
from gustlab_server.store import Lease
from gustlab_server.stream.viewer import Viewer
from gustlab_server.wire import Json

# An empty room runs on for this many seconds, so that a reload does not stop the experiment.
RUN_ON_SECONDS = 10.0

MOVING_MESSAGE = "This room is restarting. It will be back in a moment."


class LiveRoom:
    def __init__(self, room: Room, lease: Lease, headcount: Headcount, turns: Turns) -> None:
        self.room = room
        self.lease = lease
        self.guard = Guard(room)
        self.audience = Audience(headcount)
        self.beat = Beat(room, self.guard, self.audience)
        self.visited_at = time.monotonic()

        self._turns = turns
        self._runs_until = 0.0
        self._needed = asyncio.Event()
        self._hosts_work, self._pupils_work = Bucket(LAB_WORK), Bucket(LAB_WORK)
        self._saved: tuple[int, int] | None = None
        self._lab_json = b""

    @property
    def is_running(self) -> bool:
        return len(self.audience) > 0 or time.monotonic() < self._runs_until

    def is_crowded_out(self) -> bool:
        """Whether it is a personal room for which there is too little time."""
        return self.room.state.personal and self.beat.pacer.slow is not None

    def run_on(self) -> None:
        self.visited_at = time.monotonic()
        self._runs_until = self.visited_at + RUN_ON_SECONDS
        self._needed.set()

    async def run(self, idle_seconds: float) -> None:
        """Beat until the room has been empty and unvisited for that long, or cannot go on."""
        pacer = self.beat.pacer
        while self.lease.held and not self.guard.is_broken:
            now = time.monotonic()
            patience = self.visited_at + idle_seconds - now
            if patience <= 0 and len(self.audience) == 0:
                return
            if self.is_running:
                await self._turns.wait(personal=self.room.state.personal)
                await self._beat()
                await asyncio.sleep(pacer.until_next_beat(time.monotonic()))
                continue
            self._needed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._needed.wait(), patience)
            pacer.restart(time.monotonic())

    def join(self, hello: Hello) -> tuple[Client, str]:
        """Seat a client, and give its seat's token."""
        now = time.monotonic()
        person, token = self.room.admit(hello, now)
        client = Client(Viewer(self.beat.broadcast, person, hello.view), heard_at=now)
        self.audience.add(client)
        self.beat.stir()
        self.run_on()
        return client, token

    def leave(self, client: Client) -> None:
        if self.audience.remove(client):
            self.room.leave(client.viewer.person, time.monotonic())
            self.run_on()

    async def command(self, person: Person, command: RoomCommand) -> Json | None:
        """Carry out a command between two steps, and give its reply if it has one."""
        job = partial(self._perform, person, command)
        if isinstance(command, LabCommand):
            return await self._work_in_lab(person, command, job)
        async with self.guard.lock:
            return await self.guard.run(job, heavy=False)

    async def snapshot(self) -> bytes | None:
        """The room's document, or None if it is as it was last time."""
        room = self.room
        await self._give_way()
        async with self.guard.lock:
            stamp = (room.lab.changes, room.version)
            if stamp == self._saved or self.guard.is_broken:
                return None
            if self._saved is None or stamp[0] != self._saved[0]:
                job = partial(encode_lab, room.lab)
                self._lab_json = await self.guard.run(job, heavy=self.guard.is_large)
            self._saved = stamp
            return write_document(room.lab.world.settings.title, room.state, self._lab_json)

    def tend(self, now: float) -> None:
        """The chores that must be done even while the world is too busy to beat."""
        self.room.balance_teams(now)
        self.audience.tend(now)

    def report_trouble(self, trouble: str | None) -> None:
        self.room.storage_error = trouble
        self.room.touch()

    async def _work_in_lab(
        self, person: Person, command: LabCommand, job: Callable[[], Json | None]
    ) -> Json | None:
        """These commands can cost anything, so their cost is rationed and not just their number."""
        allowance = self._hosts_work if person.host else self._pupils_work
        if delay := allowance.wait(time.monotonic()):
            await asyncio.sleep(delay)
        if isinstance(command, MeasureCommand):
            await self._give_way()
        async with self.guard.lock:
            authorize(self.room, person, command)
            if not self.room.lab.is_slow(command):
                started = time.perf_counter()
                try:
                    return await self.guard.run(job, heavy=False)
                finally:
                    allowance.spend(1000 * (time.perf_counter() - started))
            if person.host:
                return await self.guard.run(job, heavy=True)
        return await self.guard.visit(job)

    async def _give_way(self) -> None:
        """What hundreds of personal rooms do unasked must take turns, as their beats do."""
        if self.room.state.personal:
            await self._turns.wait(personal=True)

    def _perform(self, person: Person, command: RoomCommand) -> Json | None:
        if not self.lease.held:
            raise Refusal("unavailable", MOVING_MESSAGE)
        if not isinstance(command, MeasureCommand):
            self.beat.stir()
        reply = perform(self.room, person, command, time.monotonic())
        if isinstance(command, RemovePerson):
            self.audience.dismiss_removed()
        return reply

    async def _beat(self) -> None:
        if not self.lease.held:
            return
        try:
            await self.beat.run()
        except Refusal:
            # A paused room is at a good state, so a second fault in a row would never end.
            self.beat.stir()
            try:
                await self.beat.run()
            except Refusal:
                self.guard.is_broken = True


def encode_lab(lab: Lab) -> bytes:
    return json.encode(lab.checkpoint())
