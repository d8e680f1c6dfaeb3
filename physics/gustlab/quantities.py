"""The name and unit of each quantity that can be measured."""

from typing import NamedTuple

from gustlab.lesson import SubjectKind


class Quantity(NamedTuple):
    label: str
    unit: str


_DESCRIPTIONS = {
    "x": Quantity("Position x", "m"),
    "y": Quantity("Position y", "m"),
    "angle": Quantity("Angle", "rad"),
    "vx": Quantity("Velocity x", "m/s"),
    "vy": Quantity("Velocity y", "m/s"),
    "speed": Quantity("Speed", "m/s"),
    "mean_speed": Quantity("Mean speed", "m/s"),
    "angular_velocity": Quantity("Spin", "rad/s"),
    "ax": Quantity("Acceleration x", "m/s²"),
    "ay": Quantity("Acceleration y", "m/s²"),
    "acceleration": Quantity("Acceleration", "m/s²"),
    "px": Quantity("Momentum x", "kg·m/s"),
    "py": Quantity("Momentum y", "kg·m/s"),
    "momentum": Quantity("Momentum", "kg·m/s"),
    "angular_momentum": Quantity("Angular momentum", "kg·m²/s"),
    "kinetic_energy": Quantity("Kinetic energy", "J"),
    "potential_energy": Quantity("Potential energy", "J"),
    "spring_energy": Quantity("Spring energy", "J"),
    "total_energy": Quantity("Total energy", "J"),
    "net_force": Quantity("Net force", "N"),
    "weight": Quantity("Weight", "N"),
    "normal_force": Quantity("Normal force", "N"),
    "friction_force": Quantity("Friction", "N"),
    "tension": Quantity("Tension", "N"),
    "wind_force": Quantity("Wind force", "N"),
    "drag_force": Quantity("Drag", "N"),
    "applied_force": Quantity("Applied force", "N"),
    "load": Quantity("Load", "N"),
    "distance": Quantity("Distance", "m"),
    "distance_travelled": Quantity("Distance travelled", "m"),
    "torque": Quantity("Torque", "N·m"),
    "heat": Quantity("Heat", "J"),
    "mean_kinetic_energy": Quantity("Mean kinetic energy", "J"),
    "pressure": Quantity("Pressure", "N/m"),
    "force": Quantity("Force", "N"),
    "length": Quantity("Length", "m"),
    "extension": Quantity("Extension", "m"),
}
_OF_SYSTEM = {
    "vx": Quantity("Centre of mass velocity x", "m/s"),
    "vy": Quantity("Centre of mass velocity y", "m/s"),
    "x": Quantity("Centre of mass x", "m"),
    "y": Quantity("Centre of mass y", "m"),
}


def describe(kind: SubjectKind, name: str) -> Quantity:
    return (_OF_SYSTEM.get(name) if kind == "system" else None) or _DESCRIPTIONS[name]
