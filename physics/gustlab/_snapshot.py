"""An exact copy of a world's state, held in memory."""

from collections.abc import Mapping
from dataclasses import dataclass

from gustlab._fields import Vector
from gustlab._gates import Passages
from gustlab._memory import Rows
from gustlab._parts import Roster
from gustlab.model.scene import Settings

_ROSTER_BYTES = 40  # an entry of a dict; the specs themselves are shared


@dataclass(frozen=True, repr=False)
class Snapshot:
    """From `World.snapshot`, for `World.restore`. To store a world, use `World.to_scene`."""

    tick: int
    _time_offset: float
    _settings: Settings
    _wind: Vector
    _gust: Vector
    _heat: float  # in the scene's units
    _edited: bool  # since the last step
    _roster: Roster
    _tables: dict[str, Rows]
    _passages: Passages
    _scatter: Mapping[str, float]

    def __repr__(self) -> str:
        return f"<Snapshot at tick {self.tick}>"

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        entries = len(self._roster.bodies) + len(self._roster.joints)
        return sum(rows.nbytes for rows in self._tables.values()) + _ROSTER_BYTES * entries
