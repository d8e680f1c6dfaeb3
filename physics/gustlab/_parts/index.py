"""From a part's id to its row and back."""

import numpy as np

from gustlab._encode.schedules import tidy_schedules
from gustlab._errors import UnknownIdError
from gustlab._kernels.constants import FIRST_BODY
from gustlab._memory import Memory, Rows
from gustlab._meter import Meter
from gustlab._parts.roster import Hand, Roster
from gustlab.limits import STEP
from gustlab.model.bodies import WALL_IDS
from gustlab.model.forces.spec import ForceSpec
from gustlab.model.scale import SI


class Parts:
    """`table` has the rows of the ground, the walls and the bodies, and `bodies` only the last."""

    def __init__(self) -> None:
        self.memory = Memory()
        self.memory.resize("bodies", FIRST_BODY)
        self.meter = Meter(self.memory)
        self.revision = 0
        self.scale = SI  # The rows are in its units, and the specs in SI.
        self._copies: dict[tuple[str, str], Rows] = {}
        self.adopt(Roster())

    def adopt(self, roster: Roster) -> None:
        """Take a roster that matches the rows, and index it."""
        self.roster = roster
        self.ids: list[str] = []
        self._body_rows: dict[str, int] = {}
        self.index_joints()
        self.index_new_bodies(list(roster.bodies))

    def index_new_bodies(self, names: list[str]) -> None:
        """Their rows have been added after the others."""
        first = FIRST_BODY + len(self.ids)
        self._body_rows.update((name, row) for row, name in enumerate(names, first))
        self.ids = self.ids + names
        self.revision += 1
        self.table = self.memory.rows("bodies")
        self.bodies = self.table[FIRST_BODY:]
        self.refresh()

    def index_joints(self) -> None:
        self._joint_keys = list(self.roster.joints)
        self._hands = [key.name for key in self._joint_keys if isinstance(key, Hand)]
        self._joint_rows = {key: row for row, key in enumerate(self._joint_keys)}
        self.joints = self.memory.rows("joints")

    def index_new_joint(self, key: str | Hand) -> None:
        self._joint_rows[key] = len(self._joint_keys)
        self._joint_keys.append(key)
        if isinstance(key, Hand):
            self._hands.append(key.name)

    def body_row(self, name: str) -> int:
        try:
            return self._body_rows[name]
        except (KeyError, TypeError):
            raise UnknownIdError(f"no body has the id {name!r}") from None

    def name_of(self, row: int) -> str:
        return self.ids[row - FIRST_BODY] if row >= FIRST_BODY else WALL_IDS[row - 1]

    def joint_row(self, key: str | Hand) -> int:
        try:
            return self._joint_rows[key]
        except (KeyError, TypeError):
            raise UnknownIdError(f"no joint has the id {key!r}") from None

    def joint_key(self, row: int) -> str | Hand:
        return self._joint_keys[row]

    def attachments(self, key: str | Hand) -> Rows:
        joint = self.joints[self.joint_row(key)]
        return self.memory.rows("attachments")[joint["first"] : joint["last"] + 1]

    def hands(self) -> list[str]:
        return list(self._hands)

    def force_spec(self, name: str) -> ForceSpec:
        try:
            return self.roster.forces[name]
        except (KeyError, TypeError):
            raise UnknownIdError(f"no force has the id {name!r}") from None

    @property
    def time(self) -> float:
        environment = self.memory.environment
        return float(environment["tick"] * STEP + environment["clock_offset"]) * self.scale.time

    def column(self, name: str, unit: str) -> Rows:
        """A column of the bodies in SI. Where that takes a copy, `refresh` keeps it live."""
        column = self.bodies[name]
        if self.scale.of(unit) != 1.0:
            if (name, unit) not in self._copies:
                self._copies[name, unit] = column * self.scale.of(unit)
            column = self._copies[name, unit].view()
        return column

    def refresh(self) -> None:
        if not self._copies:  # as at scale 1, where the empty loop would cost a small step 3%
            return
        for (name, unit), copy in list(self._copies.items()):
            if len(copy) == len(self.bodies):
                np.multiply(self.bodies[name], self.scale.of(unit), out=copy)
            else:
                del self._copies[name, unit]

    def wake(self, rows: int | slice | Rows = slice(None)) -> None:
        """After any change that may move these bodies."""
        self.meter.forget(edited=True)
        tidy_schedules(self.memory)
        self.table["asleep"][rows], self.table["still"][rows] = False, 0.0
