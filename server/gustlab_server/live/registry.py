"""The rooms that this process runs: made, loaded and let go through the store."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any

from gustlab import Scene
from gustlab_server.errors import Refusal
from gustlab_server.lab import Lab, LabCheckpoint
from gustlab_server.live.audience import Headcount
from gustlab_server.live.live_room import MOVING_MESSAGE, LiveRoom, encode_lab
from gustlab_server.live.turns import Turns
from gustlab_server.live.workers import off_loop
from gustlab_server.metrics import RoomLoad
from gustlab_server.room.codes import new_code
from gustlab_server.room.room import Room
from gustlab_server.room.state import ClassState, RoomDocument, read_document, write_document
from gustlab_server.settings import Settings
from gustlab_server.store import CodeTakenError, Lease, Storage
from gustlab_server.wire import Json

log = logging.getLogger(__name__)

CODE_ATTEMPTS = 20
CHORE_SECONDS = 1.0


def no_such_room() -> Refusal:
    return Refusal("not_found", "There is no room with this code. It may have expired.")


class Registry:
    """Its methods raise `Refusal`, or `StoreError` when the store fails."""

    def __init__(self, storage: Storage, settings: Settings) -> None:
        self._storage = storage
        self._settings = settings
        self.headcount = Headcount()
        self.rooms: dict[str, LiveRoom] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        # Whoever wants a room that is being loaded or let go waits for that to end.
        self._changing: dict[str, asyncio.Task[None]] = {}
        self._creating = 0
        self._turns = Turns()

    async def create(self, scene: Scene | Json, state: ClassState) -> LiveRoom:
        """Make a room, which is stored by the time it is returned."""
        return await self._create(lambda: Lab(scene, max_bodies=self._settings.max_bodies), state)

    async def create_from(self, checkpoint: LabCheckpoint, state: ClassState) -> LiveRoom:
        """The same, for a room that takes up another's run."""
        most = self._settings.max_bodies
        return await self._create(lambda: Lab.from_checkpoint(checkpoint, max_bodies=most), state)

    async def get(self, code: str) -> LiveRoom:
        """The room with this canonical code, loaded if need be."""
        while True:
            if (change := self._changing.get(code)) is not None:
                await asyncio.wait([change])
            elif (live := self.rooms.get(code)) is not None:
                live.visited_at = time.monotonic()
                return live
            else:
                await asyncio.shield(self._change(code, self._load(code)))

    def running(self, code: str) -> LiveRoom | None:
        """The room, if it is in memory and staying there."""
        return None if code in self._changing else self.rooms.get(code)

    async def read(self, code: str) -> RoomDocument | None:
        """A room's last checkpoint, without waking the room or taking it from its owner."""
        document = await self._storage.read_room(code)
        return None if document is None else await off_loop(lambda: _read(document))

    def census(self) -> list[RoomLoad]:
        rooms = list(self.rooms.values())
        return [RoomLoad(len(live.audience), live.beat.pacer.share) for live in rooms]

    async def tend(self) -> None:
        """Do every room's chores, for ever."""
        while True:
            await asyncio.sleep(CHORE_SECONDS)
            for live in self.rooms.values():
                live.tend(time.monotonic())

    async def stop(self) -> None:
        """Stop every room. Closing the storage then writes their last checkpoints."""
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, *self._changing.values(), return_exceptions=True)

    async def _create(self, build: Callable[[], Lab], state: ClassState) -> LiveRoom:
        await self._make_space()
        self._creating += 1
        try:
            room = await off_loop(lambda: Room.new("", build(), state), personal=state.personal)
            lab_json = await off_loop(lambda: encode_lab(room.lab), personal=state.personal)
            lease = await self._store_new(
                write_document(room.lab.world.settings.title, state, lab_json)
            )
        finally:
            self._creating -= 1
        room.code = lease.code
        return self._start(room, lease)

    async def _store_new(self, document: bytes) -> Lease:
        for _ in range(CODE_ATTEMPTS):
            try:
                return await self._storage.create_room(new_code(), document)
            except CodeTakenError:
                continue
        raise Refusal("full", "This server has run out of room codes.")

    async def _load(self, code: str) -> None:
        if not await self._storage.has_room(code):
            raise no_such_room()
        await self._make_space()
        if (claim := await self._storage.claim_room(code)) is None:
            raise no_such_room()
        lease, document = claim
        try:
            room = await off_loop(lambda: self._restore(code, _read(document)))
        except BaseException:
            await lease.release(force=True)
            raise
        self._start(room, lease)

    def _restore(self, code: str, document: RoomDocument) -> Room:
        lab = Lab.from_checkpoint(document.lab, max_bodies=self._settings.max_bodies)
        return Room(code, lab, document.state)

    def _start(self, room: Room, lease: Lease) -> LiveRoom:
        live = self.rooms[room.code] = LiveRoom(room, lease, self.headcount, self._turns)
        self._tasks[room.code] = asyncio.create_task(self._drive(live))
        lease.keep(
            snapshot=live.snapshot,
            on_lost=lambda: self._drop(live),
            on_trouble=live.report_trouble,
            may_wait=live.is_crowded_out,
        )
        return live

    async def _drive(self, live: LiveRoom) -> None:
        while True:
            try:
                await live.run(self._settings.idle_seconds)
            except Exception:
                log.exception("A room's task failed; the room is loaded from its last checkpoint")
                live.guard.is_broken = True
            await self._retire(live)
            live.visited_at = time.monotonic()

    async def _retire(self, live: LiveRoom) -> None:
        """Let a room go, unless it could not be saved and memory holds the only copy."""

        async def release() -> None:
            if await live.lease.release(force=live.guard.is_broken):
                self._drop(live)

        code = live.room.code
        await asyncio.wait([self._changing.get(code) or self._change(code, release())])

    def _drop(self, live: LiveRoom) -> None:
        code = live.room.code
        if self.rooms.get(code) is live:
            del self.rooms[code]
            self._tasks.pop(code).cancel()
            live.audience.dismiss_all(Refusal("unavailable", MOVING_MESSAGE))

    def _change(self, code: str, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def change() -> None:
            try:
                await work
            finally:
                del self._changing[code]

        task = self._changing[code] = asyncio.create_task(change())
        return task

    async def _make_space(self) -> None:
        """At the limit, the room that has been idle longest leaves memory early."""
        limit = self._settings.max_rooms
        if len(self.rooms) + self._creating < limit:
            return
        idle = [
            live
            for code, live in self.rooms.items()
            if not live.is_running and code not in self._changing
        ]
        if idle:
            await self._retire(min(idle, key=lambda live: live.visited_at))
        if len(self.rooms) + self._creating >= limit:
            raise Refusal("full", f"This server is running its limit of {limit} rooms.")


def _read(document: bytes) -> RoomDocument:
    try:
        return read_document(document)
    except ValueError as error:
        message = "The stored copy of this room is damaged, or is from a newer Gustlab."
        raise Refusal("storage", message) from error
