"""Private copies of a class's scene, and calling their pupils back."""

import asyncio
import itertools
import time
from contextlib import suppress
from functools import partial

from gustlab_server.errors import Refusal
from gustlab_server.limits import COPIES_PER_SEAT
from gustlab_server.live.live_room import LiveRoom
from gustlab_server.live.registry import Registry
from gustlab_server.rate import Buckets
from gustlab_server.room.people import Person
from gustlab_server.room.state import ClassState, Parent
from gustlab_server.room.withheld import for_pupils
from gustlab_server.store import StoreError
from gustlab_server.wire import Json

WATCH_SECONDS = 0.25
# A class that runs on another node, or is not in memory, is read from the store less often.
WATCHES_PER_READ = 8


class Copies:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._made = Buckets(COPIES_PER_SEAT)

    async def make(self, source: LiveRoom, person: Person) -> Json:
        """Give a person a room of their own with the present scene, and the reply that opens it."""
        room = source.room
        if room.state.personal:
            raise Refusal("forbidden", "already_private", "This room is a private one already.")
        room.rules.require(person, "copy")
        if not self._made.take(person.seat, time.monotonic()):
            raise Refusal(
                "rate_limited", "too_many_copies", "You have made many copies. Wait a few seconds."
            )
        parent = Parent(code=room.code, call_backs=room.state.call_backs)
        state = ClassState(personal=True, parent=parent, untouched=True)
        host_key = state.roster.new_host_key()
        # With the start too, or a copy made after the run could never repeat the experiment.
        run = await source.guard.visit(partial(room.lab.checkpoint, with_past=False))
        run["speed"] = 1.0
        run["scene"], run["start"] = for_pupils(run["scene"]), for_pupils(run["start"])
        copy = await self._registry.create_from(run, state)
        person.away = not person.host
        room.touch()
        return {"type": "copied", "code": copy.room.code, "host_key": host_key}

    async def watch(self) -> None:
        """For ever, tell each occupied copy when its class has called back."""
        for turn in itertools.count():
            await asyncio.sleep(WATCH_SECONDS)
            await self._tell(may_read=turn % WATCHES_PER_READ == 0)

    async def _tell(self, *, may_read: bool) -> None:
        counts: dict[str, int] = {}
        for live in list(self._registry.rooms.values()):
            parent = live.room.state.parent
            if parent is None or live.room.called_back or len(live.audience) == 0:
                continue
            if parent.code not in counts:
                counts[parent.code] = await self._call_backs(parent.code, may_read=may_read)
            if counts[parent.code] > parent.call_backs:
                live.room.called_back = True
                live.room.touch()

    async def _call_backs(self, code: str, *, may_read: bool) -> int:
        """How often a class has called back, or 0 if that is not known now."""
        with suppress(StoreError, Refusal):
            is_known = may_read or self._registry.running(code) is not None
            if is_known and (state := await self._registry.state_of(code)) is not None:
                return state.call_backs
        return 0
