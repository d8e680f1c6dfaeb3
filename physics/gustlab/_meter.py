"""Forces and potentials, as the kernels find them. Each is worked out once for a state."""

from contextlib import suppress

from gustlab._errors import SimulationError
from gustlab._kernels.step import LIST_TOUCHING, MEASURE, READ_FORCES
from gustlab._memory import Memory, Rows


class Meter:
    """A step leaves its own forces in the rows. After an edit they must be found anew."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.forget(edited=True)

    def forget(self, *, edited: bool) -> None:
        """The state has changed, by an edit or by a step."""
        self.edited, self._measured = edited, False
        self._contacts: Rows | None = None

    def update(self) -> None:
        """Make the accelerations and the joints' forces those of the present state."""
        if self.edited and self._contacts is None:
            self._contacts = self._memory.rows("cache")[:0]
            # A state that cannot be solved has no forces to show. Its next step will say why.
            with suppress(SimulationError):
                self._memory.ask(READ_FORCES)
                self._contacts = self._memory.rows("contacts").copy()

    def contacts(self) -> Rows:
        """Each with its forces, as impulses over a step."""
        self.update()
        return self._memory.rows("cache") if self._contacts is None else self._contacts

    def touching(self) -> Rows:
        """The points that touch. The kernels look their forces up in the cache."""
        self.update()
        self.ask_with_contacts(LIST_TOUCHING)
        return self._memory.rows("touching")

    def ask_with_contacts(self, task: int) -> None:
        """Do a task while the cache holds the contacts that `update` found, if it found any."""
        memory = self._memory
        if self._contacts is None:
            memory.ask(task)
            return
        cache = memory.rows("cache").copy()
        try:
            memory.replace("cache", self._contacts)
            memory.ask(task)
        finally:
            memory.replace("cache", cache)

    def joints(self) -> Rows:
        """A `JointReading` for each joint."""
        return self._measurement("joint_readings")

    def forces(self) -> Rows:
        """A `ForceReading` for each force and each of its bodies."""
        if len(self._memory.rows("forces")):
            return self._measurement("force_readings")
        return self._memory.rows("force_readings")[:0]

    def _measurement(self, table: str) -> Rows:
        if not self._measured:
            self._memory.ask(MEASURE)
            self._measured = True
        return self._memory.rows(table)
