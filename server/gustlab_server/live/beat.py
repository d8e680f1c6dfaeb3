"""One beat of a room: apply the winds, step, publish frames, and answer the watches."""

import math
import time
from functools import partial

from gustlab import STEPS_PER_SECOND, Collision, Interrupted
from gustlab_server import metrics
from gustlab_server.errors import Refusal
from gustlab_server.limits import LOGGED_COLLISIONS
from gustlab_server.live.audience import Audience
from gustlab_server.live.guard import Guard
from gustlab_server.live.pacer import SHARE_WINDOW, Pacer
from gustlab_server.live.watches import AtOnce
from gustlab_server.room.commands import View
from gustlab_server.room.room import Room
from gustlab_server.stream.broadcast import Broadcast
from gustlab_server.stream.survey import Sight, Survey

# In a paused room, frames this far apart show that the connection is alive.
HEARTBEAT_SECONDS = 0.5
# A personal room whose turn comes seldom sends frames from on the way too, so many a second.
FILMED_PER_SECOND = 10

_Seen = tuple[Sight, list[Collision]]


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
        self._rests_until, self._rests_at_version = 0.0, 0
        self._was_broken_off = False  # on the event loop

    def stir(self) -> None:
        """Note that the room may look different, though it is paused."""
        self._sight = None
        self.rouse()

    def rouse(self) -> None:
        self._rests_until = 0.0

    def is_resting(self, now: float) -> bool:
        """Whether a beat would have nothing to do."""
        room = self._room
        return now < self._rests_until and self._rests_at_version == room.version and room.is_still

    @property
    def is_awaited(self) -> bool:
        """Whether somebody is waiting to see the effect of what they have done."""
        return self._sight is None or bool(self._room.winds or self._room.hands)

    @property
    def is_brief(self) -> bool:
        """Steps can be broken off, but building or describing a whole world cannot."""
        room, lab = self._room, self._room.lab
        may_build = not lab.paused and (lab.run.is_edited or lab.rewound)
        if may_build or self._was_broken_off or not self._survey.is_current(lab):
            return False
        return self._pacer.is_slight or room.is_still

    def run_at_once(self, now: float, measure: AtOnce) -> None:
        try:
            self._guard.run_at_once(partial(self._run_whole, now, measure))
        except (Refusal, Interrupted):
            self._was_broken_off = True
            self.stir()

    async def run(self) -> None:
        guard, self._was_broken_off = self._guard, False
        async with guard.track.routine(), guard.lock:
            now = time.monotonic()
            steps, unchanged = await guard.run(partial(self._begin, now), here=True)
            seen = unchanged or await guard.run(partial(self._step, steps), grace=0)
            await guard.run(partial(self._publish, seen, now, None), here=True)

    def describe(self, now: float) -> None:
        """Tell people what has changed in the room. This needs no lock, so no step holds it up."""
        is_overdue = now - self._pacer.clock > max(SHARE_WINDOW, self._pacer.backlog)
        is_stuck = is_overdue and not self._room.lab.paused
        if self.broadcast.describe_room(0.0 if is_stuck else self._pacer.slow):
            self._audience.wake_all()

    def _run_whole(self, now: float, measure: AtOnce) -> None:
        steps, unchanged = self._begin(now)
        self._publish(unchanged or self._step(steps), now, measure)

    def _begin(self, now: float) -> tuple[int, _Seen | None]:
        """The most steps to take, and the last sight of the room if that still holds."""
        room = self._room
        paused, before = room.lab.paused, (room.blowing, len(room.hands))
        steps = self._pacer.begin(now, 0 if paused else room.lab.speed)
        room.prepare(now)
        is_same = paused and before == (room.blowing, len(room.hands))
        return steps, (self._sight, []) if self._sight and is_same else None

    def _step(self, most: int) -> _Seen:
        room, pacer, audience = self._room, self._pacer, self._audience
        lab, collisions = room.lab, LOGGED_COLLISIONS if audience.wants_collisions else 0
        hits, first, spent = list[Collision](), lab.world.tick, lab.run.seconds
        steps, left = 0, pacer.budget
        deadline, film = time.perf_counter() + left, None
        every = math.ceil(lab.speed * STEPS_PER_SECOND / FILMED_PER_SECOND)
        if most > every and pacer.is_slight and room.state.personal:
            film = self._survey.film(lab, every)
        try:
            while True:  # once even for no steps, which hands over the hits of a `step` command
                stride = pacer.steps_within(left, most - steps)
                hits += room.advance(stride, collisions=collisions, film=film)
                steps, left = lab.world.tick - first, deadline - time.perf_counter()
                if steps >= most or left <= 0 or lab.paused:
                    break
        finally:  # the steps before one that is broken off stand
            pacer.end(lab.world.tick - first, seconds := lab.run.seconds - spent)
        if steps:
            metrics.STEP_SECONDS.observe(seconds / steps)
        return self._survey.take(lab, room.state.owners, contacts=audience.wants_contacts), hits

    def _publish(self, seen: _Seen, now: float, measure: AtOnce | None) -> None:
        room, broadcast, pacer, audience = self._room, self.broadcast, self._pacer, self._audience
        sight, hits = seen
        if sight is not self._sight:
            self._sight, self._outdated = sight, set(broadcast.feeds)
        views = [
            view
            for view in audience.views_due(pacer.clock)
            if view in self._outdated
            or now - broadcast.feeds[view].published_at >= HEARTBEAT_SECONDS
        ]
        self._outdated.difference_update(views)
        broadcast.log(hits, now)
        broadcast.publish(sight, views, lag=pacer.lag, now=now, clock=pacer.clock)
        self.describe(now)
        self._rests_until, self._rests_at_version = now + HEARTBEAT_SECONDS, room.version
        for view in audience.views:
            if view in self._outdated or self._serve(view, now, measure, has_frame=view in views):
                self.rouse()
            due = broadcast.feeds[view].published_at + HEARTBEAT_SECONDS
            self._rests_until = min(self._rests_until, due)

    def _serve(self, view: View, now: float, measure: AtOnce | None, *, has_frame: bool) -> bool:
        """Send a view's clients their due. Says whether any is still owed an answer."""
        lab, is_owed = self._room.lab, False
        for client in self._audience.of(view):
            if client.watches:
                stamp = lab.generation, (lab.changes, lab.epoch, client.viewer.person.host)
                is_owed |= client.watches.answer_due(stamp, now, measure)
            if has_frame or client.watches:
                client.wake()
        return is_owed
