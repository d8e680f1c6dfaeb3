"""Keeps rooms in step with their desks. A desk may be changed on any node, so it asks the store."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress

from gustlab_server.desk.desks import Desks, Holding
from gustlab_server.errors import Refusal
from gustlab_server.live.live_room import LiveRoom
from gustlab_server.live.registry import Registry, no_such_room
from gustlab_server.room.codes import canonical_code, fingerprint
from gustlab_server.room.state import ClassState
from gustlab_server.store import StoreError

WATCH_SECONDS = 2.0
# A room's last use is noted this seldom, as a school's rooms would else write all the time.
USE_SECONDS = 600


class Keeper:
    def __init__(self, desks: Desks, registry: Registry) -> None:
        self._desks = desks
        self._registry = registry

    async def owned_by(self, key: str | None, text: str) -> Holding | None:
        """The room with this code, if this key opens its desk. Without a store, nobody owns it."""
        if key and (code := canonical_code(text)):
            with suppress(StoreError):
                if (held := await self._holding(code)) and fingerprint(key) in held.desk.keys:
                    return held
        return None

    def vouches(self, live: LiveRoom, holding: Holding | None) -> bool:
        """Whether the key that gave this holding has not been cancelled since."""
        if holding is not None:
            _lock_out(live, holding)
        return holding is not None and holding.lockouts == live.room.state.lockouts

    async def require_not_deleted(self, code: str) -> Holding | None:
        """A deleted room does not run, so one that runs costs no look into the store."""
        holding = None if self._registry.running(code) else await self._holding(code)
        if holding is not None and holding.thing.deleted:
            raise no_such_room()
        return holding

    async def open_room(self, code: str) -> LiveRoom:
        holding = await self.require_not_deleted(code)
        live = await self._registry.get(code)
        if holding is not None:
            _lock_out(live, holding)
        return live

    async def state_of(self, code: str) -> ClassState | None:
        """A room's people and rules, without waking it, and without keys that were cancelled."""
        holding = await self._holding(code)
        state = await self._registry.state_of(code)
        return None if holding and state and holding.lockouts > state.lockouts else state

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            with suppress(StoreError):
                await self.tend(self._registry.rooms)

    async def tend(self, codes: Iterable[str]) -> None:
        """Bring those of these rooms that run here in step."""
        running = [code for code in codes if self._registry.running(code)]
        for code, holding in (await self._desks.holdings(running)).items():
            if (live := self._registry.running(code)) is None:
                continue
            _lock_out(live, holding)
            if holding.thing.deleted:
                await self._registry.close(code)
            elif news := _news_of(live, holding):
                with suppress(Refusal):  # it has just gone
                    await self._desks.change(holding.thing, **news)

    async def _holding(self, code: str) -> Holding | None:
        return (await self._desks.holdings([code])).get(code)


def _news_of(live: LiveRoom, holding: Holding) -> dict[str, object]:
    now, thing = time.time(), holding.thing
    is_in_use = len(live.audience) > 0 and abs(now - thing.used) > USE_SECONDS
    if is_in_use or live.room.title != thing.title:
        return {"title": live.room.title, "used": now}
    return {}


def _lock_out(live: LiveRoom, holding: Holding) -> None:
    """Whoever had a replaced link may have taken host keys with it, so all of them end."""
    if holding.lockouts > live.room.state.lockouts:
        live.room.state.lockouts = holding.lockouts
        live.end_control()
