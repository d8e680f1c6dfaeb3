"""Box2D 3, through pyb2d3."""

import math
from typing import Any

import pyb2d3 as b2

from benchmarks.engines.peer import Peer
from benchmarks.engines.simulation import STEP, MissingFeatureError, State
from benchmarks.parts import Fields, inertia, pair

SUBSTEPS = 4  # as Box2D's manual recommends


class Box2D(Peer):
    """`tuned` divides the step by 16, stiffens contacts to match and makes every body a bullet.

    It also drops the speed below which nothing bounces, as does a perfectly elastic benchmark
    scene through `always_bounce`.
    """

    def __init__(self, scene: Fields, *, tuned: bool = False, always_bounce: bool = False) -> None:
        super().__init__(scene)
        self._divisions = 16 if tuned else 1
        self._world = b2.World(gravity=scene["gravity"], contact_hertz=30 * self._divisions)
        self._world.sleeping_enabled = scene.get("sleep", True) and not tuned
        if tuned or always_bounce:
            self._world.restitution_threshold = 0
        self._friction = self.common_value("friction")
        self._origin = self._world.create_static_body()
        self._bodies = {name: self._add_body(body, tuned) for name, body in self.specs.items()}
        self._joints = {joint["id"]: self._add_joint(joint) for joint in scene["joints"]}

    def _add_body(self, spec: Fields, bullet: bool) -> Any:
        body = self._world.create_body(
            type=b2.BodyType.STATIC if spec.get("fixed") else b2.BodyType.DYNAMIC,
            position=spec["position"],
            rotation=b2.Rot(spec.get("angle", 0)),
            linear_velocity=spec.get("velocity", (0, 0)),
            angular_velocity=spec.get("angular_velocity", 0),
            is_bullet=bullet,
        )
        # A pair gets the geometric mean of the frictions and the larger restitution.
        material = b2.surface_material(
            friction=spec.get("friction", self._friction), restitution=spec.get("bounciness", 0)
        )
        if spec["shape"] == "disc":
            shape = b2.circle(radius=spec["radius"])
        elif spec["shape"] == "polygon":
            shape = b2.polygon(points=spec["vertices"])
        else:
            shape = b2.box(spec["size"][0] / 2, spec["size"][1] / 2)
        body.create_shape(b2.shape_def(material=material), shape)
        if not spec.get("fixed"):
            mass = body.mass_data
            mass.mass, mass.rotational_inertia = spec["mass"], inertia(spec)
            body.mass_data = mass
        return body

    def _add_joint(self, spec: Fields) -> Any:
        # Sides are swapped because Box2D's motor turns its second body against its first.
        ends = {
            "body_a": self._bodies[spec["b"]] if "b" in spec else self._origin,
            "body_b": self._bodies[spec["a"]],
            "local_anchor_a": spec["anchor_b"],
            "local_anchor_b": spec["anchor_a"],
        }
        if spec["type"] == "hinge":
            return self._world.create_revolute_joint(
                **ends,
                enable_motor="motor_torque" in spec,
                motor_speed=spec.get("motor_speed", 0),
                max_motor_torque=spec.get("motor_torque", 0),
            )
        length = self.joint_length(spec)
        give: Fields = {}
        if spec["type"] == "rope":
            give = {"enable_spring": True, "hertz": 0, "enable_limit": True, "max_length": length}
        elif spec["type"] == "spring":
            moving = [self.free[spec[side]] for side in "ab" if spec.get(side) in self.free]
            mass = 1 / sum(1 / body["mass"] for body in moving)
            omega = math.sqrt(spec["stiffness"] / mass)
            ratio = spec.get("damping", 0) / (2 * mass * omega)
            give = {"enable_spring": True, "hertz": omega / math.tau, "damping_ratio": ratio}
        return self._world.create_distance_joint(
            **ends, **give, length=length, collide_connected=True
        )

    def __getitem__(self, body: str) -> State:
        found = self._bodies[body]
        position, velocity = found.position, found.linear_velocity
        return State(
            complex(position.x, position.y),
            found.angle,
            complex(velocity.x, velocity.y),
            found.angular_velocity,
        )

    def apply_forces(self) -> None:
        super().apply_forces()
        self._push()

    def _push(self) -> None:
        for name, force in self.forces.items():
            self._bodies[name].apply_force_to_center(pair(force))

    def advance(self) -> None:
        for division in range(self._divisions):
            if division:
                self._push()  # each step clears the forces
            self._world.step(STEP / self._divisions, SUBSTEPS)

    def joint_force(self, joint: str) -> float:
        force = self._joints[joint].get_constraint_force()
        return math.hypot(force.x, force.y)

    def contact_force(self, a: str, b: str) -> float:
        raise MissingFeatureError(f"pyb2d3 does not report the force between {a} and {b}")
