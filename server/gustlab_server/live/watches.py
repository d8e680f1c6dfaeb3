"""Requests to measure that a client has left standing, so that a graph needs no polling."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from gustlab_server.errors import Refusal
from gustlab_server.lab import MeasureCommand
from gustlab_server.limits import WATCHES_PER_SOCKET
from gustlab_server.room.commands import Watch
from gustlab_server.stream.viewer import Viewer
from gustlab_server.wire import Json, encode

Stamp = tuple[int, object]  # the lab's generation, and all else on which an answer depends
AtOnce = Callable[[Viewer, MeasureCommand], Json | None]  # gives None for what may take long


@dataclass(slots=True)
class Standing:
    id: int
    request: MeasureCommand
    period: float
    due_at: float = 0.0
    stamp: Stamp | None = None  # of the state that was last measured
    generation: int = 0
    said: tuple[int, str] | None = None
    is_queued: bool = False


class Watches:
    """Those of one client. What cannot be answered at once waits in `slow` for its session."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._standing: dict[int, Standing] = {}
        self.slow: asyncio.Queue[Standing] = asyncio.Queue(WATCHES_PER_SOCKET)

    def __bool__(self) -> bool:
        return bool(self._standing) and self._viewer.frames

    def change(self, wish: Watch) -> None:
        self._standing.pop(wish.id, None)
        if wish.request is None:
            return
        if len(self._standing) >= WATCHES_PER_SOCKET:
            raise Refusal(
                "full",
                "too_many_watches",
                "One page can follow {most} readings at most.",
                most=WATCHES_PER_SOCKET,
            )
        self._standing[wish.id] = Standing(wish.id, wish.request, wish.period_ms / 1000)

    def is_standing(self, watch: Standing) -> bool:
        return self._standing.get(watch.id) is watch

    def answer_due(self, stamp: Stamp, now: float, at_once: AtOnce | None) -> bool:
        """Says whether any is still behind `stamp`."""
        is_behind = False
        for watch in self._standing.values():
            is_ready = not (watch.is_queued or self._viewer.is_behind or self.slow.full())
            if watch.stamp != stamp and now >= watch.due_at and is_ready:
                watch.stamp, watch.generation = stamp, stamp[0]
                watch.due_at = now + watch.period
                if at_once and (reply := at_once(self._viewer, watch.request)) is not None:
                    self.answer(watch, reply)
                else:
                    watch.is_queued = True
                    self.slow.put_nowait(watch)
            is_behind |= watch.is_queued or watch.stamp != stamp
        return is_behind

    def answer(self, watch: Standing, reply: Json) -> None:
        watch.is_queued = False
        if "cursor" in reply:
            watch.request = watch.request.model_copy(update={"cursor": reply["cursor"]})
        if reply.get("more"):
            watch.stamp, watch.due_at = None, 0.0
        # A page forgets its readings at a jump, so after one the same words are news.
        said = watch.generation, encode({"type": "watched", "id": watch.id, "reply": reply})
        if said != watch.said and self.is_standing(watch):
            watch.said = said
            self._viewer.add_answer(said[1])
