"""One beat of a room: apply the winds, step, and publish frames."""

import time
from functools import partial

from gustlab import Collision
from gustlab_server import metrics
from gustlab_server.limits import LOGGED_COLLISIONS
from gustlab_server.live.audience import Audience
from gustlab_server.live.guard import Guard
from gustlab_server.live.pacer import Pacer
from gustlab_server.room.commands import View
from gustlab_server.room.room import Room
from gustlab_server.stream.broadcast import Broadcast
from gustlab_server.stream.survey import Sight, Survey

# In a paused room, frames this far apart show that the connection is alive.
HEARTBEAT_SECONDS = 0.5


class Beat:
    def __init__(self, room: Room, guard: Guard, audience: Audience) -> None:
        self._room = room
        self._guard = guard
        self._audience = audience
        self.pacer = Pacer(time.monotonic())
        self.broadcast = Broadcast(room)
        self._survey = Survey()
        self._sight: Sight | None = None
        self._outdated: set[View] = set()  # the views whose frame no longer shows the room

    def stir(self) -> None:
        """Note that the room may look different, though it is paused."""
        self._sight = None

    async def run(self) -> None:
        room, pacer = self._room, self.pacer
        async with self._guard.lock:
            now = time.monotonic()
            steps = pacer.beat(now, 0 if room.lab.paused else room.lab.speed)
            before = (room.blowing, len(room.hands))
            await self._guard.run(partial(room.prepare, now), heavy=False)
            hits: list[Collision] = []
            sight = self._sight
            if sight is None or not room.lab.paused or before != (room.blowing, len(room.hands)):
                job = partial(
                    self._step,
                    steps,
                    contacts=self._audience.wants_contacts,
                    collisions=self._audience.wants_collisions,
                )
                heavy = self._guard.is_large or pacer.is_heavy
                sight, hits = await self._guard.run(job, heavy=heavy)
                self._sight = sight
                self._outdated = set(self.broadcast.feeds)
            await self._guard.run(partial(self._publish, sight, hits, now), heavy=False)

    def _step(
        self, steps: int, *, contacts: bool, collisions: bool
    ) -> tuple[Sight, list[Collision]]:
        room = self._room
        started = time.thread_time()
        hits = room.advance(steps, collisions=LOGGED_COLLISIONS if collisions else 0)
        if steps:
            seconds = time.thread_time() - started
            self.pacer.record(steps, seconds)
            metrics.STEP_SECONDS.observe(seconds / steps)
        return self._survey.take(room.lab, room.state.owners, contacts=contacts), hits

    def _publish(self, sight: Sight, hits: list[Collision], now: float) -> None:
        broadcast, pacer = self.broadcast, self.pacer
        views = [
            view
            for view in self._audience.views_due(pacer.clock, late=pacer.is_late)
            if view in self._outdated
            or now - broadcast.feeds[view].published_at >= HEARTBEAT_SECONDS
        ]
        self._outdated.difference_update(views)
        broadcast.log(hits, now)
        broadcast.publish(sight, views, lag=pacer.lag, now=now, clock=pacer.clock)
        if broadcast.describe_room(pacer.slow):
            self._audience.wake_all()
        for view in views:
            self._audience.wake(view)
