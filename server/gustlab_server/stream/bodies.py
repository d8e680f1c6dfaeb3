"""Which bodies move, and what a client has missed about the others.

Every change is stamped with a version. A client remembers the version it has seen and gets the
changes since, so it ends up right however many frames it skipped.
"""

import math
from collections import deque

import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from gustlab_server.stream.survey import Cast, Poses
from gustlab_server.wire import encode

ANGLE_SCALE = 1000  # units in a radian
# A body leaves the frames once it has not visibly moved for one to three times this long.
SETTLE_SECONDS = 0.5
REST_DECIMALS = 6  # and more where a frame's own unit is finer than a tenth of a millimetre
BODIES_PER_MESSAGE = 1000  # keeps a message under the 1 MB that websocket libraries accept
MAX_REMOVALS = 2000  # a client that missed more starts afresh

_PLAINLY = 1.5  # units in all three numbers together, beyond which one has changed by half a unit
_TRACK = np.dtype(
    [
        ("pose", np.float64, 3),  # where it last visibly moved to
        ("moved_at", np.float64),
        ("moving", np.bool_),
        ("described", np.int64),  # the version of its description
        ("rested", np.int64),  # the version of its resting pose
    ],
    align=True,
)


class BodyTracker:
    def __init__(self) -> None:
        self.version = 0
        self._cast: Cast | None = None
        self._handles: NDArray[np.int64] = np.empty(0, np.int64)
        self._descriptions: list[bytes] = []
        self._tracks = np.zeros(0, _TRACK)
        self._total = 0
        self._decimals = REST_DECIMALS
        self._removals: deque[tuple[int, int]] = deque()  # version and handle
        self._remembered_from = 1
        self._messages: dict[int, list[str]] = {}
        # As of the last review: the rows of the world that move, and those that might begin to.
        self._moving = self._resting = np.empty(0, np.intp)
        self._rest = b""
        self._seen: Poses | None = None  # of those that move, when last looked at
        self._review_at = 0.0
        self._packed = np.empty((1, 0, 4), np.int64)
        self._units = np.ones(3)

    def update(
        self, cast: Cast, series: list[Poses], *, scale: float, paused: bool, now: float
    ) -> list[list[int]]:
        """Take in the whole world's poses, the newest last, and give a frame's `bodies` for each.

        Four integers a body: the gap from the previous handle, x, y and the wrapped angle.
        """
        poses = series[-1]
        if cast is not self._cast:
            self._recast(cast, len(poses))
            self._review(cast, poses, scale=scale, paused=paused, now=now)
        elif paused or self._is_stirring(poses) or self._may_settle(poses, now):
            self._review(cast, poses, scale=scale, paused=paused, now=now)
        moving = np.array(series).take(self._moving, 1)
        moving[..., 2] %= math.tau
        moving *= self._units
        packed = self._packed.repeat(len(series), 0)
        packed[..., 1:] = np.rint(moving)
        frames: list[list[int]] = packed.reshape(len(series), -1).tolist()
        return frames

    def _is_stirring(self, poses: Poses) -> bool:
        return bool(self._rest) and poses.take(self._resting, 0).tobytes() != self._rest

    def _may_settle(self, poses: Poses, now: float) -> bool:
        if now < self._review_at:
            return False
        before, self._seen = self._seen, poses.take(self._moving, 0)
        self._review_at = now + SETTLE_SECONDS
        return before is None or not (abs(self._seen - before) @ self._units > _PLAINLY).all()

    def _review(self, cast: Cast, world: Poses, *, scale: float, paused: bool, now: float) -> None:
        """Find which bodies move. That costs several times as much as a frame of a few."""
        tracks, poses = self._tracks, world[cast.rows]
        self._decimals = max(REST_DECIMALS, math.ceil(math.log10(scale)) + 2)
        units = self._units = np.array([scale, scale, ANGLE_SCALE])
        # A paused scene is being measured or edited, so there the least change counts.
        moved = ~(np.abs(poses - tracks["pose"]) * units <= (0.0 if paused else 0.5)).all(axis=1)
        tracks["moved_at"][moved] = now
        moving = (tracks["moved_at"] > (math.inf if paused else now - SETTLE_SECONDS)) & ~cast.still
        settled = (moved | tracks["moving"]) & ~moving
        np.copyto(tracks["pose"], poses, where=(moved | settled)[:, None])
        tracks["moving"] = moving
        if settled.any():
            tracks["rested"][settled] = self._next_version()
        self._moving, self._resting = cast.rows[moving], cast.rows[~(moving | cast.still)]
        self._rest = world.take(self._resting, 0).tobytes()
        self._seen = None if paused else poses[moving]
        self._review_at = 0.0 if paused else now + SETTLE_SECONDS
        handles = cast.handles[moving]
        self._packed = np.empty((1, len(handles), 4), np.int64)
        self._packed[0, :, 0] = handles
        self._packed[0, 1:, 0] -= handles[:-1]

    def changes_since(self, version: int) -> list[str]:
        """The `bodies` messages for a client at `version`, which is 0 for a new one."""
        if version == self.version:
            return []
        if version < self._remembered_from:
            version = 0
        if version not in self._messages:
            self._messages[version] = self._encode_changes(version)
        return self._messages[version]

    def _next_version(self) -> int:
        self.version += 1
        self._messages = {}
        return self.version

    def _recast(self, cast: Cast, total: int) -> None:
        self._cast = cast
        same = self.version and cast.descriptions == self._descriptions
        if same and total == self._total:
            return
        version = self._next_version()
        tracks = np.zeros(len(cast.handles), _TRACK)
        tracks["pose"] = np.nan  # differs from any pose, so that it is sent
        tracks["described"] = version
        # A description includes its handle, so an equal one is the same body, unchanged.
        old_rows = {description: row for row, description in enumerate(self._descriptions)}
        sources = np.array([old_rows.get(text, -1) for text in cast.descriptions], dtype=np.intp)
        tracks[sources >= 0] = self._tracks[sources[sources >= 0]]

        gone = np.setdiff1d(self._handles, cast.handles, assume_unique=True)
        self._removals.extend((version, handle) for handle in gone.tolist())
        while len(self._removals) > MAX_REMOVALS:
            self._remembered_from = self._removals.popleft()[0]
        self._tracks, self._total = tracks, total
        self._handles, self._descriptions = cast.handles, cast.descriptions

    def _encode_changes(self, since: int) -> list[str]:
        tracks = self._tracks
        described = tracks["described"] > since
        rested = (tracks["rested"] > since) & ~tracks["moving"]
        rows = np.flatnonzero(described | rested)
        removed = [handle for version, handle in self._removals if version > since] if since else []
        messages = []
        for start in range(0, len(rows) or 1, BODIES_PER_MESSAGE):
            part = rows[start : start + BODIES_PER_MESSAGE]
            resting = part[rested[part]]
            poses = tracks["pose"][resting].round(self._decimals).tolist()
            handles = self._handles[resting].tolist()
            descriptions = [self._descriptions[row] for row in part[described[part]].tolist()]
            message = {
                "type": "bodies",
                "reset": since == start == 0,
                "total": self._total,
                "remove": removed if start == 0 else [],
                "set": Raw(b"[" + b",".join(descriptions) + b"]"),
                "rest": [v for n, pose in zip(handles, poses, strict=True) for v in (n, *pose)],
            }
            messages.append(encode(message))
        return messages
