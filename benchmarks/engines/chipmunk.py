"""Pymunk, the Python face of the Chipmunk engine."""

import math
from statistics import median

import pymunk

from benchmarks.engines.peer import Peer
from benchmarks.engines.simulation import STEP, MissingFeatureError, State
from benchmarks.parts import Fields, inertia, pair


def _width(body: Fields) -> float:
    if "vertices" in body:
        return 2 * max(math.hypot(*corner) for corner in body["vertices"])
    return float(max(body.get("size") or [2 * body["radius"]]))


class Pymunk(Peer):
    """`tuned` divides the step by 64 and allows a tenth of the overlap.

    `spatial_hash` replaces the default tree, with cells twice as wide as the typical body.
    """

    def __init__(self, scene: Fields, *, tuned: bool = False, spatial_hash: bool = False) -> None:
        super().__init__(scene)
        self._divisions = 64 if tuned else 1
        self._space = pymunk.Space()
        self._space.gravity = scene["gravity"]
        # The default of 0.1 is meant for pixels; 5 mm is what Box2D allows.
        self._space.collision_slop = 0.0005 if tuned else 0.005
        if spatial_hash:
            widths = map(_width, self.free.values())
            self._space.use_spatial_hash(2 * median(widths), 10 * len(self.free))
        self._friction = self.common_value("friction")
        self._bounciness = self.common_value("bounciness")
        self._bodies = {name: self._add_body(body) for name, body in self.specs.items()}
        self._joints = {joint["id"]: self._add_joint(joint) for joint in scene["joints"]}

    def _add_body(self, spec: Fields) -> pymunk.Body:
        if spec.get("fixed"):
            body = pymunk.Body(body_type=pymunk.Body.STATIC)
        else:
            body = pymunk.Body(spec["mass"], inertia(spec))
            body.velocity = spec.get("velocity", (0, 0))
            body.angular_velocity = spec.get("angular_velocity", 0)
        body.position, body.angle = spec["position"], spec.get("angle", 0)
        shape: pymunk.Shape
        if spec["shape"] == "disc":
            shape = pymunk.Circle(body, spec["radius"])
        elif spec["shape"] == "polygon":
            shape = pymunk.Poly(body, spec["vertices"])
        else:
            shape = pymunk.Poly.create_box(body, spec["size"])
        if spec.get("bounciness", self._bounciness) != self._bounciness:
            raise MissingFeatureError("bounciness by pair")
        # A pair gets the product of the two values.
        shape.friction = math.sqrt(spec.get("friction", self._friction))
        shape.elasticity = math.sqrt(self._bounciness)
        self._space.add(body, shape)
        return body

    def _add_joint(self, spec: Fields) -> pymunk.Constraint:
        a = self._bodies[spec["a"]]
        b = self._bodies[spec["b"]] if "b" in spec else self._space.static_body
        ends = (a, b, spec["anchor_a"], spec["anchor_b"])
        length = self.joint_length(spec)
        joint: pymunk.Constraint
        if spec["type"] == "hinge":
            joint = pymunk.PivotJoint(*ends)
            joint.collide_bodies = False
        elif spec["type"] == "spring":
            joint = pymunk.DampedSpring(*ends, length, spec["stiffness"], spec.get("damping", 0))
        elif spec["type"] == "rope":
            joint = pymunk.SlideJoint(*ends, 0, length)
        else:
            joint = pymunk.PinJoint(*ends)
            joint.distance = length
        self._space.add(joint)
        if "motor_torque" in spec:
            motor = pymunk.SimpleMotor(a, b, spec["motor_speed"])
            motor.max_force = spec["motor_torque"]
            self._space.add(motor)
        return joint

    def __getitem__(self, body: str) -> State:
        found = self._bodies[body]
        return State(
            complex(*found.position), found.angle, complex(*found.velocity), found.angular_velocity
        )

    def apply_forces(self) -> None:
        super().apply_forces()
        self._push()

    def _push(self) -> None:
        for name, force in self.forces.items():
            self._bodies[name].force = pair(force)

    def advance(self) -> None:
        for division in range(self._divisions):
            if division:
                self._push()  # each step clears the forces
            self._space.step(STEP / self._divisions)

    def joint_force(self, joint: str) -> float:
        return abs(self._joints[joint].impulse) * self._divisions / STEP

    def contact_force(self, a: str, b: str) -> float:
        impulses: list[float] = []

        def collect(arbiter: pymunk.Arbiter) -> None:
            if self._bodies[b] in arbiter.bodies:
                impulses.append(abs(arbiter.total_impulse.dot(arbiter.normal)))

        self._bodies[a].each_arbiter(collect)
        return sum(impulses) * self._divisions / STEP
