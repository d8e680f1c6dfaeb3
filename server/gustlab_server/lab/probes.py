"""Reads quantities from a world, cheaply enough to do it at every step.

Quantities that come from the same reading form a group, so a graph of speed never pays for forces.
"""

from collections.abc import Callable, Sequence
from math import atan2, hypot, nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gustlab import UnknownIdError, World
from gustlab.lesson import Channel, Subject, SubjectKind

# Gives a group's values. It is valid until the world's revision changes.
Probe = Callable[[], Sequence[float]]


class Source(NamedTuple):
    """One group of quantities of one subject."""

    key: str
    names: tuple[str, ...]
    attach: Callable[[World, str], Probe]

    def probe(self, world: World) -> Probe | None:
        """None if the world has no such body or joint."""
        try:
            return self.attach(world, self.key)
        except UnknownIdError:
            return None


def source_of(channel: Channel) -> Source:
    kind, key = channel.subject
    return next(Source(key, *group) for group in _GROUPS[kind] if channel.quantity in group[0])


def read_all(world: World, subject: Subject) -> dict[str, float]:
    """Every quantity of a subject, or none if it does not exist."""
    kind, key = subject
    values: dict[str, float] = {}
    for names, attach in _GROUPS[kind]:
        if read := Source(key, names, attach).probe(world):
            values.update(zip(names, read(), strict=True))
    return values


def free_speeds(world: World) -> NDArray[np.float64]:
    velocities = world.velocities
    speeds: NDArray[np.float64] = np.hypot(velocities[:, 0], velocities[:, 1])[~world.fixed]
    return speeds


def _body_motion(world: World, key: str) -> Probe:
    # Views of the engine's own row are many times faster than the body's properties.
    body = world.body(key)
    row, (gx, gy) = body.index, world.gravity
    position, velocity = world.positions[row], world.velocities[row]
    acceleration, angles, spins = world.accelerations[row], world.angles, world.angular_velocities
    mass, inertia = (0.0, 0.0) if body.fixed else (body.mass, body.inertia)
    in_fields = bool(world.forces())

    def read() -> Sequence[float]:
        (x, y), (vx, vy), (ax, ay) = position.tolist(), velocity.tolist(), acceleration.tolist()
        speed, spin, rate = hypot(vx, vy), spins.item(row), hypot(ax, ay)
        kinetic = (mass * speed * speed + inertia * spin * spin) / 2
        potential = body.potential_energy if in_fields else 0.0 - mass * (gx * x + gy * y)
        return (
            x, y, angles.item(row), vx, vy, speed, spin,
            ax, ay, rate, mass * rate,
            mass * vx, mass * vy, mass * speed,
            kinetic, potential, kinetic + potential,
        )  # fmt: skip

    return read


def _body_forces(world: World, key: str) -> Probe:
    body = world.body(key)
    return lambda: [hypot(x, y) for x, y in body.forces]


def _joint_state(world: World, key: str) -> Probe:
    joint = world.joint(key)
    rest, stiffness = joint.length, joint.stiffness or 0.0
    is_bent = bool(joint.via)

    def read() -> Sequence[float]:
        if rest is None:  # a hinge
            return 0.0, nan, nan, 0.0
        (ax, ay), (bx, by) = joint.ends
        length = joint.current_length if is_bent else hypot(ax - bx, ay - by)
        extension = length - rest
        return length, extension, atan2(ax - bx, by - ay), stiffness * extension * extension / 2

    return read


def _joint_force(world: World, key: str) -> Probe:
    joint = world.joint(key)
    return lambda: (joint.force,)


def _of_system(read: Callable[[World], Sequence[float]]) -> Callable[[World, str], Probe]:
    return lambda world, _: lambda: read(world)


def _momentum(world: World) -> Sequence[float]:
    px, py = world.momentum()
    return px, py, hypot(px, py)


def _mean_speed(world: World) -> Sequence[float]:
    speeds = free_speeds(world)
    return (float(speeds.sum()) / len(speeds) if len(speeds) else nan,)


_MOTION = (
    "x", "y", "angle", "vx", "vy", "speed", "angular_velocity",
    "ax", "ay", "acceleration", "net_force",
    "px", "py", "momentum",
    "kinetic_energy", "potential_energy", "total_energy",
)  # fmt: skip
_FORCES = (
    "weight", "normal_force", "friction_force", "tension",
    "wind_force", "drag_force", "applied_force",
)  # fmt: skip
_ENERGIES = ("kinetic_energy", "potential_energy", "spring_energy", "total_energy")

_GROUPS: dict[SubjectKind, list[tuple[tuple[str, ...], Callable[[World, str], Probe]]]] = {
    "body": [(_MOTION, _body_motion), (_FORCES, _body_forces)],
    "joint": [
        (("length", "extension", "angle", "spring_energy"), _joint_state),
        (("force",), _joint_force),
    ],
    "system": [
        (_ENERGIES, _of_system(World.energy)),
        (("px", "py", "momentum"), _of_system(_momentum)),
        (("angular_momentum",), _of_system(lambda world: (world.angular_momentum(),))),
        (("x", "y"), _of_system(lambda world: world.center_of_mass() or (nan, nan))),
        (("mean_speed",), _of_system(_mean_speed)),
    ],
}
