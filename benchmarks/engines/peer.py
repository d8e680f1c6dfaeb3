"""The part of translating a scene that Box2D and Pymunk have in common."""

import cmath
from collections.abc import Iterator

from benchmarks.engines.simulation import MissingFeatureError, Simulation
from benchmarks.parts import Fields, box

WALL_THICKNESS = 10.0  # m; generous, so that no peer loses a body through a wall


class Peer(Simulation):
    def __init__(self, scene: Fields) -> None:
        super().__init__(scene)
        if scene.get("air"):
            raise MissingFeatureError("air drag")
        if any("static_friction" in body for body in scene["bodies"]):
            raise MissingFeatureError("static friction")
        self.specs = {body["id"]: body for body in (*scene["bodies"], *_walls(scene))}
        self._pushed = [name for name, body in self.free.items() if "force" in body]
        self.forces: dict[str, complex] = {}

    def apply_forces(self) -> None:
        self.forces = {
            name: self.wind + complex(*self.free[name].get("force", (0, 0)))
            for name in (self.free if self.wind else self._pushed)
        }

    def common_value(self, field: str) -> float:
        """The scene's one non-zero friction or bounciness, for bodies that have none of their own.

        Each engine mixes two bodies' values by its own rule. While a scene has only zero and one
        other value, every pair can be given exactly the coefficient that the case asks for.
        """
        values = {body[field] for body in self.specs.values() if body.get(field)}
        if len(values) > 1:
            raise MissingFeatureError(f"{field} by pair")
        return float(max(values, default=0))

    def joint_length(self, joint: Fields) -> float:
        starting = abs(self._end(joint, "a") - self._end(joint, "b"))
        return float(joint.get("length", starting))

    def _end(self, joint: Fields, side: str) -> complex:
        anchor = complex(*joint[f"anchor_{side}"])
        if side not in joint:
            return anchor
        body = self.specs[joint[side]]
        return complex(*body["position"]) + anchor * cmath.rect(1, body.get("angle", 0))


def _walls(scene: Fields) -> Iterator[Fields]:
    if scene["walls"]:
        width, height = scene["size"]
        middle, thick = complex(width, height) / 2, WALL_THICKNESS
        for side in (-1, 1):
            beside = middle + side * (width + thick) / 2
            above = middle + side * (height + thick) * 0.5j
            yield box(f"side {side}", beside, thick, height + 2 * thick, fixed=True)
            yield box(f"level {side}", above, width, thick, fixed=True)
