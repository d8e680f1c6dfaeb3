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
        self.frames: list[str] = []  # those of the latest beat, up to `seq`
        self.joints = ""
        self.published_at = -math.inf
        self._last = (-1, 0, 0.0)  # the cut, tick and clock of the newest frame

    def publish(self, room: Room, sight: Sight, poses: Poses, *, now: float, clock: float) -> None:
        """Replace the frames. `poses` are those to draw, and `clock` is their time in seconds."""
        layout = sight.layout
        cast = layout.screen if self._view == "screen" else layout.phone
        scale, (x, y) = _units_a_metre(self._view, layout.extent), room.wind
        (cut, first, began), self._last = self._last, (sight.cut, sight.tick, clock)
        shots = sight.on_the_way if cut == sight.cut else {}
        ticks = [tick for tick in shots if first < tick < sight.tick]
        series = [*(shots[tick] for tick in ticks), poses]
        packed = self.bodies.update(cast, series, scale=scale, paused=room.lab.paused, now=now)
        frame: Json = {
            "type": "frame",
            "seq": 0,
            "tick": 0,
            "clock": 0,
            "cut": sight.cut,
            "scale": scale,
            "wind": (x and round(x, WIND_DECIMALS), y and round(y, WIND_DECIMALS)),
            "bodies": (),
        }
        if room.blowing.teams:
            frame["teams"] = np.round(room.blowing.teams, WIND_DECIMALS)
        if self._view == "screen":
            frame |= _for_screens(room, sight, scale)
        seconds_a_tick = (clock - began) / (sight.tick - first) if ticks else 0.0
        self.frames = []
        for tick, bodies in zip((*ticks, sight.tick), packed, strict=True):
            self.seq += 1
            frame["seq"], frame["tick"], frame["bodies"] = self.seq, tick, bodies
            frame["clock"] = round(1000 * (clock - (sight.tick - tick) * seconds_a_tick))
            self.frames.append(encode(frame))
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
