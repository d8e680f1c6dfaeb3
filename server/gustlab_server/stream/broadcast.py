"""The newest of everything that a room has to say. Nothing queues here: it is only replaced."""

import heapq
import math
from collections.abc import Collection

from gustlab import Collision
from gustlab.lab import Secrets
from gustlab_server.lab.records import describe_hit
from gustlab_server.limits import LOGGED_COLLISIONS
from gustlab_server.room import describe
from gustlab_server.room.commands import View
from gustlab_server.room.room import Room
from gustlab_server.stream.feed import Feed
from gustlab_server.stream.survey import Layout, Poses, Sight
from gustlab_server.wire import encode

COLLISION_LOG_SECONDS = 0.25


class Broadcast:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.feeds: dict[View, Feed] = {"screen": Feed("screen"), "phone": Feed("phone")}
        self.version = 0  # rises when any description may have changed
        self.layout: Layout | None = None
        self.status = self.people = self.question = ""
        self.contacts: str | None = None
        self.collisions: str | None = None

        self._described: object = None
        self._sight: Sight | None = None
        self._earlier: Sight | None = None
        self._hits: list[Collision] = []
        self._logged_at = -math.inf

    def describe_room(self, slow: float | None) -> bool:
        """Encode the descriptions afresh if anything changed, and say whether it did."""
        room = self.room
        scene = self.layout and self.layout.scene
        stamp = (room.version, room.lab.paused, room.lab.rewound, room.lab.speed, slow, scene)
        if stamp == self._described:
            return False
        self._described = stamp
        self.status = encode(describe.status(room, slow))
        self.people = encode(describe.people(room))
        self.question = encode(describe.question(room))
        self.version += 1
        return True

    def publish(
        self, sight: Sight, views: Collection[View], *, lag: float, now: float, clock: float
    ) -> None:
        """Make a frame for each of `views`, showing the world `lag` steps (0 to 1) ago."""
        if self._sight is not None and self._sight.tick != sight.tick:
            self._earlier = self._sight
        self._sight = sight
        self.layout = sight.layout
        self.contacts = sight.contacts
        poses = self._poses(sight, lag)
        for view in views:
            self.feeds[view].publish(self.room, sight, poses, now=now, clock=clock)

    def log(self, hits: list[Collision], now: float) -> None:
        if hits:
            candidates = self._hits + hits
            self._hits = heapq.nlargest(LOGGED_COLLISIONS, candidates, key=lambda hit: hit.impulse)
        if not (self._hits or self.collisions) or now - self._logged_at < COLLISION_LOG_SECONDS:
            return
        entries = list(map(describe_hit, sorted(self._hits, key=lambda hit: hit.time)))
        if entries and Secrets.of(self.room.lab.world.settings).hides_impulses:
            entries = [entry | {"impulse": None} for entry in entries]
        self.collisions = encode({"type": "collisions", "hits": entries}) if entries else None
        self._hits = []
        self._logged_at = now

    def _poses(self, sight: Sight, lag: float) -> Poses:
        """In slow motion several frames fall within one step, so they go between two states."""
        earlier = self._earlier
        if not lag or earlier is None or earlier.layout is not sight.layout:
            return sight.poses
        if earlier.tick >= sight.tick:
            return sight.poses
        return sight.poses - (sight.poses - earlier.poses) * (lag / (sight.tick - earlier.tick))
