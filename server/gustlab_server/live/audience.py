"""The clients of one room, and when each kind of view is due a frame."""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from gustlab_server.errors import Refusal
from gustlab_server.limits import STALL_TIMEOUT
from gustlab_server.live.pacer import BEAT
from gustlab_server.live.watches import Watches
from gustlab_server.room.commands import View
from gustlab_server.room.room import REMOVED_MESSAGE
from gustlab_server.stream.viewer import Viewer

PHONE_FRAMES_PER_SECOND = 10
# Each frame sent and acknowledged costs about the same, so all phones of a process share these.
PHONE_FRAMES_PER_PROCESS = 6000
MIN_PHONE_FRAMES_PER_SECOND = 3


@dataclass
class Headcount:
    """The sockets of all rooms in this process."""

    clients: int = 0
    phones: int = 0  # that take frames

    def phone_period(self) -> float:
        """Seconds between two frames for phones."""
        fair = PHONE_FRAMES_PER_PROCESS / max(1, self.phones)
        return 1 / min(PHONE_FRAMES_PER_SECOND, max(MIN_PHONE_FRAMES_PER_SECOND, fair))


@dataclass
class Client:
    """The room's end of a socket. Nothing that the room does to it can wait."""

    viewer: Viewer
    watches: Watches
    heard_at: float
    blocked_since: float | None = None  # when its socket last filled up, if it is full
    urgent_since: deque[float] = field(default_factory=deque)  # of each such command that waits
    write: Callable[[], None] | None = None  # sends what it is owed, as far as its socket takes it
    dismissal: asyncio.Future[Refusal] = field(default_factory=asyncio.Future)

    def wake(self) -> None:
        if self.write is not None:
            self.write()

    def dismiss(self, reason: Refusal) -> None:
        if not self.dismissal.done():
            self.dismissal.set_result(reason)

    def is_stalled(self, now: float) -> bool:
        if self.blocked_since is not None and now - self.blocked_since > STALL_TIMEOUT:
            return True
        return self.viewer.is_waiting and now - self.heard_at > STALL_TIMEOUT


class Audience:
    def __init__(self, headcount: Headcount) -> None:
        self._headcount = headcount
        self._clients: dict[int, Client] = {}
        self._by_view: dict[View, list[Client]] = {"screen": [], "phone": []}
        self._phone_frame_at = -math.inf
        self._phones = 0  # its part of the headcount
        self.views: list[View] = []  # those that somebody is looking at, the phones' last
        self.wants_contacts = self.wants_collisions = False

    def __len__(self) -> int:
        return len(self._clients)

    def add(self, client: Client) -> None:
        if (earlier := self._clients.get(client.viewer.person.id)) is not None:
            earlier.dismiss(
                Refusal("replaced", "replaced", "This seat is now open in another window.")
            )
            self.remove(earlier)
        self._clients[client.viewer.person.id] = client
        self._by_view[client.viewer.view].append(client)
        self._count(+1)

    def remove(self, client: Client) -> bool:
        """False if a newer socket has its seat already."""
        if self._clients.get(client.viewer.person.id) is not client:
            return False
        del self._clients[client.viewer.person.id]
        view = client.viewer.view
        self._by_view[view] = [other for other in self._by_view[view] if other is not client]
        self._count(-1)
        return True

    def note_wishes(self) -> None:
        """Call this when a client has come or gone, or has subscribed to something."""
        screens, views = self._by_view["screen"], self._by_view.items()
        self.views = [view for view, clients in views if any(c.viewer.frames for c in clients)]
        phones = sum(client.viewer.frames for client in self._by_view["phone"])
        self._headcount.phones += phones - self._phones
        self._phones = phones
        self.wants_contacts = any(client.viewer.contacts for client in screens)
        self.wants_collisions = any(client.viewer.collisions for client in screens)

    def views_due(self, clock: float) -> list[View]:
        """Those of `views` whose turn it is. Call it once a beat."""
        if "phone" in self.views:
            period = self._headcount.phone_period()
            if clock + BEAT / 2 < self._phone_frame_at + period:
                return self.views[:-1]
            # A frame that came late is made up for, though by one at most.
            self._phone_frame_at = max(self._phone_frame_at + period, clock - period)
        return self.views

    def of(self, view: View) -> list[Client]:
        return self._by_view[view]

    def urgent_wait(self, now: float) -> float:
        """The longest time for which somebody has been waiting to stop the run."""
        waiting = (client.urgent_since for client in self._clients.values())
        return now - min((since[0] for since in waiting if since), default=now)

    def wake_all(self) -> None:
        for clients in self._by_view.values():  # screens first: the whole class sees their delay
            for client in clients:
                client.wake()

    def dismiss_removed(self) -> None:
        for client in self._clients.values():
            if client.viewer.person.removed:
                client.dismiss(Refusal("removed", "removed", REMOVED_MESSAGE))

    def tend(self, now: float) -> None:
        for client in self._clients.values():
            if client.is_stalled(now):
                client.dismiss(Refusal("unavailable", "stalled", "The connection has stalled."))
            elif client.viewer.show_life(now):
                client.wake()

    def dismiss_all(self, reason: Refusal) -> None:
        for client in self._clients.values():
            client.dismiss(reason)

    def _count(self, change: int) -> None:
        self.note_wishes()
        self._headcount.clients += change
