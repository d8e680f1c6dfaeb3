"""The frames of one kind of view, each encoded once for all its clients."""

import math
from functools import lru_cache

import numpy as np

from gustlab_server.room.commands import View
from gustlab_server.room.room import Room
from gustlab_server.room.winds import Blowing
from gustlab_server.stream.bodies import BodyTracker
from gustlab_server.stream.survey import Poses, Sight
from gustlab_server.wire import Json, encode

# Units across the scene's longer side: five digits for a screen, and four for a phone.
RESOLUTION: dict[View, int] = {"screen": 60_000, "phone": 6_000}
WIND_DECIMALS = 4
WIND_BASE = 201  # a control's hundredths, from -100 to 100


class Feed:
    def __init__(self, view: View) -> None:
        self._view = view
        self.bodies = BodyTracker()
        self.seq = 0
        self.frame = ""
        self.joints = ""
        self.published_at = -math.inf

    def publish(self, room: Room, sight: Sight, poses: Poses, *, now: float, clock: float) -> None:
        """Replace the frame. `poses` are those to draw, and `clock` is their time in seconds."""
        layout = sight.layout
        cast = layout.screen if self._view == "screen" else layout.phone
        scale, (x, y) = _units_a_metre(self._view, layout.extent), room.wind
        self.seq += 1
        frame: Json = {
            "type": "frame",
            "seq": self.seq,
            "tick": sight.tick,
            "clock": round(clock * 1000),
            "cut": sight.cut,
            "scale": scale,
            "wind": (x and round(x, WIND_DECIMALS), y and round(y, WIND_DECIMALS)),
            "bodies": self.bodies.update(cast, poses, scale=scale, paused=room.lab.paused, now=now),
        }
        if room.blowing.teams:
            frame["teams"] = np.round(room.blowing.teams, WIND_DECIMALS)
        if self._view == "screen":
            frame |= _for_screens(room, sight, scale)
        self.frame = encode(frame)
        self.joints = cast.joints
        self.published_at = now


@lru_cache
def _units_a_metre(view: View, extent: float) -> float:
    return float(f"{RESOLUTION[view] / extent:.3g}")


def _for_screens(room: Room, sight: Sight, scale: float) -> Json:
    grabs: list[int] = []
    for person, (body, (x, y)) in room.hands.items():
        if (handle := sight.layout.handles.get(body)) is not None:
            grabs += (person, handle, round(scale * x), round(scale * y))
    return {"winds": _pack_winds(room.blowing), "grabs": grabs, "lab": sight.status}


def _pack_winds(blowing: Blowing) -> list[int]:
    """One integer a person, whose digits are the gap from the previous id, x and y."""
    packed, previous = [], 0
    for person, x, y in sorted(blowing.people):
        across, up = round(100 * x) + 100, round(100 * y) + 100
        packed.append(((person - previous) * WIND_BASE + across) * WIND_BASE + up)
        previous = person
    return packed
