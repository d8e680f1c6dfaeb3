"""The part of `World` that only reads: arrays, totals, contacts and events."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gustlab import limits
from gustlab._arguments import checked_count, checked_vector
from gustlab._body import Body
from gustlab._errors import SimulationError
from gustlab._fields import Vector, pair
from gustlab._force import Force
from gustlab._joint import Joint
from gustlab._kernels.constants import FIRST_BODY
from gustlab._memory import Rows
from gustlab._parts import Parts
from gustlab._parts.body_state import potentials
from gustlab._results import Collision, Contact, Energy, JointRemoval, Removal
from gustlab.limits import STEP
from gustlab.model.bodies import WALL_IDS


class _Column:
    """A read-only view with a row for each body, valid until one is added or removed."""

    def __init__(self, name: str, meaning: str, unit: str = "") -> None:
        self._name, self._unit = name, unit
        self.__doc__ = f"{meaning}, in the order of `ids`. The array is live: copy it to keep it."

    def __get__(self, world: "Readings | None", owner: type | None = None) -> NDArray[Any]:
        if world is None:
            return self  # type: ignore[return-value]
        if self._name == "acceleration" and world._parts.meter.edited:
            world._parts.meter.update()
            world._parts.refresh()
        column: NDArray[Any] = world._parts.column(self._name, self._unit)
        column.flags.writeable = False
        return column

    def __set__(self, world: "Readings", value: object) -> None:
        raise AttributeError("the world's arrays are read-only: set a field of world.body(id)")


class Readings:
    __slots__ = ("_departed", "_parts", "_removals")

    positions = _Column("position", "m", "m")
    angles = _Column("angle", "rad")
    velocities = _Column("velocity", "m/s", "m/s")
    angular_velocities = _Column("spin", "rad/s", "rad/s")
    accelerations = _Column("acceleration", "m/s²", "m/s²")
    masses = _Column("mass", "kg")
    fixed = _Column("fixed", "Which bodies are fixed")
    asleep = _Column("asleep", "Which bodies are asleep")
    serials = _Column("serial", "Numbers that only `restore` can bring round again")
    revisions = _Column("revision", "`revision` at each body's last edit")

    def __init__(self) -> None:
        self._parts = Parts()
        self._removals: list[Removal | JointRemoval] = []
        self._departed: dict[int, str] = {}  # by serial: events may still name them

    def __len__(self) -> int:
        return len(self._parts.ids)

    def __contains__(self, body: object) -> bool:
        name = body.id if isinstance(body, Body) else body
        return isinstance(name, str) and name in self._parts.roster.bodies

    @property
    def ids(self) -> list[str]:
        """The bodies' ids, in the order of the arrays."""
        return list(self._parts.ids)

    @property
    def revision(self) -> int:
        """Rises with every edit and restore, and not with motion."""
        return self._parts.revision

    def body(self, body_id: str, /) -> Body:
        """The body with this id."""
        self._parts.body_row(body_id)
        return Body(self._parts, body_id)

    def bodies(self) -> list[Body]:
        """Every body, in the order of the arrays."""
        return [Body(self._parts, name) for name in self._parts.ids]

    def joint(self, joint_id: str, /) -> Joint:
        """The joint with this id."""
        self._parts.joint_row(joint_id)
        return Joint(self._parts, joint_id)

    def joints(self) -> list[Joint]:
        """Every joint."""
        return [
            Joint(self._parts, key) for key in self._parts.roster.joints if isinstance(key, str)
        ]

    def force(self, force_id: str, /) -> Force:
        """The force with this id."""
        self._parts.force_spec(force_id)
        return Force(self._parts, force_id)

    def forces(self) -> list[Force]:
        """Every force of the scene's list."""
        return [Force(self._parts, name) for name in self._parts.roster.forces]

    def body_at(self, point: Vector) -> Body | None:
        """The body that covers a world point; of several, the one added last."""
        parts, point = self._parts, checked_vector(point, "point", self._parts.scale)
        near = np.hypot(*(point - self.positions).T) <= 2 * parts.column("reach", "m")
        for index in np.flatnonzero(near)[::-1]:
            body = self.body(parts.ids[index])
            if parts.roster.bodies[body.id].covers(body.local_point(point)):
                return body
        return None

    def _free_masses(self) -> NDArray[np.float64]:
        rows = self._parts.bodies
        return np.where(rows["fixed"], 0.0, rows["mass"])

    def _spin_momenta(self) -> NDArray[np.float64]:
        rows = self._parts.bodies
        return np.asarray(rows["spin"] * ~rows["fixed"] / (rows["inverse_inertia"] + rows["fixed"]))

    def energy(self) -> Energy:
        """The totals of the free bodies and the springs, in joules."""
        rows, masses = self._parts.bodies, self._free_masses()
        kinetic = 0.5 * float(
            (masses @ rows["velocity"] ** 2).sum() + self._spin_momenta() @ rows["spin"]
        )
        parts, joules = self._parts, self._parts.scale.of("J")
        kinetic *= joules
        potential = float(potentials(parts, slice(FIRST_BODY, None)).sum())
        spring = float(parts.meter.joints()["energy"].sum()) * joules if len(parts.joints) else 0.0
        return Energy(kinetic, potential, spring, kinetic + potential + spring)

    @property
    def heat(self) -> float:
        """Joules that friction, drag, damping and impacts have taken in this run."""
        return float(self._parts.memory.environment["heat"]) * self._parts.scale.of("J")

    def momentum(self) -> Vector:
        """The total, in kg·m/s."""
        return pair(self._free_masses() @ self.velocities)

    def angular_momentum(self, about: Vector = (0.0, 0.0)) -> float:
        """kg·m²/s about a world point, counter-clockwise, spins included."""
        scale = self._parts.scale
        (x, y), (vx, vy) = (
            (self.positions - checked_vector(about, "about", scale)).T,
            self.velocities.T,
        )
        spins = self._spin_momenta().sum() * scale.of("m²/s")
        return float(self._free_masses() @ (x * vy - y * vx) + spins)

    def center_of_mass(self) -> Vector | None:
        """Of the free bodies, if there are any."""
        masses = self._free_masses()
        return pair(masses @ self.positions / masses.sum()) if masses.any() else None

    def _touching(self) -> Rows:
        parts, scale = self._parts, self._parts.scale
        rows = parts.meter.touching() if len(self) else parts.memory.rows("touching")[:0]
        rows["position"] *= scale.length
        rows["depth"] *= scale.length
        rows["normal_impulse"] *= scale.of("N")
        rows["friction_impulse"] *= scale.of("N")
        return rows

    def contacts(self) -> list[Contact]:
        """Every point at which two bodies touch now."""
        name = self._parts.name_of
        return [
            Contact(name(a), name(b), pair(at), pair(normal), depth, push / STEP, abs(rub) / STEP)
            for a, b, at, normal, depth, push, rub in self._touching().tolist()
        ]

    def contact_points(self) -> NDArray[np.float64]:
        """`contacts` as an array, a row each: x, y, the normal's x and y, and the normal force."""
        rows = self._touching()
        return np.column_stack([rows["position"], rows["normal"], rows["normal_impulse"] / STEP])

    def events(self, *, limit: int | None = None) -> list[Collision | Removal | JointRemoval]:
        """What the latest call of `step` did, in order; only the `limit` hardest collisions."""
        if limit is not None and checked_count(limit, "limit") == 0:
            return list(self._removals)
        rows = self._parts.memory.rows("collisions")
        if limit is None and len(rows) >= limits.MAX_COLLISIONS:
            raise SimulationError(
                f"a call of `step` records {limits.MAX_COLLISIONS:,} collisions at most, and the"
                " latest had more: take fewer steps in a call"
            )
        if limit is not None and len(rows) > limit:
            rows = rows[np.sort(np.argsort(-rows["impulse"], kind="stable")[:limit])]
        collisions = self._collision_reader()(rows) if len(rows) else []
        return sorted([*collisions, *self._removals], key=lambda event: event.time)

    def _collision_reader(self) -> Callable[[Rows], list[Collision]]:
        """For the kernels' rows of this revision. Later changes to the world leave it alone."""
        parts, departed = self._parts, self._departed
        ids, serials, scale = parts.ids, parts.bodies["serial"].copy(), parts.scale
        offset, newton_seconds = float(parts.memory.environment["clock_offset"]), scale.of("N·s")

        def name(serial: int) -> str:
            if serial < 0:
                return WALL_IDS[-serial - 1]
            return departed.get(serial) or ids[serials.searchsorted(serial)]

        return lambda rows: [
            Collision(
                (time + offset) * scale.time,
                name(a),
                name(b),
                impulse * newton_seconds,
                pair(position, scale.length),
            )
            for time, a, b, impulse, position in rows.tolist()
        ]

    def _work(self) -> dict[str, float]:
        """Counters of the last step, for tests and benchmarks."""
        work = self._parts.memory.work
        return dict(zip(work.dtype.names, work.tolist(), strict=True))
