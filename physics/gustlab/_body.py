"""A live view of one body."""

import math
from typing import Any

import numpy as np

from gustlab._arguments import checked, checked_vector, keep_id
from gustlab._encode.bodies import drag_area, inertia
from gustlab._fields import Force, Point, Vector
from gustlab._kernels.constants import FIRST_BODY, HAND
from gustlab._parts import MOTION
from gustlab._results import Forces
from gustlab._views import SceneField, View, brief, pair
from gustlab.limits import STEP
from gustlab.model.bodies import SHAPE_FIELDS, BodySpec, ShapeName, to_world


class Body(View):
    """A rigid body of a world, from `World.add_body` or `World.body`.

    It is a live view: each scene field is a property that gives the present value, and can be set.
    """

    __slots__ = ()

    shape = SceneField[ShapeName]('"disc", "box" or "polygon".')
    radius = SceneField[float | None]("m, of a disc.")
    size = SceneField[Vector | None]("m: a box's full width and height.")
    vertices = SceneField[tuple[Vector, ...] | None]("m: a polygon's corners, in its own frame.")
    position = SceneField[Vector]("m, of its centre of mass.")
    angle = SceneField[float]("rad, counter-clockwise. It counts whole turns too.")
    velocity = SceneField[Vector]("m/s, of its centre.")
    angular_velocity = SceneField[float]("rad/s, counter-clockwise.")
    mass = SceneField[float]("kg. It stays as it is when the size changes.")
    fixed = SceneField[bool]("Whether it is immovable.")
    bounciness = SceneField[float | None]("0 to 1. A pair uses the larger.")
    friction = SceneField[float | None]("The kinetic coefficient. A pair uses the smaller.")
    static_friction = SceneField[float | None]("At least `friction`. A pair uses the smaller.")
    rolling_resistance = SceneField[float]("Times normal force and radius, the braking torque.")
    force = SceneField[Vector]("N, applied at its centre until changed.")
    drag_area = SceneField[float]("m²: drag coefficient times area.")
    life = SceneField[float | None]("Seconds until it is removed; None is for ever.")
    color = SceneField[str | None]('For drawing, such as "#1f77b4".')
    label = SceneField[str | None]("Text for drawing.")

    def __repr__(self) -> str:
        if self._id not in self._parts.roster.bodies:
            return f"<Body {self._id!r}: removed>"
        where = f"at {brief(self.position, self._unit('m'))} m"
        if self.fixed:
            return f"<Body {self._id!r}: fixed {self.shape} {where}>"
        motion = f"{where}, velocity {brief(self.velocity, self._unit('m/s'))} m/s"
        return f"<Body {self._id!r}: {self.mass:.4g} kg {self.shape} {motion}>"

    def _get(self, column: str) -> Any:
        value = self._parts.table[column][self._parts.body_row(self._id)].tolist()
        return tuple(value) if isinstance(value, list) else value

    def _unit(self, unit: str) -> float:
        return self._parts.scale.of(unit)

    def _vector(self, value: Vector, name: str, kind: object = Point) -> Vector:
        return checked_vector(value, name, self._parts.scale, kind)

    def _read(self, name: str) -> object:
        if name in MOTION:
            return self._parts.motion_of(self._id, name)
        self._parts.body_row(self._id)
        spec = self._parts.roster.bodies[self._id]
        if name == "drag_area":
            return drag_area(spec)
        if name == "static_friction" and spec.static_friction is None:
            return spec.friction
        return getattr(spec, name)

    @property
    def index(self) -> int:
        """Its row in the world's arrays, until a body is removed."""
        return self._parts.body_row(self._id) - FIRST_BODY

    def update(self, /, **fields: Any) -> None:
        """Change several scene fields at once. `mass=None` takes the mass from the size again."""
        keep_id(self._id, fields)
        if fields.get("shape", self.shape) != self.shape:
            fields = {name: None for names in SHAPE_FIELDS.values() for name in names} | fields
        spec = checked(BodySpec, self._parts.current_spec(self._id), fields, self._parts.scale)
        self._parts.replace_body(self._id, spec, fields)

    def to_dict(self) -> dict[str, Any]:
        """Every scene field, as it is now."""
        return self._parts.current_spec(self._id).to_dict()

    @property
    def inertia(self) -> float:
        """kg·m² about the centre."""
        return inertia(self._parts.current_spec(self._id))

    @property
    def inverse_mass(self) -> float:
        """1/kg, or 0 if it is fixed."""
        return float(self._get("inverse_mass"))

    @property
    def inverse_inertia(self) -> float:
        """1/(kg·m²), or 0 if it is fixed."""
        return float(self._get("inverse_inertia")) / self._unit("m²")

    @property
    def asleep(self) -> bool:
        """Whether it is at rest and no longer computed. Whatever would move it wakes it."""
        return bool(self._get("asleep"))

    @property
    def speed(self) -> float:
        """m/s. To change it, set `velocity`."""
        return math.hypot(*self.velocity)

    @property
    def momentum(self) -> Vector:
        """kg·m/s."""
        (x, y), mass = self.velocity, self.mass
        return mass * x, mass * y

    @property
    def kinetic_energy(self) -> float:
        """J, of its motion and its spin."""
        if self.fixed:
            return 0.0
        return 0.5 * (self.mass * self.speed**2 + self.angular_velocity**2 / self.inverse_inertia)

    @property
    def potential_energy(self) -> float:
        """J in the world's gravity, from zero at the origin. A fixed body has none."""
        gx, gy = pair(self._parts.memory.environment["gravity"], self._unit("m/s²"))
        x, y = self.position
        return 0.0 if self.fixed else 0.0 - self.mass * (gx * x + gy * y)

    @property
    def acceleration(self) -> Vector:
        """m/s², as a mean over the last step."""
        row = self._parts.body_row(self._id)
        return pair(self._parts.table["acceleration"][row], self._unit("m/s²"))

    @property
    def forces(self) -> Forces:
        """Its free-body diagram. A fixed body has only what other bodies exert on it."""
        parts, row = self._parts, self._parts.body_row(self._id)
        environment, free = parts.memory.environment, not self.fixed
        contacts, joints = parts.memory.rows("cache"), parts.joints
        # Impulses are kept as they act on b; a gets the opposite.
        on_contact = ((contacts["b"] == row) * 1.0 - (contacts["a"] == row)) / STEP
        on_joint = ((joints["b"] == row) * 1.0 - (joints["a"] == row)) / STEP
        is_hand, impulses = joints["type"] == HAND, joints["load"]["impulse"]
        forces = Forces(
            weight=pair(environment["gravity"] * (self.mass * free) + 0.0),
            normal=pair(on_contact @ contacts["normal_impulse"]),
            friction=pair(on_contact @ contacts["friction_impulse"]),
            tension=pair((on_joint * ~is_hand) @ impulses),
            wind=pair(environment["wind"] * free),
            drag=pair(parts.table["drag"][row]),
            applied=pair(parts.table["applied"][row] * free + (on_joint * is_hand) @ impulses),
        )
        newtons = self._unit("N")
        return Forces(*((x * newtons, y * newtons) for x, y in forces))

    def apply_force(self, force: Vector, point: Vector | None = None) -> None:
        """Add newtons at a world point (default: the centre) for the next step only."""
        force, torque = self._with_moment(force, "force", point)
        table, row = self._parts.table, self._parts.body_row(self._id)
        if not self.fixed:
            table["push"][row] += np.divide(force, self._unit("N"))
            table["torque"][row] += torque / self._unit("N·m")
            self._parts.wake(row)

    def apply_impulse(self, impulse: Vector, point: Vector | None = None) -> None:
        """Change the velocity at once, by N·s at a world point (default: the centre)."""
        (x, y), moment = self._with_moment(impulse, "impulse", point)
        table, row = self._parts.table, self._parts.body_row(self._id)
        table["velocity"][row] += np.multiply((x, y), self.inverse_mass / self._unit("m/s"))
        table["spin"][row] += moment * self.inverse_inertia / self._unit("rad/s")
        self._parts.refresh()
        self._parts.wake(row)

    def _with_moment(self, vector: Vector, name: str, point: Vector | None) -> tuple[Vector, float]:
        x, y = self._vector(vector, name, Force)
        arm_x, arm_y = (0.0, 0.0) if point is None else self._arm(point)
        return (x, y), arm_x * y - arm_y * x

    def _arm(self, point: Vector) -> Vector:
        (x, y), (centre_x, centre_y) = self._vector(point, "point"), self.position
        return x - centre_x, y - centre_y

    def point_velocity(self, point: Vector) -> Vector:
        """m/s of the body's material at a world point."""
        (x, y), (arm_x, arm_y), spin = self.velocity, self._arm(point), self.angular_velocity
        return x - spin * arm_y, y + spin * arm_x

    def local_point(self, point: Vector) -> Vector:
        """A world point in the body's own frame."""
        (x, y), cos, sin = self._arm(point), math.cos(self.angle), math.sin(self.angle)
        return cos * x + sin * y, cos * y - sin * x

    def world_point(self, point: Vector) -> Vector:
        """A point of the body's own frame in the world."""
        return to_world(self._vector(point, "point"), self.position, self.angle)
