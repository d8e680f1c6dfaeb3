"""What a world reports. SI units; vectors are pairs of floats."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gustlab._fields import Vector


@dataclass(frozen=True, slots=True)
class Contact:
    """One point at which two bodies touch. The forces are as in `Forces`."""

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


@dataclass(frozen=True, slots=True)
class JointRemoval:
    """A joint's life ran out, or its force passed `breaks_at`, at this true time."""

    time: float
    joint: str
    reason: Literal["expired", "broken"]


@dataclass(frozen=True, slots=True)
class Passage:
    """A body blocked a light gate from `start` to `end`, which is None while it still does."""

    gate: str
    body: str
    start: float
    end: float | None
    distance: float | None
    """How far its centre got meanwhile: the length of what went through. None if it vanished."""
    _entry: Vector = field(repr=False, compare=False)


class Energy(NamedTuple):
    """Joules. Potential energy is that of gravity, zero at the origin, gravitation and buoyancy."""

    kinetic: float
    potential: float
    spring: float
    total: float


class Forces(NamedTuple):
    """A free-body diagram in newtons, now. The last step's impacts count as impulse over step."""

    weight: Vector
    normal: Vector
    friction: Vector
    tension: Vector
    """From all joints."""
    wind: Vector
    drag: Vector
    applied: Vector
    """From `force`, `apply_force`, the scene's forces and a hand that holds the body."""


ForceKind = Literal["weight", "normal", "friction", "tension", "wind", "drag", "applied"]


@dataclass(frozen=True, slots=True)
class NamedForce:
    """One force on a body, in newtons, at a point of the world."""

    name: str
    """Its `kind`, "hand", "damping", the type of a joint with no length, or a force's name."""
    vector: Vector
    point: Vector
    kind: ForceKind
    """The field of `Forces` that it counts under."""
    source: str | None
    """The id of the other body, the joint or the force, or the name of the hand."""
