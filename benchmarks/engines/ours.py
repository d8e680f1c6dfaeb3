"""Gustlab, on its default settings and through its public API."""

from benchmarks.engines.simulation import Simulation, State
from benchmarks.parts import Fields, pair
from gustlab import World


class Gustlab(Simulation):
    def __init__(self, scene: Fields) -> None:
        super().__init__(scene)
        self.world = World.from_scene(scene)
        self._rows = {name: row for row, name in enumerate(self.world.ids)}

    def __getitem__(self, body: str) -> State:
        world, row = self.world, self._rows[body]
        return State(
            complex(*world.positions[row].tolist()),
            float(world.angles[row]),
            complex(*world.velocities[row].tolist()),
            float(world.angular_velocities[row]),
        )

    def apply_forces(self) -> None:
        if self.world.wind != pair(self.wind):
            self.world.wind = pair(self.wind)

    def advance(self) -> None:
        self.world.step()

    def joint_force(self, joint: str) -> float:
        return abs(self.world.joint(joint).force)

    def contact_force(self, a: str, b: str) -> float:
        return sum(c.normal_force for c in self.world.contacts() if {c.a, c.b} == {a, b})
