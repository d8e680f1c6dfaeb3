"""A live view of one body."""

import math
from typing import Any, Literal

from gustlab._arguments import checked, checked_vector, keep_id
from gustlab._encode.bodies import drag_area, inertia
from gustlab._fields import Vector
from gustlab._kernels.constants import FIRST_BODY, HAND
from gustlab._results import Forces
from gustlab._views import SceneField, View, brief, pair
from gustlab.limits import STEP
from gustlab.model.bodies import BodySpec, to_world

_MOVING = {
    "position": "position",
    "velocity": "velocity",
    "angle": "angle",
    "angular_velocity": "spin",
}


class Body(View):
    """A disc or box of a world, from `World.add_body` or `World.body`.

    It is a live view: each scene field is a property that gives the present value, and can be set.
    """

    __slots__ = ()

    shape = SceneField[Literal["disc", "box"]]('"disc" or "box".')
    radius = SceneField[float | None]("m, of a disc.")
    size = SceneField[Vector | None]("m: a box's full width and height.")
    position = SceneField[Vector]("m, of its centre.")
    angle = SceneField[float]("rad, counter-clockwise. It counts whole turns too.")
    velocity = SceneField[Vector]("m/s, of its centre.")
    angular_velocity = SceneField[float]("rad/s, counter-clockwise.")
    mass = SceneField[float]("kg. It stays as it is when the size changes.")
    fixed = SceneField[bool]("Whether it is immovable.")
    bounciness = SceneField[float | None]("0 to 1. A pair uses the larger.")
    friction = SceneField[float | None]("The kinetic coefficient. A pair uses the smaller.")
    static_friction = SceneField[float | None]("At least `friction`. A pair uses the smaller.")
    force = SceneField[Vector]("N, applied at its centre until changed.")
    drag_area = SceneField[float]("m²: drag coefficient times area.")
    life = SceneField[float | None]("Seconds until it is removed; None is for ever.")
    color = SceneField[str | None]('For drawing, such as "#1f77b4".')
    label = SceneField[str | None]("Text for drawing.")

    def __repr__(self) -> str:
        if self._id not in self._parts.roster.bodies:
            return f"<Body {self._id!r}: removed>"
        where = f"at {brief(self.position)} m"
        if self.fixed:
            return f"<Body {self._id!r}: fixed {self.shape} {where}>"
        motion = f"{where}, velocity {brief(self.velocity)} m/s"
        return f"<Body {self._id!r}: {self.mass:.4g} kg {self.shape} {motion}>"

    def _get(self, column: str) -> Any:
        value = self._parts.table[column][self._parts.body_row(self._id)].tolist()
        return tuple(value) if isinstance(value, list) else value

    def _read(self, name: str) -> object:
        if name in _MOVING:
            return self._get(_MOVING[name])
        life = self._get("life")
        spec = self._parts.roster.bodies[self._id]
        if name == "life":
            return None if life == math.inf else max(life, 0.0)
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
            fields = {"radius": None, "size": None} | fields
        spec = checked(BodySpec, self._parts.current_spec(self._id), fields)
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
        return float(self._get("inverse_inertia"))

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
        (gx, gy), (x, y) = pair(self._parts.memory.environment["gravity"]), self.position
        return 0.0 if self.fixed else 0.0 - self.mass * (gx * x + gy * y)

    @property
    def acceleration(self) -> Vector:
        """m/s², as a mean over the last step."""
        return pair(self._parts.table["acceleration"][self._parts.body_row(self._id)])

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
        return Forces(
            weight=pair(environment["gravity"] * (self.mass * free) + 0.0),
            normal=pair(on_contact @ contacts["normal_impulse"]),
            friction=pair(on_contact @ contacts["friction_impulse"]),
            tension=pair((on_joint * ~is_hand) @ impulses),
            wind=pair(environment["wind"] * free),
            drag=pair(parts.table["drag"][row]),
            applied=pair(parts.table["applied"][row] * free + (on_joint * is_hand) @ impulses),
        )

    def apply_force(self, force: Vector, point: Vector | None = None) -> None:
        """Add newtons at a world point (default: the centre) for the next step only."""
        force, torque = self._with_moment(force, "force", point)
        table, row = self._parts.table, self._parts.body_row(self._id)
        if not self.fixed:
            table["push"][row] += force
            table["torque"][row] += torque
            self._parts.wake(row)

    def apply_impulse(self, impulse: Vector, point: Vector | None = None) -> None:
        """Change the velocity at once, by N·s at a world point (default: the centre)."""
        (x, y), moment = self._with_moment(impulse, "impulse", point)
        table, row = self._parts.table, self._parts.body_row(self._id)
        table["velocity"][row] += (x * self.inverse_mass, y * self.inverse_mass)
        table["spin"][row] += moment * self.inverse_inertia
        self._parts.wake(row)

    def _with_moment(self, vector: Vector, name: str, point: Vector | None) -> tuple[Vector, float]:
        x, y = checked_vector(vector, name)
        arm_x, arm_y = (0.0, 0.0) if point is None else self._arm(point)
        return (x, y), arm_x * y - arm_y * x

    def _arm(self, point: Vector) -> Vector:
        (x, y), (centre_x, centre_y) = checked_vector(point, "point"), self.position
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
        return to_world(checked_vector(point, "point"), self.position, self.angle)
