"""One client's place in a broadcast, and the policy for slow clients.

A viewer holds no queue. Whenever its socket can take more, it compares what it last sent with the
newest of the broadcast, so a slow client skips frames and costs no memory.
"""

from collections import deque

from gustlab_server import metrics
from gustlab_server.limits import SILENCE, Rate
from gustlab_server.rate import Bucket
from gustlab_server.room import describe
from gustlab_server.room.commands import Subscribe, View
from gustlab_server.room.people import Person
from gustlab_server.stream.broadcast import Broadcast
from gustlab_server.wire import encode

# Unacknowledged beats of frames. Pages acknowledge every fourth, so a round trip may take 0.3 s.
WINDOW: dict[View, int] = {"screen": 12, "phone": 6}
PHONE_BYTES = Rate(3000, 25_000)
QUIET_SECONDS = SILENCE / 4


class Viewer:
    def __init__(self, broadcast: Broadcast, person: Person, view: View) -> None:
        self.person = person
        self.view = view
        self.frames = True
        self.contacts = False
        self.collisions = False

        self._broadcast = broadcast
        self._feed = broadcast.feeds[view]
        self._budget = Bucket(PHONE_BYTES) if view == "phone" else None
        self._unacknowledged: deque[int] = deque()
        self._seq = self._feed.seq  # the frame on hand may be old, so wait for the next
        self._spoke_at = 0.0
        self._bodies_version = 0
        self._descriptions_version = 0
        self._sent: dict[str, str] = {}
        self._answers: deque[tuple[int, str]] = deque()  # each with the frame that it follows

    @property
    def is_waiting(self) -> bool:
        """Whether frames are held back until the client acknowledges some."""
        return len(self._unacknowledged) >= WINDOW[self.view]

    @property
    def is_behind(self) -> bool:
        """Whether an answer to a watch would have to queue."""
        return self.is_waiting or bool(self._answers and self._answers[0][0] < self._feed.seq)

    def add_answer(self, message: str) -> None:
        self._answers.append((self._feed.seq, message))

    def awaits(self, seq: int) -> bool:
        """Whether acknowledging `seq` would cover any frame that is not yet acknowledged."""
        return bool(self._unacknowledged) and self._unacknowledged[0] <= seq

    def acknowledge(self, seq: int) -> None:
        while self.awaits(seq):
            self._unacknowledged.popleft()

    def count_sent(self, message: str) -> None:
        if self._budget is not None:
            self._budget.spend(len(message) if message.isascii() else len(message.encode()))

    def subscribe(self, wish: Subscribe) -> None:
        if wish.frames is not None:
            if not self.frames:
                self._seq = self._feed.seq
            self.frames = wish.frames
        if wish.contacts is not None:
            self.contacts = wish.contacts and self.view == "screen"
        if wish.collisions is not None:
            self.collisions = wish.collisions and self.view == "screen"

    def show_life(self, now: float) -> bool:
        """Say whether the client has had nothing for a while, and should be offered its due.

        If that is for want of frames, `room` is repeated, so it does not take the line for dead.
        """
        if now - self._spoke_at < QUIET_SECONDS:
            return False
        if self.frames and not self.is_waiting:
            self._sent.pop("room", None)
            self._descriptions_version = 0
        return True

    def take(self, now: float) -> list[str]:
        """The messages to send now, in order. They count as sent."""
        if self._budget is not None and self._budget.is_empty(now):
            return []
        messages: list[str] = []
        if self._descriptions_version != self._broadcast.version:
            self._descriptions_version = self._broadcast.version
            self._add_descriptions(messages)
        if self.frames and self._seq != self._feed.seq and not self.is_waiting:
            self._add_answers(messages, self._feed.seq - 1)
            self._add_frame(messages)
        self._add_answers(messages, self._seq)
        for message in messages:
            self.count_sent(message)
            self._spoke_at = now
        return messages

    def _add_descriptions(self, messages: list[str]) -> None:
        broadcast, person = self._broadcast, self.person
        if person.undelivered_key is not None:
            messages.append(encode({"type": "host_key", "host_key": person.undelivered_key}))
            person.undelivered_key = None
        self._add(messages, "you", encode(describe.you(broadcast.room, person)))
        self._add(messages, "room", broadcast.status)
        if (layout := broadcast.layout) is not None:
            scene = layout.scene if person.host else layout.scene_for_pupils[self.view]
            if not person.host and self.view == "screen" and broadcast.room.tables.hides_theory:
                scene = layout.scene_without_theory
            self._add(messages, "scene", scene)
        if self.view == "screen" or person.host:
            self._add(messages, "people", broadcast.people)
        self._add(messages, "question", broadcast.question)

    def _add_frame(self, messages: list[str]) -> None:
        feed = self._feed
        messages += feed.bodies.changes_since(self._bodies_version)
        self._bodies_version = feed.bodies.version
        self._add(messages, "joints", feed.joints)
        if self.contacts and self._broadcast.contacts is not None:
            messages.append(self._broadcast.contacts)
        if self.collisions:
            self._add(messages, "collisions", self._broadcast.collisions)
        messages += feed.frames
        if skipped := feed.seq - self._seq - len(feed.frames):
            metrics.DROPPED_FRAMES.inc(skipped)
        self._seq = feed.seq
        self._unacknowledged.append(feed.seq)

    def _add_answers(self, messages: list[str], seq: int) -> None:
        while self._answers and self._answers[0][0] <= seq:
            messages.append(self._answers.popleft()[1])

    def _add(self, messages: list[str], kind: str, message: str | None) -> None:
        if message and message != self._sent.get(kind):
            self._sent[kind] = message
            messages.append(message)
