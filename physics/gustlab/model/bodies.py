"""A body of a scene."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab._units import Within
from gustlab.model.motion import MotionSpec
from gustlab.model.shapes.box import BoxSpec
from gustlab.model.shapes.disc import DiscSpec
from gustlab.model.shapes.polygon import PolygonSpec, centred
from gustlab.model.shapes.shape import Outline, ShapeSpec
from gustlab.model.shapes.track import TrackSpec
from gustlab.model.spec import Spec

WALL_IDS = ("wall:left", "wall:right", "wall:bottom", "wall:top")

LOOKS = frozenset({"color", "label", "look"})
"""The fields of a body that are only drawn."""

ShapeName = Literal["disc", "box", "polygon", "track"]
_SHAPES: dict[str, type[ShapeSpec]] = {
    "disc": DiscSpec,
    "box": BoxSpec,
    "polygon": PolygonSpec,
    "track": TrackSpec,
}
SHAPE_FIELDS: dict[str, Any] = {name: list(spec.model_fields) for name, spec in _SHAPES.items()}


def to_world(local: Vector, position: Vector, angle: float) -> Vector:
    """Where a point of a body's own frame lies in the world."""
    (x, y), cos, sin = local, math.cos(angle), math.sin(angle)
    return position[0] + cos * x - sin * y, position[1] + sin * x + cos * y


def to_local(point: Vector, position: Vector, angle: float) -> Vector:
    """Where a point of the world lies in a body's own frame."""
    return to_world((point[0] - position[0], point[1] - position[1]), (0.0, 0.0), -angle)


class _Named(Spec):
    """The fields that come before the shapes' own."""

    id: kind.Id | None = None
    shape: Annotated[ShapeName, kind.WORD, Field(json_schema_extra={"fields": SHAPE_FIELDS})]


class BodySpec(TrackSpec, PolygonSpec, BoxSpec, DiscSpec, _Named):
    """A rigid body: a disc, a box, a polygon or a track."""

    position: kind.Point
    angle: kind.Angle = 0.0
    velocity: kind.Velocity = (0.0, 0.0)
    angular_velocity: kind.Spin = 0.0
    mass: kind.Mass | None = None
    inertia: Annotated[float, Within(limits.MIN_INERTIA, limits.MAX_INERTIA, "kg·m²")] | None = None
    fixed: kind.Flag = False
    motion: MotionSpec | None = None
    bounciness: Annotated[float, Within(0, 1)] | None = None
    friction: kind.Friction | None = None
    static_friction: kind.Friction | None = None
    rolling_resistance: Annotated[float, Within(0, 1)] = 0.0
    sticky: kind.Flag = False
    force: kind.Force = (0.0, 0.0)
    drag_area: Annotated[float, Within(0, limits.MAX_DRAG_AREA, "m²")] | None = None
    volume: Annotated[float, Within(0, limits.MAX_VOLUME, "m³")] | None = None
    life: Annotated[float, Within(0, limits.MAX_LIFE, "s")] | None = None
    track_piece: Annotated[kind.Index, Field(lt=limits.MAX_TRACK_POINTS)] | None = None
    look: Annotated[Literal["trolley"], kind.WORD] | None = None
    color: kind.Color | None = None
    label: kind.Text | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        own = SHAPE_FIELDS[self.shape]
        if getattr(self, own[0]) is None:
            raise SceneError.because(
                "missing_size", "a {kind} needs `{name}`", kind=self.shape, name=own[0]
            )
        for names in SHAPE_FIELDS.values():
            if names is not own:
                self._refuse(self.shape, *names)
        _SHAPES[self.shape].check(self)
        if self.shape == "track" and not self.fixed:
            if "fixed" in self.model_fields_set:
                raise SceneError.because("free_track", "a track is always `fixed`")
            vars(self)["fixed"] = True
        if self.motion and not self.fixed:
            raise SceneError.because(
                "free_motion", "only a `fixed` body has a `motion`: give a free one a `velocity`"
            )
        if self.id in WALL_IDS:
            raise SceneError.because("wall_id", "the `id` '{id}' belongs to a wall", id=self.id)
        if self.static_friction is not None:
            default = 0.0 if self.fixed else limits.DEFAULT_FRICTION
            kinetic = default if self.friction is None else self.friction
            if self.static_friction < kinetic:
                raise SceneError.because(
                    "static_below_kinetic",
                    "`static_friction` must be at least `friction` ({low:g}), got {got:g}",
                    low=kinetic,
                    got=self.static_friction,
                )
        return self

    def outline(self) -> Outline:
        return _SHAPES[self.shape].outline(self)

    def covers(self, point: Vector) -> bool:
        return _SHAPES[self.shape].covers(self, point)

    def centred(self) -> tuple[Self, Vector]:
        """The same body with its origin at its centre of mass, and where that was in its frame."""
        if self.vertices is None:
            return self, (0.0, 0.0)
        vertices, centre = centred(self.vertices)
        position = to_world(centre, self.position, self.angle)
        return self.model_copy(update={"vertices": vertices, "position": position}), centre
