"""One beat of a room: apply the winds, step, and publish frames."""

import time
from functools import partial

from gustlab import Collision
from gustlab_server import metrics
from gustlab_server.limits import LOGGED_COLLISIONS
from gustlab_server.live.audience import Audience
from gustlab_server.live.guard import Guard
from gustlab_server.live.pacer import SHARE_WINDOW, Pacer
from gustlab_server.room.commands import View
from gustlab_server.room.room import Room
from gustlab_server.stream.broadcast import Broadcast
from gustlab_server.stream.survey import Sight, Survey

# In a paused room, frames this far apart show that the connection is alive.
HEARTBEAT_SECONDS = 0.5


class Beat:
    def __init__(self, room: Room, pacer: Pacer, guard: Guard, audience: Audience) -> None:
        self._room = room
        self._pacer = pacer
        self._guard = guard
        self._audience = audience
        self.broadcast = Broadcast(room)
        self._survey = Survey()
        self._sight: Sight | None = None
        self._outdated: set[View] = set()  # the views whose frame no longer shows the room

    def stir(self) -> None:
        """Note that the room may look different, though it is paused."""
        self._sight = None

    async def run(self) -> None:
        room, guard = self._room, self._guard
        async with guard.track.routine(), guard.lock:
            now = time.monotonic()
            steps = self._pacer.begin(now, 0 if room.lab.paused else room.lab.speed)
            before = (room.blowing, len(room.hands))
            await guard.run(partial(room.prepare, now), here=True)
            hits: list[Collision] = []
            sight = self._sight
            if sight is None or not room.lab.paused or before != (room.blowing, len(room.hands)):
                job = partial(
                    self._step,
                    steps,
                    contacts=self._audience.wants_contacts,
                    collisions=LOGGED_COLLISIONS if self._audience.wants_collisions else 0,
                )
                sight, hits = await guard.run(job, grace=0)
                self._sight = sight
                self._outdated = set(self.broadcast.feeds)
            await guard.run(partial(self._publish, sight, hits, now), here=True)

    def describe(self, now: float) -> None:
        """Tell people what has changed in the room. This needs no lock, so no step holds it up."""
        is_stuck = not self._room.lab.paused and now - self._pacer.clock > SHARE_WINDOW
        if self.broadcast.describe_room(0.0 if is_stuck else self._pacer.slow):
            self._audience.wake_all()

    def _step(self, most: int, *, contacts: bool, collisions: int) -> tuple[Sight, list[Collision]]:
        room = self._room
        hits, steps = room.advance(0, collisions=collisions), 0
        deadline, started = time.perf_counter() + self._pacer.budget, time.thread_time()
        while (
            steps < most and not room.lab.paused and (steps == 0 or time.perf_counter() < deadline)
        ):
            stride = 1 if self._pacer.is_heavy else min(most - steps, 2)  # two make a plain beat
            hits += room.advance(stride, collisions=collisions)
            steps += stride
        seconds = time.thread_time() - started
        self._pacer.end(steps, seconds)
        if steps:
            metrics.STEP_SECONDS.observe(seconds / steps)
        return self._survey.take(room.lab, room.state.owners, contacts=contacts), hits

    def _publish(self, sight: Sight, hits: list[Collision], now: float) -> None:
        broadcast, pacer = self.broadcast, self._pacer
        views = [
            view
            for view in self._audience.views_due(pacer.clock, late=pacer.is_late)
            if view in self._outdated
            or now - broadcast.feeds[view].published_at >= HEARTBEAT_SECONDS
        ]
        self._outdated.difference_update(views)
        broadcast.log(hits, now)
        broadcast.publish(sight, views, lag=pacer.lag, now=now, clock=pacer.clock)
        self.describe(time.monotonic())
        for view in views:
            self._audience.wake(view)
