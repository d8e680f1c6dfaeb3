"""A world's bodies and joints: their kernel rows, their ids, and what was declared of them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gustlab import limits
from gustlab._encode.bodies import body_rows, with_defaults
from gustlab._encode.joints import joint_row
from gustlab._errors import SceneError, UnknownIdError
from gustlab._kernels.constants import FIRST_BODY, GROUND
from gustlab._memory import Memory, Rows
from gustlab.model.bodies import WALL_IDS, BodySpec
from gustlab.model.joints import JointSpec

_COSMETIC = {"color", "label"}


@dataclass(frozen=True)
class Hand:
    """The key of a grab among the joints. It cannot clash with a joint's id."""

    name: str


@dataclass
class Roster:
    """The Python side of the rows, in their order. A spec's motion is stale; the row's is not."""

    bodies: dict[str, BodySpec] = field(default_factory=dict)
    joints: dict[str | Hand, JointSpec | None] = field(default_factory=dict)
    bodies_made: int = 0
    joints_made: int = 0

    def copy(self) -> "Roster":
        return replace(self, bodies=dict(self.bodies), joints=dict(self.joints))


class Parts:
    def __init__(self) -> None:
        self.memory = Memory()
        self.memory.resize("bodies", FIRST_BODY)
        self.revision = 0
        self.adopt(Roster())

    def adopt(self, roster: Roster) -> None:
        """Take a roster that matches the rows, and index it."""
        self.roster = roster
        self.ids = list(roster.bodies)
        self._body_rows = {name: row for row, name in enumerate(self.ids, FIRST_BODY)}
        self._joint_rows = {key: row for row, key in enumerate(roster.joints)}
        self._changed()

    def _changed(self) -> None:
        self.revision += 1
        self.table = self.memory.rows("bodies")
        self.bodies = self.table[FIRST_BODY:]
        self.joints = self.memory.rows("joints")

    def body_row(self, name: str) -> int:
        try:
            return self._body_rows[name]
        except (KeyError, TypeError):
            raise UnknownIdError(f"no body has the id {name!r}") from None

    def joint_row(self, key: str | Hand) -> int:
        try:
            return self._joint_rows[key]
        except (KeyError, TypeError):
            raise UnknownIdError(f"no joint has the id {key!r}") from None

    def name_of(self, row: int) -> str:
        return self.ids[row - FIRST_BODY] if row >= FIRST_BODY else WALL_IDS[row - 1]

    def wake(self, rows: int | slice = slice(None)) -> None:
        self.table["asleep"][rows], self.table["still"][rows] = False, 0.0

    def state_of(self, rows: Rows) -> list[dict[str, Any]]:
        """The scene fields that a step changes."""
        columns = {
            "position": rows["position"],
            "angle": rows["angle"],
            "velocity": rows["velocity"],
            "angular_velocity": rows["spin"],
        }
        values = [
            np.clip(c, -limits.MAX_STATE, limits.MAX_STATE).tolist() for c in columns.values()
        ]
        lives = [None if life == np.inf else max(life, 0.0) for life in rows["life"].tolist()]
        names = (*columns, "life")
        return [dict(zip(names, row, strict=True)) for row in zip(*values, lives, strict=True)]

    def current_spec(self, name: str) -> BodySpec:
        row = self.body_row(name)
        [state] = self.state_of(self.table[row : row + 1])
        vectors = {key: tuple(state[key]) for key in ("position", "velocity")}
        return self.roster.bodies[name].model_copy(update=state | vectors)

    def add_bodies(self, specs: Sequence[BodySpec]) -> list[str]:
        roster = self.roster
        if len(roster.bodies) + len(specs) > limits.MAX_BODIES:
            raise SceneError(f"a world holds {limits.MAX_BODIES:,} bodies at most")
        names = _name_all([(s.id, s.shape) for s in specs], roster.bodies, roster.bodies_made)
        specs = [with_defaults(spec, name) for spec, name in zip(specs, names, strict=True)]
        rows = body_rows(specs)
        rows["serial"] = roster.bodies_made + 1 + np.arange(len(rows))
        rows["revision"] = self.revision + 1
        self.memory.extend("bodies", rows)
        roster.bodies.update(zip(names, specs, strict=True))
        roster.bodies_made += len(rows)
        self._body_rows.update((name, row) for row, name in enumerate(names, len(self.table)))
        self.ids = self.ids + names
        self._changed()
        if rows["fixed"].any():  # A free body wakes what it touches; a fixed one cannot.
            self.wake()
        return names

    def replace_body(self, name: str, spec: BodySpec, changed: Collection[str]) -> None:
        row = self.body_row(name)
        spec = self.roster.bodies[name] = with_defaults(spec, name)
        if not _COSMETIC.issuperset(changed):
            new = body_rows([spec])
            for kept in ("serial", "push", "torque", "credit", "benched", "pace"):
                new[kept] = self.table[kept][row]
            self.table[row] = new[0]
            # What it carried is a dangerous first guess for a body that may now be far lighter.
            contacts = self.memory.rows("cache")
            self.memory.replace("cache", contacts[(contacts["a"] != row) & (contacts["b"] != row)])
            self.joints["load"][(self.joints["a"] == row) | (self.joints["b"] == row)] = 0
            self.wake()
        self._changed()
        self.table["revision"][row] = self.revision

    def remove_bodies(self, names: Iterable[str]) -> None:
        keep = np.ones(len(self.table), bool)
        keep[[self.body_row(name) for name in names]] = False
        if keep.all():
            return
        new_row = np.cumsum(keep) - 1
        joints_kept = keep[self.joints["a"]] & keep[self.joints["b"]]
        for table in ("joints", "cache"):
            rows = self.memory.rows(table)
            rows = rows[keep[rows["a"]] & keep[rows["b"]]]
            rows["a"], rows["b"] = new_row[rows["a"]], new_row[rows["b"]]
            self.memory.replace(table, rows)
        self.memory.replace("bodies", self.table[keep])
        bodies = _kept(self.roster.bodies, keep[FIRST_BODY:])
        self.adopt(
            replace(self.roster, bodies=bodies, joints=_kept(self.roster.joints, joints_kept))
        )
        self.wake()

    def add_joints(self, specs: Sequence[JointSpec]) -> list[str]:
        roster = self.roster
        if len(roster.joints) + len(specs) > limits.MAX_JOINTS:
            raise SceneError(f"a world holds {limits.MAX_JOINTS:,} joints at most")
        names = _name_all([(s.id, s.type) for s in specs], roster.joints, roster.joints_made)
        placed = [self._place(spec, name) for spec, name in zip(specs, names, strict=True)]
        for name, (spec, row) in zip(names, placed, strict=True):
            self.put_joint(name, spec, row)
        roster.joints_made += len(specs)
        self.wake()
        return names

    def replace_joint(self, name: str, spec: JointSpec) -> None:
        self.put_joint(name, *self._place(spec, name))
        self.wake()

    def _place(self, spec: JointSpec, name: str) -> tuple[JointSpec, Rows]:
        ends = {
            end: self.current_spec(end)
            for end in (spec.a, spec.b)
            if end in self._body_rows and end
        }
        try:
            spec = spec._placed(ends).model_copy(update={"id": name})
        except ValueError as error:
            raise SceneError(str(error)) from None
        b = GROUND if spec.b is None else self.body_row(spec.b)
        return spec, joint_row(spec, self.body_row(spec.a), b, self.table)

    def put_joint(self, key: str | Hand, spec: JointSpec | None, row: Rows) -> None:
        if key in self._joint_rows:
            self.joints[self._joint_rows[key]] = row[0]
        else:
            self._joint_rows[key] = len(self.joints)
            self.memory.extend("joints", row)
            self.joints = self.memory.rows("joints")
        self.roster.joints[key] = spec
        self.revision += spec is not None

    def remove_joint(self, key: str | Hand) -> None:
        row = self.joint_row(key)
        self.wake(self.joints["a"][row])
        self.wake(self.joints["b"][row])
        self.memory.replace("joints", np.delete(self.joints, row))
        self.revision += self.roster.joints.pop(key) is not None
        self._joint_rows = {key: row for row, key in enumerate(self.roster.joints)}
        self.joints = self.memory.rows("joints")


def _kept(items: Mapping[Any, Any], keep: Rows) -> dict[Any, Any]:
    return {
        key: item for (key, item), kept in zip(items.items(), keep.tolist(), strict=True) if kept
    }


def _name_all(
    wishes: Sequence[tuple[str | None, str]], taken: Collection[Any], made: int
) -> list[str]:
    """An id for each (id or None, kind): its own, or its kind and its number, as in "disc-3"."""
    used: set[str] = set()
    for name, _ in wishes:
        if name is not None:
            if name in taken or name in used:
                raise SceneError(f"the `id` {name!r} is already in use")
            used.add(name)
    names = []
    for place, (wish, kind) in enumerate(wishes, made + 1):
        name, number = wish or f"{kind}-{place}", place
        while wish is None and (name in taken or name in used):
            number += len(taken) + len(wishes)
            name = f"{kind}-{number}"
        used.add(name)
        names.append(name)
    return names
