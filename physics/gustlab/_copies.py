"""The part of `World` that makes exact copies of it."""

from typing import Any, Self

import numpy as np

from gustlab._encode.shapes import OUTLINE_TABLES
from gustlab._errors import SceneError
from gustlab._memory import Rows
from gustlab._snapshot import Snapshot
from gustlab._surroundings import Surroundings

_LASTING_TABLES = (
    "bodies",
    "joints",
    "attachments",
    "forces",
    "cache",
    *OUTLINE_TABLES,
    "clock.knots",
)


class Copies(Surroundings):
    __slots__ = ()

    def snapshot(self) -> Snapshot:
        """The exact state, for `restore`: with the time, the wind and the solver's memory."""
        tables = {name: _copied(self._parts.memory.rows(name)) for name in _LASTING_TABLES}
        roster = self._parts.roster.copy()
        return Snapshot(
            self._parts.memory.tick,
            self._time_offset,
            self._settings,
            self.wind,
            self._gust,
            float(self._environment["heat"]),
            self._parts.meter.edited,
            roster,
            tables,
            self._passages,
            self._scatter,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Return to a snapshot. The same commands then give the same bits."""
        if not isinstance(snapshot, Snapshot):
            raise SceneError(f"expected what World.snapshot returned, got {snapshot!r:.40}")
        for name, rows in snapshot._tables.items():
            self._parts.memory.replace(name, rows)
        self._parts.adopt(snapshot._roster.copy())
        self._wind, self._gust, self._passages = snapshot._wind, snapshot._gust, snapshot._passages
        self._environment["heat"], self._scatter = snapshot._heat, snapshot._scatter
        self._use(snapshot._settings)
        self._set_clock(snapshot.tick, snapshot._time_offset)
        self._parts.meter.forget(edited=snapshot._edited)
        self._parts.refresh()
        self._parts.bodies["revision"] = self._parts.revision
        self._forget_events()

    def copy(self) -> Self:
        """An independent world in exactly this state."""
        world = type(self)()
        world.restore(self.snapshot())
        return world

    def __deepcopy__(self, _: object) -> Self:
        # A field-by-field copy would point the kernels at the original's arrays.
        return self.copy()

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.snapshot()

    __setstate__ = restore


def _copied(rows: Rows) -> Rows:
    """As bytes: NumPy copies a structured array field by field, which is ten times slower."""
    return np.frombuffer(rows.tobytes(), rows.dtype)
