"""A live view of one body."""

import math
from typing import Any

import numpy as np

from gustlab._arguments import checked, checked_vector, keep_id
from gustlab._diagram import named_forces
from gustlab._encode.bodies import drag_area, inertia, volume
from gustlab._fields import Force, Point, Vector, pair
from gustlab._kernels.constants import FIRST_BODY
from gustlab._parts.bodies import replace_body
from gustlab._parts.body_state import MOTION, current_body, motion_of, potentials
from gustlab._results import Forces, NamedForce
from gustlab._views import SceneField, View, brief
from gustlab.model.bodies import SHAPE_FIELDS, BodySpec, ShapeName, to_local, to_world
from gustlab.model.motion import MotionSpec
from gustlab.model.shapes.disc import MassLayout


class Body(View):
    """A rigid body of a world, from `World.add_body` or `World.body`.

    It is a live view: each scene field is a property that gives the present value, and can be set.
    """

    __slots__ = ()

    shape = SceneField[ShapeName]('"disc", "box", "polygon" or "track".')
    radius = SceneField[float | None]("m, of a disc.")
    size = SceneField[Vector | None]("m: a box's full width and height.")
    vertices = SceneField[tuple[Vector, ...] | None]("m: a polygon's corners, in its own frame.")
    points = SceneField[tuple[Vector, ...] | None]("m: a track's points, in its own frame.")
    arcs = SceneField[tuple[float, ...] | None]("rad: how far each piece of a track turns left.")
    mass_layout = SceneField[MassLayout | None]('Of a disc: "plate", "hoop", "sphere" or "shell".')
    position = SceneField[Vector]("m, of its centre of mass.")
    angle = SceneField[float]("rad, counter-clockwise. It counts whole turns too.")
    velocity = SceneField[Vector]("m/s, of its centre.")
    angular_velocity = SceneField[float]("rad/s, counter-clockwise.")
    mass = SceneField[float]("kg. It stays as it is when the size changes.")
    inertia = SceneField[float]("kg·m² about its centre. Set None to have the shape's again.")
    fixed = SceneField[bool]("Whether no force can move it.")
    motion = SceneField[MotionSpec | None](
        "A fixed body's `velocity`, `angular_velocity`, `schedule`."
    )
    bounciness = SceneField[float | None]("0 to 1. A pair uses the larger.")
    friction = SceneField[float | None]("The kinetic coefficient. A pair uses the smaller.")
    static_friction = SceneField[float | None]("At least `friction`. A pair uses the smaller.")
    rolling_resistance = SceneField[float]("Times normal force and radius, the braking torque.")
    sticky = SceneField[bool]("Whether what it hits is welded to it.")
    force = SceneField[Vector]("N, applied at its centre until changed.")
    drag_area = SceneField[float]("m²: drag coefficient times area.")
    volume = SceneField[float]("m³, for buoyancy.")
    life = SceneField[float | None]("Seconds until it is removed; None is for ever.")
    track_piece = SceneField[int | None]("The piece that it is on, of a track that crosses itself.")
    color = SceneField[str | None]('For drawing, such as "#1f77b4".')
    look = SceneField[str | None]("What a box is drawn as.")
    label = SceneField[str | None]("Text for drawing.")

    def __repr__(self) -> str:
        if self._id not in self._parts.roster.bodies:
            return f"<Body {self._id!r}: removed>"
        where = f"at {brief(self.position, self._unit('m'))} m"
        if self.fixed:
            return f"<Body {self._id!r}: fixed {self.shape} {where}>"
        motion = f"{where}, velocity {brief(self.velocity, self._unit('m/s'))} m/s"
        return f"<Body {self._id!r}: {self.mass:.4g} kg {self.shape} {motion}>"

    @property
    def _spec(self) -> BodySpec:
        return current_body(self._parts, self._id)

    def _get(self, column: str) -> Any:
        return self._parts.table[column][self._parts.body_row(self._id)]

    def _unit(self, unit: str) -> float:
        return self._parts.scale.of(unit)

    def _vector(self, value: Vector, name: str, kind: object = Point) -> Vector:
        return checked_vector(value, name, self._parts.scale, kind)

    def _read(self, name: str) -> object:
        if name in MOTION:
            return motion_of(self._parts, self._id, name)
        self._parts.body_row(self._id)
        spec = self._parts.roster.bodies[self._id]
        if name == "volume":
            return volume(spec)
        if name == "drag_area":
            return drag_area(spec)
        if name == "inertia":
            return inertia(self._spec)
        if name == "track_piece":
            return self._spec.track_piece
        if name == "arcs" and spec.points and spec.arcs is None:
            return (0.0,) * (len(spec.points) - 1)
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
        if "position" in fields:
            fields = {"track_piece": None} | fields
        spec = checked(BodySpec, self._spec, fields, self._parts.scale)
        replace_body(self._parts, self._id, spec, fields)

    def to_dict(self) -> dict[str, Any]:
        """Every scene field, as it is now."""
        return self._spec.to_dict()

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
        """kg·m/s. A fixed body has none."""
        (x, y), mass = self.velocity, self.mass * (not self.fixed)
        return mass * x, mass * y

    @property
    def kinetic_energy(self) -> float:
        """J, of its motion and its spin."""
        if self.fixed:
            return 0.0
        return 0.5 * (self.mass * self.speed**2 + self.angular_velocity**2 / self.inverse_inertia)

    @property
    def potential_energy(self) -> float:
        """J in gravity, from zero at the origin, in liquids, and its share of gravitation's."""
        row = self._parts.body_row(self._id)
        return float(potentials(self._parts, slice(row, row + 1))[0])

    @property
    def acceleration(self) -> Vector:
        """m/s² now, with the last step's impacts spread over that step."""
        row = self._parts.body_row(self._id)
        self._parts.meter.update()
        return pair(self._parts.table["acceleration"][row], self._unit("m/s²"))

    @property
    def torque(self) -> float:
        """N·m about its centre, of all that acts on it now."""
        self._parts.meter.update()
        turning = float(self._get("spin_acceleration")) * self._unit("rad/s²")
        return 0.0 if self.fixed else turning / self.inverse_inertia

    @property
    def distance_travelled(self) -> float:
        """m along the path of its centre, since it was added or loaded."""
        return float(self._get("travelled")) * self._unit("m")

    @property
    def named_forces(self) -> list[NamedForce]:
        """Every single force on it that is not zero. A fixed body has only those of others."""
        return named_forces(self._parts, self._parts.body_row(self._id))

    @property
    def forces(self) -> Forces:
        """Its free-body diagram: `named_forces`, summed by kind."""
        sums = dict.fromkeys(Forces._fields, (0.0, 0.0))
        for force in self.named_forces:
            (x, y), (more_x, more_y) = sums[force.kind], force.vector
            sums[force.kind] = x + more_x, y + more_y
        return Forces(**sums)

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
        return to_local(self._vector(point, "point"), self.position, self.angle)

    def world_point(self, point: Vector) -> Vector:
        """A point of the body's own frame in the world."""
        return to_world(self._vector(point, "point"), self.position, self.angle)
