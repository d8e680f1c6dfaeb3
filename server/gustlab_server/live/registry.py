"""The rooms that this process runs: made, loaded and let go through the store."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from gustlab import Scene
from gustlab.lab import Checkpoint as LabCheckpoint
from gustlab_server.errors import Refusal
from gustlab_server.lab import RoomLab
from gustlab_server.live import heap
from gustlab_server.live.audience import Headcount
from gustlab_server.live.live_room import LiveRoom, checkpoint_of, encode_lab
from gustlab_server.live.scheduler import Scheduler
from gustlab_server.metrics import RoomLoad
from gustlab_server.room.codes import new_code
from gustlab_server.room.questions import Questions
from gustlab_server.room.room import Room
from gustlab_server.room.state import ClassState, RoomDocument, read_document
from gustlab_server.room.tables import Tables
from gustlab_server.settings import Settings
from gustlab_server.store import Checkpoint, CodeTakenError, Lease, Storage
from gustlab_server.wire import Json

T = TypeVar("T")

CODE_ATTEMPTS = 20
CHORE_SECONDS = 1.0


def no_such_room() -> Refusal:
    return Refusal(
        "not_found", "no_such_room", "There is no room with this code. It may have expired."
    )


class Registry:
    """Its methods raise `Refusal`, or `StoreError` when the store fails."""

    def __init__(self, storage: Storage, settings: Settings) -> None:
        self._storage = storage
        self._settings = settings
        self._scheduler = Scheduler()
        self.headcount = Headcount()
        self.rooms: dict[str, LiveRoom] = {}
        # Whoever wants a room that is being loaded or let go waits for that to end.
        self._changing: dict[str, asyncio.Task[None]] = {}
        self._creating = 0

    async def create(self, scene: Scene | Json, state: ClassState) -> LiveRoom:
        """Make a room, which is stored by the time it is returned."""
        return await self._create(
            lambda: RoomLab(scene, max_bodies=self._settings.max_bodies), state
        )

    async def create_from(self, checkpoint: LabCheckpoint, state: ClassState) -> LiveRoom:
        """The same, for a room that takes up another's run."""
        most = self._settings.max_bodies
        return await self._create(
            lambda: RoomLab.from_checkpoint(checkpoint, max_bodies=most), state
        )

    async def prepare_copy(self, job: Callable[[], T]) -> T:
        """Do a long job for personal rooms that are yet to be made."""
        return await self._scheduler.run_long(job, personal=True)

    async def create_copy(self, build: Callable[[], RoomLab], state: ClassState) -> LiveRoom:
        """Make a room that somebody asks for from another."""
        live = await self._create(build, state)
        if self._storage.is_shared and live.lease.is_stored:
            await self.close(live.room.code)  # so that its pupil is sent to the least busy node
        return live

    async def get(self, code: str) -> LiveRoom:
        """The room with this canonical code, loaded if need be."""
        while True:
            if (change := self._changing.get(code)) is not None:
                await asyncio.wait([change])
            elif (live := self.running(code)) is not None:
                live.visited_at = time.monotonic()
                return live
            else:
                await asyncio.shield(self._change(code, self._load(code)))

    def running(self, code: str) -> LiveRoom | None:
        """The room, if it is in memory and staying there."""
        live = self.rooms.get(code)
        return None if live is None or code in self._changing or live.lease.ended.is_set() else live

    async def read(self, code: str) -> RoomDocument | None:
        """A room's last checkpoint, without waking the room or taking it from its owner."""
        document = await self._storage.read_room(code)
        return None if document is None else await asyncio.to_thread(read_stored, document)

    async def state_of(self, code: str) -> ClassState | None:
        """The same for its people and rules, which are the present ones if it is in memory."""
        source = live.room if (live := self.running(code)) else await self.read(code)
        return None if source is None else source.state

    async def close(self, code: str) -> None:
        """Let a room go now, whoever is in it, unless it cannot be saved."""
        if (live := self.running(code)) is not None:
            await asyncio.shield(self._change(code, self._retire(live, force=False)))

    def census(self) -> list[RoomLoad]:
        return [
            RoomLoad(len(live.audience), live.pacer.share) for live in list(self.rooms.values())
        ]

    async def run(self) -> None:
        """For ever, let every room beat and do its chores."""
        await asyncio.gather(self._scheduler.run(self.rooms.values()), self._tend())

    async def _tend(self) -> None:
        while True:
            count = len(self.rooms)
            await asyncio.sleep(CHORE_SECONDS)
            self._tend_rooms(time.monotonic())
            if len(self.rooms) < count:
                await asyncio.to_thread(heap.trim)

    def _tend_rooms(self, now: float) -> None:
        for code, live in list(self.rooms.items()):
            live.tend(now)
            is_idle = not live.audience and now - live.visited_at > self._settings.idle_seconds
            cannot_go_on = live.guard.is_broken or live.lease.ended.is_set()
            if (is_idle or cannot_go_on) and code not in self._changing:
                self._change(code, self._retire(live, force=cannot_go_on))

    async def _create(self, build: Callable[[], RoomLab], state: ClassState) -> LiveRoom:
        def make() -> tuple[Room, Checkpoint]:
            room = Room.new(build(), state)
            return room, checkpoint_of(room, encode_lab(room.lab))

        await self._make_space(for_class=not state.personal)
        self._creating += 1
        try:
            room, first = await self._scheduler.run_long(make, personal=state.personal)
            lease = await self._store_new(first)
        finally:
            self._creating -= 1
        room.code = lease.code
        return self._start(room, lease)

    async def _store_new(self, first: Checkpoint) -> Lease:
        for _ in range(CODE_ATTEMPTS):
            try:
                return await self._storage.create_room(new_code(), first)
            except CodeTakenError:
                continue
        raise Refusal("full", "no_codes_left", "This server has run out of room codes.")

    async def _load(self, code: str) -> None:
        self.rooms.pop(code, None)  # one that another process took
        if (claim := await self._claim(code)) is None:
            raise no_such_room()
        lease, stored = claim
        try:
            document = await asyncio.to_thread(read_stored, stored)
            personal = document.state.personal
            await self._make_space(for_class=not personal)
            room = await self._scheduler.run_long(
                lambda: self._restore(lease, document), personal=personal
            )
        except BaseException:
            await lease.release(force=True)
            raise
        self._start(room, lease)

    async def _claim(self, code: str) -> tuple[Lease, bytes] | None:
        """A wrong code must not cost a write."""
        return await self._storage.claim_room(code) if await self._storage.has_room(code) else None

    def _restore(self, lease: Lease, document: RoomDocument) -> Room:
        lab = RoomLab.from_checkpoint(document.lab, max_bodies=self._settings.max_bodies)
        return Room(
            lease.code,
            lab,
            document.state,
            Questions(lease.entries, document.entries),
            Tables(lease.entries),
        )

    def _start(self, room: Room, lease: Lease) -> LiveRoom:
        live = self.rooms[room.code] = LiveRoom(room, lease, self.headcount, self._scheduler)
        lease.keep(live)
        return live

    async def _retire(self, live: LiveRoom, *, force: bool) -> None:
        """Let a room go, unless it could not be saved and memory holds the only copy."""
        if await live.lease.release(force=force) or force:
            del self.rooms[live.room.code]
            live.evict()
        else:
            live.visited_at = time.monotonic()

    def _change(self, code: str, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def change() -> None:
            try:
                await work
            finally:
                del self._changing[code]

        task = self._changing[code] = asyncio.create_task(change())
        return task

    async def _make_space(self, *, for_class: bool) -> None:
        """At the limit an idle room leaves memory early: for a class, even an unsaved copy."""
        limit = self._settings.max_rooms
        if len(self.rooms) + self._creating < limit:
            return
        idle = [
            live
            for code, live in self.rooms.items()
            if not live.is_running and code not in self._changing
        ]
        if idle:
            live = min(idle, key=lambda live: (live.lease.trouble is not None, live.visited_at))
            retiring = self._retire(live, force=for_class and live.room.state.personal)
            await asyncio.wait([self._change(live.room.code, retiring)])
        if len(self.rooms) + self._creating >= limit:
            raise Refusal(
                "full",
                "too_many_rooms",
                "This server is running its limit of {most} rooms.",
                most=limit,
            )


def read_stored(document: bytes) -> RoomDocument:
    try:
        return read_document(document)
    except ValueError as error:
        raise Refusal(
            "storage",
            "damaged_room",
            "The stored copy of this room is damaged, or is from a newer Gustlab.",
        ) from error
