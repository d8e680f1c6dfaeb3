"""A world's bodies, joints and forces: their kernel rows, their ids and their specs."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gustlab import limits
from gustlab._encode.bodies import body_rows, with_defaults
from gustlab._encode.forces import write_air, write_forces
from gustlab._encode.joints import Encoded, encode_joint, keep_joints, write_joint
from gustlab._encode.schedules import tidy_schedules
from gustlab._encode.shapes import OUTLINE_TABLES, forget_shapes
from gustlab._errors import SceneError, UnknownIdError
from gustlab._fields import Vector
from gustlab._kernels.constants import FIRST_BODY
from gustlab._memory import Memory, Rows
from gustlab._meter import Meter
from gustlab.model.bodies import WALL_IDS, BodySpec
from gustlab.model.forces.spec import ForceSpec
from gustlab.model.joints.spec import JointSpec
from gustlab.model.scale import Scale

_COSMETIC = {"color", "label", "look"}
MOTION = {
    "position": ("position", "m"),
    "angle": ("angle", "rad"),
    "velocity": ("velocity", "m/s"),
    "angular_velocity": ("spin", "rad/s"),
    "mass": ("mass", "kg"),
    "life": ("life", "s"),
}
"""The scene fields that a step changes, each with its column and its unit."""


@dataclass(frozen=True)
class Hand:
    """The key of a grab among the joints. It cannot clash with a joint's id."""

    name: str


@dataclass
class Roster:
    """The Python side of the rows, in their order. A spec's motion is stale; the row's is not."""

    bodies: dict[str, BodySpec] = field(default_factory=dict)
    joints: dict[str | Hand, JointSpec | None] = field(default_factory=dict)
    forces: dict[str, ForceSpec] = field(default_factory=dict)
    bodies_made: int = 0
    joints_made: int = 0
    forces_made: int = 0

    def copy(self) -> "Roster":
        return replace(
            self, bodies=dict(self.bodies), joints=dict(self.joints), forces=dict(self.forces)
        )


class Parts:
    def __init__(self) -> None:
        self.memory = Memory()
        self.memory.resize("bodies", FIRST_BODY)
        self.meter = Meter(self.memory)
        self.revision = 0
        self.scale = Scale()  # The rows are in its units, and the specs in SI.
        self._copies: dict[tuple[str, str], Rows] = {}
        self.adopt(Roster())

    def adopt(self, roster: Roster) -> None:
        """Take a roster that matches the rows, and index it."""
        self.roster = roster
        self.ids = list(roster.bodies)
        self._body_rows = {name: row for row, name in enumerate(self.ids, FIRST_BODY)}
        self._index_joints()
        self._changed()

    def _index_joints(self) -> None:
        self._joint_keys = list(self.roster.joints)
        self._hands = [key.name for key in self._joint_keys if isinstance(key, Hand)]
        self._joint_rows = {key: row for row, key in enumerate(self._joint_keys)}
        self.joints = self.memory.rows("joints")

    def _changed(self) -> None:
        self.revision += 1
        self.table = self.memory.rows("bodies")
        self.bodies = self.table[FIRST_BODY:]
        self.refresh()

    def column(self, name: str, unit: str) -> Rows:
        """A column of the bodies in SI. Where that takes a copy, `refresh` keeps it live."""
        column = self.bodies[name]
        if self.scale.of(unit) != 1.0:
            if (name, unit) not in self._copies:
                self._copies[name, unit] = column * self.scale.of(unit)
            column = self._copies[name, unit].view()
        return column

    def refresh(self) -> None:
        for (name, unit), copy in list(self._copies.items()):
            if len(copy) == len(self.bodies):
                np.multiply(self.bodies[name], self.scale.of(unit), out=copy)
            else:
                del self._copies[name, unit]

    def potentials(self, rows: slice) -> Rows:
        """Joules of these rows' bodies, in gravity and in the scene's forces."""
        bodies = self.table[rows]
        potentials = 0.0 - bodies["mass"] * (
            bodies["position"] @ self.memory.environment["gravity"]
        )
        if self.roster.forces:
            readings = self.meter.forces()
            potentials += np.bincount(readings["body"], readings["potential"], len(self.table))[
                rows
            ]
        return np.where(bodies["fixed"], 0.0, potentials * self.scale.of("J"))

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

    def joint_key(self, row: int) -> str | Hand:
        return self._joint_keys[row]

    def attachments(self, key: str | Hand) -> Rows:
        joint = self.joints[self.joint_row(key)]
        return self.memory.rows("attachments")[joint["first"] : joint["last"] + 1]

    def force_spec(self, name: str) -> ForceSpec:
        try:
            return self.roster.forces[name]
        except (KeyError, TypeError):
            raise UnknownIdError(f"no force has the id {name!r}") from None

    def name_of(self, row: int) -> str:
        return self.ids[row - FIRST_BODY] if row >= FIRST_BODY else WALL_IDS[row - 1]

    def take_serials(self, other: "Parts") -> None:
        """Number the bodies as in another world, which has the same ones."""
        for table in OUTLINE_TABLES:
            owners = self.memory.rows(table)["owner"]
            owners[:] = other.bodies["serial"][self.bodies["serial"].searchsorted(owners)]
        self.bodies["serial"] = other.bodies["serial"]
        self.roster.bodies_made = other.roster.bodies_made
        self.roster.joints_made = other.roster.joints_made
        self.roster.forces_made = other.roster.forces_made

    def wake(self, rows: int | slice | Rows = slice(None)) -> None:
        """After any change that may move these bodies."""
        self.meter.forget(edited=True)
        tidy_schedules(self.memory)
        self.table["asleep"][rows], self.table["still"][rows] = False, 0.0

    def motion_of(self, name: str, field: str) -> Any:
        """One of the scene fields that a step changes, in SI."""
        column, unit = MOTION[field]
        value = self.table[column][self.body_row(name)].tolist()
        return self._in_si(self.roster.bodies[name], field, value, self.scale.of(unit))

    @staticmethod
    def _in_si(spec: BodySpec, field: str, value: Any, unit: float) -> Any:
        """What has not changed reads as it was typed, which converting it back would round."""
        typed = getattr(spec, field)
        if isinstance(value, list):
            return tuple(
                t if t / unit == v else v * unit for t, v in zip(typed, value, strict=True)
            )
        if field == "life" and (value == np.inf or value <= 0.0):
            return None if value > 0.0 else 0.0
        return typed if typed / unit == value else value * unit

    def current_specs(self, first: int, count: int) -> list[BodySpec]:
        """Of a run of bodies, with their present motion as far as a scene can hold it."""
        rows = self.bodies[first : first + count]
        specs = [self.roster.bodies[name] for name in self.ids[first : first + count]]
        updates: list[dict[str, Any]] = [
            {"track_piece": None if piece < 0 else piece} for piece in rows["track_piece"].tolist()
        ]
        for field_name, (column, unit) in MOTION.items():
            values, factor = rows[column], self.scale.of(unit)
            if field_name not in {"life", "mass"}:
                values = np.clip(values, -limits.MAX_STATE, limits.MAX_STATE)
            for spec, update, value in zip(specs, updates, values.tolist(), strict=True):
                update[field_name] = self._in_si(spec, field_name, value, factor)
        return [spec.model_copy(update=new) for spec, new in zip(specs, updates, strict=True)]

    def current_spec(self, name: str) -> BodySpec:
        return self.current_specs(self.body_row(name) - FIRST_BODY, 1)[0]

    def _encode(self, specs: Sequence[BodySpec], serials: Rows) -> Rows:
        return body_rows(
            self.memory, [self.scale.reduce(spec) for spec in specs], serials, self.scale
        )

    def start_movers(self, rows: slice = slice(None)) -> None:
        """Give these of the bodies the velocities that their `motion` has at the present time."""
        environment, bodies = self.memory.environment, self.bodies[rows]
        time = (environment["tick"] * limits.STEP + environment["clock_offset"]) * self.scale.time
        for index in np.flatnonzero(bodies["peak_factor"]):
            if motion := self.roster.bodies[self.ids[rows][index]].motion:
                x, y, spin = bodies["drift"][index, :3] * motion.factor(time) + 0.0
                bodies["velocity"][index], bodies["spin"][index] = (x, y), spin
        self.refresh()

    def add_bodies(self, specs: Sequence[BodySpec]) -> list[str]:
        roster = self.roster
        if len(roster.bodies) + len(specs) > limits.MAX_BODIES:
            raise SceneError(f"a world holds {limits.MAX_BODIES:,} bodies at most")
        names = _name_all([(s.id, s.shape) for s in specs], roster.bodies, roster.bodies_made)
        specs = [
            with_defaults(spec.centred()[0], name, self.scale)
            for spec, name in zip(specs, names, strict=True)
        ]
        rows = self._encode(specs, roster.bodies_made + 1 + np.arange(len(specs)))
        rows["revision"] = self.revision + 1
        self.memory.extend("bodies", rows)
        roster.bodies.update(zip(names, specs, strict=True))
        roster.bodies_made += len(rows)
        self._body_rows.update((name, row) for row, name in enumerate(names, len(self.table)))
        self.ids = self.ids + names
        self._changed()
        self.start_movers(slice(len(self.ids) - len(names), None))
        # A free body wakes what it touches. A fixed one cannot, nor one that attracts.
        self.wake(slice(None) if rows["fixed"].any() or roster.forces else slice(0))
        return names

    def replace_body(self, name: str, spec: BodySpec, changed: Collection[str]) -> None:
        """Moving a body by an edit winds no rope on or off a spool."""
        spools = np.flatnonzero(self.memory.rows("attachments")["radius"][self.joints["first"]])
        unwound = self.meter.joints()["length"][spools] if len(spools) else None
        self._replace_body(name, spec, changed)
        if unwound is not None and not _COSMETIC.issuperset(changed):
            self.joints["length"][spools] += unwound - self.meter.joints()["length"][spools]
            self.meter.forget(edited=True)

    def _replace_body(self, name: str, spec: BodySpec, changed: Collection[str]) -> None:
        row = self.body_row(name)
        spec, centre = spec.centred()
        spec = with_defaults(spec, name, self.scale)
        self._resize_wheel(name, spec)
        self.roster.bodies[name] = spec
        if any(centre):
            self._shift_anchors(name, centre)
        if not _COSMETIC.issuperset(changed):
            serial = self.table["serial"][row : row + 1]
            forget_shapes(self.memory, serial)
            new = self._encode([spec], serial)
            for kept in ("push", "torque", "pace", "travelled"):
                new[kept] = self.table[kept][row]
            self.table[row] = new[0]
            self.start_movers(slice(row - FIRST_BODY, row - FIRST_BODY + 1))
            # What it carried is a dangerous first guess for a body that may now be far lighter.
            contacts = self.memory.rows("cache")
            self.memory.replace("cache", contacts[(contacts["a"] != row) & (contacts["b"] != row)])
            self.wake()
        self._changed()
        self.table["revision"][row] = self.revision

    def _resize_wheel(self, name: str, spec: BodySpec) -> None:
        """The ropes that wrap a body follow its radius."""
        if spec.radius == self.roster.bodies[name].radius:
            return
        ends = self.memory.rows("attachments")
        wraps = (ends["body"] == self.body_row(name)) & (ends["radius"] != 0)
        wraps[self.joints["first"]] = False  # A spool has a radius of its own.
        if spec.radius is not None:
            ends["radius"][wraps] = np.sign(ends["radius"][wraps]) * spec.radius / self.scale.length
        elif wraps.any():
            raise SceneError(f"a rope wraps {name!r}, so that must be a disc")

    def _shift_anchors(self, name: str, centre: Vector) -> None:
        """A body's origin has moved to this point of its frame. What is fixed to it stays put."""
        ends = self.memory.rows("attachments")
        ends["anchor"][ends["body"] == self.body_row(name)] -= np.divide(centre, self.scale.length)
        for key, joint in self.roster.joints.items():
            self.roster.joints[key] = joint and joint._shifted({name: centre})
        forces = self.roster.forces
        forces.update({key: force._shifted({name: centre}) for key, force in forces.items()})
        self._forces_changed()

    def remove_bodies(self, names: Iterable[str]) -> None:
        keep = np.ones(len(self.table), bool)
        keep[[self.body_row(name) for name in names]] = False
        if keep.all():
            return
        forget_shapes(self.memory, self.table["serial"][~keep])
        new_row = np.cumsum(keep) - 1
        ends = self.memory.rows("attachments")
        joints_kept = np.logical_and.reduceat(keep[ends["body"]], self.joints["first"])
        ends["body"] = new_row[ends["body"]]
        keep_joints(self.memory, joints_kept)
        contacts = self.memory.rows("cache")
        contacts = contacts[keep[contacts["a"]] & keep[contacts["b"]]]
        contacts["a"], contacts["b"] = new_row[contacts["a"]], new_row[contacts["b"]]
        self.memory.replace("cache", contacts)
        self.memory.replace("bodies", self.table[keep])
        bodies = _kept(self.roster.bodies, keep[FIRST_BODY:])
        forces = self.memory.rows("forces")
        forces_kept, forces["body"] = keep[forces["body"]], new_row[forces["body"]]
        self.memory.replace("forces", forces[forces_kept])
        roster = replace(self.roster, bodies=bodies, joints=_kept(self.roster.joints, joints_kept))
        roster.forces = _kept(roster.forces, forces_kept[: len(roster.forces)])
        self.adopt(roster)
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

    @property
    def time(self) -> float:
        environment = self.memory.environment
        steps = float(environment["tick"] * limits.STEP + environment["clock_offset"])
        return steps * self.scale.time

    def held_by(self, spec: JointSpec) -> dict[str, BodySpec]:
        held = spec._bodies().values()
        return {key: self.current_spec(key) for key in held if key in self._body_rows}

    def weld(self, spec: JointSpec) -> None:
        """Add a joint that a step has made. That is no edit, so the step's readings stand."""
        [name] = _name_all([(None, "stuck")], self.roster.joints, self.roster.joints_made)
        self.put_joint(name, *self._place(spec, name))
        self.roster.joints_made += 1

    def _place(self, spec: JointSpec, name: str) -> tuple[JointSpec, Encoded]:
        bodies = self.held_by(spec)
        try:
            with self.scale.limits():
                spec = spec._placed(bodies).model_copy(update={"id": name})
                return spec, encode_joint(
                    self.memory, spec, bodies, self.body_row, self.scale, self.time
                )
        except SceneError:
            raise
        except ValueError as error:
            raise SceneError(str(error)) from None

    def hands(self) -> list[str]:
        return list(self._hands)

    def put_joint(self, key: str | Hand, spec: JointSpec | None, encoded: Encoded) -> None:
        if key not in self._joint_rows:
            self._joint_rows[key] = len(self._joint_keys)
            self._joint_keys.append(key)
            if isinstance(key, Hand):
                self._hands.append(key.name)
        write_joint(self.memory, self._joint_rows[key], encoded)
        self.joints = self.memory.rows("joints")
        self.roster.joints[key] = spec
        self.revision += spec is not None

    def remove_joints(self, keys: Collection[str | Hand]) -> None:
        keep = np.ones(len(self.joints), bool)
        keep[[self.joint_row(key) for key in keys]] = False
        for key in keys:
            self.wake(self.attachments(key)["body"])
        keep_joints(self.memory, keep)
        for key in keys:
            self.revision += self.roster.joints.pop(key) is not None
        self._index_joints()

    def add_forces(self, specs: Sequence[ForceSpec]) -> list[str]:
        roster = self.roster
        if len(roster.forces) + len(specs) > limits.MAX_FORCES:
            raise SceneError(f"a world holds {limits.MAX_FORCES:,} forces at most")
        names = _name_all([(s.id, s.type) for s in specs], roster.forces, roster.forces_made)
        for spec in specs:
            spec._check_body(roster.bodies)
        roster.forces.update((n, s._filled(n)) for n, s in zip(names, specs, strict=True))
        roster.forces_made += len(specs)
        self._forces_changed()
        return names

    def put_force(self, name: str, spec: ForceSpec) -> None:
        spec._check_body(self.roster.bodies)
        self.roster.forces[name] = spec._filled(name)
        self._forces_changed()

    def remove_force(self, name: str) -> None:
        self.force_spec(name)
        del self.roster.forces[name]
        self._forces_changed()

    def _forces_changed(self) -> None:
        write_forces(self.memory, self.roster.forces.values(), self.body_row, self.scale)
        self.revision += 1
        self.wake()

    def write_air(self, density: float, flow: Vector) -> None:
        write_air(self.memory, len(self.roster.forces), density, flow, self.scale)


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
