"""What a world reports. SI units; vectors are pairs of floats."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from gustlab._fields import Vector


@dataclass(frozen=True, slots=True)
class Contact:
    """One point at which two bodies touch. The forces are means over the last step."""

    a: str
    b: str
    position: Vector
    normal: Vector
    """Points away from `a`."""
    depth: float
    """Positive is overlap."""
    normal_force: float
    friction_force: float
    """Its size. `Body.forces` has the direction."""


@dataclass(frozen=True, slots=True)
class Collision:
    """Two bodies hit each other, with this impulse along the normal."""

    time: float
    a: str
    b: str
    impulse: float
    position: Vector


@dataclass(frozen=True, slots=True)
class Removal:
    """A body's life ran out, or it flew too far from the origin."""

    time: float
    body: str
    reason: Literal["expired", "lost"]


class Energy(NamedTuple):
    """Joules. Potential energy is that of gravity, and zero at the origin."""

    kinetic: float
    potential: float
    spring: float
    total: float


class Forces(NamedTuple):
    """A free-body diagram in newtons. Contacts, joints and drag give means over the last step."""

    weight: Vector
    normal: Vector
    friction: Vector
    tension: Vector
    """From all joints."""
    wind: Vector
    drag: Vector
    applied: Vector
    """From `force`, `apply_force` and a hand that holds the body."""
